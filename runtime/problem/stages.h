// The steps from a line's values to a Problem, which parse_problem takes in this order.
#pragma once

#include <algorithm>

#include "runtime/problem/keys.h"
#include "runtime/problem/problem.h"

namespace poolgen::core {

// Gives the values their meaning, fills in defaults, and refuses combinations that have none.
bool build_problem(const Settings &settings, Problem &problem, ProblemError &error);

// Reads the value of `pre` or `post`, once the problem has its shape and its type.
bool parse_expression(const Settings &settings, Key key, Problem &problem, ProblemError &error);

// Sets a window's `?`s, and those of its input, to the least numbers that give an output.
void choose_stand_ins(Problem &problem);

// Works out the numbers that `same`, `global` and an unpool's window give, as problem.open says.
void apply_rules(Problem &problem);

// Refuses a problem with a pad beyond its window or with no output, or one too large for its
// kernels or its index type. The settings only lend their text to the message.
bool check_limits(const Settings &settings, const Problem &problem, ProblemError &error);

// Rewrites a problem into the one form shared by its spellings. No result or operand changes.
void normalise(Problem &problem);

// Whether a `?` stands for anything but the batch and the channels.
inline bool has_open_axes(const Problem &problem) {
  return std::any_of(problem.open.axes.begin(), problem.open.axes.end(), [](const OpenAxis &axis) {
    return axis.input || axis.output || axis.size || axis.stride || axis.dilation || axis.pads;
  });
}

// Whether an axis's adaptive windows all have one size and one stride.
constexpr bool is_even_adaptive(int64_t input, int64_t output) {
  return input >= output && input % output <= 1;
}

// The taps of a window, or of the largest adaptive one.
int64_t window_taps(const Problem &problem);

// How many places an index can name, besides *none*.
constexpr int64_t index_room(const IndexOptions &indices) {
  if (!indices.present || indices.type == DataType::i64) return INT64_MAX;
  if (indices.type == DataType::i32) return int64_t{INT32_MAX} + 1;
  return indices.type == DataType::u8 ? UINT8_MAX : UINT32_MAX;
}

// A pyramid's extent at the next level, unless the line lists it.
constexpr int64_t halved(int64_t extent) {
  return (extent + 1) / 2;
}

inline const char *axis_name(const Shape &shape, int axis) {
  constexpr std::array<const char *, max_spatial_rank> names{"depth", "height", "width"};
  return names[max_spatial_rank - shape.rank + axis];
}

}  // namespace poolgen::core
