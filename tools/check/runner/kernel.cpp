// Loads the shared object from memory, so the runner needs no writable folder.
#include "tools/check/runner/kernel.h"

#include <dlfcn.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "runtime/problem/text.h"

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
    : library_(&library), row_(row), options_(options) {
  const poolgen_kernel &listed = *library.kernels[row];
  ProblemError error;
  if (!parse_problem(listed.problem, compiled_, error))
    throw std::runtime_error(error.message.data());
  options_.struct_size = sizeof(options_);
  options_.target = listed.target;
  options_.kernel_name = listed.name;
  own_plan_ = plan_for(listed.problem);
  resize(at_size(compiled_, size));
}

Kernel::Plan Kernel::plan_for(const char *line) const {
  poolgen_message message{};
  poolgen_problem *problem = nullptr;
  poolgen_plan *plan = nullptr;
  poolgen_status status = poolgen_problem_create(line, &problem, &message);
  if (status == POOLGEN_OK) {
    status = poolgen_plan_create(problem, &library_, 1, &options_, &plan, &message);
  }
  poolgen_problem_destroy(problem);
  if (status == POOLGEN_NO_DEVICE || status == POOLGEN_UNSUPPORTED_CPU)
    throw NoDevice(message.text);
  if (status != POOLGEN_OK) throw std::runtime_error(message.text);
  return {plan, poolgen_plan_destroy};
}

void Kernel::resize(const SizedProblem &sized) {
  sized_ = sized;
  Problem fixed = sized.problem;
  fixed.strided = compiled_.strided;
  fixed_plan_ = sized.unknowns ? nullptr : plan_for(format_problem(fixed).data());
  for (int operand = 0; operand < max_operands; ++operand) {
    const Strides &strides = sized.strides[operand];
    *std::copy(strides.begin(), strides.end(), strides_[operand].begin()) = 1;
  }
}

ExtentValues Kernel::extents(int64_t boxes) const {
  ExtentValues values = sized_.extents;
  values[boxes_slot] = boxes;
  return values;
}

const poolgen_plan *Kernel::sized_plan(poolgen_run_args &args) const {
  if (fixed_plan_) return fixed_plan_.get();
  args.extents = sized_.unknowns->data();
  args.extent_count = sized_.unknowns->size();
  return own_plan_.get();
}

size_t Kernel::scratch_bytes(int32_t threads, int64_t boxes) const {
  poolgen_run_args args = run_args({}, nullptr, 0, boxes);
  args.threads = threads;
  size_t bytes = 0;
  poolgen_message message;
  if (poolgen_plan_scratch_for(sized_plan(args), &args, &bytes, &message) == POOLGEN_OK)
    return bytes;
  throw std::runtime_error(message.text);
}

int32_t Kernel::run(poolgen_run_args args) const {
  // These two are too long to clear on each timed call.
  poolgen_message message;
  std::array<const int64_t *, max_operands> strides;
  for (size_t i = 0; i < args.operand_count && compiled_.strided; ++i) {
    strides[i] = sized_.strides[i].empty() ? nullptr : strides_[i].data();
    args.strides = strides.data();
  }
  const poolgen_status status = poolgen_plan_run(sized_plan(args), &args, &message);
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
