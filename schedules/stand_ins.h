// The variants of an open problem from which cases.h makes a kernel's cases.
#pragma once

#include <vector>
#include "runtime/problem/problem.h"
#include "runtime/target.h"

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

// The problem where each open window has this size. An even one, or one that overlaps no other,
// also loses its open pads.
Problem with_window(Problem problem, int size);

Problem with_channels(Problem problem, int channels);

// An adaptive problem where each open input is as long as its output.
Problem with_input_as_output(Problem problem);

// The problem where its one window is all of its open input.
Problem as_global(Problem problem);

// Whether the number of channels in a channels-last pixel is left to run time.
bool has_open_adjacent_channels(const Problem &problem);

bool has_open_strides(const Problem &problem);  // or dilations

// The strides that are worth a case of their own, or none if the problem's are fixed.
std::vector<int> common_strides(const Problem &problem);

// The same for the sizes of a window that is open along every axis, at a fixed stride.
std::vector<int> common_windows(const Problem &problem);

// Not so for every stride: a ceiling over a short fixed input may need a long one, and wide pads
// need a dilation.
bool has_valid_windows(const Problem &problem);

// Whether one large window may turn out to be the whole input, as at the end of many networks.
bool may_be_global(const Problem &problem);

// A global window at each size that needs a schedule of its own, the likeliest first.
std::vector<Problem> global_sizes(const Problem &problem, Target target);

int64_t x_elements(const Problem &problem);

}  // namespace poolgen::core
