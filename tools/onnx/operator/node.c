#include "tools/onnx/operator/node.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "poolgen.h"

enum { most_operands = 16, most_axes = 8, most_extents = 64, longest_problem = 4096 };

/* Returns ONNX Runtime's failure from the calling function. */
#define TRY(call)                        \
  do {                                   \
    const ort_status failure = (call);   \
    if (failure != NULL) return failure; \
  } while (0)

typedef struct KernelNode {
  OrtFunctions ort;
  poolgen_plan *plan;
  void *allocator; /* the session's, whose arena hands one run's scratch on to the next */
  size_t input_count;
  size_t operand_count;
  int64_t omitted_axes[most_operands];
  int64_t is_sized;
  int64_t levels;
  int32_t jobs;
} KernelNode;

/* The state of one call. */
typedef struct NodeRun {
  const KernelNode *node;
  const poolgen_problem *problem;
  void *context;
  poolgen_tensor tensors[most_operands];
  int64_t shapes[most_operands][most_axes];
  int64_t extents[most_extents];
  poolgen_run_args args;
  poolgen_message message;
  ort_status threads_failure;
} NodeRun;

__attribute__((format(printf, 2, 3))) static ort_status fail(const OrtFunctions *ort,
                                                             const char *format, ...) {
  char text[sizeof(poolgen_message) + 256] = "poolgen: ";
  const size_t start = strlen(text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + start, sizeof text - start, format, arguments);
  va_end(arguments);
  return ort->CreateStatus(ort_invalid_argument, text);
}

static ort_status checked(const NodeRun *run, poolgen_status status) {
  return status == POOLGEN_OK ? NULL : fail(&run->node->ort, "%s", run->message.text);
}

/* ---- Creating a node ---- */

static ort_status choose_kernel(KernelNode *node, const void *info) {
  char line[longest_problem + 1];
  size_t length = sizeof line;
  TRY(node->ort.KernelInfoGetAttribute_string(info, "problem", line, &length));

  poolgen_message message;
  poolgen_problem *problem = NULL;
  const poolgen_library *library = poolgen_ort_kernels();
  poolgen_status status = poolgen_problem_create(line, &problem, &message);
  if (status == POOLGEN_OK)
    status = poolgen_plan_create(problem, &library, 1, NULL, &node->plan, &message);
  poolgen_problem_destroy(problem);
  if (status == POOLGEN_OK) return NULL;
  return fail(&node->ort, "%s\n%s", message.text,
              status == POOLGEN_UNSUPPORTED_CPU
                  ? "Convert the model again, with a --target that this CPU runs."
                  : "Load the libpoolgen_ort.so that was written together with this model.");
}

static ort_status set_up(KernelNode *node, const void *info) {
  const OrtFunctions *ort = &node->ort;
  TRY(choose_kernel(node, info));
  node->operand_count = most_operands;
  TRY(ort->KernelInfoGetAttributeArray_int64(info, "omitted_axes", node->omitted_axes,
                                             &node->operand_count));
  TRY(ort->KernelInfoGetAttribute_int64(info, "is_sized", &node->is_sized));
  TRY(ort->KernelInfoGetAttribute_int64(info, "levels", &node->levels));

  const poolgen_problem *problem = poolgen_plan_problem(node->plan);
  if (node->operand_count != poolgen_problem_operand_count(problem) ||
      poolgen_problem_extent_count(problem) > most_extents) {
    return fail(ort, "the node's attributes do not fit its problem; convert the model again");
  }
  for (size_t i = 0; i < node->operand_count; ++i) {
    poolgen_operand operand = {.struct_size = sizeof operand};
    poolgen_problem_operand(problem, i, 0, &operand, NULL);
    node->input_count += !operand.is_output;
  }

  /* ONNX Runtime does not say how many threads it has. A job that finishes takes over the work of
   * those that have not started, so spare jobs cost next to nothing. */
  const long cpus = sysconf(_SC_NPROCESSORS_ONLN);
  node->jobs = cpus < 1 ? 1 : cpus > POOLGEN_MAX_THREADS ? POOLGEN_MAX_THREADS : (int32_t)cpus;
  return ort->KernelInfoGetAllocator(info, ort_default_memory, &node->allocator);
}

