// What the rules and the pipelines of the training operators share: max with indices, unpool, and
// every window's backward pass.
#pragma once

#include <array>

#include "runtime/problem/problem.h"
#include "runtime/target.h"
#include "schedules/window/geometry.h"

namespace poolgen::core {

// More terms than this, along all axes together, are visited in a loop.
constexpr int most_unrolled_terms = 32;
// The most gradients that a scatter may add to one element in its own type, which bounds its error.
constexpr int longest_scatter_chain = 2048;
// The longest stride whose elements a backward pass writes out.
constexpr int most_phases = 64;

inline std::array<AxisGeometry, 3> spatial_axes(const WindowGeometry &geometry) {
  return {geometry.width, geometry.height, geometry.depth};
}

inline bool writes_window_indices(const Problem &problem) {
  const Op &op = problem.op;
  return op.has(Trait::selects) && op.pass == Pass::forward && op.indices.present;
}

inline bool is_window_gradient(const Problem &problem) {
  const Op &op = problem.op;
  return op.pass == Pass::backward && !op.has(Trait::boxes) && !op.has(Trait::expands);
}

// Whether the backward pass must search x for each window's maximum.
inline bool finds_winners_again(const Problem &problem) {
  return problem.op.has(Trait::selects) && !problem.op.indices.present;
}

// Whether the backward pass hands the same to all of a window's taps.
inline bool has_equal_shares(const Problem &problem) {
  return problem.op.has(Trait::averages) || problem.op.has(Trait::weighted);
}

// Whether vectors can run along the adjacent channels.
inline bool has_pixels(const WindowGeometry &geometry) {
  return geometry.channels > 1 || geometry.has_open_channels;
}

// Whether they would better run along the rows, with one for each of a few channels.
inline bool prefers_rows(const WindowGeometry &geometry) {
  return !has_pixels(geometry) ||
         (geometry.channels <= 3 && !geometry.has_open_channels && !geometry.is_strided);
}

// The most windows that have a tap at any one element of x. For open adaptive windows it holds only
// for inputs as long as the output, unless it counts every window.
int coverage(const AxisGeometry &axis);
int64_t coverage(const WindowGeometry &geometry);

// Whether a backward pass tests every window at each element.
bool visits_all_windows(const AxisGeometry &axis);

// Elements of x this far apart are the same taps of neighbouring windows. 1 if nothing repeats.
int phase_count(const AxisGeometry &axis);

// Whether knowing that the open input is a whole number of strides would settle how it ends.
bool has_open_phase(const AxisGeometry &axis);

// How far some coordinates stray below 0 and past an axis's last element.
struct Overhang {
  int before = 0;
  int after = 0;

  bool any() const { return before > 0 || after > 0; }
};

// Of the taps, around x.
Overhang tap_overhang(const AxisGeometry &axis);

// Of the windows that a backward pass looks at, around y. With `whole_strides`, an axis that
// has_open_phase() is taken to be a whole number of them.
Overhang window_overhang(const AxisGeometry &axis, bool whole_strides = false);

// The windows of the max pool that an unpool undoes: their input is the unpool's y.
WindowGeometry unpool_geometry(const Problem &problem);

// The width of the lanes in which windows are searched: of an element, or of the distance in
// indices between a window's first and last tap, if that needs more.
int winner_bytes(const Problem &problem);

// The lanes of one of a CPU's vectors.
int training_lanes(const Problem &problem, Target target);

}  // namespace poolgen::core
