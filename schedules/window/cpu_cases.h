// The cases of a CPU kernel for a forward window that is not global. See schedules/cases.h.
#pragma once

#include <vector>

#include "schedules/cases.h"

namespace poolgen::core {

// The problem that the kernel's own schedule is for. `image` is one dynamic or strided image.
Problem leading_window_case(const Problem &image, Target target);

// All the cases, of which one has `schedule`. The last may leave some windows to a last resort.
std::vector<Case> cpu_window_cases(const Problem &image, Target target, const Schedule &schedule);

// The cases that go before all of those: for channels-first planes that turn out to be small, and
// for the commonest sizes of an open window.
std::vector<Case> special_window_cases(const Problem &image, Target target,
                                       const Schedule &leading);

}  // namespace poolgen::core