ort_status poolgen_ort_create(const OrtOperator *kind, const ort_function *table, const void *info,
                              void **created) {
  const OrtFunctions ort = ort_functions_from(table);
  KernelNode *node = calloc(1, sizeof *node);
  if (node == NULL) return fail(&ort, "out of memory");
  node->ort = ort;
  const ort_status status = set_up(node, info);
  if (status == NULL) {
    *created = node;
  } else {
    poolgen_ort_destroy(node);
  }
  return status;
}

void poolgen_ort_destroy(void *created) {
  KernelNode *node = created;
  if (node == NULL) return;
  if (node->allocator != NULL) node->ort.ReleaseAllocator(node->allocator);
  poolgen_plan_destroy(node->plan);
  free(node);
}

/* ---- Tensors ---- */

/* From ONNX's number for a type. A bool is a byte that holds 0 or 1. */
static int32_t dtype_of(int element) {
  static const struct {
    int element;
    int32_t dtype;
  } types[] = {{1, POOLGEN_F32}, {2, POOLGEN_U8},   {3, POOLGEN_I8},   {7, POOLGEN_I64},
               {9, POOLGEN_U8},  {10, POOLGEN_F16}, {11, POOLGEN_F64}, {16, POOLGEN_BF16}};
  for (size_t i = 0; i < sizeof types / sizeof *types; ++i) {
    if (types[i].element == element) return types[i].dtype;
  }
  return -1;
}

static ort_status describe(const OrtFunctions *ort, void *value, poolgen_tensor *tensor,
                           int64_t shape[most_axes]) {
  if (value == NULL) return fail(ort, "the node lacks an operand; convert the model again");
  void *info = NULL;
  int element = 0;
  size_t rank = 0;
  TRY(ort->GetTensorTypeAndShape(value, &info));
  ort_status status = ort->GetTensorElementType(info, &element);
  if (status == NULL) status = ort->GetDimensionsCount(info, &rank);
  if (status == NULL && rank > most_axes) status = fail(ort, "an input has %zu axes", rank);
  if (status == NULL) status = ort->GetDimensions(info, shape, rank);
  ort->ReleaseTensorTypeAndShapeInfo(info);
  *tensor = (poolgen_tensor){.dtype = dtype_of(element), .rank = (int32_t)rank, .shape = shape};
  return status != NULL ? status : ort->GetTensorMutableData(value, &tensor->data);
}

/* Returns how many axes are left. One whose extent is not 1 stays, and so fails a later check. */
static int32_t omit_axes(int64_t *shape, int32_t rank, int64_t omitted) {
  int32_t kept = 0;
  for (int32_t axis = 0; axis < rank; ++axis) {
    if (((omitted >> axis) & 1) == 0 || shape[axis] != 1) shape[kept++] = shape[axis];
  }
  return kept;
}

/* Reads the input that follows the operands, which must list `count` integers. */
static ort_status read_last_input(const NodeRun *run, int64_t count, const int64_t **list) {
  const OrtFunctions *ort = &run->node->ort;
  void *value = NULL;
  poolgen_tensor tensor = {0};
  int64_t shape[most_axes] = {0};
  TRY(ort->KernelContext_GetInput(run->context, run->node->input_count, &value));
  TRY(describe(ort, value, &tensor, shape));
  *list = tensor.data;
  if (tensor.dtype == POOLGEN_I64 && tensor.rank == 1 && shape[0] == count) return NULL;
  return fail(ort, "the node's last input must list %lld integers", (long long)count);
}

static ort_status read_inputs(NodeRun *run) {
  const KernelNode *node = run->node;
  size_t known = 0;
  for (; known < node->input_count; ++known) {
    void *value = NULL;
    poolgen_tensor *tensor = &run->tensors[known];
    TRY(node->ort.KernelContext_GetInput(run->context, known, &value));
    TRY(describe(&node->ort, value, tensor, run->shapes[known]));
    tensor->rank = omit_axes(run->shapes[known], tensor->rank, node->omitted_axes[known]);
  }
  if (node->is_sized) {
    poolgen_tensor *y = &run->tensors[known++];
    y->rank = run->tensors[0].rank;
    TRY(read_last_input(run, y->rank, &y->shape));
  }
  run->args.extents = run->extents;
  run->args.extent_count = poolgen_problem_extent_count(run->problem);
  for (size_t i = 0; i < run->args.extent_count; ++i) run->extents[i] = POOLGEN_OPEN_EXTENT;
  return checked(
      run, poolgen_problem_read_extents(run->problem, run->tensors, known, run->extents,
                                        run->args.extent_count, &run->args.boxes, &run->message));
}

