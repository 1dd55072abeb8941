/* Needs only the generated library. */
#include "net.h"

int main(void) {
  static char scratch[NET_POOL_SCRATCH_BYTES + 1];
  const float x[] = {1, 2, 3, 6};
  float y = 0;
  return net_pool(x, &y, scratch) != 0 || y != 6;
}
