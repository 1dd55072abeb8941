#include "runtime/problem/open_problem.h"

#include <algorithm>

#include "runtime/embedded/window_sizes.h"
#include "runtime/problem/stages.h"

namespace poolgen::core {
namespace {

struct AxisUnknown {
  const char *prefix;
  bool OpenAxis::*is_open;
  AxisField field;
};
constexpr std::array<AxisUnknown, 6> window_unknowns{{
    {"kernel_", &OpenAxis::size, AxisField::size},
    {"stride_", &OpenAxis::stride, AxisField::stride},
    {"dilation_", &OpenAxis::dilation, AxisField::dilation},
    {"pad_", &OpenAxis::pads, AxisField::pad_before},
    {"pad_end_", &OpenAxis::pads, AxisField::pad_after},
    {"output_", &OpenAxis::output, AxisField::output},
}};

bool check_value(const Problem &open, const Unknown &unknown, int64_t value, ProblemError &error) {
  const std::string_view name = unknown.name.data();
  const int64_t least = unknown.slot == batch_slot || name.rfind("pad_", 0) == 0 ? 0 : 1;
  const int64_t most = unknown.slot >= level_slot(1, 0) ? max_roi_coordinate : max_extent;
  if (value < least || value > most) {
    return Refusal(error, name, "")
           << value << " is out of range; give " << least << " to " << most;
  }
  const int64_t block = block_of(open.op.layout);
  if (unknown.slot != channels_slot || value % block == 0) return true;
  return Refusal(error, name, "") << value << " do not fill blocks of " << block << "; pad them to "
                                  << (value / block + 1) * block;
}

// The inverse of extent_values.
void read_slots(const ExtentValues &values, Problem &problem) {
  Shape &shape = problem.shape;
  shape.batch = values[batch_slot];
  shape.channels = values[channels_slot];
  for (int axis = 0; axis < shape.rank; ++axis) {
    const auto at = [&](AxisField field) {
      return static_cast<int>(values[axis_slot(axis, field)]);
    };
    shape.spatial[axis] = at(AxisField::input);
    problem.op.window[axis] = {at(AxisField::size), at(AxisField::stride), at(AxisField::dilation),
                               at(AxisField::pad_before), at(AxisField::pad_after)};
    if (problem.open.axes[axis].output) problem.op.output[axis] = at(AxisField::output);
  }
  for (int level = 0; level < shape.levels; ++level) {
    for (int axis = 0; axis < std::min(shape.rank, 2); ++axis)
      shape.level_extents[level][axis] = values[level_slot(level, axis)];
  }
}

// A pad must be smaller than the window's span.
void widen_past_pads(const OpenAxis &open, WindowAxis &window) {
  if (open.pads) window.pad_before = window.pad_after = 0;
  const int pad = std::max(window.pad_before, window.pad_after);
  const auto steps_to_pad = [&](int step) { return (pad + step - 1) / step; };
  if (open.size) {
    window.size = steps_to_pad(window.dilation) + 1;
  } else if (open.dilation && window.size > 1) {
    window.dilation = std::max(1, steps_to_pad(window.size - 1));
  }
}

}  // namespace

Unknowns unknowns_of(const Problem &problem) {
  const Open &open = problem.open;
  const Shape &shape = problem.shape;
  Unknowns unknowns;
  const auto add = [&](bool is_open, int slot, auto... name) {
    if (!is_open) return;
    Unknown &unknown = unknowns.items[unknowns.count++];
    unknown.slot = slot;
    (TextWriter(unknown.name) << ... << name);
  };
  const bool channels_last = problem.op.layout == Layout::channels_last;
  add(open.batch, batch_slot, "batch");
  add(open.channels && !channels_last, channels_slot, "channels");
  for (int axis = 0; axis < shape.rank; ++axis)
    add(open.axes[axis].input, axis_slot(axis, AxisField::input), axis_name(shape, axis));
  add(open.channels && channels_last, channels_slot, "channels");
  for (const int axis : {0, 1}) {
    for (int level = 1; level < shape.levels; ++level)
      add(open.axes[axis].input, level_slot(level, axis), axis_name(shape, axis), level);
  }
  for (const AxisUnknown &kind : window_unknowns) {
    for (int axis = 0; axis < shape.rank; ++axis) {
      add(open.axes[axis].*kind.is_open, axis_slot(axis, kind.field), kind.prefix,
          axis_name(shape, axis));
    }
  }
  return unknowns;
}

bool is_open_extent(const Problem &problem, const Operand &operand, int axis) {
  const int slot = operand.sources[axis].slot;
  return slot > boxes_slot && is_run_time(problem, slot);
}

void write_shape(TextWriter &out, const Problem &problem, const Operand &operand) {
  if (operand.rank == 0) out << "scalar";
  for (int axis = 0; axis < operand.rank; ++axis) {
    out << (axis > 0 ? "x" : "");
    if (operand.extents[axis] == box_count_extent) {
      out << "K";
    } else {
      is_open_extent(problem, operand, axis) ? out << "?" : out << operand.extents[axis];
    }
  }
}

void choose_stand_ins(Problem &problem) {
  const bool rounds_up = problem.op.rounding != Rounding::floor;
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const OpenAxis &open = problem.open.axes[axis];
    WindowAxis &window = problem.op.window[axis];
    int64_t &input = problem.shape.spatial[axis];
    widen_past_pads(open, window);
    if (problem.open.same != Same::none || window.span() > max_extent) continue;
    if (open.pads && keeps_shape(problem.op))
      window.pad_after = static_cast<int>(window.span() - 1);
    const int64_t uncovered = window.span() - window.pad_before - window.pad_after;
    const int64_t missing = uncovered - input - (rounds_up ? window.stride - 1 : 0);
    if (problem.op.has(Trait::expands)) {
      if (open.input && problem.open.unpools_by_window && uncovered < 1)
        input = std::min(2 - uncovered / window.stride, max_extent);
    } else if (missing > 0 && open.input) {
      input += missing;
    } else if (missing > 0 && open.pads) {
      window.pad_after = static_cast<int>(missing);
    } else if (missing > 0 && open.stride && rounds_up) {
      window.stride += static_cast<int>(missing);
    }
    if (axis < 2) problem.shape.level_extents[0][axis] = input;
  }
}

