/* A C program that uses the whole API. Later releases must build and pass it unchanged. */
#include <stdio.h>
#include <string.h>

#include "poolgen.h"

#define CHECK(condition)                                                      \
  if (!(condition)) {                                                         \
    fprintf(stderr, "line %d: %s\n%s\n", __LINE__, #condition, message.text); \
    return 1;                                                                 \
  }

enum { planes = 1 << 16 };
static float x[2 * planes];
static float y[planes];

static int32_t run_tasks(void *const *operands, void *scratch, const int64_t *extents,
                         int32_t begin, int32_t end) {
  const float *in = operands[0];
  float *out = operands[1];
  (void)scratch;
  (void)extents;
  for (int32_t i = begin; i < end && i < planes; ++i) out[i] = (in[2 * i] + in[2 * i + 1]) / 2;
  return POOLGEN_OK;
}

static int32_t count_tasks(const int64_t *extents, int32_t *count) {
  (void)extents;
  *count = planes;
  return 0;
}

static const poolgen_kernel kernel = {
    .struct_size = sizeof kernel,
    .name = "pairs",
    .problem = "avg shape=1x65536x2 kernel=global",
    .schedule = "by hand",
#if defined(__aarch64__)
    .target = POOLGEN_TARGET_ARM_NEON,
#else
    .target = POOLGEN_TARGET_X86_AVX2,
#endif
    .run_tasks = run_tasks,
    .count_tasks = count_tasks,
};
static const poolgen_kernel *const kernels[] = {&kernel};
static const poolgen_library library = {sizeof library, 1, "sample", 1, kernels};

int main(void) {
  poolgen_message message = {""};
  poolgen_problem *problem = NULL;
  CHECK(poolgen_problem_create("avg kernel=2", &problem, &message) == POOLGEN_INVALID_PROBLEM);
  CHECK(problem == NULL && strstr(message.text, "shape") != NULL);
  CHECK(poolgen_problem_create("avg shape=1x65536x2 kernel=2", &problem, &message) == POOLGEN_OK);
  CHECK(strcmp(poolgen_problem_text(problem), kernel.problem) == 0);
  CHECK(poolgen_problem_operand_count(problem) == 2);

  poolgen_operand output = {.struct_size = sizeof output};
  CHECK(poolgen_problem_operand(problem, 1, 0, &output, &message) == POOLGEN_OK);
  CHECK(strcmp(output.name, "y") == 0 && output.is_output && output.dtype == POOLGEN_F32);
  CHECK(output.rank == 3 && output.shape[1] == planes && output.bytes == sizeof y);

  const poolgen_library *libraries[] = {&library};
  const poolgen_plan_options options = {.struct_size = sizeof options, .kernel_name = "pairs"};
  poolgen_plan *plan = NULL;
  CHECK(poolgen_plan_create(problem, libraries, 1, &options, &plan, &message) == POOLGEN_OK);
  poolgen_problem_destroy(problem);
  CHECK(poolgen_plan_kernel(plan) == &kernel);
  CHECK(poolgen_problem_operand_count(poolgen_plan_problem(plan)) == 2);
  CHECK(strstr(poolgen_plan_explain(plan), "sample.pairs") != NULL);
  CHECK(poolgen_plan_scratch_bytes(plan, 2) == 0);

  poolgen_pool *pool = NULL;
  CHECK(poolgen_pool_create(2, &pool, &message) == POOLGEN_OK);
  for (int i = 0; i < 2 * planes; ++i) x[i] = (float)i;
  void *operands[] = {x, y};
  const poolgen_run_args args = {.struct_size = sizeof args,
                                 .operands = operands,
                                 .operand_count = 2,
                                 .threads = poolgen_pool_threads(pool),
                                 .parallel_for = poolgen_pool_parallel_for,
                                 .parallel_context = pool};
  CHECK(poolgen_plan_run(plan, &args, &message) == POOLGEN_OK);
  for (int i = 0; i < planes; ++i) CHECK(y[i] == 2.0F * (float)i + 0.5F);
  CHECK(strcmp(poolgen_status_string(POOLGEN_OK), "success") == 0);

  poolgen_pool_destroy(pool);
  poolgen_plan_destroy(plan);
  return 0;
}
