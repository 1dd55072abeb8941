// Every algorithm, in the order in which the rules consider them.
//
// A row NAME stands for two functions: NAME_rules(), in its family's folder here, and build_NAME(),
// in generator/builders. If either is missing, the build fails.
#pragma once

#include <vector>

#include "schedules/rules.h"

// clang-format off
#define POOLGEN_ALGORITHMS(ROW)                                                                    \
  ROW(empty)                                                                                       \
  /* Windows, forward, on CPUs. */                                                                 \
  ROW(global_runs) ROW(global_channels) ROW(transposed) ROW(pixels) ROW(sliding) ROW(strips)       \
  ROW(direct) ROW(separable) ROW(rows)                                                             \
  /* Regions of interest, on CPUs. */                                                              \
  ROW(roi_separable) ROW(roi_samples) ROW(roi_rotated) ROW(roi_bins) ROW(roi_scatter)              \
  /* Indices and backward passes, on CPUs. */                                                      \
  ROW(winners) ROW(scatter_tiles) ROW(scatter) ROW(gather) ROW(margin_gather) ROW(unpool)          \
  /* Windows, forward, on GPUs. */                                                                 \
  ROW(gpu_global) ROW(gpu_separable) ROW(gpu_direct)                                               \
  /* Indices and backward passes, on GPUs. */                                                      \
  ROW(gpu_shared_winners) ROW(gpu_winners) ROW(gpu_plane_gather) ROW(gpu_shared_gather)            \
  ROW(gpu_gather) ROW(gpu_margin_gather) ROW(gpu_unpool) ROW(gpu_fetch)                            \
  /* Regions of interest, on GPUs. */                                                              \
  ROW(gpu_roi_bins) ROW(gpu_roi_gather)
// clang-format on

namespace poolgen::core {

#define POOLGEN_DECLARE_RULES(name) Rules name##_rules();
POOLGEN_ALGORITHMS(POOLGEN_DECLARE_RULES)
#undef POOLGEN_DECLARE_RULES

// Code that means one algorithm says `algorithm_name::rows`, so that a misspelling cannot compile.
namespace algorithm_name {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is the name that is declared.
#define POOLGEN_DEFINE_NAME(name) constexpr const char *name = #name;
POOLGEN_ALGORITHMS(POOLGEN_DEFINE_NAME)
#undef POOLGEN_DEFINE_NAME
}  // namespace algorithm_name

struct Algorithm : Rules {
  const char *name;
};

const std::vector<Algorithm> &algorithms();

// Those that apply, in the same order. Throws ScheduleError if none does. For an open problem, ask
// about one of its cases.
std::vector<const Algorithm *> applicable_algorithms(const Problem &problem, Target target);

}  // namespace poolgen::core