void apply_rules(Problem &problem) {
  const Open &open = problem.open;
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const int64_t input = problem.shape.spatial[axis];
    WindowAxis &window = problem.op.window[axis];
    if (open.global) window = {static_cast<int>(input), 1, 1, 0, 0};
    const int64_t span = window.span();
    if (open.same != Same::none && span <= max_extent) {
      const auto same = static_cast<int>(open.same);
      window.pad_before = static_cast<int>(poolgen_same_pad(input, span, window.stride, same, 0));
      window.pad_after = static_cast<int>(poolgen_same_pad(input, span, window.stride, same, 1));
    }
    if (open.unpools_by_window) {
      problem.op.output[axis] = poolgen_unpooled_extent(
          input, span, window.stride, int64_t{window.pad_before} + window.pad_after);
    }
  }
}

bool close_problem(const Problem &open, const int64_t *values, Problem &closed,
                   ExtentValues &extents, ProblemError &error) {
  ExtentValues slots = extent_values(open, 0);
  for (const Unknown &unknown : unknowns_of(open)) {
    if (!check_value(open, unknown, *values, error)) return false;
    slots[unknown.slot] = *values++;
  }
  Problem written = open;
  read_slots(slots, written);
  apply_rules(written);
  // The `?`s are still marked here, so that the limits of an open kernel apply.
  if (!check_limits(Settings(), written, error)) return false;
  extents = extent_values(written, 0);
  written.open = {};
  normalise(written);
  closed = written;
  return true;
}

}  // namespace poolgen::core
