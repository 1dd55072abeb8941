/* The little of ONNX Runtime's binary interface that the operator needs, so that neither poolgen's
 * build nor its users need that project's headers. ONNX Runtime hands a library one table of
 * functions, to which its releases only append, so a function's position never changes.
 * tests/onnx/test_abi.py checks this file against the real header. */
#ifndef POOLGEN_ORT_ABI_H
#define POOLGEN_ORT_ABI_H

#include <stddef.h>
#include <stdint.h>

/* ONNX Runtime 1.18, the first release that has every function below. */
enum { ort_version = 18 };

enum { ort_invalid_argument = 2, ort_variadic = 2, ort_default_memory = 0 };

/* NULL means success. Every other object of ONNX Runtime's is a plain pointer here. */
typedef struct ort_failure *ort_status;

/* ROW(position, result, name, parameters) */
#define POOLGEN_ORT_FUNCTIONS(ROW)                                                                 \
  ROW(0, ort_status, CreateStatus, (int, const char *))                                            \
  ROW(26, ort_status, CreateCustomOpDomain, (const char *, void **))                               \
  ROW(27, ort_status, CustomOpDomain_Add, (void *, const void *))                                  \
  ROW(28, ort_status, AddCustomOpDomain, (void *, void *))                                         \
  ROW(51, ort_status, GetTensorMutableData, (void *, void **))                                     \
  ROW(60, ort_status, GetTensorElementType, (const void *, int *))                                 \
  ROW(61, ort_status, GetDimensionsCount, (const void *, size_t *))                                \
  ROW(62, ort_status, GetDimensions, (const void *, int64_t *, size_t))                            \
  ROW(65, ort_status, GetTensorTypeAndShape, (const void *, void **))                              \
  ROW(75, ort_status, AllocatorAlloc, (void *, size_t, void **))                                   \
  ROW(76, ort_status, AllocatorFree, (void *, void *))                                             \
  ROW(86, ort_status, KernelInfoGetAttribute_int64, (const void *, const char *, int64_t *))       \
  ROW(87, ort_status, KernelInfoGetAttribute_string,                                               \
      (const void *, const char *, char *, size_t *))                                              \
  ROW(90, ort_status, KernelContext_GetInput, (const void *, size_t, void **))                     \
  ROW(91, ort_status, KernelContext_GetOutput, (void *, size_t, const int64_t *, size_t, void **)) \
  ROW(93, void, ReleaseStatus, (ort_status))                                                       \
  ROW(99, void, ReleaseTensorTypeAndShapeInfo, (void *))                                           \
  ROW(132, void, ReleaseAllocator, (void *))                                                       \
  ROW(163, ort_status, KernelInfoGetAttributeArray_int64,                                          \
      (const void *, const char *, int64_t *, size_t *))                                           \
  ROW(274, ort_status, KernelContext_ParallelFor,                                                  \
      (const void *, void (*)(void *, size_t), size_t, size_t, void *))                            \
  ROW(278, ort_status, KernelInfoGetAllocator, (const void *, int, void **))

typedef void (*ort_function)(void);

/* What a library is given when it is loaded. */
typedef struct OrtEntrance {
  const ort_function *(*table_of_version)(uint32_t version); /* NULL for a later one than it has */
} OrtEntrance;

/* What a library answers with, for each operator. */
typedef struct OrtOperator {
  uint32_t version;
  ort_function create_without_status;
  const char *(*name)(const struct OrtOperator *);
  const char *(*provider)(const struct OrtOperator *);
  int (*input_type)(const struct OrtOperator *, size_t);
  size_t (*input_count)(const struct OrtOperator *);
  int (*output_type)(const struct OrtOperator *, size_t);
  size_t (*output_count)(const struct OrtOperator *);
  ort_function compute_without_status;
  void (*destroy)(void *node);
  int (*input_kind)(const struct OrtOperator *, size_t);
  int (*output_kind)(const struct OrtOperator *, size_t);
  int (*input_memory)(const struct OrtOperator *, size_t);
  int (*least_inputs)(const struct OrtOperator *);
  int (*inputs_share_type)(const struct OrtOperator *);
  int (*least_outputs)(const struct OrtOperator *);
  int (*outputs_share_type)(const struct OrtOperator *);
  ort_status (*create)(const struct OrtOperator *, const ort_function *table, const void *info,
                       void **node);
  ort_status (*compute)(void *node, void *context);
  ort_function infer_shapes;
  int (*first_opset)(const struct OrtOperator *);
  int (*last_opset)(const struct OrtOperator *);
  ort_function aliasing[4];
} OrtOperator;

/* The functions above, picked out of the table. */
typedef struct OrtFunctions {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration */
#define POOLGEN_ORT_MEMBER(position, result, name, parameters) result(*name) parameters;
  POOLGEN_ORT_FUNCTIONS(POOLGEN_ORT_MEMBER)
} OrtFunctions;

static inline OrtFunctions ort_functions_from(const ort_function *table) {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a type */
#define POOLGEN_ORT_PICK(position, result, name, parameters) (result(*) parameters) table[position],
  const OrtFunctions api = {POOLGEN_ORT_FUNCTIONS(POOLGEN_ORT_PICK)};
  return api;
}

#endif /* POOLGEN_ORT_ABI_H */
