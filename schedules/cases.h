// A kernel for an open problem is a list of cases, and runs the first that its extents allow.
//
// Each case is scheduled as if the problem had some stand-in extents, and may fix some of the open
// numbers, such as a stride. Its schedule then needs the real extents to be large enough for its
// vectors and tiles. Halide works out how large, so a case never states that itself.
#pragma once

#include <vector>

#include "schedules/schedule.h"

namespace poolgen::core {

struct Case {
  // Where the whole problem's batch is open or strided, this is one image of it.
  Problem problem;
  Schedule schedule;
  // The elements that x must have, over the whole batch.
  int64_t least_elements = 0;
  // Whether it must serve all extents that the others refuse.
  bool is_last_resort = false;
};

// The case that a kernel's schedule is for, and so the problem to ask an algorithm about. For a
// fixed, dense problem it is the problem itself.
Problem leading_case(const Problem &problem, Target target);

// `schedule` is that of the leading case; the rules schedule the others.
std::vector<Case> cases_of(const Problem &problem, Target target, const Schedule &schedule);

}  // namespace poolgen::core