static ort_status make_output(NodeRun *run, size_t index) {
  const KernelNode *node = run->node;
  poolgen_operand operand = {.struct_size = sizeof operand};
  TRY(checked(run,
              poolgen_problem_operand_for(run->problem, index, run->extents, run->args.extent_count,
                                          run->args.boxes, &operand, &run->message)));
  int64_t shape[most_axes];
  memcpy(shape, operand.shape, sizeof shape);
  const int32_t rank = omit_axes(shape, operand.rank, node->omitted_axes[index]);
  void *value = NULL;
  TRY(node->ort.KernelContext_GetOutput(run->context, index - node->input_count, shape,
                                        (size_t)rank, &value));
  TRY(describe(&node->ort, value, &run->tensors[index], run->shapes[index]));
  memcpy(run->shapes[index], operand.shape, sizeof operand.shape);
  run->tensors[index].rank = operand.rank;
  return NULL;
}

/* ---- Running ---- */

typedef struct PendingJobs {
  poolgen_job job;
  void *context;
} PendingJobs;

static void run_job(void *pending, size_t index) {
  const PendingJobs *jobs = pending;
  jobs->job(jobs->context, (int32_t)index);
}

static void on_ort_threads(void *state, poolgen_job job, void *job_context, int32_t count) {
  NodeRun *run = state;
  PendingJobs jobs = {job, job_context};
  run->threads_failure =
      run->node->ort.KernelContext_ParallelFor(run->context, run_job, (size_t)count, 0, &jobs);
}

static ort_status run_kernel(NodeRun *run) {
  const KernelNode *node = run->node;
  poolgen_run_args *args = &run->args;
  args->threads = node->jobs;
  args->parallel_for = on_ort_threads;
  args->parallel_context = run;
  args->scratch_bytes = poolgen_plan_scratch_bytes(node->plan, node->jobs);
  if (args->scratch_bytes > 0)
    TRY(node->ort.AllocatorAlloc(node->allocator, args->scratch_bytes, &args->scratch));
  const poolgen_status status =
      poolgen_plan_run_tensors(node->plan, run->tensors, node->operand_count, args, &run->message);
  if (args->scratch != NULL)
    node->ort.ReleaseStatus(node->ort.AllocatorFree(node->allocator, args->scratch));
  return run->threads_failure != NULL ? run->threads_failure : checked(run, status);
}

/* A box with a negative area gets no level in the exported graph, which leaves its output zero. */
static ort_status clear_boxes_without_level(const NodeRun *run) {
  const int64_t *levels = NULL;
  TRY(read_last_input(run, run->args.boxes, &levels));
  const size_t y = run->node->input_count;
  poolgen_operand one_box = {.struct_size = sizeof one_box};
  poolgen_problem_operand_for(run->problem, y, run->extents, run->args.extent_count, 1, &one_box,
                              NULL);
  for (int64_t box = 0; box < run->args.boxes; ++box) {
    if (levels[box] < 0 || levels[box] >= run->node->levels)
      memset((char *)run->tensors[y].data + (size_t)box * one_box.bytes, 0, one_box.bytes);
  }
  return NULL;
}

ort_status poolgen_ort_compute(void *created, void *context) {
  const KernelNode *node = created;
  NodeRun run = {.node = node,
                 .problem = poolgen_plan_problem(node->plan),
                 .context = context,
                 .args.struct_size = sizeof run.args};
  TRY(read_inputs(&run));
  for (size_t i = node->input_count; i < node->operand_count; ++i) TRY(make_output(&run, i));
  TRY(run_kernel(&run));
  return node->levels > 0 ? clear_boxes_without_level(&run) : NULL;
}
