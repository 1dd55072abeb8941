#include "tests/runtime/stand_in_driver.h"

#include <cstdio>
#include <cstring>

namespace poolgen::test {

StandIn &stand_in() {
  static StandIn state;
  return state;
}

namespace {

// Handles are plain numbers, but for an entry, whose handle is its name.
using Handle = uintptr_t;
constexpr Handle primary_context = 11;
constexpr Handle code_handle = 22;
constexpr Handle first_device = 33;

std::string text_of(const std::string &text) {
  return text;
}
std::string text_of(uint64_t number) {
  return std::to_string(number);
}

template <typename... Arguments>
int record(const char *function, const Arguments &...arguments) {
  std::string call = function;
  ((call += " " + text_of(arguments)), ...);
  StandIn &state = stand_in();
  state.calls.push_back(call);
  return static_cast<int>(state.calls.size()) - 1 == state.failing_call ? state.failure : 0;
}

// Gives the caller a value, unless the call has failed.
template <typename Value>
int give(int result, void *place, Value value) {
  if (result == 0 && place != nullptr) std::memcpy(place, &value, sizeof value);
  return result;
}

int create(int result) {
  if (result == 0) ++stand_in().live_objects;
  return result;
}

int release(int result) {
  --stand_in().live_objects;
  return result;
}

std::string value_at(const void *data, size_t size) {
  if (data == nullptr) return "local";
  uint64_t value = 0;
  std::memcpy(&value, data, size);
  return text_of(value);
}

std::string extents(size_t x, size_t y, size_t z) {
  return text_of(x) + "x" + text_of(y) + "x" + text_of(z);
}

}  // namespace

extern "C" {

int cuGetErrorName(int /*result*/, const char **name) {
  return give(0, name, "CUDA_ERROR_STAND_IN");
}
int cuInit(unsigned flags) {
  return record(__func__, flags);
}
int cuDeviceGetCount(int *count) {
  return give(record(__func__), count, stand_in().devices);
}
int cuDeviceGet(int *device, int ordinal) {
  return give(record(__func__, ordinal), device, int{first_device});
}
int cuDeviceGetAttribute(int *value, int attribute, int device) {
  const int capability = stand_in().capability;
  return give(record(__func__, attribute, device), value,
              attribute == 75 ? capability / 10 : capability % 10);
}
int cuDevicePrimaryCtxRetain(Handle *context, int device) {
  return give(create(record(__func__, device)), context, primary_context);
}
int cuDevicePrimaryCtxRelease_v2(int device) {
  return release(record(__func__, device));
}

int cuCtxGetCurrent(Handle *context) {
  const std::vector<Handle> &contexts = stand_in().contexts;
  return give(record(__func__), context, contexts.empty() ? 0 : contexts.back());
}

int cuCtxGetDevice(int *device) {
  return give(0, device, int{first_device});
}

int cuMemsetD8Async(uint64_t address, uint8_t byte, size_t bytes, Handle stream) {
  return record(__func__, address, byte, bytes, stream);
}

int cuMemsetD16Async(uint64_t address, uint16_t pair, size_t pairs, Handle stream) {
  return record(__func__, address, pair, pairs, stream);
}

int cuCtxPushCurrent_v2(Handle context) {
  const int result = record(__func__, context);
  if (result == 0) stand_in().contexts.push_back(context);
  return result;
}

int cuCtxPopCurrent_v2(Handle *context) {
  *context = stand_in().contexts.back();
  stand_in().contexts.pop_back();
  return record(__func__);
}

int cuModuleLoadDataEx(Handle *module, const char *code, unsigned count, const int *options,
                       void **values) {
  const int result = create(record(__func__, code));
  if (result != 0 && count == 2 && options[0] == 5 && options[1] == 6) {
    std::snprintf(static_cast<char *>(values[0]), reinterpret_cast<size_t>(values[1]), "the log");
  }
  return give(result, module, code_handle);
}

int cuModuleUnload(Handle module) {
  return release(record(__func__, module));
}
int cuModuleGetFunction(const char **entry, Handle module, const char *name) {
  return give(record(__func__, module, name), entry, name);
}
int cuFuncSetAttribute(const char *entry, int attribute, int value) {
  return record(__func__, entry, attribute, value);
}

int cuLaunchKernel(const char *entry, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                   Handle stream, void **parameters, void ** /*extra*/) {
  std::string values;
  for (const size_t size : stand_in().parameter_sizes[entry])
    values += (values.empty() ? "" : ",") + value_at(*parameters++, size);
  return record(__func__, entry, extents(grid_x, grid_y, grid_z),
                extents(block_x, block_y, block_z), shared_bytes, stream, values);
}

int clGetPlatformIDs(uint32_t /*capacity*/, Handle *platforms, uint32_t * /*count*/) {
  return give(record(__func__), platforms, Handle{1});
}

int clGetDeviceIDs(Handle /*platform*/, uint64_t /*types*/, uint32_t /*capacity*/,
                   Handle * /*devices*/, uint32_t *count) {
  return give(record(__func__), count, stand_in().devices);
}

int clGetContextInfo(Handle context, uint32_t /*name*/, size_t /*size*/, void *value,
                     size_t * /*needed*/) {
  return give(record(__func__, context), value, first_device);
}

int clGetDeviceInfo(Handle device, uint32_t /*name*/, size_t /*size*/, void *value,
                    size_t * /*needed*/) {
  return give(record(__func__, device), value, ~uint64_t{0});
}

int clGetCommandQueueInfo(Handle queue, uint32_t /*name*/, size_t /*size*/, void *value,
                          size_t * /*needed*/) {
  return give(record(__func__, queue), value, stand_in().queue_properties);
}

// Every buffer has no flags, no host pointer and no parent.
int clGetMemObjectInfo(Handle buffer, uint32_t name, size_t /*size*/, void *value,
                       size_t * /*needed*/) {
  constexpr uint32_t memory_size = 0x1102;
  if (name != memory_size) return give(0, value, uint64_t{0});
  return give(record(__func__, buffer), value, stand_in().buffer_bytes);
}

Handle clCreateProgramWithSource(Handle context, uint32_t /*count*/, const char **code,
                                 const size_t * /*lengths*/, int *result) {
  *result = create(record(__func__, context, code[0]));
  return *result == 0 ? code_handle : 0;
}

int clBuildProgram(Handle program, uint32_t /*count*/, const Handle *devices, const char *flags,
                   void * /*notify*/, void * /*user_data*/) {
  return record(__func__, program, devices[0],
                std::strstr(flags, "correctly-rounded") != nullptr ? "exact" : "inexact");
}

int clGetProgramBuildInfo(Handle /*program*/, Handle /*device*/, uint32_t /*name*/, size_t size,
                          char *value, size_t *needed) {
  return give(0, needed, size_t{1} + std::snprintf(value, size, "the log"));
}

int clReleaseProgram(Handle program) {
  return release(record(__func__, program));
}

const char *clCreateKernel(Handle program, const char *name, int *result) {
  *result = create(record(__func__, program, name));
  return *result == 0 ? name : nullptr;
}

int clGetKernelWorkGroupInfo(const char *entry, Handle device, uint32_t /*name*/, size_t /*size*/,
                             void *value, size_t * /*needed*/) {
  return give(record(__func__, entry, device), value, stand_in().work_group_size);
}

int clReleaseKernel(const char *entry) {
  return release(record(__func__, entry));
}

int clSetKernelArg(const char *entry, uint32_t index, size_t size, const void *value) {
  return record(__func__, entry, index, size, value_at(value, size));
}

int clEnqueueNDRangeKernel(Handle queue, const char *entry, uint32_t /*dimensions*/,
                           const size_t * /*offset*/, const size_t *global, const size_t *local,
                           uint32_t /*wait_count*/, const Handle * /*wait_for*/,
                           Handle * /*event*/) {
  return record(__func__, queue, entry, extents(global[0], global[1], global[2]),
                extents(local[0], local[1], local[2]));
}

int clEnqueueFillBuffer(Handle queue, Handle buffer, const void *pattern, size_t pattern_bytes,
                        size_t offset, size_t bytes, uint32_t /*wait_count*/,
                        const Handle * /*wait_for*/, Handle * /*event*/) {
  return record(__func__, queue, buffer, value_at(pattern, pattern_bytes), offset, bytes);
}

}  // extern "C"

}  // namespace poolgen::test
