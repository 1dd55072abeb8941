// A stand-in libcuda.so.1 whose device is host memory, and whose every launch does the right
// pooling for faulty_kernels.cpp. It tries the runner's side of CUDA, and runs no PTX.
// STAND_IN_CUDA=absent takes the device away, and STAND_IN_CUDA=overrun makes launches write past
// y.
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace {

int handle;

bool mode_is(std::string_view mode) {
  const char *set = std::getenv("STAND_IN_CUDA");
  return set != nullptr && set == mode;
}

int give(void **object) {
  *object = &handle;
  return 0;
}

int copy(void *to, const void *from, size_t bytes) {
  std::memcpy(to, from, bytes);
  return 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-named-parameter)
extern "C" {
int cuInit(unsigned) {
  return mode_is("absent") ? 100 : 0;
}
int cuDeviceGetCount(int *count) {
  *count = 1;
  return 0;
}
int cuDeviceGet(int *device, int) {
  return *device = 0;
}
int cuDeviceGetAttribute(int *value, int, int) {
  *value = 8;
  return 0;
}
int cuDeviceGetName(char *name, int, int) {
  return copy(name, "stand-in", 9);
}
int cuDevicePrimaryCtxRetain(void **context, int) {
  return give(context);
}
int cuCtxGetCurrent(void **context) {
  return give(context);
}
int cuStreamCreate(void **stream, unsigned) {
  return give(stream);
}
int cuModuleLoadDataEx(void **module) {
  return give(module);
}
int cuModuleGetFunction(void **function) {
  return give(function);
}
int cuMemAlloc_v2(void **memory, size_t bytes) {
  return posix_memalign(memory, 256, bytes);
}
int cuMemcpyHtoD_v2(void *to, const void *from, size_t bytes) {
  return copy(to, from, bytes);
}
int cuMemcpyDtoH_v2(void *to, const void *from, size_t bytes) {
  return copy(to, from, bytes);
}
int cuMemcpyDtoDAsync_v2(void *to, const void *from, size_t bytes) {
  return copy(to, from, bytes);
}

int cuMemFree_v2(void *memory) {
  std::free(memory);
  return 0;
}

int cuLaunchKernel(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                   void *, float ***arguments, void **) {
  const float *x = *arguments[0];
  float *y = *arguments[1];
  for (int i = 0; i < 12; ++i, x += 2) y[i] = std::isnan(x[0]) || x[0] > x[1] ? x[0] : x[1];
  if (mode_is("overrun")) y[13] = 0;
  return 0;
}

#define SUCCEEDS(name) \
  int name() {         \
    return 0;          \
  }
SUCCEEDS(cuCtxGetDevice)
SUCCEEDS(cuMemsetD8Async)
SUCCEEDS(cuMemsetD16Async)
SUCCEEDS(cuCtxSetCurrent)
SUCCEEDS(cuStreamSynchronize)
SUCCEEDS(cuCtxPopCurrent_v2)
SUCCEEDS(cuCtxPushCurrent_v2)
SUCCEEDS(cuDevicePrimaryCtxRelease_v2)
SUCCEEDS(cuFuncSetAttribute)
SUCCEEDS(cuGetErrorName)
SUCCEEDS(cuModuleUnload)
}
// NOLINTEND(readability-identifier-naming, readability-named-parameter)
