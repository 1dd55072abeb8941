/* poolgen's runtime: validate a problem, find its kernel in generated libraries, and run it.
 * docs/runtime.md has examples, and docs/glossary.md defines the terms.
 *
 * There is no global state. Problems and plans are immutable, so any number of threads may use them
 * at once. A returned string stays valid as long as the handle that it came from. Each destroy
 * function accepts NULL.
 *
 * Before filling in a struct that has a struct_size, zero it and set struct_size to its sizeof.
 * Later releases only add fields at the end, and zero is the default for each of them.
 */
#ifndef POOLGEN_H
#define POOLGEN_H

#include "poolgen_library.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A call that fails writes the cause and the fix here. A call that succeeds leaves it unchanged.
 * Every function that takes a message also accepts NULL. */
typedef struct poolgen_message {
  char text[2048];
} poolgen_message;

/* Returns a short description of any status, including one from a direct entry. Never NULL. */
const char *poolgen_status_string(int status);

/* ---- Problems ---- */

typedef struct poolgen_problem poolgen_problem;

/* Parses and validates a line such as "max shape=1x64x112x112 kernel=3x3 stride=2 pad=1". */
poolgen_status poolgen_problem_create(const char *line, poolgen_problem **problem,
                                      poolgen_message *message);
void poolgen_problem_destroy(poolgen_problem *problem);

/* Returns the canonical line, which is the same for all spellings of one layer. */
const char *poolgen_problem_text(const poolgen_problem *problem);

/* Each ? in the canonical line is a dynamic extent, and a run gives their values from left to
 * right. These return how many there are, and the name of each, such as "batch", "channels",
 * "height" or "stride_width". The name is "" if the index is out of range. */
size_t poolgen_problem_extent_count(const poolgen_problem *problem);
const char *poolgen_problem_extent_name(const poolgen_problem *problem, size_t index);

/* Marks a dynamic extent whose value is not known yet. */
#define POOLGEN_OPEN_EXTENT (-1)

typedef enum poolgen_dtype {
  POOLGEN_F32 = 0,
  POOLGEN_F16 = 1,
  POOLGEN_BF16 = 2,
  POOLGEN_U8 = 3,
  POOLGEN_I8 = 4,
  POOLGEN_F64 = 5,
  POOLGEN_I32 = 6,
  POOLGEN_I64 = 7,
  POOLGEN_U32 = 8,
  POOLGEN_U16 = 9,
  POOLGEN_I16 = 10
} poolgen_dtype;

/* Describes a tensor that a problem reads or writes. `bytes` is its size when it is dense. */
typedef struct poolgen_operand {
  size_t struct_size;
  /* "x", "rois", "y", ..., which are never freed. A name from an expression belongs to the problem.
   */
  const char *name;
  int32_t dtype; /* a poolgen_dtype */
  int32_t is_output;
  int32_t rank;     /* 0 for a single number */
  int64_t shape[8]; /* in memory order, outermost first */
  size_t bytes;
} poolgen_operand;

/* Operands are numbered with the inputs first and then the outputs, like a direct entry's
 * arguments. */
size_t poolgen_problem_operand_count(const poolgen_problem *problem);

/* Fills in every field of `operand` except struct_size, which the caller sets. `boxes` is the
 * number of boxes, and only ROI operators use it. An extent that depends on a ? is reported as
 * POOLGEN_OPEN_EXTENT, and `bytes` is then 0. */
poolgen_status poolgen_problem_operand(const poolgen_problem *problem, size_t index, int64_t boxes,
                                       poolgen_operand *operand, poolgen_message *message);

/* Like poolgen_problem_operand, but takes a value for each ?, so that the whole shape is known. It
 * refuses any extents that a run would refuse, and allocates nothing. */
poolgen_status poolgen_problem_operand_for(const poolgen_problem *problem, size_t index,
                                           const int64_t *extents, size_t extent_count,
                                           int64_t boxes, poolgen_operand *operand,
                                           poolgen_message *message);

/* ---- Plans ---- */

typedef struct poolgen_plan poolgen_plan;

/* How specialised a kernel is for the problem that was asked for. A higher value is better. Each
 * comment says what is dynamic in the kernel although it is fixed in the problem. */
