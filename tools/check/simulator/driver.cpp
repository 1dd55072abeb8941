// The part of CUDA's driver API that poolgen's launcher and runner call, over one simulated device.
//
// A launch runs at once, whatever its stream. As on a card, its fault is reported by the next call
// that waits, and by every one after it. cuGetErrorString then gives the whole story.
//
// POOLGEN_SIMULATED_CAPABILITY makes the device an older one, such as 75 for a T4. By default it is
// 90, as an H100 is.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "tools/check/simulator/estimate/estimator.h"
#include "tools/check/simulator/fault.h"
#include "tools/check/simulator/ptx/module.h"
#include "tools/check/simulator/simulator.h"

namespace poolgen::simulator {
namespace {

constexpr int most_block_threads = 1024;
constexpr int usual_shared_bytes = 48 << 10;  // more must be asked for
constexpr int most_shared_bytes = 227 << 10;

struct Device {
  std::mutex mutex;
  GlobalMemory memory;
  std::map<const void *, std::unique_ptr<Module>> modules;
  std::map<const void *, int> shared_limits;  // of the kernels that have asked for more
  std::optional<Estimator> estimator;
  std::optional<Fault> launch_fault;
};

// It is never destroyed, since a plan may be unloaded while the program exits.
Device &device() {
  static auto *const only = new Device;
  return *only;
}

thread_local std::vector<void *> contexts;
thread_local std::string last_message;

int capability() {
  const char *given = std::getenv("POOLGEN_SIMULATED_CAPABILITY");
  if (given == nullptr) return 90;
  char *end = nullptr;
  const long number = std::strtol(given, &end, 10);
  if (*end == '\0' && number >= 10 && number < 1000) return static_cast<int>(number);
  throw Fault(Error::invalid_value,
              "POOLGEN_SIMULATED_CAPABILITY must be a number, such as 75 for sm_75");
}

void require(bool holds, const char *fault, Error error = Error::invalid_value) {
  if (!holds) throw Fault(error, fault);
}

template <typename Work>
int answer(Work work) {
  const std::lock_guard<std::mutex> lock(device().mutex);
  try {
    work();
    return 0;
  } catch (const Fault &fault) {
    last_message = fault.what();
    return static_cast<int>(fault.error);
  } catch (const std::bad_alloc &) {
    last_message = "the simulator is out of memory";
    return static_cast<int>(Error::out_of_memory);
  }
}

template <typename Work>
int answer_in_context(Work work) {
  return answer([&] {
    require(!contexts.empty(), "no context is current", Error::invalid_context);
    work();
  });
}

template <typename Work>
int answer_after_waiting(Work work) {
  return answer_in_context([&] {
    if (device().launch_fault) throw Fault(*device().launch_fault);
    work();
  });
}

template <typename Value>
int give(Value *place, Value value) {
  *place = value;
  return 0;
}

char *host_copy(uint64_t address, size_t bytes) {
  const Allocation &allocation = device().memory.find(address, bytes);
  return allocation.bytes() + (address - allocation.address);
}

Launch checked_launch(const Kernel &kernel, const std::array<uint32_t, 3> &grid,
                      const std::array<uint32_t, 3> &block, uint32_t shared_bytes,
                      void *const *arguments) {
  const uint64_t threads = uint64_t{block[0]} * block[1] * block[2];
  require(threads > 0 && threads <= most_block_threads, "a block must have 1 to 1024 threads");
  require(grid[0] - 1 < INT32_MAX && grid[1] - 1 < 65535 && grid[2] - 1 < 65535,
          "the grid is empty or too large");
  const auto limit = device().shared_limits.find(&kernel);
  const int64_t all_shared = int64_t{kernel.static_shared_bytes} + shared_bytes;
  require(
      all_shared <= (limit == device().shared_limits.end() ? usual_shared_bytes : limit->second),
      "the launch has more shared memory than its function may");
  Launch launch{&kernel, grid, block, static_cast<int>(all_shared), {}};
  for (const Kernel::Parameter &parameter : kernel.parameters) {
    require(arguments != nullptr && *arguments != nullptr, "the launch lacks an argument");
    launch.parameters.resize(parameter.offset);
    launch.parameters.append(static_cast<const char *>(*arguments++), parameter.bytes);
  }
  return launch;
}

template <typename Element>
int fill(uint64_t address, Element value, size_t count) {
  return answer_in_context([&] {
    char *const place = host_copy(address, count * sizeof value);
    if (device().estimator) return device().estimator->add_fill(count * sizeof value);
    for (size_t i = 0; i < count; ++i) std::memcpy(place + i * sizeof value, &value, sizeof value);
  });
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int cuInit(unsigned /*flags*/) {
  return answer(capability);
}

int cuGetErrorName(int result, const char **name) {
  static const std::map<Error, const char *> names = {
      {Error::none, "CUDA_SUCCESS"},
      {Error::invalid_value, "CUDA_ERROR_INVALID_VALUE"},
      {Error::out_of_memory, "CUDA_ERROR_OUT_OF_MEMORY"},
      {Error::invalid_device, "CUDA_ERROR_INVALID_DEVICE"},
      {Error::invalid_context, "CUDA_ERROR_INVALID_CONTEXT"},
      {Error::invalid_ptx, "CUDA_ERROR_INVALID_PTX"},
      {Error::not_found, "CUDA_ERROR_NOT_FOUND"},
      {Error::illegal_address, "CUDA_ERROR_ILLEGAL_ADDRESS"},
      {Error::misaligned_address, "CUDA_ERROR_MISALIGNED_ADDRESS"},
      {Error::launch_failed, "CUDA_ERROR_LAUNCH_FAILED"}};
  const auto found = names.find(static_cast<Error>(result));
  *name = found == names.end() ? nullptr : found->second;
  return static_cast<int>(*name == nullptr ? Error::invalid_value : Error::none);
}

int cuGetErrorString(int /*result*/, const char **text) {
  return give(text, last_message.c_str());
}

int cuDeviceGetCount(int *count) {
  return give(count, 1);
}

int cuDeviceGet(int *number, int ordinal) {
  *number = 0;
  return answer([&] { require(ordinal == 0, "there is one device", Error::invalid_device); });
}

int cuDeviceGetName(char *name, int size, int /*device*/) {
  std::snprintf(name, size, "simulated H100");
  return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int /*device*/) {
  constexpr int capability_major = 75;
  constexpr int capability_minor = 76;
  return answer([&] {
    require(attribute == capability_major || attribute == capability_minor, "unknown attribute");
    *value = attribute == capability_major ? capability() / 10 : capability() % 10;
  });
}

int cuDevicePrimaryCtxRetain(void **context, int /*device*/) {
  return give<void *>(context, &device());
}

int cuDevicePrimaryCtxRelease_v2(int /*device*/) {
  return 0;
}

int cuCtxGetCurrent(void **context) {
  return give(context, contexts.empty() ? nullptr : contexts.back());
}

int cuCtxGetDevice(int *number) {
  return answer_in_context([&] { *number = 0; });
}

int cuCtxPushCurrent_v2(void *context) {
  return answer([&] {
    require(context == &device(), "the context is not the simulator's", Error::invalid_context);
    contexts.push_back(context);
  });
}

int cuCtxPopCurrent_v2(void **context) {
  return answer_in_context([&] {
    if (context != nullptr) *context = contexts.back();
    contexts.pop_back();
  });
}

int cuCtxSetCurrent(void *context) {
  if (!contexts.empty()) contexts.pop_back();
  return context == nullptr ? 0 : cuCtxPushCurrent_v2(context);
}

int cuStreamCreate(void **stream, unsigned /*flags*/) {
  return give<void *>(stream, &device());
}

int cuStreamSynchronize(void * /*stream*/) {
  return answer_after_waiting([] {});
}

int cuMemAlloc_v2(uint64_t *address, size_t bytes) {
  return answer_in_context([&] {
    require(bytes > 0, "an allocation cannot be empty");
    *address = device().memory.allocate(bytes).address;
  });
}

int cuMemFree_v2(uint64_t address) {
  return answer([&] { device().memory.free(address); });
}

int cuMemcpyHtoD_v2(uint64_t to, const void *from, size_t bytes) {
  return answer_after_waiting([&] { std::memcpy(host_copy(to, bytes), from, bytes); });
}

int cuMemcpyDtoH_v2(void *to, uint64_t from, size_t bytes) {
  return answer_after_waiting([&] { std::memcpy(to, host_copy(from, bytes), bytes); });
}

int cuMemsetD8Async(uint64_t address, uint8_t byte, size_t bytes, void * /*stream*/) {
  return fill(address, byte, bytes);
}

int cuMemsetD16Async(uint64_t address, uint16_t pair, size_t pairs, void * /*stream*/) {
  return fill(address, pair, pairs);
}

int cuModuleLoadDataEx(void **module, const char *text, unsigned count, const int *options,
                       void **values) {
  const int result = answer_in_context([&] {
    auto loaded = std::make_unique<Module>(text, capability(), device().memory);
    *module = loaded.get();
    device().modules[*module] = std::move(loaded);
  });
  constexpr int error_log = 5;
  constexpr int error_log_size = 6;
  std::map<int, void *> given;
  for (unsigned i = 0; i < count; ++i) given[options[i]] = values[i];
  if (result != 0 && given[error_log] != nullptr) {
    std::snprintf(static_cast<char *>(given[error_log]),
                  reinterpret_cast<size_t>(given[error_log_size]), "%s", last_message.c_str());
  }
  return result;
}

int cuModuleUnload(const void *module) {
  return answer_in_context([&] { require(device().modules.erase(module) == 1, "no such module"); });
}

int cuModuleGetFunction(const Kernel **function, const Module *module, const char *name) {
  return answer_in_context([&] {
    require(device().modules.count(module) == 1, "no such module");
    *function = &module->kernel(name);
    device().shared_limits.erase(*function);  // of an unloaded kernel that lay here
  });
}

int cuFuncSetAttribute(const Kernel *function, int attribute, int value) {
  constexpr int most_dynamic_shared_bytes = 8;
  return answer([&] {
    const int64_t bytes = int64_t{function->static_shared_bytes} + value;
    require(attribute == most_dynamic_shared_bytes && bytes <= most_shared_bytes,
            "unknown attribute, or too much shared memory");
    device().shared_limits[function] = static_cast<int>(bytes);
  });
}

int cuLaunchKernel(const Kernel *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                   void * /*stream*/, void **arguments, void ** /*extra*/) {
  return answer_in_context([&] {
    const Launch launch = checked_launch(*function, {grid_x, grid_y, grid_z},
                                         {block_x, block_y, block_z}, shared_bytes, arguments);
    if (device().launch_fault) return;
    try {
      device().estimator ? device().estimator->add(launch) : run_launch(launch, device().memory);
    } catch (const Fault &fault) {
      device().launch_fault = fault;
    }
  });
}

int poolgen_simulator_name(uint64_t address, const char *name) {
  return answer([&] { device().memory.find(address, 0).name = name; });
}

int poolgen_simulator_begin_estimate() {
  return answer([] { device().estimator.emplace(device().memory); });
}

int poolgen_simulator_end_estimate(Estimate *estimate) {
  return answer([&] {
    require(device().estimator.has_value(), "no estimate has begun");
    *estimate = device().estimator->total();
    device().estimator.reset();
    if (device().launch_fault) throw Fault(*device().launch_fault);
  });
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace poolgen::simulator
