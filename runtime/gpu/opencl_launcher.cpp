// Builds a kernel's OpenCL C for the caller's device, and enqueues it on the caller's queue.
#include <pthread.h>

#include "runtime/gpu/launcher.h"
#include "runtime/plan/handles.h"

namespace poolgen::core {
namespace {

// OpenCL 1.2's types and constants.
using Result = int32_t;
using Handle = void *;
constexpr Result success = 0;
constexpr Result error_allocation_failure = -4;
constexpr Result error_out_of_host_memory = -6;
constexpr uint32_t device_single_fp_config = 0x101B;
constexpr uint32_t context_devices = 0x1081;
constexpr uint32_t queue_properties = 0x1093;
constexpr uint32_t memory_size = 0x1102;
constexpr uint32_t program_build_log = 0x1183;
constexpr uint64_t all_device_types = 0xFFFFFFFF;
constexpr uint64_t fp_correctly_rounded_divide = 1 << 7;
constexpr uint64_t queue_out_of_order = 1 << 0;

using GetInfo = Result (*)(Handle object, uint32_t name, size_t size, void *value, size_t *needed);

struct Api {
  Result (*get_platforms)(uint32_t capacity, Handle *platforms, uint32_t *count);
  Result (*get_devices)(Handle platform, uint64_t types, uint32_t capacity, Handle *devices,
                        uint32_t *count);
  GetInfo get_context_info;
  GetInfo get_device_info;
  GetInfo get_queue_info;
  GetInfo get_memory_info;
  Handle (*create_program)(Handle context, uint32_t count, const char *const *sources,
                           const size_t *lengths, Result *result);
  Result (*build_program)(Handle program, uint32_t count, const Handle *devices,
                          const char *options, void (*notify)(Handle, void *), void *user_data);
  Result (*get_build_info)(Handle program, Handle device, uint32_t name, size_t size, void *value,
                           size_t *needed);
  Result (*release_program)(Handle program);
  Handle (*create_kernel)(Handle program, const char *name, Result *result);
  Result (*release_kernel)(Handle kernel);
  Result (*set_argument)(Handle kernel, uint32_t index, size_t size, const void *value);
  Result (*enqueue)(Handle queue, Handle kernel, uint32_t dimensions, const size_t *offset,
                    const size_t *global, const size_t *local, uint32_t wait_count,
                    const Handle *wait_for, Handle *event);
  Result (*fill)(Handle queue, Handle buffer, const void *pattern, size_t pattern_bytes,
                 size_t offset, size_t bytes, uint32_t wait_count, const Handle *wait_for,
                 Handle *event);

  void find_in(Driver &driver) {
    driver.find("clGetPlatformIDs", get_platforms);
    driver.find("clGetDeviceIDs", get_devices);
    driver.find("clGetContextInfo", get_context_info);
    driver.find("clGetDeviceInfo", get_device_info);
    driver.find("clGetCommandQueueInfo", get_queue_info);
    driver.find("clGetMemObjectInfo", get_memory_info);
    driver.find("clCreateProgramWithSource", create_program);
    driver.find("clBuildProgram", build_program);
    driver.find("clGetProgramBuildInfo", get_build_info);
    driver.find("clReleaseProgram", release_program);
    driver.find("clCreateKernel", create_kernel);
    driver.find("clReleaseKernel", release_kernel);
    driver.find("clSetKernelArg", set_argument);
    driver.find("clEnqueueNDRangeKernel", enqueue);
    driver.find("clEnqueueFillBuffer", fill);
  }
};

poolgen_status check(Result result, const char *call, poolgen_message *message,
                     const char *detail = "") {
  if (result == success) return POOLGEN_OK;
  const bool no_memory = result == error_allocation_failure || result == error_out_of_host_memory;
  return Failure(no_memory ? POOLGEN_OUT_OF_MEMORY : POOLGEN_DEVICE_ERROR, message)
         << call << " failed with OpenCL error " << result << (*detail != '\0' ? ": " : "")
         << detail;
}

class OpenClKernel {
 public:
  OpenClKernel() = default;
  OpenClKernel(const OpenClKernel &) = delete;
  OpenClKernel &operator=(const OpenClKernel &) = delete;

