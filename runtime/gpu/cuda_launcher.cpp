// Loads a kernel's PTX through the CUDA driver API, and launches it on the caller's stream. A run
// makes no call that stream capture forbids, so it can be recorded in a CUDA graph.
#include "runtime/gpu/launcher.h"
#include "runtime/gpu/older_cards.h"
#include "runtime/plan/handles.h"

namespace poolgen::core {
namespace {

// The driver API's types and constants. Its handles are all pointers, but for a device's number.
using Result = int;
using Handle = void *;
constexpr Result success = 0;
constexpr Result error_out_of_memory = 2;
constexpr int jit_error_log_buffer = 5;
constexpr int jit_error_log_buffer_size = 6;
constexpr int attribute_max_dynamic_shared_bytes = 8;
constexpr int attribute_capability_major = 75;
constexpr int attribute_capability_minor = 76;
constexpr uint32_t shared_bytes_without_asking = 48 << 10;
constexpr Grid largest_grid{INT32_MAX, 65535, 65535};

struct Api {
  Result (*init)(unsigned flags);
  Result (*get_error_name)(Result result, const char **name);
  Result (*device_get_count)(int *count);
  Result (*device_get)(int *device, int ordinal);
  Result (*device_get_attribute)(int *value, int attribute, int device);
  Result (*primary_context_retain)(Handle *context, int device);
  Result (*primary_context_release)(int device);
  Result (*context_get_current)(Handle *context);
  Result (*context_get_device)(int *device);
  Result (*context_push)(Handle context);
  Result (*context_pop)(Handle *context);
  Result (*module_load)(Handle *module, const void *image, unsigned count, int *options,
                        void **values);
  Result (*module_unload)(Handle module);
  Result (*module_get_function)(Handle *function, Handle module, const char *name);
  Result (*function_set_attribute)(Handle function, int attribute, int value);
  Result (*launch_kernel)(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                          unsigned block_x, unsigned block_y, unsigned block_z,
                          unsigned shared_bytes, Handle stream, void **parameters, void **extra);
  Result (*fill)(uint64_t address, uint8_t byte, size_t bytes, Handle stream);
  Result (*fill_pairs)(uint64_t address, uint16_t pair, size_t pairs, Handle stream);

  void find_in(Driver &driver) {
    driver.find("cuInit", init);
    driver.find("cuGetErrorName", get_error_name);
    driver.find("cuDeviceGetCount", device_get_count);
    driver.find("cuDeviceGet", device_get);
    driver.find("cuDeviceGetAttribute", device_get_attribute);
    driver.find("cuDevicePrimaryCtxRetain", primary_context_retain);
    driver.find("cuDevicePrimaryCtxRelease_v2", primary_context_release);
    driver.find("cuCtxGetCurrent", context_get_current);
    driver.find("cuCtxGetDevice", context_get_device);
    driver.find("cuCtxPushCurrent_v2", context_push);
    driver.find("cuCtxPopCurrent_v2", context_pop);
    driver.find("cuModuleLoadDataEx", module_load);
    driver.find("cuModuleUnload", module_unload);
    driver.find("cuModuleGetFunction", module_get_function);
    driver.find("cuFuncSetAttribute", function_set_attribute);
    driver.find("cuLaunchKernel", launch_kernel);
    driver.find("cuMemsetD8Async", fill);
    driver.find("cuMemsetD16Async", fill_pairs);
  }
};

class CudaKernel {
 public:
  CudaKernel() = default;
  CudaKernel(const CudaKernel &) = delete;
  CudaKernel &operator=(const CudaKernel &) = delete;

  // There is nobody to tell of a failure here, and nothing more to be done about one.
  ~CudaKernel() {
    if (module_ != nullptr)
      in_context(nullptr,
                 [&] { return check(api_.module_unload(module_), "cuModuleUnload", nullptr); });
    if (holds_primary_context_) api_.primary_context_release(device_);
  }

  poolgen_status load(const poolgen_kernel &kernel, const poolgen_plan_options &options,
                      poolgen_message *message) {
    if (const poolgen_status status = start_driver(options, message)) return status;
    if (const poolgen_status status = find_context(options, message)) return status;
    return in_context(message, [&] { return load_module(kernel, message); });
  }

