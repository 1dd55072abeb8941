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

inline int partial_bytes(const Problem &problem) {
  const DataType type = problem.op.type;
  if (problem.op.has(Trait::selects) || type == DataType::f64) return element_bytes(type);
  // 256 codes are the most whose sum always fits in 16 bits.
  return is_quantised(type) && window_geometry(problem).most_taps() <= 256 ? 2 : 4;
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
