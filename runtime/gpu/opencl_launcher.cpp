// Builds a kernel's OpenCL C for the caller's device, and enqueues it on the caller's queue.
#include "runtime/gpu/launcher.h"
#include "runtime/plan/handles.h"
#include "runtime/system/mutex.h"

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
constexpr uint32_t memory_flags = 0x1101;
constexpr uint32_t memory_size = 0x1102;
constexpr uint32_t memory_host_pointer = 0x1103;
constexpr uint32_t memory_parent = 0x1107;
constexpr uint32_t memory_offset = 0x1108;
constexpr uint32_t program_build_log = 0x1183;
constexpr uint32_t kernel_work_group_size = 0x11B0;
constexpr uint64_t all_device_types = 0xFFFFFFFF;
constexpr uint64_t fp_correctly_rounded_divide = 1 << 7;
constexpr uint64_t queue_out_of_order = 1 << 0;
constexpr uint64_t memory_write_only = 1 << 1;
constexpr uint64_t memory_read_only = 1 << 2;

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
  Result (*get_work_group_info)(Handle kernel, Handle device, uint32_t name, size_t size,
                                void *value, size_t *needed);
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
    driver.find("clGetKernelWorkGroupInfo", get_work_group_info);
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

// One of a run's buffers: what the run needs of it, and then what the driver says of it.
struct Buffer {
  const char *name = nullptr;
  Handle memory = nullptr;
  size_t bytes = 0;  // that the run uses
  size_t alignment = 1;
  bool is_read = false, is_written = false;

  // Its bytes begin at `start` in `owner`: itself or the buffer that it is a part of. If they are
  // the program's own memory, there is no owner and `start` is their address.
  Handle owner = nullptr;
  uintptr_t start = 0;

