/* The part of a Python call that is too slow in Python: from DLPack capsules to a run of a plan.
 *
 * poolgen/_native.py loads this together with the whole runtime, and mirrors its structs.
 */
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/types.h>

#include "poolgen_dlpack.h"

/* These belong to CPython's stable ABI, and the interpreter that loads this file provides them. */
typedef struct PyObject PyObject;
typedef struct PyThreadState PyThreadState;
typedef struct PyMethodDef {
  const char *name;
  PyObject *(*function)(PyObject *self, PyObject *const *arguments, ssize_t count);
  int flags;
  const char *doc;
} PyMethodDef;
enum { fast_call_flag = 0x80 };
/* NOLINTBEGIN(readability-identifier-naming) */
PyObject *PyCFunction_NewEx(PyMethodDef *method, PyObject *self, PyObject *module);
PyObject *PyLong_FromLong(long value);
void *PyLong_AsVoidPtr(PyObject *number);
ssize_t PyList_Size(PyObject *list);
PyObject *PyList_GetItem(PyObject *list, ssize_t index);
int PyCapsule_IsValid(PyObject *capsule, const char *name);
void *PyCapsule_GetPointer(PyObject *capsule, const char *name);
PyThreadState *PyEval_SaveThread(void);
void PyEval_RestoreThread(PyThreadState *state);
/* NOLINTEND(readability-identifier-naming) */

/* DLPack 1's DLManagedTensorVersioned, which older headers lack. */
typedef struct VersionedTensor {
  uint32_t major;
  uint32_t minor;
  void *manager;
  void (*deleter)(struct VersionedTensor *);
  uint64_t flags;
  DLTensor tensor;
} VersionedTensor;

enum { read_only_flag = 1, copied_flag = 2, max_operands = 16, max_rank = 8 };

/* What stays the same from one call to the next. */
typedef struct Binding {
  const poolgen_plan *plan;
  int32_t bf16_operands;  /* one bit for each operand */
  int32_t moves_channels; /* images are described channels first, but stored channels last */
} Binding;

typedef struct Threads {
  int32_t count;
  poolgen_parallel_for parallel_for;
  void *context;
} Threads;

static _Thread_local poolgen_message message;

const char *poolgen_python_message(void) {
  return message.text;
}

/* ---- Running on the threads of an OpenMP runtime that the program has already loaded ---- */

typedef void (*gomp_parallel)(void (*body)(void *), void *data, unsigned threads, unsigned flags);

typedef struct JobQueue {
  poolgen_job job;
  void *context;
  int32_t count;
  atomic_int next;
} JobQueue;

static void drain(void *data) {
  JobQueue *queue = data;
  for (int i; (i = atomic_fetch_add(&queue->next, 1)) < queue->count;)
    queue->job(queue->context, i);
}

/* A poolgen_parallel_for whose context is GOMP_parallel. It asks for the usual team, since one of
 * another size makes libgomp end and start threads. */
void poolgen_python_openmp_for(void *context, poolgen_job job, void *job_context, int32_t count) {
  JobQueue queue = {job, job_context, count, 0};
  ((gomp_parallel)context)(drain, &queue, 0, 0);
}

/* ---- Tensors ---- */

typedef struct TensorList {
  size_t count;
  poolgen_tensor items[max_operands];
  int64_t moved_shapes[max_operands][max_rank];
  int64_t moved_strides[max_operands][max_rank];
} TensorList;

/* NumPy has no bf16, so its arrays hold the bit patterns as uint16. */
static poolgen_tensor describe(const DLTensor *theirs, int is_bf16) {
  poolgen_tensor tensor = poolgen_from_dlpack(theirs);
  const DLDataType type = theirs->dtype;
  if (is_bf16 && type.code == kDLUInt && type.bits == 16 && type.lanes == 1)
    tensor.dtype = POOLGEN_BF16;
  return tensor;
}

/* The capsule is only borrowed, so it still frees its tensor when Python drops it. */
static poolgen_tensor open_capsule(PyObject *capsule, int is_bf16) {
  if (PyCapsule_IsValid(capsule, "dltensor"))
    return describe(PyCapsule_GetPointer(capsule, "dltensor"), is_bf16);
  if (!PyCapsule_IsValid(capsule, "dltensor_versioned")) return poolgen_from_dlpack(NULL);
  const VersionedTensor *managed = PyCapsule_GetPointer(capsule, "dltensor_versioned");
  if (managed->major != 1) return poolgen_from_dlpack(NULL);
  poolgen_tensor tensor = describe(&managed->tensor, is_bf16);
  tensor.is_read_only = (managed->flags & (read_only_flag | copied_flag)) != 0;
  return tensor;
}

