/* Expressions, pad modes, min, 16-bit codes and extent macros, in a kernel table of version 3. */
#include <string.h>

#include "poolgen.h"
#include "sample.h"

static const uint16_t x[SAMPLE_POOL_X_ELEMENTS] = {3, 6, 9, 900, 3, 3, 3, 3};
static const float gain[SAMPLE_POOL_GAIN_DIM0] = {2, 5};
static const float bias = 0.5F;
static float y[SAMPLE_POOL_Y_DIM1][SAMPLE_POOL_Y_DIM2];
static char scratch[SAMPLE_POOL_SCRATCH_BYTES + SAMPLE_ERODE_SCRATCH_BYTES + 1];

static int has_pooled(void) {
  static const float expected[2][4] = {{4.5F, 0.5F, 592.5F, -1187.5F}, {0.5F, 0.5F, 0.5F, 0.5F}};
  for (int i = 0; i < 8; ++i) {
    const float error = y[i / 4][i % 4] - expected[i / 4][i % 4];
    if (!(error > -0.001F && error < 0.001F)) return 0;
  }
  return 1;
}

static int runs_by_plan(void) {
  const poolgen_library *library = sample_library();
  poolgen_problem *problem = NULL;
  poolgen_plan *plan = NULL;
  poolgen_operand first = {.struct_size = sizeof first};
  poolgen_operand second = {.struct_size = sizeof second};
  void *operands[] = {(void *)x, (void *)gain, (void *)&bias, y};
  const poolgen_run_args args = {.struct_size = sizeof args,
                                 .operands = operands,
                                 .operand_count = 4,
                                 .scratch = scratch,
                                 .scratch_bytes = sizeof scratch};
  const int has_run =
      !poolgen_problem_create(
          "avg shape=1x2x4 dtype=u16 kernel=3 stride=1 pad=1 pad_mode=reflect out_dtype=f32"
          " post={ (y - x) + int[ ] } pre={x*gain[c]}",
          &problem, NULL) &&
      !poolgen_problem_operand(problem, 0, 0, &first, NULL) && first.dtype == POOLGEN_U16 &&
      !poolgen_problem_operand(problem, 2, 0, &second, NULL) && second.rank == 0 &&
      strcmp(second.name, "int") == 0 &&
      !poolgen_plan_create(problem, &library, 1, NULL, &plan, NULL) &&
      !poolgen_plan_run(plan, &args, NULL);
  poolgen_plan_destroy(plan);
  poolgen_problem_destroy(problem);
  return has_run;
}

int main(void) {
  if (sample_library()->version != 3) return 1;
  if (sample_pool(x, gain, &bias, y[0], scratch) != POOLGEN_OK || !has_pooled()) return 2;
  y[0][0] = 0;
  if (!runs_by_plan() || !has_pooled()) return 3;

  const int16_t row[4] = {5, -2, 7, 9};
  const int16_t expected[4] = {-2, -2, 7, -300};
  int16_t eroded[4];
  if (sample_erode(row, eroded, scratch) != POOLGEN_OK) return 4;
  return memcmp(eroded, expected, sizeof eroded) == 0 ? 0 : 5;
}
