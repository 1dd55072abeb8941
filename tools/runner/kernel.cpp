// Loads the shared object from memory, so the runner needs no writable folder.
#include "tools/runner/kernel.h"

#include <dlfcn.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "runtime/open_problem.h"
#include "runtime/problem_text.h"

namespace poolgen::core {

const poolgen_library &load_library(const Work &work) {
  const int descriptor = memfd_create("poolgen-kernels", MFD_CLOEXEC);
  std::FILE *const file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
  if (file == nullptr ||
      std::fwrite(work.library.data(), 1, work.library.size(), file) != work.library.size() ||
      std::fflush(file) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot store the kernels");
  }
  void *const handle = dlopen(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), RTLD_NOW);
  void *const table = handle == nullptr ? nullptr : dlsym(handle, work.table_function.c_str());
  if (table == nullptr) {
    throw std::runtime_error(std::string("cannot load the kernels: ") + dlerror());
  }
  const poolgen_library &library = *reinterpret_cast<const poolgen_library *(*)()>(table)();
  for (const Job &job : work.jobs) {
    for (const int32_t row : job.kernels) {
      if (static_cast<size_t>(row) >= library.kernel_count) {
        throw std::runtime_error("a job names a kernel that its library lacks");
      }
    }
  }
  return library;
}

Kernel::Kernel(const poolgen_library &library, int32_t row, const std::string &size,
               poolgen_plan_options options)
    : row_(row) {
  const poolgen_kernel &listed = *library.kernels[row];
  ProblemError error;
  if (!parse_problem(listed.problem, compiled_, error))
    throw std::runtime_error(error.message.data());

  options.struct_size = sizeof(options);
  options.target = listed.target;
  options.kernel_name = listed.name;
  const poolgen_library *const libraries = &library;
  poolgen_message message{};
  poolgen_problem *problem = nullptr;
  poolgen_plan *plan = nullptr;
  poolgen_status status = poolgen_problem_create(listed.problem, &problem, &message);
  if (status == POOLGEN_OK) {
    status = poolgen_plan_create(problem, &libraries, 1, &options, &plan, &message);
  }
  poolgen_problem_destroy(problem);
  plan_.reset(plan);
  if (status == POOLGEN_NO_DEVICE || status == POOLGEN_UNSUPPORTED_CPU)
    throw NoDevice(message.text);
  if (status != POOLGEN_OK) throw std::runtime_error(message.text);
  resize(at_size(compiled_, size));
}

void Kernel::resize(const SizedProblem &sized) {
  sized_ = sized;
  serves(compiled_, sized.problem, extents_);
  for (int operand = 0; operand < max_operands; ++operand) {
    const Strides &strides = sized.strides[operand];
    std::copy(strides.begin(), strides.end(), extents_.begin() + stride_slot(operand, 0));
  }
}

ExtentValues Kernel::extents(int64_t boxes) const {
  ExtentValues values = extents_;
  values[boxes_slot] = boxes;
  return values;
}

int32_t Kernel::run(const poolgen_run_args &args) const {
  if (has_sizes(compiled_) && entry().run_tasks != nullptr) {
    if (is_left_out()) return POOLGEN_OK;
    return entry().run_tasks(args.operands, args.scratch, extents(args.boxes).data(), 0, INT32_MAX);
  }
  poolgen_message message;  // too long to clear on each timed call
  const poolgen_status status = poolgen_plan_run(plan_.get(), &args, &message);
  if (status == POOLGEN_OK || status == POOLGEN_BAD_BOX || status == POOLGEN_BAD_INDEX)
    return status;
  throw std::runtime_error(message.text);
}

poolgen_run_args run_args(const std::vector<void *> &operands, void *scratch, size_t scratch_bytes,
                          int64_t boxes) {
  poolgen_run_args args{};
  args.struct_size = sizeof(args);
  args.operands = operands.data();
  args.operand_count = operands.size();
  args.scratch = scratch;
  args.scratch_bytes = scratch_bytes;
  args.boxes = boxes;
  return args;
}

}  // namespace poolgen::core