typedef enum poolgen_match {
  /* The window's size, and perhaps more. */
  POOLGEN_MATCH_GENERIC = 0,
  /* The channels or spatial extents, or the window's stride, dilation or pads. */
  POOLGEN_MATCH_FIXED_WINDOW = 10,
  /* Only the batch, or the operands' memory strides. */
  POOLGEN_MATCH_FIXED_IMAGE = 20,
  /* Nothing: the kernel was compiled for exactly this problem. */
  POOLGEN_MATCH_EXACT = 30
} poolgen_match;

typedef struct poolgen_plan_options {
  size_t struct_size;
  int32_t target;          /* a poolgen_target */
  const char *kernel_name; /* if set, only kernels of this name are candidates */

  /* For CUDA, a CUcontext. NULL means the calling thread's context or, if it has none, the first
   * device's primary context. For OpenCL, a cl_context, which is required. The context must outlive
   * the plan. */
  void *context;
  void *device;       /* OpenCL: a cl_device_id; NULL means the context's first device */
  const char *driver; /* the GPU driver to load; NULL means the system's own */

  /* The worst poolgen_match to accept. POOLGEN_MATCH_EXACT refuses every fallback. */
  int64_t least_match;
} poolgen_plan_options;

/* Chooses a kernel for the problem from `libraries`, each of which is the result of a generated
 * NAME_library(). It prefers the most specialised kernel, then the best instruction set, and then
 * the library that is listed first. If `options` is NULL, the target is POOLGEN_TARGET_HOST. The
 * libraries must stay loaded while the plan exists, but the problem may be destroyed. For a GPU
 * target, this call loads the device code. */
poolgen_status poolgen_plan_create(const poolgen_problem *problem,
                                   const poolgen_library *const *libraries, size_t library_count,
                                   const poolgen_plan_options *options, poolgen_plan **plan,
                                   poolgen_message *message);

/* Before destroying a GPU plan, wait until its runs have finished on the device. */
void poolgen_plan_destroy(poolgen_plan *plan);

const poolgen_problem *poolgen_plan_problem(const poolgen_plan *plan);

/* Returns the chosen kernel, which has its name, target and schedule. */
const poolgen_kernel *poolgen_plan_kernel(const poolgen_plan *plan);

/* Returns how specialised the chosen kernel is. */
poolgen_match poolgen_plan_match(const poolgen_plan *plan);

/* Returns a line that says why the kernel was chosen, followed by a line for each other kernel that
 * computes the problem, with the reason why it was not chosen. */
const char *poolgen_plan_explain(const poolgen_plan *plan);

/* Returns the bytes of scratch that a run with this many threads needs. For a CPU plan, that is
 * enough for any extents. A GPU plan ignores `threads`, and if its problem has a ?, use
 * poolgen_plan_scratch_for instead. */
size_t poolgen_plan_scratch_bytes(const poolgen_plan *plan, int32_t threads);

/* ---- Running ---- */

typedef void (*poolgen_job)(void *job_context, int32_t index);

/* Must call job(job_context, i) once for each i in [0, count), in any order and on any threads, and
 * return when all of those calls have returned. Jobs never wait for each other, so a plain loop is
 * a valid implementation. */
typedef void (*poolgen_parallel_for)(void *context, poolgen_job job, void *job_context,
                                     int32_t count);

typedef struct poolgen_run_args {
  size_t struct_size;

  /* The buffers, with the inputs first. They are device pointers for CUDA, and cl_mem objects for
   * OpenCL. Inputs are never written. An output must not overlap any other buffer. An operand with
   * no elements may be NULL. */
  void *const *operands;
  size_t operand_count;
  /* At least poolgen_plan_scratch_bytes of memory that no concurrent run uses. For a GPU plan, it
   * must be device memory. */
  void *scratch;
  size_t scratch_bytes;
  int64_t boxes; /* for ROI operators, the number of rows in `rois` */

  /* CPU only: the maximum number of threads, where 0 means 1. More than 1 needs parallel_for, which
   * is called with parallel_context as its first argument. */
  int32_t threads;
  poolgen_parallel_for parallel_for;
  void *parallel_context;

  /* GPU only: a CUstream (NULL is the default stream), or an in-order cl_command_queue. */
  void *stream;
  /* GPU only, and optional: an int32 on the device that the caller has set to zero. A GPU run
   * cannot return POOLGEN_BAD_BOX or POOLGEN_BAD_INDEX without waiting, so it stores them here. */
  void *device_status;

  /* A value for each ? in the problem's canonical line, from left to right. */
  const int64_t *extents;
  size_t extent_count;
  /* NULL if all operands are dense. Otherwise it has an item for each operand: NULL if that operand
   * is dense, or else its stride in elements along each axis. An operand can be non-contiguous only
   * if the problem has strided=true. `rois`, per-channel operands and those of expressions must
   * always be dense. */
  const int64_t *const *strides;
} poolgen_run_args;