  poolgen_status run(const poolgen_plan &plan, const poolgen_run_args &args,
                     const poolgen_sizes &sizes, poolgen_message *message) const {
    const poolgen_kernel &kernel = *plan.kernel;
    Grids grids;
    if (const poolgen_status status = find_grids(plan, args, sizes, grids, message)) return status;
    if (const poolgen_status status = check_run(kernel, args, sizes, grids, message)) return status;
    const auto fill = [&](void *buffer, size_t offset, size_t bytes, uint16_t bits, size_t width) {
      const uintptr_t address = reinterpret_cast<uintptr_t>(buffer) + offset;
      if (width == 2)
        return check(api_.fill_pairs(address, bits, bytes / 2, args.stream), "cuMemsetD16Async",
                     message);
      return check(api_.fill(address, static_cast<uint8_t>(bits), bytes, args.stream),
                   "cuMemsetD8Async", message);
    };
    return in_context(message, [&] {
      if (is_empty_run(plan, sizes)) return fill_outputs(plan.problem.rules, args, sizes, fill);
      poolgen_status status = POOLGEN_OK;
      for (size_t i = 0; i < kernel.launch_count && status == POOLGEN_OK; ++i) {
        status = launch(*kernel.launches[i], functions_[i], grids[i], args, sizes, message);
      }
      return status;
    });
  }

  int32_t device() const { return device_; }

 private:
  const char *name_of(Result result) const {
    const char *name = nullptr;
    return api_.get_error_name(result, &name) == success && name != nullptr ? name
                                                                            : "an unknown error";
  }

  poolgen_status check(Result result, const char *call, poolgen_message *message,
                       const char *detail = "") const {
    if (result == success) return POOLGEN_OK;
    return Failure(result == error_out_of_memory ? POOLGEN_OUT_OF_MEMORY : POOLGEN_DEVICE_ERROR,
                   message)
           << call << " failed with " << name_of(result) << " (" << result << ")"
           << (*detail != '\0' ? ": " : "") << detail;
  }

  poolgen_status start_driver(const poolgen_plan_options &options, poolgen_message *message) {
    const char *file = options.driver != nullptr ? options.driver : os::cuda_driver;
    if (const poolgen_status status = driver_.open(file, message)) return status;
    api_.find_in(driver_);
    if (const poolgen_status status = driver_.check_found(message)) return status;
    if (const Result result = api_.init(0)) {
      return Failure(POOLGEN_NO_DEVICE, message)
             << "no device: cuInit failed with " << name_of(result) << " (" << result
             << "); check the driver with nvidia-smi, or plan for a CPU target";
    }
    int count = 0;
    if (const poolgen_status status =
            check(api_.device_get_count(&count), "cuDeviceGetCount", message))
      return status;
    if (count > 0) return POOLGEN_OK;
    return Failure(POOLGEN_NO_DEVICE, message) << "no device: the CUDA driver sees no GPU; check "
                                                  "CUDA_VISIBLE_DEVICES, or plan for a CPU target";
  }

  // Failing a context of the caller's, this takes the one that the CUDA runtime would.
  poolgen_status find_context(const poolgen_plan_options &options, poolgen_message *message) {
    context_ = options.context;
    if (context_ != nullptr) return POOLGEN_OK;
    if (const poolgen_status status =
            check(api_.context_get_current(&context_), "cuCtxGetCurrent", message))
      return status;
    if (context_ != nullptr) return POOLGEN_OK;
    if (const poolgen_status status = check(api_.device_get(&device_, 0), "cuDeviceGet", message))
      return status;
    const Result result = api_.primary_context_retain(&context_, device_);
    holds_primary_context_ = result == success;
    return check(result, "cuDevicePrimaryCtxRetain", message);
  }

  // Does some work with the plan's context current, and leaves the thread's as it was.
  template <typename Work>
  poolgen_status in_context(poolgen_message *message, Work work) const {
    Handle current = nullptr;
    if (const poolgen_status status =
            check(api_.context_get_current(&current), "cuCtxGetCurrent", message))
      return status;
    if (current == context_) return work();
    if (const poolgen_status status =
            check(api_.context_push(context_), "cuCtxPushCurrent", message))
      return status;
    const poolgen_status status = work();
    const Result popped = api_.context_pop(&current);
    return status != POOLGEN_OK ? status : check(popped, "cuCtxPopCurrent", message);
  }

  // Finds the current context's card, and refuses one that cannot run the code.
  poolgen_status find_capability(int &capability, poolgen_message *message) {
    if (const poolgen_status status =
            check(api_.context_get_device(&device_), "cuCtxGetDevice", message))
      return status;
    int major = 0;
    int minor = 0;
    Result result = api_.device_get_attribute(&major, attribute_capability_major, device_);
    if (result == success)
      result = api_.device_get_attribute(&minor, attribute_capability_minor, device_);
    if (const poolgen_status status = check(result, "cuDeviceGetAttribute", message)) return status;
    capability = 10 * major + minor;
    if (capability >= oldest_capability) return POOLGEN_OK;
    return Failure(POOLGEN_NO_DEVICE, message)
           << "no device: GPU " << device_ << " has compute capability " << major << "." << minor
           << ", and CUDA kernels need " << oldest_capability / 10 << "." << oldest_capability % 10
           << " or later; plan for OpenCL or a CPU target";
  }

