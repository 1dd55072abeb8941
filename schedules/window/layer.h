// What the rules of the forward window algorithms look at, and the parameters that they share.
#pragma once

#include <algorithm>

#include "schedules/algorithms.h"
#include "schedules/streaming.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

constexpr int page_bytes = 4096;

inline int between_one_and(int64_t limit, int64_t value) {
  return static_cast<int>(std::clamp<int64_t>(value, 1, std::max<int64_t>(limit, 1)));
}

inline bool has_open_output(const AxisGeometry &axis) {
  return axis.is_open(AxisField::output);
}

// The size of equal parts of the outputs, or `largest` itself where their number is open.
inline int part_of(const AxisGeometry &axis, int64_t largest) {
  return has_open_output(axis) ? between_one_and(1 << 30, largest)
                               : even_part(axis.output, largest);
}

struct WindowLayer : WindowGeometry {
  WindowLayer(const Problem &problem, Target on)
      : WindowGeometry(window_geometry(problem)),
        target(on),
        machine(machine_of(on)),
        bytes(partial_bytes(problem)),
        lanes(partial_lanes(problem, on)),
        is_max(problem.op.has(Trait::selects)),
        has_codes(is_quantised(pooled_type(problem.op))),
        sums_codes(!is_max && has_codes),
        sums_f16(!is_max && problem.op.type == DataType::f16),
        is_f32(problem.op.type == DataType::f32),
        has_powers(problem.op.has(Trait::powers) && problem.op.lp.p != 1 && problem.op.lp.p != 2),
        repeats_dear_pre(has_dear_pre(problem.op) &&
                         (width.windows_overlap() || height.windows_overlap())),
        may_stream(is_worth_streaming(problem, on) && has_whole_lines(problem) &&
                   bytes == element_bytes(problem.op.type)),
        may_stream_rows(has_line_vectors() && is_worth_streaming(problem, on) &&
                        has_whole_vectors(problem, width.output) &&
                        bytes == element_bytes(problem.op.type)) {
    machine.vector_bytes = lanes * bytes;
    if (can_halve_vectors() && suits_half_vectors()) halve_vectors();
  }

  bool can_halve_vectors() const {
    return machine_of(target).has(Ability::fast_halves) &&
           machine.vector_bytes == machine_of(target).vector_bytes;
  }

  void halve_vectors() {
    machine.vector_bytes /= 2;
    lanes /= 2;
  }

  bool suits_half_vectors() const {
    if (has_open_channels) return false;
    if (channels > 1) {
      const bool is_short = channels < lanes && !width.windows_overlap();
      return channels > lanes / 2 && !has_wide_pixels() && !folds() &&
             (channels % (lanes / 2) == 0 || is_short);
    }
    if (has_open_pixels()) return false;
    if (is_global()) return pixels() < int64_t{8} * lanes && pixels() % lanes != 0;
    // These spend most of their time going down the input's columns.
    const bool goes_down_first = width.adaptive || width.window.stride > 2 || sums_f16;
    const int row = goes_down_first ? width.input : width.output;
    return row < lanes || halves_fit_better(row, lanes);
  }

  // Whether vectors across the channels would be mostly full.
  bool has_wide_pixels() const {
    return has_open_channels || channels * 5 >= round_up(channels, lanes) * 4;
  }
  bool folds() const { return channels > 1 && can_fold_channels() && !has_wide_pixels(); }
  bool runs_along_rows() const { return (channels == 1 && !has_open_channels) || folds(); }
  // x86 takes pairs of bytes apart so cheaply that even a part of a vector is worth its loop.
  bool has_byte_pairs() const {
    return !machine.has(Ability::structure_loads) && has_codes && bytes <= (is_max ? 1 : 2) &&
           channels == 1 && !has_open_channels && !width.is_open() && !width.adaptive &&
           !width.has_dear_ends() && width.window.stride == 2 && width.window.span() == 2 &&
           taps() <= 4 && width.output >= 4;
  }
  int64_t row_bytes() const { return int64_t{width.input} * channels * bytes; }
  int64_t input_bytes() const { return pixels() * channels * bytes * planes; }
  int64_t output_bytes() const {
    return int64_t{row_outputs()} * height.output * depth.output * bytes * planes;
  }
  int row_outputs() const { return between_one_and(1 << 30, int64_t{width.output} * channels); }
  bool has_line_vectors() const { return machine.vector_bytes >= cache_line_bytes; }
  bool has_many_registers() const { return machine.registers >= 32; }
  // A block's scans should stay in registers, yet a long window must be shared widely.
  int most_shared(const AxisGeometry &axis) const {
    return has_many_registers() ? 16 : std::max(7, (axis.window.size + 1) / 2);
  }

  Target target;
  Machine machine;
  int bytes;  // of a partial result
  int lanes;
  bool is_max;
  bool has_codes;
  bool sums_codes;
  bool sums_f16;
  bool is_f32;
  bool has_powers;        // whose long code a tile would repeat many times
  bool repeats_dear_pre;  // unless the algorithm keeps its results
  bool may_stream;        // channels-last pixels
  bool may_stream_rows;   // channels-first ones
};

inline bool on_cpu(const Problem &problem, Target target) {
  return !is_gpu(target) && is_window_reduction(problem);
}

// Elements in a vector.
inline Choice lanes_choice(int lanes) {
  return {"lanes", lanes, 1, 128};
}

// Whether a floating-point maximum compares integer keys; see MaxForm.
inline Choice keys_choice(bool keys) {
  return flag("keys", keys);
}

// How many consecutive windows share their taps along an axis: none if fewer than `least` overlap,
// and otherwise up to `most`.
inline Choice share_choice(const char *name, const AxisGeometry &axis, int least, int most) {
  const int highest = axis.window.size > 64 ? 1 : std::min(axis.overlap(), 16);
  // Sharing writes out whole strides of taps, which Halide is slow to bound on an open axis.
  const bool shares = highest >= least && !(axis.is_open() && axis.window.stride > 8);
  return {name, shares ? part_of(axis, std::min(highest, most)) : 1, 1, highest};
}

}  // namespace poolgen::core