  ~OpenClKernel() {
    for (Handle entry : entries_) {
      if (entry != nullptr) api_.release_kernel(entry);
    }
    if (program_ != nullptr) api_.release_program(program_);
  }

  poolgen_status load(const poolgen_kernel &kernel, const poolgen_plan_options &options,
                      poolgen_message *message) {
    const char *file = options.driver != nullptr ? options.driver : "libOpenCL.so.1";
    if (const poolgen_status status = driver_.open(file, message)) return status;
    api_.find_in(driver_);
    if (const poolgen_status status = driver_.check_found(message)) return status;
    if (options.context == nullptr) return refuse_missing_context(message);

    std::array<Handle, 256> devices{options.device};
    if (options.device == nullptr) {
      const Result result = api_.get_context_info(options.context, context_devices, sizeof devices,
                                                  devices.data(), nullptr);
      if (const poolgen_status status = check(result, "clGetContextInfo", message)) return status;
    }
    if (const poolgen_status status = build(kernel, options.context, devices[0], message))
      return status;
    for (size_t i = 0; i < kernel.launch_count; ++i) {
      Result result = success;
      entries_[i] = api_.create_kernel(program_, kernel.launches[i]->entry, &result);
      if (const poolgen_status status =
              check(result, "clCreateKernel", message, kernel.launches[i]->entry))
        return status;
    }
    return POOLGEN_OK;
  }

  poolgen_status run(const poolgen_plan &plan, const poolgen_run_args &args,
                     const poolgen_sizes &sizes, poolgen_message *message) {
    poolgen_status status = check_queue(args, message);
    if (status == POOLGEN_OK) status = check_sizes(plan, args, sizes, message);
    if (status == POOLGEN_OK && is_empty_run(plan, sizes)) {
      const auto fill = [&](Handle buffer, size_t offset, size_t bytes, uint8_t byte) {
        return check(api_.fill(args.stream, buffer, &byte, 1, offset, bytes, 0, nullptr, nullptr),
                     "clEnqueueFillBuffer", message);
      };
      return fill_outputs(plan.problem.rules, args, sizes, fill);
    }
    Grids grids;
    if (status == POOLGEN_OK) status = find_grids(plan, args, sizes, grids, message);
    // An entry keeps its arguments until it is enqueued, so runs of one plan take turns.
    pthread_mutex_lock(&mutex_);
    for (size_t i = 0; i < plan.kernel->launch_count && status == POOLGEN_OK; ++i) {
      status = enqueue(*plan.kernel->launches[i], entries_[i], grids[i], args, sizes, message);
    }
    pthread_mutex_unlock(&mutex_);
    return status;
  }

  static int32_t device() { return 0; }

 private:
  // A program on a machine with no device has no context to pass, and deserves the real reason.
  poolgen_status refuse_missing_context(poolgen_message *message) const {
    std::array<Handle, 16> platforms{};
    if (api_.get_platforms(platforms.size(), platforms.data(), nullptr) != success) platforms = {};
    for (Handle platform : platforms) {
      uint32_t count = 0;
      if (platform != nullptr &&
          api_.get_devices(platform, all_device_types, 0, nullptr, &count) == success &&
          count > 0) {
        return invalid_argument(message) << "an OpenCL plan needs the cl_context that holds its "
                                            "buffers; set the options' context";
      }
    }
    return Failure(POOLGEN_NO_DEVICE, message) << "no device: OpenCL lists none; install the GPU's "
                                                  "OpenCL driver, or plan for a CPU target";
  }