  bool overlaps(const Buffer &other) const {
    const uintptr_t ahead = other.start - start;
    return owner == other.owner && bytes > 0 && other.bytes > 0 &&
           (ahead < bytes || -ahead < other.bytes);
  }
};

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
    const char *file = options.driver != nullptr ? options.driver : os::opencl_driver;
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
      // The limit depends on the device, and on the registers that its compiler gave this entry.
      result = api_.get_work_group_info(entries_[i], devices[0], kernel_work_group_size,
                                        sizeof most_threads_[i], &most_threads_[i], nullptr);
      if (const poolgen_status status = check(result, "clGetKernelWorkGroupInfo", message))
        return status;
    }
    return check_work_groups(kernel, message);
  }

  poolgen_status run(const poolgen_plan &plan, const poolgen_run_args &args,
                     const poolgen_sizes &sizes, poolgen_message *message) {
    poolgen_status status = check_queue(args, message);
    if (status == POOLGEN_OK) status = check_buffers(plan, args, sizes, message);
    if (status == POOLGEN_OK && is_empty_run(plan, sizes)) {
      const auto fill = [&](Handle buffer, size_t offset, size_t bytes, uint16_t bits,
                            size_t width) {
        return check(
            api_.fill(args.stream, buffer, &bits, width, offset, bytes, 0, nullptr, nullptr),
            "clEnqueueFillBuffer", message);
      };
      return fill_outputs(plan.problem.rules, args, sizes, fill);
    }
    Grids grids;
    if (status == POOLGEN_OK) status = find_grids(plan, args, sizes, grids, message);
    for (size_t i = 0; i < plan.kernel->launch_count && status == POOLGEN_OK; ++i) {
      if (grids[i][0] > 0) status = check_work_group(*plan.kernel, i, message);
    }
    // An entry keeps its arguments until it is enqueued, so runs of one plan take turns.
    mutex_.lock();
    for (size_t i = 0; i < plan.kernel->launch_count && status == POOLGEN_OK; ++i) {
      status = enqueue(*plan.kernel->launches[i], entries_[i], grids[i], args, sizes, message);
    }
    mutex_.unlock();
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
    const Owned<char> log = make_text(size);
    const bool has_log = log && api_.get_build_info(program_, device, program_build_log, size,
                                                    log.get(), nullptr) == success;
    return check(result, "clBuildProgram", message, has_log ? log.get() : "");
  }

  poolgen_status check_work_group(const poolgen_kernel &kernel, size_t number,
                                  poolgen_message *message) const {
    const poolgen_launch &launch = *kernel.launches[number];
    const size_t threads = size_t{launch.block[0]} * launch.block[1] * launch.block[2];
    if (threads <= most_threads_[number]) return POOLGEN_OK;
    return Failure(POOLGEN_DEVICE_ERROR, message)
           << kernel.name << " needs work-groups of " << threads << ", but this device allows it "
           << most_threads_[number]
           << "; generate it with a schedule of fewer warps, or plan for a CPU target";
  }

  // Refuses a kernel that no run could use. A launch that some runs skip is left to those that
  // need it.
  poolgen_status check_work_groups(const poolgen_kernel &kernel, poolgen_message *message) const {
    bool some_fit = false;
    size_t last_unfit = kernel.launch_count;
    for (size_t i = 0; i < kernel.launch_count; ++i) {
      if (kernel.launches[i]->status_only != 0) continue;
      if (check_work_group(kernel, i, nullptr) == POOLGEN_OK) {
        some_fit = true;
      } else if (belongs_to_a_case(*kernel.launches[i])) {
        last_unfit = i;
      } else {
        return check_work_group(kernel, i, message);
      }
    }
    if (some_fit || last_unfit == kernel.launch_count) return POOLGEN_OK;
    return check_work_group(kernel, last_unfit, message);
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

  // Finds where the buffer lies, and checks it on its own.
  poolgen_status inspect(Buffer &buffer, poolgen_message *message) const {
    if (buffer.bytes == 0) return POOLGEN_OK;
    Result result = success;
    const auto ask = [&](uint32_t name, auto value) {
      if (result == success)
        result = api_.get_memory_info(buffer.memory, name, sizeof value, &value, nullptr);
      return value;
    };
    const size_t size = ask(memory_size, size_t{});
    const uint64_t flags = ask(memory_flags, uint64_t{});
    const uintptr_t host_address = ask(memory_host_pointer, uintptr_t{});
    Handle parent = ask(memory_parent, Handle{});
    const size_t offset = ask(memory_offset, size_t{});
    if (const poolgen_status status = check(result, "clGetMemObjectInfo", message, buffer.name))
      return status;
    buffer.start = host_address != 0 ? host_address : offset;
    if (host_address == 0) buffer.owner = parent != nullptr ? parent : buffer.memory;

    if (size < buffer.bytes) {
      return invalid_argument(message)
             << buffer.name << " has " << size << " bytes; pass a buffer of " << buffer.bytes;
    }
    if (buffer.is_written && (flags & memory_read_only) != 0) {
      return invalid_argument(message)
             << buffer.name << " is written, but was created with CL_MEM_READ_ONLY; leave that out";
    }
    if (buffer.is_read && (flags & memory_write_only) != 0) {
      return invalid_argument(message)
             << buffer.name << " is read, but was created with CL_MEM_WRITE_ONLY; leave that out";
    }
    if (buffer.start % buffer.alignment == 0) return POOLGEN_OK;
    return invalid_argument(message) << buffer.name << " is misaligned; this kernel needs its "
                                     << (host_address != 0 ? "host pointer" : "origin")
                                     << " to be a multiple of " << buffer.alignment;
  }

  // Only the driver can tell that two handles share bytes. Strided operands may interleave, so two
  // of them are compared as their addresses would be.
  poolgen_status check_buffers(const poolgen_plan &plan, const poolgen_run_args &args,
                               const poolgen_sizes &sizes, poolgen_message *message) const {
    const poolgen_rules &rules = plan.problem.rules;
    const int operands = plan.problem.operands.count;
    const auto aligned = [&](size_t least) {
      return std::max(least, plan.kernel->pointer_alignment);
    };
    std::array<Buffer, max_operands + 2> buffers;
    for (int i = 0; i < operands; ++i) {
      const Operand &operand = plan.problem.operands.items[i];
      buffers[i] = {operand.name,
                    args.operands[i],
                    static_cast<size_t>(sizes.operands[i].bytes),
                    aligned(rules.operands[i].element_bytes),
                    !operand.is_output,
                    operand.is_output};
    }
    buffers[operands] = {"scratch",
                         args.scratch,
                         gpu_scratch_used(*plan.kernel, args, sizes),
                         aligned(sizeof(double)),
                         true,
                         true};
    buffers[operands + 1] = {"device_status",
                             args.device_status,
                             args.device_status != nullptr ? sizeof(int32_t) : 0,
                             sizeof(int32_t),
                             false,
                             true};

    std::array<void *, max_operands + 2> starts{};
    for (int i = 0; i < operands + 2; ++i) {
      if (const poolgen_status status = inspect(buffers[i], message)) return status;
      starts[i] = reinterpret_cast<void *>(buffers[i].start);  // NOLINT(performance-no-int-to-ptr)
      for (int earlier = 0; buffers[i].is_written && earlier < i; ++earlier) {
        if (!buffers[i].overlaps(buffers[earlier])) continue;
        if (i < operands && poolgen_may_overlap(&rules, &sizes, starts.data(), earlier, i) == 0)
          continue;
        return invalid_argument(message) << buffers[i].name << " overlaps " << buffers[earlier].name
                                         << "; give it a buffer, or a part of one, of its own";
      }
    }
    return POOLGEN_OK;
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
  std::array<size_t, max_launches> most_threads_{};
  Mutex mutex_;
};

}  // namespace

const Launcher opencl_launcher = launcher_of<OpenClKernel>();

}  // namespace poolgen::core
