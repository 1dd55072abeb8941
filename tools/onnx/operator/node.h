/* One poolgen node of a model that ONNX Runtime has loaded. tools/onnx/onnx_convert/rewrite.py
 * writes such nodes. Their inputs and outputs are the problem's operands, and their attributes are:
 *
 *   problem       the problem line
 *   omitted_axes  a bit mask for each operand, of the axes of extent 1 that only the model has (in
 *                 an input) or that only the kernel has (in an output)
 *   is_sized      1 if a last input gives the output's shape, as MaxUnpool's does
 *   levels        if above 0, a last input gives each box's level in a pyramid of that many
 */
#ifndef POOLGEN_ORT_NODE_H
#define POOLGEN_ORT_NODE_H

#include "poolgen_library.h"
#include "tools/onnx/operator/ort_abi.h"

/* The linker makes this a second name of the model's NAME_library. It is NULL if no node was
 * replaced. */
extern const poolgen_library *poolgen_ort_kernels(void) __attribute__((weak));

ort_status poolgen_ort_create(const OrtOperator *kind, const ort_function *table, const void *info,
                              void **created);
/* A node never changes once it is created, so any number of threads may call this at once. */
ort_status poolgen_ort_compute(void *created, void *context);
void poolgen_ort_destroy(void *created);

#endif /* POOLGEN_ORT_NODE_H */
