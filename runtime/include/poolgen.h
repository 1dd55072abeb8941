/* poolgen's runtime: check a problem, find its kernel in generated libraries, and run it.
 *
 * There is no global state. Problems and plans never change once made, so any number of threads may
 * use them at once. A struct that the caller fills starts with its size: zero it, then set
 * struct_size to its sizeof. Later releases only add fields at the end, for which zero is the
 * default. Strings belong to the handle they came from, and each destroy function accepts NULL.
 */
#ifndef POOLGEN_H
#define POOLGEN_H

#include "poolgen_library.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where a call that fails writes the cause and the fix. Calls that succeed leave it alone. Every
 * function that takes one accepts NULL. */
typedef struct poolgen_message {
  char text[2048];
} poolgen_message;

/* A short description of any status, a direct entry's included. Never NULL. */
const char *poolgen_status_string(int status);

/* ---- Problems ---- */

typedef struct poolgen_problem poolgen_problem;

/* Validates a line such as "max shape=1x64x112x112 kernel=3x3 stride=2 pad=1". */
poolgen_status poolgen_problem_create(const char *line, poolgen_problem **problem,
                                      poolgen_message *message);
void poolgen_problem_destroy(poolgen_problem *problem);

/* The canonical line, which all spellings of one layer share. */
const char *poolgen_problem_text(const poolgen_problem *problem);

/* Each ? of the canonical line is an extent that runs give, in the line's order. Their names are
 * "batch", "channels", "height", "stride_width" and the like; "" past the last. */
size_t poolgen_problem_extent_count(const poolgen_problem *problem);
const char *poolgen_problem_extent_name(const poolgen_problem *problem, size_t index);

/* Stands for an extent that is not known yet. */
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
  POOLGEN_U32 = 8
} poolgen_dtype;

/* A dense tensor that a problem reads or writes. */
typedef struct poolgen_operand {
  size_t struct_size;
  const char *name; /* "x", "rois", "y", ...; valid for ever */
  int32_t dtype;    /* a poolgen_dtype */
  int32_t is_output;
  int32_t rank;
  int64_t shape[8]; /* in memory order, outermost first */
  size_t bytes;
} poolgen_operand;

/* Operands are numbered inputs first, then outputs, as in a direct entry. */
size_t poolgen_problem_operand_count(const poolgen_problem *problem);

/* Fills in all of `operand` but struct_size. Only ROI operators look at `boxes`. An extent that
 * depends on a ? is POOLGEN_OPEN_EXTENT, and `bytes` is then 0. */
poolgen_status poolgen_problem_operand(const poolgen_problem *problem, size_t index, int64_t boxes,
                                       poolgen_operand *operand, poolgen_message *message);

/* The same, with a number for each ?. It allocates nothing, and refuses what a run would. */
poolgen_status poolgen_problem_operand_for(const poolgen_problem *problem, size_t index,
                                           const int64_t *extents, size_t extent_count,
                                           int64_t boxes, poolgen_operand *operand,
                                           poolgen_message *message);

/* ---- Plans ---- */

typedef struct poolgen_plan poolgen_plan;

/* What a kernel leaves to run time that the problem does not. Higher is more specific. */
typedef enum poolgen_match {
  POOLGEN_MATCH_GENERIC = 0, /* the window's size, and perhaps more */
  POOLGEN_MATCH_FIXED_WINDOW =
      10,                         /* an image's extents, or the window's stride, dilation or pads */
  POOLGEN_MATCH_FIXED_IMAGE = 20, /* only the batch, or the operands' strides */
  POOLGEN_MATCH_EXACT = 30        /* nothing */
} poolgen_match;

typedef struct poolgen_plan_options {
  size_t struct_size;
  int32_t target;          /* a poolgen_target */
  const char *kernel_name; /* if set, only kernels of this name are candidates */

  /* CUDA: a CUcontext. NULL means the calling thread's, or if it has none, the first device's
   * primary context. OpenCL: a cl_context, required. Either must outlive the plan. */
  void *context;
  void *device;       /* OpenCL: a cl_device_id; NULL means the context's first */
  const char *driver; /* the file to open; NULL means libcuda.so.1 or libOpenCL.so.1 */

  int64_t least_match; /* a poolgen_match; POOLGEN_MATCH_EXACT refuses every fallback */
} poolgen_plan_options;

/* Picks a problem's kernel from the results of NAME_library(): the most specific, then the one for
 * the best instruction set, then the first. NULL options mean POOLGEN_TARGET_HOST. The libraries
 * must stay loaded while the plan lives; the problem need not. A GPU plan loads its device code
 * here. */
poolgen_status poolgen_plan_create(const poolgen_problem *problem,
                                   const poolgen_library *const *libraries, size_t library_count,
                                   const poolgen_plan_options *options, poolgen_plan **plan,
                                   poolgen_message *message);

/* A GPU plan's runs must have finished on the device. */
void poolgen_plan_destroy(poolgen_plan *plan);

const poolgen_problem *poolgen_plan_problem(const poolgen_plan *plan);

