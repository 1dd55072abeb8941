/* The part of a Python call that is too slow in Python: from DLPack capsules to a run of a plan.
 *
 * poolgen/_native.py loads this together with the whole runtime, and mirrors its structs.
 */
#include <dlpack/dlpack.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#include "poolgen.h"
#include "runtime/cpu_detect.h"

/* These belong to CPython's stable ABI, and the interpreter that loads this file provides them. */
typedef struct PyObject PyObject;
typedef struct PyThreadState PyThreadState;
ssize_t PyList_Size(PyObject *list);
PyObject *PyList_GetItem(PyObject *list, ssize_t index);
int PyCapsule_IsValid(PyObject *capsule, const char *name);
void *PyCapsule_GetPointer(PyObject *capsule, const char *name);
PyThreadState *PyEval_SaveThread(void);
void PyEval_RestoreThread(PyThreadState *state);

/* DLPack 1's DLManagedTensorVersioned, which older headers lack. */
typedef struct versioned_tensor {
  uint32_t major;
  uint32_t minor;
  void *manager;
  void (*deleter)(struct versioned_tensor *);
  uint64_t flags;
  DLTensor tensor;
} versioned_tensor;

enum { read_only_flag = 1, copied_flag = 2, max_operands = 16, max_rank = 8 };

/* What stays the same from one call to the next. */
typedef struct binding {
  const poolgen_plan *plan;
  int32_t inputs;
  int32_t moves_channels; /* images are described channels first, but stored channels last */
} binding;

typedef struct threads {
  int32_t count;
  poolgen_parallel_for parallel_for;
  void *context;
} threads;

static _Thread_local poolgen_message message;

const char *poolgen_python_message(void) {
  return message.text;
}

unsigned poolgen_python_usable_targets(void) {
  return poolgen_usable_isas();
}

__attribute__((format(printf, 1, 2))) static poolgen_status refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message.text, sizeof message.text, format, arguments);
  va_end(arguments);
  return POOLGEN_INVALID_ARGUMENT;
}

/* ---- Running on the threads of an OpenMP runtime that the program has already loaded ---- */

typedef void (*gomp_parallel)(void (*body)(void *), void *data, unsigned threads, unsigned flags);

typedef struct job_queue {
  poolgen_job job;
  void *context;
  int32_t count;
  atomic_int next;
} job_queue;

static void drain(void *data) {
  job_queue *queue = data;
  for (int i; (i = atomic_fetch_add(&queue->next, 1)) < queue->count;)
    queue->job(queue->context, i);
}

/* A poolgen_parallel_for whose context is GOMP_parallel. It asks for the usual team, since one of
 * another size makes libgomp end and start threads. */
void poolgen_python_openmp_for(void *context, poolgen_job job, void *job_context, int32_t count) {
  job_queue queue = {job, job_context, count, 0};
  ((gomp_parallel)context)(drain, &queue, 0, 0);
}

/* ---- Tensors ---- */

typedef struct view {
  DLTensor tensor;
  int64_t shape[max_rank];
  int64_t strides[max_rank];
} view;

static poolgen_operand operand_of(const binding *call, size_t index, int64_t boxes) {
  poolgen_operand operand = {.struct_size = sizeof operand};
  poolgen_problem_operand(poolgen_plan_problem(call->plan), index, boxes, &operand, NULL);
  return operand;
}

static void move_channels_last(view *image) {
  DLTensor *tensor = &image->tensor;
  if (tensor->ndim < 4 || tensor->ndim > max_rank || !tensor->strides) return;
  for (int axis = 0; axis < tensor->ndim; ++axis) {
    const int from = axis == 0 ? 0 : axis == tensor->ndim - 1 ? 1 : axis + 1;
    image->shape[axis] = tensor->shape[from];
    image->strides[axis] = tensor->strides[from];
  }
  tensor->shape = image->shape;
  tensor->strides = image->strides;
}

