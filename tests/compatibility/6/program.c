/* A library for x86-sse4, run through a plan by a program that rounds upwards. */
#include <fenv.h>
#include <string.h>

#include "poolgen.h"
#include "sample.h"

static uint8_t x[5 * 16];
static uint8_t y[16];
static char scratch[SAMPLE_POOL_SCRATCH_BYTES + 1];

int main(void) {
  const poolgen_library *library = sample_library();
  const poolgen_plan_options options = {.struct_size = sizeof options,
                                        .target = POOLGEN_TARGET_X86_SSE4};
  void *operands[] = {x, y};
  const poolgen_run_args args = {.struct_size = sizeof args,
                                 .operands = operands,
                                 .operand_count = 2,
                                 .scratch = scratch,
                                 .scratch_bytes = sizeof scratch};
  poolgen_problem *problem = NULL;
  poolgen_plan *plan = NULL;
  for (int c = 0; c < 16; ++c) x[c] = (uint8_t)c;
  fesetround(FE_UPWARD);
  if (poolgen_problem_create(library->kernels[0]->problem, &problem, NULL)) return 1;
  if (poolgen_plan_create(problem, &library, 1, &options, &plan, NULL)) return 2;
  if (!strstr(poolgen_plan_kernel(plan)->schedule, "lanes=8")) return 3;
  if (poolgen_plan_run(plan, &args, NULL) || fegetround() != FE_UPWARD) return 4;
  for (int c = 0; c < 16; ++c) {
    if (y[c] != (c + 2) / 5) return 5;
  }
  poolgen_plan_destroy(plan);
  poolgen_problem_destroy(problem);
  return 0;
}