/* The chosen kernel, with its name, target and schedule. */
const poolgen_kernel *poolgen_plan_kernel(const poolgen_plan *plan);

/* How specific it is. */
poolgen_match poolgen_plan_match(const poolgen_plan *plan);

/* Why it was chosen, then a line for each kernel that fits too and was passed over. */
const char *poolgen_plan_explain(const poolgen_plan *plan);

/* The scratch that a run on so many threads needs. A GPU plan ignores `threads`. On a CPU it holds
 * for any extents; a GPU plan with a ? needs poolgen_plan_scratch_for. */
size_t poolgen_plan_scratch_bytes(const poolgen_plan *plan, int32_t threads);

/* ---- Running ---- */

typedef void (*poolgen_job)(void *job_context, int32_t index);

/* Calls job(job_context, i) once for each i in [0, count), in any order and on any threads, and
 * returns when all have. Jobs never wait for each other, so a plain loop will do. */
typedef void (*poolgen_parallel_for)(void *context, poolgen_job job, void *job_context,
                                     int32_t count);

typedef struct poolgen_run_args {
  size_t struct_size;

  /* Buffers, inputs first; device pointers for CUDA, and cl_mem for OpenCL. Inputs are only
   * read. Outputs overlap nothing else. An operand with no elements may be NULL. */
  void *const *operands;
  size_t operand_count;
  void *scratch; /* at least poolgen_plan_scratch_bytes, for this run alone; on the GPU for one */
  size_t scratch_bytes;
  int64_t boxes; /* the rows of `rois`, for ROI operators */

  /* CPU: the most threads to use, where 0 means 1. More than 1 needs parallel_for. */
  int32_t threads;
  poolgen_parallel_for parallel_for;
  void *parallel_context;

  /* GPU: a CUstream (NULL is the default stream), or an in-order cl_command_queue. */
  void *stream;
  /* GPU, optional: an int32 on the device that the caller has zeroed. The run stores
   * POOLGEN_BAD_BOX or POOLGEN_BAD_INDEX there, as it cannot return them without waiting. */
  void *device_status;

  /* A number for each of the problem's ?s. */
  const int64_t *extents;
  size_t extent_count;
  /* NULL if all operands are dense. Otherwise for each operand NULL, or a stride in elements for
   * each of its axes. Only the images of a problem with strided=true may be other than dense. */
  const int64_t *const *strides;
} poolgen_run_args;

/* The scratch that a run with these extents, boxes and threads needs. */
poolgen_status poolgen_plan_scratch_for(const poolgen_plan *plan, const poolgen_run_args *args,
                                        size_t *bytes, poolgen_message *message);

/* Allocates nothing. A GPU run only queues its work: it neither copies nor waits. */
poolgen_status poolgen_plan_run(const poolgen_plan *plan, const poolgen_run_args *args,
                                poolgen_message *message);

/* ---- Running on tensors; poolgen_dlpack.h makes them from DLPack's ---- */

typedef enum poolgen_memory {
  POOLGEN_MEMORY_HOST = 0,
  POOLGEN_MEMORY_CUDA = 1,
  POOLGEN_MEMORY_CUDA_MANAGED = 2, /* serves CPU and CUDA plans */
  POOLGEN_MEMORY_OPENCL = 3
} poolgen_memory;

/* An array element, so it carries no size and never changes. Zero is each later field's default. */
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

/* Finds a run's extents in the shapes of its first tensors, such as the inputs, so that its outputs
 * can be sized. Each of `extents` that is POOLGEN_OPEN_EXTENT is replaced; the caller gives the
 * others, and a window's always. `boxes` may be NULL. */
poolgen_status poolgen_problem_read_extents(const poolgen_problem *problem,
                                            const poolgen_tensor *tensors, size_t tensor_count,
                                            int64_t *extents, size_t extent_count, int64_t *boxes,
                                            poolgen_message *message);

/* Checks each tensor's device, type, shape and strides, and then runs. The tensors take the place
 * of operands, strides and boxes in `args`, which may be NULL. They give the extents too, as above,
 * if `args` has none or has POOLGEN_OPEN_EXTENT among them. Allocates nothing. */
poolgen_status poolgen_plan_run_tensors(const poolgen_plan *plan, const poolgen_tensor *tensors,
                                        size_t tensor_count, const poolgen_run_args *args,
                                        poolgen_message *message);

/* ---- The default thread pool, for programs that have none ---- */

typedef struct poolgen_pool poolgen_pool;

#define POOLGEN_MAX_THREADS 256

/* `threads` counts the calling thread; 0 means one for each CPU that the process may use. */
poolgen_status poolgen_pool_create(int32_t threads, poolgen_pool **pool, poolgen_message *message);
void poolgen_pool_destroy(poolgen_pool *pool);
int32_t poolgen_pool_threads(const poolgen_pool *pool);

/* A poolgen_parallel_for whose context is a pool. While the pool serves another call, and in the
 * child of a fork, the calling thread does all the jobs itself. */
void poolgen_pool_parallel_for(void *pool, poolgen_job job, void *job_context, int32_t count);

#ifdef __cplusplus
}
#endif

#endif /* POOLGEN_H */
