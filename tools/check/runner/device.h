// What a user's program does around a GPU plan: a context, a queue, buffers and copies. Drivers are
// opened at run time, so the runner builds and starts without them.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "tools/check/runner/kernel.h"

namespace poolgen::core {

// A device pointer or a cl_mem, as a plan takes it.
using DeviceMemory = std::shared_ptr<void>;

// A failing driver call throws std::runtime_error. No size may be 0.
class Device {
 public:
  virtual ~Device() = default;

  virtual std::string model() const = 0;
  virtual poolgen_plan_options plan_options() const = 0;
  virtual void *stream() const = 0;

  virtual DeviceMemory allocate(size_t bytes) = 0;
  virtual DeviceMemory part_of(const DeviceMemory &whole, size_t offset, size_t bytes) = 0;
  virtual bool allows_any_offset() const = 0;  // or else only multiples of 4096

  // An OpenCL device that is the CPU works in host memory, so guard pages can watch it.
  virtual bool is_cpu() const { return false; }
  virtual DeviceMemory borrow(void * /*host*/, size_t /*bytes*/) { return nullptr; }

  // These two wait, for the stream's earlier work too.
  virtual void upload(const DeviceMemory &to, std::string_view from) = 0;
  virtual void download(void *to, const DeviceMemory &from, size_t bytes) = 0;

  virtual void queue_copy(const DeviceMemory &to, const DeviceMemory &from, size_t bytes) = 0;
  virtual void wait() = 0;
};

// Both throw NoDevice. OpenCL takes the first GPU, or failing that any device.
std::unique_ptr<Device> open_cuda(const std::string &driver = "libcuda.so.1");
std::unique_ptr<Device> open_opencl();

// A driver's functions, without its headers: each argument must have its parameter's width.
class DriverCalls {
 public:
  DriverCalls(const char *api, const char *file) : handle_(dlopen(file, RTLD_NOW)) {
    if (handle_ == nullptr) throw NoDevice(std::string("no ") + api + " driver: " + dlerror());
  }

  template <typename Result = int, typename... Arguments>
  Result call(const char *name, Arguments... arguments) const {
    void *const function = dlsym(handle_, name);
    if (function == nullptr) throw NoDevice(std::string("the driver is too old to have ") + name);
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  template <typename... Arguments>
  void require(const char *name, Arguments... arguments) const {
    check(name, call(name, arguments...));
  }

  static void check(const char *name, int error) {
    if (error == 0) return;
    throw std::runtime_error(std::string(name) + " failed with error " + std::to_string(error));
  }

 private:
  void *handle_;
};

}  // namespace poolgen::core
