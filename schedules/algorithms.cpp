#include "schedules/algorithm.h"

#include "schedules/cpu/roi_rules.h"
#include "schedules/cpu/training_rules.h"
#include "schedules/cpu/window_rules.h"
#include "schedules/gpu/roi_rules.h"
#include "schedules/gpu/training_rules.h"
#include "schedules/gpu/window_rules.h"

namespace poolgen::core {

namespace {

Algorithm empty_algorithm() {
  return {"empty", [](const Problem &problem, Target) { return problem.shape.batch == 0; }, nullptr,
          [](const Problem &, Target) { return std::vector<Choice>{}; }};
}

}  // namespace

const std::vector<Algorithm> &algorithms() {
  static const std::vector<Algorithm> all = {
      empty_algorithm(),
      // Windows, forward, on CPUs.
      global_runs_algorithm(),
      global_channels_algorithm(),
      transposed_algorithm(),
      strips_algorithm(),
      direct_algorithm(),
      separable_algorithm(),
      rows_algorithm(),
      // Regions of interest, on CPUs.
      roi_separable_algorithm(),
      roi_samples_algorithm(),
      roi_bins_algorithm(),
      roi_scatter_algorithm(),
      // Indices and backward passes, on CPUs.
      winners_algorithm(),
      scatter_algorithm(),
      gather_algorithm(),
      unpool_algorithm(),
      // Windows, forward, on GPUs.
      gpu_global_algorithm(),
      gpu_separable_algorithm(),
      gpu_direct_algorithm(),
      // Indices and backward passes, on GPUs.
      gpu_winners_algorithm(),
      gpu_plane_gather_algorithm(),
      gpu_shared_gather_algorithm(),
      gpu_gather_algorithm(),
      gpu_unpool_algorithm(),
      gpu_fetch_algorithm(),
      // Regions of interest, on GPUs.
      gpu_roi_bins_algorithm(),
      gpu_roi_gather_algorithm(),
  };
  return all;
}

}  // namespace poolgen::core