static void move_channels_last(poolgen_tensor *tensor, int64_t *shape, int64_t *strides) {
  if (tensor->rank < 3 || tensor->rank > max_rank || !tensor->strides) return;
  for (int axis = 0; axis < tensor->rank; ++axis) {
    const int from = axis == 0 ? 0 : axis == tensor->rank - 1 ? 1 : axis + 1;
    shape[axis] = tensor->shape[from];
    strides[axis] = tensor->strides[from];
  }
  tensor->shape = shape;
  tensor->strides = strides;
}

static void open_capsules(const Binding *call, PyObject *capsules, TensorList *tensors) {
  const size_t given = (size_t)PyList_Size(capsules);
  tensors->count = given <= max_operands ? given : 0;
  for (size_t i = 0; i < tensors->count; ++i) {
    tensors->items[i] =
        open_capsule(PyList_GetItem(capsules, (ssize_t)i), (call->bf16_operands >> i) & 1);
    if (call->moves_channels)
      move_channels_last(&tensors->items[i], tensors->moved_shapes[i], tensors->moved_strides[i]);
  }
}

/* Below, `capsules` is a list, `extents` has a number or POOLGEN_OPEN_EXTENT for each ?, and the
 * caller holds the GIL. */

/* Completes `extents`, and finds the boxes, from the capsules of the first few operands. */
poolgen_status poolgen_python_read_extents(const Binding *call, PyObject *capsules,
                                           int64_t *extents, int64_t *boxes) {
  const poolgen_problem *problem = poolgen_plan_problem(call->plan);
  TensorList tensors;
  open_capsules(call, capsules, &tensors);
  return poolgen_problem_read_extents(problem, tensors.items, tensors.count, extents,
                                      poolgen_problem_extent_count(problem), boxes, &message);
}

/* Returns 0 if there is no memory. Otherwise the caller frees args->scratch. */
static int fill_args(const Binding *call, const Threads *team, const int64_t *extents,
                     poolgen_run_args *args) {
  *args = (poolgen_run_args){
      .struct_size = sizeof *args,
      .scratch_bytes = poolgen_plan_scratch_bytes(call->plan, team->count),
      .threads = team->count,
      .parallel_for = team->parallel_for,
      .parallel_context = team->context,
      .extents = extents,
      .extent_count = extents ? poolgen_problem_extent_count(poolgen_plan_problem(call->plan)) : 0};
  if (args->scratch_bytes == 0) return 1;
  args->scratch = malloc(args->scratch_bytes);
  if (!args->scratch) message = (poolgen_message){"there is no memory for the kernel's scratch"};
  return args->scratch != NULL;
}

/* `extents` may be NULL if the capsules show them all. */
poolgen_status poolgen_python_run(const Binding *call, const Threads *team, PyObject *capsules,
                                  const int64_t *extents) {
  TensorList tensors;
  open_capsules(call, capsules, &tensors);
  poolgen_run_args args;
  if (!fill_args(call, team, extents, &args)) return POOLGEN_OUT_OF_MEMORY;
  PyThreadState *state = PyEval_SaveThread();
  const poolgen_status status =
      poolgen_plan_run_tensors(call->plan, tensors.items, tensors.count, &args, &message);
  free(args.scratch);
  PyEval_RestoreThread(state);
  return status;
}

/* ---- Running on bare addresses, for a caller that has checked the same shapes before ---- */

/* Takes the addresses of a Binding, of Threads, and of each operand. Returns a status. */
static PyObject *run_on_addresses(PyObject *self, PyObject *const *numbers, ssize_t count) {
  (void)self;
  enum { binding_at, threads_at, operands_at };
  void *addresses[operands_at + max_operands];
  if (count <= operands_at || count > operands_at + max_operands)
    return PyLong_FromLong(POOLGEN_INVALID_ARGUMENT);
  for (ssize_t i = 0; i < count; ++i) addresses[i] = PyLong_AsVoidPtr(numbers[i]);

  const Binding *call = addresses[binding_at];
  poolgen_run_args args;
  if (!fill_args(call, addresses[threads_at], NULL, &args))
    return PyLong_FromLong(POOLGEN_OUT_OF_MEMORY);
  args.operands = addresses + operands_at;
  args.operand_count = (size_t)(count - operands_at);
  PyThreadState *state = PyEval_SaveThread();
  const poolgen_status status = poolgen_plan_run(call->plan, &args, &message);
  free(args.scratch);
  PyEval_RestoreThread(state);
  return PyLong_FromLong(status);
}

/* Returns run_on_addresses as a built-in function, which is much quicker to call than ctypes. */
PyObject *poolgen_python_address_runner(void) {
  static PyMethodDef method = {"run_on_addresses", run_on_addresses, fast_call_flag, NULL};
  return PyCFunction_NewEx(&method, NULL, NULL);
}
