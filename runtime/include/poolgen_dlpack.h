/* Converts DLPack tensors for poolgen_plan_run_tensors. This is the only file that needs DLPack's
 * header, version 0.6 or later. To use a framework's own copy of that header, include it first.
 *
 *   const poolgen_tensor tensors[] = {poolgen_from_dlpack(x), poolgen_from_dlpack(y)};
 *   status = poolgen_plan_run_tensors(plan, tensors, 2, NULL, &message);
 *
 * The result borrows the tensor's memory, shape and strides, and the tensor's deleter is never
 * called. Converting never fails. If the tensor is NULL, or has a type or a device that poolgen
 * does not support, the function that receives the result reports the error.
 */
#ifndef POOLGEN_DLPACK_H
#define POOLGEN_DLPACK_H

#ifndef DLPACK_DLPACK_H_
#include <dlpack/dlpack.h>
#endif

#include "poolgen.h"

/* NOLINTBEGIN(modernize-use-nullptr): this header is also compiled as C. */

/* Returns a poolgen_dtype, or -1 if poolgen does not support the type. */
static inline int32_t poolgen_dtype_from_dlpack(DLDataType type) {
  if (type.lanes != 1) return -1;
  if (type.code == kDLFloat && type.bits == 16) return POOLGEN_F16;
  if (type.code == kDLFloat && type.bits == 32) return POOLGEN_F32;
  if (type.code == kDLFloat && type.bits == 64) return POOLGEN_F64;
  if (type.code == kDLBfloat && type.bits == 16) return POOLGEN_BF16;
  if (type.code == kDLInt && type.bits == 8) return POOLGEN_I8;
  if (type.code == kDLInt && type.bits == 16) return POOLGEN_I16;
  if (type.code == kDLInt && type.bits == 32) return POOLGEN_I32;
  if (type.code == kDLInt && type.bits == 64) return POOLGEN_I64;
  if (type.code == kDLUInt && type.bits == 8) return POOLGEN_U8;
  if (type.code == kDLUInt && type.bits == 16) return POOLGEN_U16;
  if (type.code == kDLUInt && type.bits == 32) return POOLGEN_U32;
  return -1;
}

/* Returns a poolgen_memory, or -1 if poolgen does not support the device. */
static inline int32_t poolgen_memory_from_dlpack(DLDevice device) {
  if (device.device_type == kDLCPU || device.device_type == kDLCUDAHost) return POOLGEN_MEMORY_HOST;
  if (device.device_type == kDLCUDA) return POOLGEN_MEMORY_CUDA;
  if (device.device_type == kDLCUDAManaged) return POOLGEN_MEMORY_CUDA_MANAGED;
  if (device.device_type == kDLOpenCL) return POOLGEN_MEMORY_OPENCL;
  return -1;
}

/* For a DLManagedTensor, pass the address of its dl_tensor. */
static inline poolgen_tensor poolgen_from_dlpack(const DLTensor *tensor) {
  poolgen_tensor ours = {NULL, -1, -1, NULL, NULL, 0, -1, 0, 0};
  if (!tensor) return ours;
  ours.data = tensor->data;
  ours.dtype = poolgen_dtype_from_dlpack(tensor->dtype);
  ours.rank = tensor->ndim;
  ours.shape = tensor->shape;
  ours.strides = tensor->strides;
  ours.byte_offset = tensor->byte_offset;
  ours.memory = poolgen_memory_from_dlpack(tensor->device);
  ours.device = tensor->device.device_id;
  return ours;
}

#ifdef DLPACK_MAJOR_VERSION
static inline poolgen_tensor poolgen_from_dlpack_versioned(
    const DLManagedTensorVersioned *managed) {
  /* Another major version may lay out everything after the version differently. */
  const int is_readable = managed && managed->version.major == 1;
  poolgen_tensor ours = poolgen_from_dlpack(is_readable ? &managed->dl_tensor : NULL);
  ours.is_read_only = is_readable && (managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY);
  return ours;
}
#endif

/* NOLINTEND(modernize-use-nullptr) */

#endif /* POOLGEN_DLPACK_H */
