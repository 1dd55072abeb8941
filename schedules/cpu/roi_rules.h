// The CPU algorithms for ROIAlign and RoIPool, and the rules that set their parameters.
#pragma once

#include "schedules/algorithm.h"

namespace poolgen::core {

Algorithm roi_separable_algorithm();
Algorithm roi_samples_algorithm();
Algorithm roi_bins_algorithm();
Algorithm roi_scatter_algorithm();

}  // namespace poolgen::core
