#include "runtime/gpu/launcher.h"

#include <dlfcn.h>

#include "runtime/handles.h"

namespace poolgen::core {
namespace {

bool is_valid(const poolgen_grid_extent &extent) {
  return extent.fixed >= 0 && extent.fixed <= max_tensor_elements && extent.per_box >= 0 &&
         extent.per_box <= max_count && extent.divisor >= 1 &&
         extent.divisor <= max_tensor_elements;
}

bool is_valid(const poolgen_argument &argument, const poolgen_plan &plan) {
  if (argument.kind == POOLGEN_ARGUMENT_OPERAND)
    return argument.value >= 0 && argument.value < plan.problem.operands.count;
  if (argument.kind == POOLGEN_ARGUMENT_LOCAL_MEMORY)
    return plan.kernel->target == POOLGEN_TARGET_OPENCL;
  return argument.kind >= POOLGEN_ARGUMENT_SCRATCH && argument.kind <= POOLGEN_ARGUMENT_INT32;
}

bool is_valid(const poolgen_launch *launch, const poolgen_plan &plan) {
  constexpr size_t first_version_size = offsetof(poolgen_launch, arguments) + sizeof(void *);
  if (launch == nullptr || launch->struct_size < first_version_size || launch->entry == nullptr ||
      launch->argument_count > POOLGEN_MAX_ARGUMENTS) {
    return false;
  }
  for (size_t i = 0; i < launch->argument_count; ++i) {
    if (launch->arguments == nullptr || !is_valid(launch->arguments[i], plan)) return false;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (!is_valid(launch->grid[axis]) || launch->block[axis] == 0) return false;
  }
  return true;
}

}  // namespace

poolgen_status check_launches(const poolgen_plan &plan, poolgen_message *message) {
  const poolgen_kernel &kernel = *plan.kernel;
  for (size_t i = 0; i < kernel.launch_count; ++i) {
    if (i < max_launches && is_valid(kernel.launches[i], plan)) continue;
    return Failure(POOLGEN_INCOMPATIBLE_LIBRARY, message)
           << "launch " << i << " of kernel " << kernel.name
           << " is invalid; generate the library again";
  }
  return POOLGEN_OK;
}

Grid grid_of(const poolgen_launch &launch, const poolgen_run_args &args) {
  if (launch.status_only != 0 && args.device_status == nullptr) return {};
  Grid grid{};
  for (int axis = 0; axis < 3; ++axis) {
    const poolgen_grid_extent &extent = launch.grid[axis];
    grid[axis] = (extent.fixed + extent.per_box * args.boxes + extent.divisor - 1) / extent.divisor;
    if (grid[axis] == 0) return {};
  }
  return grid;
}

ArgumentBytes argument_bytes(const poolgen_launch &launch, size_t index,
                             const poolgen_run_args &args, int32_t &number) {
  const poolgen_argument &argument = launch.arguments[index];
  switch (argument.kind) {
    case POOLGEN_ARGUMENT_OPERAND:
      return {&args.operands[argument.value], sizeof(void *)};
    case POOLGEN_ARGUMENT_SCRATCH:
      return {&args.scratch, sizeof(void *)};
    case POOLGEN_ARGUMENT_STATUS:
      return {&args.device_status, sizeof(void *)};
    case POOLGEN_ARGUMENT_LOCAL_MEMORY:
      return {nullptr, std::max<size_t>(launch.shared_bytes, 1)};
    default:
      number = argument.kind == POOLGEN_ARGUMENT_BOXES ? static_cast<int32_t>(args.boxes)
                                                       : argument.value;
      return {&number, sizeof number};
  }
}

Driver::~Driver() {
  if (library_ != nullptr) dlclose(library_);
}

poolgen_status Driver::open(const char *file, poolgen_message *message) {
  // Drivers start threads and register exit handlers, so their code must outlive the plan.
  library_ = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (library_ != nullptr) return POOLGEN_OK;
  const char *reason = dlerror();
  return Failure(POOLGEN_NO_DEVICE, message)
         << "no device: the GPU driver cannot be opened (" << (reason != nullptr ? reason : file)
         << "); install it, or plan for a CPU target";
}

void *Driver::find(const char *name) {
  void *function = dlsym(library_, name);
  if (function == nullptr && missing_ == nullptr) missing_ = name;
  return function;
}

poolgen_status Driver::check_found(poolgen_message *message) const {
  if (missing_ == nullptr) return POOLGEN_OK;
  return Failure(POOLGEN_NO_DEVICE, message)
         << "no device: the GPU driver lacks " << missing_ << "; update it";
}

}  // namespace poolgen::core
