// An OpenCL device, through the system's loader and OpenCL 1.1's functions.
#include <algorithm>
#include <array>
#include <cstdint>

#include "tools/check/runner/device.h"

namespace poolgen::core {
namespace {

// From the OpenCL specification, without the prefix CL_.
constexpr uint64_t device_type_cpu = 1 << 1;
constexpr uint64_t device_type_gpu = 1 << 2;
constexpr uint64_t device_type_all = 0xffffffff;
constexpr uint32_t device_type = 0x1000;
constexpr uint32_t device_name = 0x102b;
constexpr uint64_t mem_read_write = 1 << 0;
constexpr uint64_t mem_use_host_ptr = 1 << 3;
constexpr uint32_t buffer_create_type_region = 0x1220;
constexpr uint32_t blocking = 1;
constexpr size_t at_start = 0;

class OpenclDevice : public Device {
 public:
  OpenclDevice() : device_(find_device()) {
    uint64_t type = 0;
    driver_.require("clGetDeviceInfo", device_, device_type, sizeof(type), &type, nullptr);
    is_cpu_ = (type & device_type_cpu) != 0;
    driver_.require("clGetDeviceInfo", device_, device_name, name_.size(), name_.data(), nullptr);
    context_ = create("clCreateContext", nullptr, 1U, &device_, nullptr, nullptr);
    queue_ = create("clCreateCommandQueue", context_, device_, uint64_t{0});
  }

  std::string model() const override { return name_.data(); }

  poolgen_plan_options plan_options() const override {
    poolgen_plan_options options{};
    options.context = context_;
    options.device = device_;
    return options;
  }

  void *stream() const override { return queue_; }

  DeviceMemory allocate(size_t bytes) override {
    return owned(create("clCreateBuffer", context_, mem_read_write, bytes, nullptr));
  }

  DeviceMemory part_of(const DeviceMemory &whole, size_t offset, size_t bytes) override {
    const std::array<size_t, 2> region{offset, bytes};
    return owned(create("clCreateSubBuffer", whole.get(), mem_read_write, buffer_create_type_region,
                        region.data()));
  }

  bool allows_any_offset() const override { return false; }
  bool is_cpu() const override { return is_cpu_; }

  DeviceMemory borrow(void *host, size_t bytes) override {
    return owned(
        create("clCreateBuffer", context_, mem_read_write | mem_use_host_ptr, bytes, host));
  }

  void upload(const DeviceMemory &to, std::string_view from) override {
    enqueue("clEnqueueWriteBuffer", to.get(), blocking, at_start, from.size(), from.data());
  }

  void download(void *to, const DeviceMemory &from, size_t bytes) override {
    enqueue("clEnqueueReadBuffer", from.get(), blocking, at_start, bytes, to);
  }

  void queue_copy(const DeviceMemory &to, const DeviceMemory &from, size_t bytes) override {
    enqueue("clEnqueueCopyBuffer", from.get(), to.get(), at_start, at_start, bytes);
  }

  void wait() override { driver_.require("clFinish", queue_); }

 private:
  void *find_device() const {
    std::array<void *, 16> platforms{};
    constexpr uint32_t room = platforms.size();
    uint32_t count = 0;
    if (driver_.call("clGetPlatformIDs", room, platforms.data(), &count) != 0) count = 0;
    for (const uint64_t type : {device_type_gpu, device_type_all}) {
      for (uint32_t i = 0; i < std::min(count, room); ++i) {
        void *device = nullptr;
        if (driver_.call("clGetDeviceIDs", platforms[i], type, 1U, &device, nullptr) == 0) {
          return device;
        }
      }
    }
    throw NoDevice("no OpenCL device; install a GPU's driver, or pocl-opencl-icd to use the CPU");
  }

  template <typename... Arguments>
  void *create(const char *name, Arguments... arguments) const {
    int error = 0;
    void *const object = driver_.call<void *>(name, arguments..., &error);
    DriverCalls::check(name, error);
    return object;
  }

  template <typename... Arguments>
  void enqueue(const char *name, Arguments... arguments) const {
    driver_.require(name, queue_, arguments..., 0U, nullptr, nullptr);
  }

  DeviceMemory owned(void *memory) const {
    return {memory, [this](void *unused) { driver_.call("clReleaseMemObject", unused); }};
  }

  DriverCalls driver_{"OpenCL", "libOpenCL.so.1"};
  void *device_;
  bool is_cpu_ = false;
  std::array<char, 1024> name_{};
  void *context_ = nullptr;
  void *queue_ = nullptr;
};

}  // namespace

std::unique_ptr<Device> open_opencl() {
  return std::make_unique<OpenclDevice>();
}

}  // namespace poolgen::core