  poolgen_status build(const poolgen_kernel &kernel, Handle context, Handle device,
                       poolgen_message *message) {
    uint64_t abilities = 0;
    Result result = api_.get_device_info(device, device_single_fp_config, sizeof abilities,
                                         &abilities, nullptr);
    if (const poolgen_status status = check(result, "clGetDeviceInfo", message)) return status;
    program_ = api_.create_program(context, 1, &kernel.device_code, nullptr, &result);
    if (const poolgen_status status = check(result, "clCreateProgramWithSource", message))
      return status;

    // The two macros keep Halide's code from moving operands to constant memory, which is scarce.
    // Box geometry and requantisation need exact division wherever the device offers it.
    std::array<char, 128> flags{};
    TextWriter(flags) << "-D MAX_CONSTANT_BUFFER_SIZE=0 -D MAX_CONSTANT_ARGS=0"
                      << ((abilities & fp_correctly_rounded_divide) != 0
                              ? " -cl-fp32-correctly-rounded-divide-sqrt"
                              : "");
    result = api_.build_program(program_, 1, &device, flags.data(), nullptr, nullptr);
    if (result == success) return POOLGEN_OK;

    size_t size = 0;
    if (api_.get_build_info(program_, device, program_build_log, 0, nullptr, &size) != success)
      size = 0;
    const Owned<char> log(static_cast<char *>(std::calloc(size + 1, 1)));
    const bool has_log = log && api_.get_build_info(program_, device, program_build_log, size,
                                                    log.get(), nullptr) == success;
    return check(result, "clBuildProgram", message, has_log ? log.get() : "");
  }

  poolgen_status check_queue(const poolgen_run_args &args, poolgen_message *message) const {
    if (args.stream == nullptr)
      return invalid_argument(message)
             << "stream is NULL; pass a cl_command_queue of the plan's context";
    uint64_t properties = 0;
    const Result result =
        api_.get_queue_info(args.stream, queue_properties, sizeof properties, &properties, nullptr);
    if (const poolgen_status status = check(result, "clGetCommandQueueInfo", message))
      return status;
    if ((properties & queue_out_of_order) == 0) return POOLGEN_OK;
    return invalid_argument(message) << "the queue runs out of order, but launches depend on each "
                                        "other; pass an in-order queue";
  }

  poolgen_status check_size(const char *name, Handle buffer, size_t needed,
                            poolgen_message *message) const {
    if (needed == 0) return POOLGEN_OK;
    size_t size = 0;
    const Result result = api_.get_memory_info(buffer, memory_size, sizeof size, &size, nullptr);
    if (const poolgen_status status = check(result, "clGetMemObjectInfo", message, name))
      return status;
    if (size >= needed) return POOLGEN_OK;
    return invalid_argument(message)
           << name << " has " << size << " bytes; pass a buffer of " << needed;
  }

  poolgen_status check_sizes(const poolgen_plan &plan, const poolgen_run_args &args,
                             const poolgen_sizes &sizes, poolgen_message *message) const {
    for (int i = 0; i < plan.problem.operands.count; ++i) {
      const char *name = plan.problem.operands.items[i].name;
      if (const poolgen_status status =
              check_size(name, args.operands[i], sizes.operands[i].bytes, message))
        return status;
    }
    if (const poolgen_status status =
            check_size("scratch", args.scratch, scratch_bytes_of(plan, sizes, 1), message))
      return status;
    return check_size("device_status", args.device_status,
                      args.device_status != nullptr ? sizeof(int32_t) : 0, message);
  }

  poolgen_status enqueue(const poolgen_launch &launch, Handle entry, const Grid &grid,
                         const poolgen_run_args &args, const poolgen_sizes &sizes,
                         poolgen_message *message) const {
    if (grid[0] == 0) return POOLGEN_OK;
    for (size_t i = 0; i < launch.argument_count; ++i) {
      int32_t number = 0;
      const ArgumentBytes bytes = argument_bytes(launch, i, args, sizes, number);
      const Result result = api_.set_argument(entry, i, bytes.size, bytes.data);
      if (const poolgen_status status = check(result, "clSetKernelArg", message, launch.entry))
        return status;
    }
    std::array<size_t, 3> local{};
    std::array<size_t, 3> global{};
    for (int axis = 0; axis < 3; ++axis) {
      local[axis] = launch.block[axis];
      global[axis] = local[axis] * grid[axis];
    }
    const Result result = api_.enqueue(args.stream, entry, 3, nullptr, global.data(), local.data(),
                                       0, nullptr, nullptr);
    return check(result, "clEnqueueNDRangeKernel", message, launch.entry);
  }

  Driver driver_;
  Api api_{};
  Handle program_ = nullptr;
  std::array<Handle, max_launches> entries_{};
  pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
};

}  // namespace

const Launcher opencl_launcher = launcher_of<OpenClKernel>();

}  // namespace poolgen::core
