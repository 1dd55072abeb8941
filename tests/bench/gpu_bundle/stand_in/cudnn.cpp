// A stand-in libcudnn.so.9 that pools host memory. The real headers fix its signatures and its
// constants, so a wrong argument from the bundle shows as a wrong result.
// STAND_IN_CUDNN=crash makes pooling abort.
#include <cudnn.h>

#include <cmath>
#include <cstdlib>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
struct cudnnContext {
  cudaStream_t stream = nullptr;
};

struct cudnnTensorStruct {
  cudnnDataType_t type;
  std::vector<int> sizes, strides;
};

struct cudnnPoolingStruct {
  cudnnPoolingMode_t mode;
  cudnnNanPropagation_t nan;
  std::vector<int> window, padding, stride;
};

namespace {

int count_of(const std::vector<int> &sizes) {
  int count = 1;
  for (const int size : sizes) count *= size;
  return count;
}

std::vector<int> position_of(int index, const std::vector<int> &sizes) {
  std::vector<int> position;
  for (const int size : sizes) {
    position.push_back(index % size);
    index /= size;
  }
  return position;
}

// Or -1, outside the tensor.
int offset_of(const std::vector<int> &position, const cudnnTensorStruct &tensor) {
  int offset = 0;
  for (size_t axis = 0; axis < position.size(); ++axis) {
    if (position[axis] < 0 || position[axis] >= tensor.sizes[axis]) return -1;
    offset += position[axis] * tensor.strides[axis];
  }
  return offset;
}

// Calls visit(offset in y, offset in x, weight) for each element of x that makes up one of y.
template <typename T, typename Visit>
void each_share(const cudnnPoolingStruct &pooling, const cudnnTensorStruct &in, const T *x,
                const cudnnTensorStruct &out, Visit visit) {
  for (int index = 0; index < count_of(out.sizes); ++index) {
    const std::vector<int> place = position_of(index, out.sizes);
    std::vector<int> taps;
    for (int tap = 0; tap < count_of(pooling.window); ++tap) {
      std::vector<int> at = place;
      const std::vector<int> step = position_of(tap, pooling.window);
      for (size_t axis = 0; axis < step.size(); ++axis) {
        at[axis + 2] = at[axis + 2] * pooling.stride[axis] - pooling.padding[axis] + step[axis];
      }
      const int offset = offset_of(at, in);
      if (offset < 0) continue;
      if (pooling.mode != CUDNN_POOLING_MAX || taps.empty()) {
        taps.push_back(offset);
      } else if (x[offset] > x[taps[0]] || (std::isnan(x[offset]) && pooling.nan != 0)) {
        taps[0] = offset;
      }
    }
    const bool counts_padding = pooling.mode == CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING;
    const int divisor = counts_padding ? count_of(pooling.window) : static_cast<int>(taps.size());
    for (const int tap : taps) visit(offset_of(place, out), tap, T{1} / static_cast<T>(divisor));
  }
}

struct Call {
  cudnnHandle_t handle;
  const cudnnPoolingStruct &pooling;
  const cudnnTensorStruct &in, &out;
  const void *alpha, *beta, *x, *dy;
  void *result;

  template <typename T>
  cudnnStatus_t run_as() const {
    if (*static_cast<const T *>(alpha) != 1 || *static_cast<const T *>(beta) != 0) {
      return CUDNN_STATUS_BAD_PARAM;
    }
    const T *const input = static_cast<const T *>(x);
    T *const sums = static_cast<T *>(result);
    for (int i = 0; i < count_of((dy != nullptr ? in : out).sizes); ++i) sums[i] = 0;
    each_share(pooling, in, input, out, [&](int in_y, int in_x, T weight) {
      if (dy != nullptr) {
        sums[in_x] += weight * static_cast<const T *>(dy)[in_y];
      } else {
        sums[in_y] += weight * input[in_x];
      }
    });
    return CUDNN_STATUS_SUCCESS;
  }

  cudnnStatus_t run() const {
    if (std::getenv("STAND_IN_CUDNN") != nullptr) std::abort();
    if (handle->stream == nullptr || pooling.window.size() < 2 ||
        in.sizes.size() != pooling.window.size() + 2) {
      return CUDNN_STATUS_BAD_PARAM;
    }
    if (in.type == CUDNN_DATA_FLOAT) return run_as<float>();
    return in.type == CUDNN_DATA_DOUBLE ? run_as<double>() : CUDNN_STATUS_NOT_SUPPORTED;
  }
};

template <typename Object>
cudnnStatus_t create(Object **object) {
  *object = new Object();
  return CUDNN_STATUS_SUCCESS;
}

}  // namespace

size_t cudnnGetVersion() {
  return CUDNN_VERSION;
}

const char *cudnnGetErrorString(cudnnStatus_t status) {
  return status == CUDNN_STATUS_NOT_SUPPORTED ? "CUDNN_STATUS_NOT_SUPPORTED"
                                              : "CUDNN_STATUS_BAD_PARAM";
}

cudnnStatus_t cudnnCreate(cudnnHandle_t *handle) {
  return create(handle);
}

cudnnStatus_t cudnnCreateTensorDescriptor(cudnnTensorDescriptor_t *tensor) {
  return create(tensor);
}

cudnnStatus_t cudnnCreatePoolingDescriptor(cudnnPoolingDescriptor_t *pooling) {
  return create(pooling);
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream) {
  handle->stream = stream;
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t type,
                                         int rank, const int *sizes, const int *strides) {
  *tensor = {type, {sizes, sizes + rank}, {strides, strides + rank}};
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetPoolingNdDescriptor(cudnnPoolingDescriptor_t pooling, cudnnPoolingMode_t mode,
                                          cudnnNanPropagation_t nan, int rank, const int *window,
                                          const int *padding, const int *stride) {
  *pooling = {
      mode, nan, {window, window + rank}, {padding, padding + rank}, {stride, stride + rank}};
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling,
                                  const void *alpha, cudnnTensorDescriptor_t in, const void *x,
                                  const void *beta, cudnnTensorDescriptor_t out, void *y) {
  return Call{handle, *pooling, *in, *out, alpha, beta, x, nullptr, y}.run();
}

cudnnStatus_t cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t pooling,
                                   const void *alpha, cudnnTensorDescriptor_t /*y's*/,
                                   const void * /*y*/, cudnnTensorDescriptor_t out, const void *dy,
                                   cudnnTensorDescriptor_t /*x's*/, const void *x, const void *beta,
                                   cudnnTensorDescriptor_t in, void *dx) {
  return Call{handle, *pooling, *in, *out, alpha, beta, x, dy, dx}.run();
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
