// The cases of an ROI problem that is open or strided. Each sees the whole batch, and takes its
// size at run time even where it is fixed.
#pragma once

#include "schedules/cases.h"

namespace poolgen::core {

Problem leading_roi_case(const Problem &problem, Target target);
std::vector<Case> roi_cases(const Problem &problem, Target target, const Schedule &schedule);

}  // namespace poolgen::core
