/* The whole C API of the first release, on sample.toml's kernels. The argument is a CUDA driver. */
#include <stdio.h>
#include <string.h>

#include "poolgen.h"
#include "sample.h"

static poolgen_message message;
static int failures;

#define CHECK(condition) check(condition, __LINE__)
static void check(int holds, int line) {
  if (holds) return;
  fprintf(stderr, "line %d fails; the last message was: %s\n", line, message.text);
  ++failures;
}

static float x[128];
static float y[32];
static _Alignas(256) char scratch[1 << 20];
static const float rois[] = {0, 0, 0, 1, 1, /* a bad box: */ 7, 0, 0, 1, 1};

/* x counts up, so each window's last tap wins. */
static void check_pool(void) {
  for (int i = 0; i < 32; ++i) {
    const int last_tap = i / 16 * 64 + 40 + i / 8 % 2 * 16 + i % 8;
    CHECK(y[i] == x[last_tap]);
  }
  memset(y, 1, sizeof y);
}

static void check_crop(void) {
  for (int i = 0; i < 8; ++i) CHECK(y[i] == x[12 + i] && y[8 + i] == 0);
  memset(y, 1, sizeof y);
}

static poolgen_status make_plan(const char *line, const poolgen_library *library,
                                const poolgen_plan_options *options, poolgen_plan **plan) {
  poolgen_problem *problem = NULL;
  poolgen_status status = poolgen_problem_create(line, &problem, &message);
  if (!status) status = poolgen_plan_create(problem, &library, 1, options, plan, &message);
  poolgen_problem_destroy(problem);
  return status;
}

static void run_pool(const char *line) {
  const poolgen_plan_options options = {.struct_size = sizeof options, .kernel_name = "pool"};
  poolgen_plan *plan = NULL;
  poolgen_pool *pool = NULL;
  CHECK(make_plan(line, sample_library(), &options, &plan) == POOLGEN_OK);
  CHECK(poolgen_pool_create(2, &pool, &message) == POOLGEN_OK);
  CHECK(strcmp(poolgen_plan_kernel(plan)->name, "pool") == 0);
  CHECK(poolgen_plan_kernel(plan)->target == POOLGEN_TARGET_X86_AVX2);
  CHECK(strstr(poolgen_plan_explain(plan), "sample.pool") != NULL);

  const poolgen_problem *problem = poolgen_plan_problem(plan);
  poolgen_operand output = {.struct_size = sizeof output};
  CHECK(strcmp(poolgen_problem_text(problem), "max shape=2x2x4x8 layout=nhwc kernel=2x2") == 0);
  CHECK(poolgen_problem_operand_count(problem) == 2);
  CHECK(poolgen_problem_operand(problem, 1, 0, &output, &message) == POOLGEN_OK);
  CHECK(strcmp(output.name, "y") == 0 && output.is_output && output.dtype == POOLGEN_F32);
  CHECK(output.rank == 4 && output.shape[2] == 2 && output.bytes == sizeof y);

  void *operands[] = {x, y};
  const poolgen_run_args args = {.struct_size = sizeof args,
                                 .operands = operands,
                                 .operand_count = 2,
                                 .scratch = scratch,
                                 .scratch_bytes = poolgen_plan_scratch_bytes(plan, 2),
                                 .threads = poolgen_pool_threads(pool),
                                 .parallel_for = poolgen_pool_parallel_for,
                                 .parallel_context = pool};
  CHECK(poolgen_plan_run(plan, &args, &message) == POOLGEN_OK);
  check_pool();
  poolgen_pool_destroy(pool);
  poolgen_plan_destroy(plan);
}

static poolgen_status run_crop(const poolgen_plan_options *options, void *const *operands) {
  poolgen_plan *plan = NULL;
  CHECK(make_plan("roi_align shape=1x2x2x8 layout=nhwc output=1 samples=1", sample_library(),
                  options, &plan) == POOLGEN_OK);
  const poolgen_run_args args = {.struct_size = sizeof args,
                                 .operands = operands,
                                 .operand_count = 3,
                                 .scratch = scratch,
                                 .scratch_bytes = sizeof scratch,
                                 .boxes = 2};
  const poolgen_status status = poolgen_plan_run(plan, &args, &message);
  poolgen_plan_destroy(plan);
  return status;
}

int main(int argc, char **argv) {
  const char *line = "MAX shape=[2, 2, 4, 8] layout=NHWC kernel=2";
  if (argc != 2) return 2;
  for (int i = 0; i < 128; ++i) x[i] = (float)i;

  CHECK(SAMPLE_POOL_SCRATCH_BYTES <= sizeof scratch && SAMPLE_CROP_SCRATCH_BYTES <= sizeof scratch);
  CHECK(sample_pool(x, y, scratch) == POOLGEN_OK);
  check_pool();
  CHECK(sample_crop(x, rois, y, scratch, 2) == POOLGEN_BAD_BOX);
  check_crop();

  run_pool(line);
  void *operands[] = {x, (void *)rois, y};
  CHECK(run_crop(NULL, operands) == POOLGEN_BAD_BOX);
  check_crop();

  const poolgen_plan_options gpu = {
      .struct_size = sizeof gpu, .target = POOLGEN_TARGET_CUDA, .driver = argv[1]};
  void *aligned_operands[] = {scratch + 256, scratch + 512, scratch + 768};
  CHECK(run_crop(&gpu, aligned_operands) == POOLGEN_OK);

  poolgen_plan *plan = NULL;
  poolgen_library newer = *sample_library();
  newer.version = 1000000;
  CHECK(make_plan(line, &newer, NULL, &plan) == POOLGEN_INCOMPATIBLE_LIBRARY);
  CHECK(strstr(message.text, "sample") && strstr(message.text, "1000000"));
  CHECK(make_plan("max kernel=2", sample_library(), NULL, &plan) == POOLGEN_INVALID_PROBLEM);
  CHECK(make_plan("avg shape=1x1x4 kernel=2", sample_library(), NULL, &plan) == POOLGEN_NO_KERNEL);
  CHECK(strcmp(poolgen_status_string(POOLGEN_OK), "success") == 0);
  return failures != 0;
}
