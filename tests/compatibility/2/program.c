/* What version 2 of the kernel table added to the C API: run-time extents, strides and tensors. */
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

static float x[2 * 7 * 100];
static float y[2 * 7 * 3 * 9];
static char scratch[1 << 22];

static const int64_t x_shape[] = {2, 7, 8, 9};
static const int64_t x_strides[] = {700, 100, 10, 1};
static const int64_t y_shape[] = {2, 7, 3, 9};
/* x's shape; then a kernel of 2x3, a stride of 1x3, a dilation of 2x1, and pads of 1x1 and 1x0. */
static const int64_t extents[] = {2, 7, 8, 9, 2, 3, 1, 3, 2, 1, 1, 1, 1, 0};
enum { extent_count = sizeof extents / sizeof *extents };

/* x counts up, so each window's last valid tap wins. */
static void check_y(void) {
  for (int i = 0; i < 2 * 7 * 3 * 9; ++i) {
    const int row = i / 27 % 7;
    const int last_tap =
        i / 189 * 700 + (row < 6 ? row + 1 : 5) * 100 + i / 9 % 3 * 30 + 10 + i % 9;
    CHECK(y[i] == x[last_tap]);
  }
  memset(y, 1, sizeof y);
}

static poolgen_status make_plan(const char *line, poolgen_match least, poolgen_plan **plan) {
  const poolgen_library *library = sample_library();
  const poolgen_plan_options options = {.struct_size = sizeof options, .least_match = least};
  poolgen_problem *problem = NULL;
  poolgen_status status = poolgen_problem_create(line, &problem, &message);
  if (!status) status = poolgen_plan_create(problem, &library, 1, &options, plan, &message);
  poolgen_problem_destroy(problem);
  return status;
}

static void run_direct_entry(void) {
  int64_t shape[4] = {0};
  CHECK(sample_pool_shapes(shape, 2, 7, 8, 9, 2, 3, 1, 3, 2, 1, 1, 1, 1, 0) == POOLGEN_OK);
  CHECK(memcmp(shape, y_shape, sizeof shape) == 0);
  CHECK(SAMPLE_POOL_SCRATCH_BYTES <= sizeof scratch);
  CHECK(sample_pool(x, y, scratch, 2, 7, 8, 9, 2, 3, 1, 3, 2, 1, 1, 1, 1, 0, x_strides, NULL) ==
        POOLGEN_OK);
  check_y();
}

static void run_with_extents(void) {
  poolgen_plan *plan = NULL;
  CHECK(make_plan(sample_library()->kernels[0]->problem, POOLGEN_MATCH_EXACT, &plan) == POOLGEN_OK);
  const poolgen_problem *problem = poolgen_plan_problem(plan);
  CHECK(poolgen_problem_extent_count(problem) == extent_count);
  CHECK(strcmp(poolgen_problem_extent_name(problem, 1), "height") == 0);

  poolgen_operand output = {.struct_size = sizeof output};
  CHECK(poolgen_problem_operand(problem, 1, 0, &output, &message) == POOLGEN_OK);
  CHECK(output.shape[1] == POOLGEN_OPEN_EXTENT);
  CHECK(poolgen_problem_operand_for(problem, 1, extents, extent_count, 0, &output, &message) ==
        POOLGEN_OK);
  CHECK(output.bytes == sizeof y);

  void *operands[] = {x, y};
  const int64_t *strides[] = {x_strides, NULL};
  poolgen_run_args args = {.struct_size = sizeof args,
                           .operands = operands,
                           .operand_count = 2,
                           .scratch = scratch,
                           .extents = extents,
                           .extent_count = extent_count,
                           .strides = strides};
  CHECK(poolgen_plan_scratch_for(plan, &args, &args.scratch_bytes, &message) == POOLGEN_OK);
  CHECK(poolgen_plan_run(plan, &args, &message) == POOLGEN_OK);
  check_y();
  poolgen_plan_destroy(plan);
}

static void run_tensors_on_a_fallback(void) {
  const char *line =
      "max shape=?x7x8x9 layout=nhwc kernel=2x3 stride=1x3 dilation=2x1 pad=1 pad_end=1x0 "
      "strided=true";
  poolgen_plan *plan = NULL;
  CHECK(make_plan(line, POOLGEN_MATCH_FIXED_WINDOW, &plan) == POOLGEN_NO_KERNEL);
  CHECK(make_plan(line, POOLGEN_MATCH_GENERIC, &plan) == POOLGEN_OK);
  CHECK(poolgen_plan_match(plan) == POOLGEN_MATCH_GENERIC);

  const poolgen_tensor tensors[] = {
      {x, POOLGEN_F32, 4, x_shape, x_strides, 0, POOLGEN_MEMORY_HOST, 0, 1},
      {y, POOLGEN_F32, 4, y_shape, NULL, 0, POOLGEN_MEMORY_HOST, 0, 0}};
  int64_t batch = POOLGEN_OPEN_EXTENT;
  CHECK(poolgen_problem_read_extents(poolgen_plan_problem(plan), tensors, 1, &batch, 1, NULL,
                                     &message) == POOLGEN_OK);
  CHECK(batch == 2);
  const poolgen_run_args args = {
      .struct_size = sizeof args, .scratch = scratch, .scratch_bytes = sizeof scratch};
  CHECK(poolgen_plan_run_tensors(plan, tensors, 2, &args, &message) == POOLGEN_OK);
  check_y();
  poolgen_plan_destroy(plan);
}

int main(void) {
  for (int i = 0; i < 2 * 7 * 100; ++i) x[i] = (float)i;
  CHECK(sample_library()->version >= 2);
  run_direct_entry();
  run_with_extents();
  run_tensors_on_a_fallback();
  return failures != 0;
}
