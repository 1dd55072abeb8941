/* Prints a direct entry's result, and shows that the runtime is linked too. */
#include <poolgen.h>
#include <stdio.h>

#include "net.h"

int main(void) {
  static char scratch[NET_POOL_SCRATCH_BYTES + 1];
  const float x[] = {1, 2, 3, 6};
  float y = 0;
  const int status = net_pool(x, &y, scratch);
  if (status != POOLGEN_OK) puts(poolgen_status_string(status));
  printf("%g\n", y);
  return status;
}
