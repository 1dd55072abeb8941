#include "runtime/gpu/launcher.h"

#include <algorithm>

#include "runtime/gpu/formula.h"
#include "runtime/plan/handles.h"

namespace poolgen::core {
namespace {

// The structs of a version 1 table end before their formulas.
const char *formula_of(const poolgen_launch &launch) {
  return launch.struct_size > offsetof(poolgen_launch, blocks_formula) ? launch.blocks_formula
                                                                       : nullptr;
}

const char *formula_of(const poolgen_kernel &kernel) {
  return kernel.struct_size > offsetof(poolgen_kernel, scratch_formula) ? kernel.scratch_formula
                                                                        : nullptr;
}

bool is_valid(const char *formula) {
  return formula == nullptr || is_formula(formula);
}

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
  if (argument.kind == POOLGEN_ARGUMENT_EXTENT || argument.kind == POOLGEN_ARGUMENT_WIDE_EXTENT)
    return argument.value >= 0 && argument.value < slot_count;
  return argument.kind >= POOLGEN_ARGUMENT_SCRATCH && argument.kind <= POOLGEN_ARGUMENT_INT32;
}

bool is_valid(const poolgen_launch *launch, const poolgen_plan &plan) {
  constexpr size_t first_version_size = offsetof(poolgen_launch, arguments) + sizeof(void *);
  if (launch == nullptr || launch->struct_size < first_version_size || launch->entry == nullptr ||
      launch->argument_count > POOLGEN_MAX_ARGUMENTS || !is_valid(formula_of(*launch))) {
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

bool passes_scratch(const poolgen_launch &launch) {
  return std::any_of(
      launch.arguments, launch.arguments + launch.argument_count,
      [](const poolgen_argument &argument) { return argument.kind == POOLGEN_ARGUMENT_SCRATCH; });
}

bool is_scratch_optional(const poolgen_kernel &kernel) {
  for (size_t count = kernel.launch_count; count > 1; --count) {
    const poolgen_launch &launch = *kernel.launches[count - 1];
    if (passes_scratch(launch)) return false;
    const char *formula = formula_of(launch);
    if (formula != nullptr && starts_next_case(formula)) return true;
  }
  return false;
}

Grid grid_of(const poolgen_launch &launch, const poolgen_run_args &args,
             const poolgen_sizes &sizes) {
  if (launch.status_only != 0 && args.device_status == nullptr) return {};
  if (const char *formula = formula_of(launch))
    return {evaluate_formula(formula, sizes.extents), 1, 1};
  Grid grid{};
  for (int axis = 0; axis < 3; ++axis) {
    const poolgen_grid_extent &extent = launch.grid[axis];
    grid[axis] = (extent.fixed + extent.per_box * args.boxes + extent.divisor - 1) / extent.divisor;
    if (grid[axis] == 0) return {};
  }
  return grid;
}

}  // namespace

poolgen_status check_launches(const poolgen_plan &plan, poolgen_message *message) {
  const poolgen_kernel &kernel = *plan.kernel;
  for (size_t i = 0; i < kernel.launch_count; ++i) {
    if (i < max_launches && is_valid(kernel.launches[i], plan) && is_valid(formula_of(kernel)))
      continue;
    return Failure(POOLGEN_INCOMPATIBLE_LIBRARY, message)
           << "launch " << i << " of kernel " << kernel.name
           << " is invalid; generate the library again";
  }
  return POOLGEN_OK;
}

bool belongs_to_a_case(const poolgen_launch &launch) {
  return formula_of(launch) != nullptr;
}

poolgen_status find_grids(const poolgen_plan &plan, const poolgen_run_args &args,
                          const poolgen_sizes &sizes, Grids &grids, poolgen_message *message) {
  const poolgen_kernel &kernel = *plan.kernel;
  bool has_blocks = false;
  bool is_done = is_empty_run(plan, sizes);
  const bool lacks_scratch =
      gpu_scratch_used(kernel, args, sizes) < gpu_scratch_bytes(kernel, sizes);
  for (size_t i = 0; i < kernel.launch_count; ++i) {
    const char *formula = formula_of(*kernel.launches[i]);
    is_done = is_done || (has_blocks && formula != nullptr && starts_next_case(formula));
    const bool is_skipped = is_done || (lacks_scratch && passes_scratch(*kernel.launches[i]));
    grids[i] = is_skipped ? Grid{} : grid_of(*kernel.launches[i], args, sizes);
    has_blocks = has_blocks || grids[i][0] > 0;
    if (grids[i][0] >= 0 && grids[i][0] <= max_count) continue;
    return invalid_argument(message)
           << kernel.name << " would need over " << max_count
           << " blocks or bytes of scratch; split the boxes or the batch among several runs";
  }
  return POOLGEN_OK;
}

size_t gpu_scratch_bytes(const poolgen_kernel &kernel, const poolgen_sizes &sizes) {
  const char *formula = formula_of(kernel);
  if (formula == nullptr) return kernel.scratch_bytes;
  return std::max<int64_t>(evaluate_formula(formula, sizes.extents), 0);
}

size_t gpu_scratch_used(const poolgen_kernel &kernel, const poolgen_run_args &args,
                        const poolgen_sizes &sizes) {
  const size_t wanted = gpu_scratch_bytes(kernel, sizes);
  const bool has_it = args.scratch != nullptr && args.scratch_bytes >= wanted;
  return has_it || !is_scratch_optional(kernel) ? wanted : 0;
}

ArgumentBytes argument_bytes(const poolgen_launch &launch, size_t index,
                             const poolgen_run_args &args, const poolgen_sizes &sizes,
                             int32_t &number) {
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
    case POOLGEN_ARGUMENT_WIDE_EXTENT:
      return {&sizes.extents[argument.value], sizeof(int64_t)};
    case POOLGEN_ARGUMENT_EXTENT:
      number = static_cast<int32_t>(sizes.extents[argument.value]);
      return {&number, sizeof number};
    default:
      number = argument.kind == POOLGEN_ARGUMENT_BOXES ? static_cast<int32_t>(args.boxes)
                                                       : argument.value;
      return {&number, sizeof number};
  }
}

poolgen_status Driver::open(const char *file, poolgen_message *message) {
  const char *reason = file;
  library_ = os::open_library(file, reason);
  if (library_ != nullptr) return POOLGEN_OK;
  return Failure(POOLGEN_NO_DEVICE, message) << "no device: the GPU driver cannot be opened ("
                                             << reason << "); install it, or plan for a CPU target";
}

void *Driver::find(const char *name) {
  void *function = os::find_symbol(library_, name);
  if (function == nullptr && missing_ == nullptr) missing_ = name;
  return function;
}

poolgen_status Driver::check_found(poolgen_message *message) const {
  if (missing_ == nullptr) return POOLGEN_OK;
  return Failure(POOLGEN_NO_DEVICE, message)
         << "no device: the GPU driver lacks " << missing_ << "; update it";
}

}  // namespace poolgen::core
