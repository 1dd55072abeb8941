// The size of a window's partial results, which sets how many fit in a vector.
#pragma once

#include "schedules/machine.h"
#include "schedules/window/geometry.h"

namespace poolgen::core {

// Longer windows are reduced in a loop, along that axis.
constexpr int longest_unrolled_window = 16;

// Halide's time to bound written-out taps on an open axis grows exponentially with their number.
inline bool is_long_and_open(const AxisGeometry &axis) {
  return axis.is_open() && axis.window.size > 5;
}

// The most codes of a type whose sum always fits in twice its width.
constexpr int most_short_sum(DataType type) {
  return element_bytes(type) == 1 ? 256 : 32768;
}

inline bool sums_codes(const Op &op) {
  return is_quantised(pooled_type(op)) && !op.has(Trait::selects);
}

// Whether `pre` costs so much that it should not be repeated for each window that has an element.
inline bool has_dear_pre(const Op &op) {
  return cost_of(op.pre) >= 8;
}

inline int partial_bytes(const Problem &problem) {
  const DataType type = pooled_type(problem.op);
  if (problem.op.has(Trait::selects) || type == DataType::f64) return element_bytes(type);
  if (!is_quantised(type)) return 4;
  const bool is_short = window_geometry(problem).most_taps() <= most_short_sum(type);
  return element_bytes(type) * (is_short ? 2 : 4);
}

inline int partial_lanes(const Problem &problem, Target target) {
  const int lanes = machine_of(target).vector_bytes / partial_bytes(problem);
  // An image's open rows are often short, and most of their time then goes on their ends. Open
  // pads put those in a buffer, where they cost less.
  const bool may_be_short = has_open_rows(problem) && problem.shape.rank > 1 &&
                            !problem.open.global && !problem.open.axes[problem.shape.rank - 1].pads;
  return machine_of(target).has(Ability::fast_halves) && may_be_short ? lanes / 2 : lanes;
}

// Whether y holds one value for each window, and the kernel writes nothing else.
inline bool is_window_reduction(const Problem &problem) {
  const Op &op = problem.op;
  return op.pass == Pass::forward && !op.has(Trait::boxes) && !op.has(Trait::expands) &&
         !op.indices.present;
}

}  // namespace poolgen::core
