/* A rotated box through a plan, and a 3-D box through a direct entry. */
#include <string.h>

#include "poolgen.h"
#include "sample.h"

static float x[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
static float y[2];
static char scratch[SAMPLE_POOL_SCRATCH_BYTES + SAMPLE_VOLUME_SCRATCH_BYTES + 1];

int main(void) {
  const poolgen_library *library = sample_library();
  float rotated[6] = {0, 1, 1, 2, 1, 90};
  const float deep[7] = {0, 0, 0, 0, 1, 1, 1};
  void *operands[] = {x, rotated, y};
  const poolgen_run_args args = {.struct_size = sizeof args,
                                 .operands = operands,
                                 .operand_count = 3,
                                 .boxes = 1,
                                 .scratch = scratch,
                                 .scratch_bytes = sizeof scratch};
  poolgen_problem *problem = NULL;
  poolgen_plan *plan = NULL;
  if (poolgen_problem_create("roi_align shape=1x1x3x3 output=1x2 samples=1 "
                             "rotated=true angle_unit=degrees clockwise=true",
                             &problem, NULL)) {
    return 1;
  }
  if (poolgen_plan_create(problem, &library, 1, NULL, &plan, NULL)) return 2;
  if (!strstr(poolgen_plan_kernel(plan)->schedule, "boxes=5")) return 3;
  if (poolgen_plan_run(plan, &args, NULL) || y[0] != 3.5F || y[1] != 6.5F) return 4;
  if (sample_volume(x, deep, y, scratch, 1) || y[0] != 3.5F || y[1] != 5.5F) return 5;
  poolgen_plan_destroy(plan);
  poolgen_problem_destroy(problem);
  return 0;
}
