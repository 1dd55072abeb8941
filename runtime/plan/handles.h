// What the C API's problem and plan handles point to.
#pragma once

#include <array>

#include "poolgen.h"
#include "runtime/gpu/launcher.h"
#include "runtime/plan/api_support.h"
#include "runtime/plan/run_rules.h"
#include "runtime/problem/open_problem.h"

struct poolgen_problem {
  poolgen::core::Problem problem;
  poolgen::core::Operands operands;
  poolgen::core::Unknowns unknowns;
  poolgen::core::ProblemLine line;
  // Worked out once, so that a run need not. In a plan, they are those that suit its kernel.
  poolgen_rules rules;
  poolgen_sizes sizes;  // with no boxes, dense operands, and stand-ins for the `?`s
};

struct poolgen_plan {
  poolgen_problem problem;
  const poolgen_kernel *kernel = nullptr;
  poolgen_match match = POOLGEN_MATCH_EXACT;
  bool has_open_batch = false;  // the kernel has, and so must not be given an empty one
  std::array<char, 2048> explanation;
  // Null for CPU targets.
  const poolgen::core::Launcher *launcher = nullptr;
  void *launcher_state = nullptr;
  int32_t cuda_device = 0;
};

namespace poolgen::core {

// Sets a problem's rules and sizes for the kernel of `compiled`, which takes these extents for it.
void prepare_runs(poolgen_problem &problem, const Problem &compiled, const ExtentValues &extents);

// Refuses a list that does not have a number for each of the problem's `?`s.
poolgen_status check_extent_count(const poolgen_problem &problem, const int64_t *extents,
                                  size_t count, poolgen_message *message);

// The sizes of one run on dense operands. Only ROI operators look at `boxes`.
poolgen_status resolve_sizes(const poolgen_problem &problem, const int64_t *extents, size_t count,
                             int64_t boxes, poolgen_sizes &sizes, poolgen_message *message);

// Whether a run leaves the kernel out, and only fills those outputs that have elements.
inline bool is_empty_run(const poolgen_plan &plan, const poolgen_sizes &sizes) {
  return plan.has_open_batch && sizes.extents[batch_slot] == 0;
}

// The scratch of one run.
size_t scratch_bytes_of(const poolgen_plan &plan, const poolgen_sizes &sizes, int32_t threads);

// Checks a run's strides and buffers, and then runs it. `sizes` comes from resolve_sizes.
poolgen_status run_resolved(const poolgen_plan &plan, const poolgen_run_args &args,
                            poolgen_sizes &sizes, poolgen_message *message);

// Refuses a list that does not have one item for each of the problem's operands.
poolgen_status check_operand_count(const poolgen_problem &problem, const void *list, size_t count,
                                   poolgen_message *message);

inline void write_extents(TextWriter &out, const int64_t *extents, int count,
                          const char *separator) {
  for (int i = 0; i < count; ++i) out << (i > 0 ? separator : "") << extents[i];
}

}  // namespace poolgen::core
