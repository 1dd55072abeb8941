/* A library from a tuning file that names the `sliding` algorithm, and has an estimated entry. */
#include <string.h>

#include "poolgen.h"
#include "sample.h"

static float x[300];
static float y[260];
static char scratch[SAMPLE_POOL_SCRATCH_BYTES + 1];

static int has_schedule(int target, const char *part) {
  const poolgen_library *library = sample_library();
  for (size_t i = 0; i < library->kernel_count; ++i) {
    const poolgen_kernel *kernel = library->kernels[i];
    if (kernel->target == target) return strstr(kernel->schedule, part) != NULL;
  }
  return 0;
}

int main(void) {
  for (int i = 0; i < 300; ++i) x[i] = (float)i;
  if (sample_pool(x, y, scratch) != POOLGEN_OK) return 1;
  for (int i = 0; i < 260; ++i) {
    if (y[i] != x[i + 40]) return 2;
  }
  if (!has_schedule(POOLGEN_TARGET_X86_AVX2, "radix=3")) return 3;
  return has_schedule(POOLGEN_TARGET_CUDA, "warps=2") ? 0 : 4;
}
