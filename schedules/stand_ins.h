// The variants of an open problem from which cases.h makes a kernel's cases.
#pragma once

#include "runtime/problem/problem.h"

namespace poolgen::core {

// One image of the batch. Pads that follow from `same` at run time become plain open pads, and
// open pads allow for a ceiling's overhang.
Problem one_image(Problem problem);

// Allows for as much overhang as a rounding gives, on the axes whose outputs are open.
Problem with_rounding(Problem problem, Rounding rounding);

// The extents for which the rules schedule a case. They are y's, or x's where y's are fixed.
struct StandIns {
  int width;
  int height;
  int channels;
};

// The open extents take these values, as far as the limits allow, and stay open.
Problem with_stand_ins(Problem problem, const StandIns &stand_ins);

// Fixes every open stride at `stride`, and every open dilation at 1.
Problem with_stride(Problem problem, int stride);

// The problem where its one window is all of its open input.
Problem as_global(Problem problem);

int64_t x_elements(const Problem &problem);

}  // namespace poolgen::core
