/* The program of pages that show none of their own. */
#include "resnet.h"

static float x[64 * 112 * 112], y[64 * 56 * 56];
static char scratch[RESNET_STEM_SCRATCH_BYTES + 1];

int main(void) {
  x[0] = 42;
  return resnet_stem(x, y, scratch) != 0 || y[0] != 42;
}