  poolgen_status load_module(const poolgen_kernel &kernel, poolgen_message *message) {
    int capability = 0;
    if (const poolgen_status status = find_capability(capability, message)) return status;
    Owned<char> rewritten;
    if (capability < native_capability) {
      rewritten = ptx_for_older_cards(kernel.device_code);
      if (!rewritten) return out_of_memory(message);
    }
    const char *code = rewritten ? rewritten.get() : kernel.device_code;

    std::array<char, 1024> log{};
    std::array<int, 2> options{jit_error_log_buffer, jit_error_log_buffer_size};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes the size in a pointer's place.
    std::array<void *, 2> values{log.data(), reinterpret_cast<void *>(log.size() - 1)};
    Handle module = nullptr;
    const Result loaded =
        api_.module_load(&module, code, options.size(), options.data(), values.data());
    if (const poolgen_status status = check(loaded, "cuModuleLoadDataEx", message, log.data()))
      return status;
    module_ = module;

    for (size_t i = 0; i < kernel.launch_count; ++i) {
      const poolgen_launch &launch = *kernel.launches[i];
      const Result found = api_.module_get_function(&functions_[i], module_, launch.entry);
      if (const poolgen_status status = check(found, "cuModuleGetFunction", message, launch.entry))
        return status;
      if (launch.shared_bytes <= shared_bytes_without_asking) continue;
      const Result allowed = api_.function_set_attribute(
          functions_[i], attribute_max_dynamic_shared_bytes, static_cast<int>(launch.shared_bytes));
      if (const poolgen_status status = check(allowed, "cuFuncSetAttribute", message, launch.entry))
        return status;
    }
    return POOLGEN_OK;
  }

  // Comes before the first launch, so that a refused run has written nothing.
  static poolgen_status check_run(const poolgen_kernel &kernel, const poolgen_run_args &args,
                                  const poolgen_sizes &sizes, const Grids &grids,
                                  poolgen_message *message) {
    const size_t alignment = std::max(kernel.pointer_alignment, sizeof(double));
    if (gpu_scratch_used(kernel, args, sizes) > 0 &&
        reinterpret_cast<uintptr_t>(args.scratch) % alignment != 0) {
      return invalid_argument(message)
             << "the scratch is misaligned; its address must be a multiple of " << alignment;
    }
    if (reinterpret_cast<uintptr_t>(args.device_status) % sizeof(int32_t) != 0) {
      return invalid_argument(message)
             << "device_status is misaligned; its address must be a multiple of 4";
    }
    for (size_t i = 0; i < kernel.launch_count; ++i) {
      const Grid &grid = grids[i];
      for (int axis = 0; axis < 3; ++axis) {
        if (grid[axis] <= largest_grid[axis]) continue;
        return invalid_argument(message)
               << kernel.name << " would need " << grid[axis]
               << " blocks on one axis, over CUDA's limit of " << largest_grid[axis]
               << "; split the boxes or the batch among several runs";
      }
    }
    return POOLGEN_OK;
  }

  poolgen_status launch(const poolgen_launch &launch, Handle function, const Grid &grid,
                        const poolgen_run_args &args, const poolgen_sizes &sizes,
                        poolgen_message *message) const {
    if (grid[0] == 0) return POOLGEN_OK;
    std::array<int32_t, POOLGEN_MAX_ARGUMENTS> numbers{};
    std::array<void *, POOLGEN_MAX_ARGUMENTS> parameters{};
    for (size_t i = 0; i < launch.argument_count; ++i) {
      parameters[i] = const_cast<void *>(argument_bytes(launch, i, args, sizes, numbers[i]).data);
    }
    const Result result = api_.launch_kernel(function, grid[0], grid[1], grid[2], launch.block[0],
                                             launch.block[1], launch.block[2], launch.shared_bytes,
                                             args.stream, parameters.data(), nullptr);
    return check(result, "cuLaunchKernel", message, launch.entry);
  }

  Driver driver_;
  Api api_{};
  Handle context_ = nullptr;
  int device_ = 0;
  bool holds_primary_context_ = false;
  Handle module_ = nullptr;
  std::array<Handle, max_launches> functions_{};
};

}  // namespace

const Launcher cuda_launcher = launcher_of<CudaKernel>();

}  // namespace poolgen::core
