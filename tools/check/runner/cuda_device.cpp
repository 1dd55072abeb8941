// The first CUDA device, through the driver API. CUDA_VISIBLE_DEVICES chooses another.
#include <array>

#include "tools/check/runner/device.h"

namespace poolgen::core {
namespace {

class CudaDevice : public Device {
 public:
  explicit CudaDevice(const std::string &file) : file_(file), driver_("CUDA", file.c_str()) {
    int device = 0;
    int error = driver_.call("cuInit", 0U);
    if (error == 0) error = driver_.call("cuDeviceGet", &device, 0);
    if (error != 0)
      throw NoDevice("no CUDA device: the driver gave error " + std::to_string(error));
    driver_.require("cuDeviceGetName", name_.data(), static_cast<int>(name_.size() - 1), device);
    driver_.require("cuDevicePrimaryCtxRetain", &context_, device);
    driver_.require("cuCtxSetCurrent", context_);
    // With no flags, the stream and the waiting copies keep each other's order.
    driver_.require("cuStreamCreate", &stream_, 0U);
  }

  std::string model() const override { return name_.data(); }

  poolgen_plan_options plan_options() const override {
    poolgen_plan_options options{};
    options.context = context_;
    options.driver = file_.c_str();
    return options;
  }

  void *stream() const override { return stream_; }

  DeviceMemory allocate(size_t bytes) override {
    void *memory = nullptr;
    driver_.require("cuMemAlloc_v2", &memory, bytes);
    return {memory, [this](void *unused) { driver_.call("cuMemFree_v2", unused); }};
  }

  DeviceMemory part_of(const DeviceMemory &whole, size_t offset, size_t /*bytes*/) override {
    return {whole, static_cast<char *>(whole.get()) + offset};
  }

  bool allows_any_offset() const override { return true; }

  void upload(const DeviceMemory &to, std::string_view from) override {
    driver_.require("cuMemcpyHtoD_v2", to.get(), from.data(), from.size());
  }

  void download(void *to, const DeviceMemory &from, size_t bytes) override {
    driver_.require("cuMemcpyDtoH_v2", to, from.get(), bytes);
  }

  void queue_copy(const DeviceMemory &to, const DeviceMemory &from, size_t bytes) override {
    driver_.require("cuMemcpyDtoDAsync_v2", to.get(), from.get(), bytes, stream_);
  }

  // A launch's fault shows only here.
  void wait() override {
    const int error = driver_.call("cuStreamSynchronize", stream_);
    if (error == 0) return;
    const char *reason = nullptr;
    driver_.call("cuGetErrorString", error, &reason);
    throw std::runtime_error("CUDA error " + std::to_string(error) + ", " +
                             (reason != nullptr ? reason : "which the driver does not know") + ",");
  }

 private:
  std::string file_;
  DriverCalls driver_;
  std::array<char, 256> name_{};
  void *context_ = nullptr;
  void *stream_ = nullptr;
};

}  // namespace

std::unique_ptr<Device> open_cuda(const std::string &driver) {
  return std::make_unique<CudaDevice>(driver);
}

}  // namespace poolgen::core
