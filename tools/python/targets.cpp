// Gives the Python package the table of targets, so that it keeps no list of its own.
#include "poolgen.h"
#include "runtime/target.h"

using namespace poolgen::core;

// The name in a row of the table, or null past the last. The best of each architecture is first.
extern "C" const char *poolgen_python_target_name(size_t row) {
  return row < all_targets.size() ? name_of(all_targets[row]) : nullptr;
}

// 1 if that row's target may run here, 0 if it may not, and -1 if it is a GPU.
extern "C" int32_t poolgen_python_target_runs(size_t row) {
  return is_gpu(all_targets[row]) ? -1 : static_cast<int32_t>(cpu_runs(all_targets[row]));
}

extern "C" const char *poolgen_python_plan_target(const poolgen_plan *plan) {
  return name_of(static_cast<Target>(poolgen_plan_kernel(plan)->target));
}

extern "C" const char *poolgen_python_plan_schedule(const poolgen_plan *plan) {
  return poolgen_plan_kernel(plan)->schedule;
}

// The line that the kernel was compiled for, which may have a ? where the plan's has a number.
extern "C" const char *poolgen_python_plan_problem(const poolgen_plan *plan) {
  return poolgen_plan_kernel(plan)->problem;
}