/* The capsule is only borrowed, so it still frees its tensor when Python drops it. */
static poolgen_status open_capsule(const binding *call, int index, PyObject *capsule, view *out) {
  if (PyCapsule_IsValid(capsule, "dltensor_versioned")) {
    const versioned_tensor *managed = PyCapsule_GetPointer(capsule, "dltensor_versioned");
    if (managed->major != 1) {
      return refuse("%s comes in version %u of DLPack; poolgen reads versions 0 and 1",
                    operand_of(call, index, 0).name, managed->major);
    }
    if (index >= call->inputs && managed->flags & (read_only_flag | copied_flag)) {
      return refuse("%s is read-only; give a writable array for each output",
                    operand_of(call, index, 0).name);
    }
    out->tensor = managed->tensor;
  } else if (PyCapsule_IsValid(capsule, "dltensor")) {
    out->tensor = *(const DLTensor *)PyCapsule_GetPointer(capsule, "dltensor");
  } else {
    return refuse("%s.__dlpack__ gave no unused DLPack capsule", operand_of(call, index, 0).name);
  }
  /* NumPy has no bf16, so its arrays hold the bit patterns. */
  DLDataType *type = &out->tensor.dtype;
  if (type->code == kDLUInt && type->bits == 16 && operand_of(call, index, 0).dtype == POOLGEN_BF16)
    type->code = kDLBfloat;
  if (call->moves_channels) move_channels_last(out);
  return POOLGEN_OK;
}

static poolgen_status check_tensor(const poolgen_operand *operand, const DLTensor *tensor) {
  static const uint8_t types[][2] = {{kDLFloat, 32}, {kDLFloat, 16}, {kDLBfloat, 16},
                                     {kDLUInt, 8},   {kDLInt, 8},    {kDLFloat, 64},
                                     {kDLInt, 32},   {kDLInt, 64},   {kDLUInt, 32}};
  const uint8_t *type = types[operand->dtype];
  if (tensor->device.device_type != kDLCPU) return refuse("%s is not on the CPU", operand->name);
  if (tensor->dtype.code != type[0] || tensor->dtype.bits != type[1] || tensor->dtype.lanes != 1)
    return refuse("%s has the wrong type", operand->name);
  if (tensor->ndim != operand->rank ||
      memcmp(tensor->shape, operand->shape, operand->rank * sizeof(int64_t)) != 0)
    return refuse("%s has the wrong shape", operand->name);
  int64_t dense = 1;
  for (int axis = operand->rank - 1; axis >= 0 && tensor->strides && operand->bytes; --axis) {
    if (tensor->shape[axis] > 1 && tensor->strides[axis] != dense)
      return refuse("%s has strides that are not dense", operand->name);
    dense *= tensor->shape[axis];
  }
  return POOLGEN_OK;
}

/* `capsules` is a list with one for each operand. The caller holds the GIL. */
poolgen_status poolgen_python_run(const binding *call, const threads *team, PyObject *capsules) {
  const int count = (int)PyList_Size(capsules);
  if (count < 0 || count > max_operands) return refuse("there are too many operands");
  view views[max_operands];
  void *pointers[max_operands];
  poolgen_run_args args = {.struct_size = sizeof args,
                           .operands = pointers,
                           .operand_count = count,
                           .threads = team->count,
                           .parallel_for = team->parallel_for,
                           .parallel_context = team->context};
  for (int i = 0; i < count; ++i) {
    const poolgen_status status = open_capsule(call, i, PyList_GetItem(capsules, i), &views[i]);
    if (status) return status;
    if (views[i].tensor.ndim == 2) args.boxes = views[i].tensor.shape[0];
    pointers[i] = (char *)views[i].tensor.data + views[i].tensor.byte_offset;
  }
  for (int i = 0; i < count; ++i) {
    const poolgen_operand operand = operand_of(call, i, args.boxes);
    const poolgen_status status = check_tensor(&operand, &views[i].tensor);
    if (status) return status;
  }

  args.scratch_bytes = poolgen_plan_scratch_bytes(call->plan, team->count);
  if (args.scratch_bytes && !(args.scratch = malloc(args.scratch_bytes))) {
    refuse("there is no memory for %zu bytes of scratch", args.scratch_bytes);
    return POOLGEN_OUT_OF_MEMORY;
  }
  PyThreadState *state = PyEval_SaveThread();
  const poolgen_status status = poolgen_plan_run(call->plan, &args, &message);
  free(args.scratch);
  PyEval_RestoreThread(state);
  return status;
}