/* Computes the bytes of scratch that a run with the extents, boxes and threads in `args` needs. */
poolgen_status poolgen_plan_scratch_for(const poolgen_plan *plan, const poolgen_run_args *args,
                                        size_t *bytes, poolgen_message *message);

/* Runs the kernel, without allocating. A GPU run only queues its work, and does not copy or
 * wait. */
poolgen_status poolgen_plan_run(const poolgen_plan *plan, const poolgen_run_args *args,
                                poolgen_message *message);

/* ---- Running on tensors (poolgen_dlpack.h converts DLPack tensors to these) ---- */

typedef enum poolgen_memory {
  POOLGEN_MEMORY_HOST = 0,
  POOLGEN_MEMORY_CUDA = 1,
  POOLGEN_MEMORY_CUDA_MANAGED = 2, /* usable by both CPU and CUDA plans */
  POOLGEN_MEMORY_OPENCL = 3
} poolgen_memory;

/* A tensor with its type, shape and location. Tensors are passed in arrays, so this struct has no
 * struct_size and will never change. The fields from `strides` on default to zero. */
typedef struct poolgen_tensor {
  void *data;
  int32_t dtype; /* a poolgen_dtype */
  int32_t rank;
  const int64_t *shape;   /* in the layout's order */
  const int64_t *strides; /* in elements; NULL means dense */
  uint64_t byte_offset;   /* from `data` to the first element */
  int32_t memory;         /* a poolgen_memory */
  int32_t device;         /* CUDA: the device's number */
  int32_t is_read_only;
} poolgen_tensor;

/* Reads the values of the problem's ?s from the shapes of its first `tensor_count` operands,
 * typically the inputs, so that the caller can allocate the outputs. It replaces each item of
 * `extents` that is POOLGEN_OPEN_EXTENT. The caller must give the others, and must always give a
 * dynamic window's size, stride, dilation and pads. The number of boxes is stored in `boxes`, which
 * may be NULL. */
poolgen_status poolgen_problem_read_extents(const poolgen_problem *problem,
                                            const poolgen_tensor *tensors, size_t tensor_count,
                                            int64_t *extents, size_t extent_count, int64_t *boxes,
                                            poolgen_message *message);

/* Checks each tensor's device, type, shape and strides, and then runs the kernel, without
 * allocating. The tensors replace the operands, strides and boxes of `args`, and `args` may be
 * NULL. If `args` has no extents, or some are POOLGEN_OPEN_EXTENT, those are read from the tensors
 * as poolgen_problem_read_extents does. */
poolgen_status poolgen_plan_run_tensors(const poolgen_plan *plan, const poolgen_tensor *tensors,
                                        size_t tensor_count, const poolgen_run_args *args,
                                        poolgen_message *message);

/* ---- The default thread pool, for programs that have no threads of their own ---- */

typedef struct poolgen_pool poolgen_pool;

#define POOLGEN_MAX_THREADS 256

/* `threads` includes the calling thread. 0 means one for each CPU that the process may use. */
poolgen_status poolgen_pool_create(int32_t threads, poolgen_pool **pool, poolgen_message *message);
void poolgen_pool_destroy(poolgen_pool *pool);
int32_t poolgen_pool_threads(const poolgen_pool *pool);

/* A poolgen_parallel_for that takes a poolgen_pool as its context. If the pool is busy with another
 * call, or was created before a fork and is used in the child, the calling thread does all of the
 * jobs itself. */
void poolgen_pool_parallel_for(void *pool, poolgen_job job, void *job_context, int32_t count);

#ifdef __cplusplus
}
#endif

#endif /* POOLGEN_H */
