// Where a problem's windows lie, in the form that pipelines and rules share: always three spatial
// axes, of which those that the problem lacks have one element and one tap.
//
// An open number holds a stand-in, and the questions below are answered for every value of it.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/problem/extents.h"
#include "runtime/problem/problem.h"
#include "schedules/window/margins.h"

namespace poolgen::core {

struct AxisGeometry {
  int input = 1;   // x's extent, with its margins
  int output = 1;  // y's extent
  // For an adaptive axis, `size` is that of the longest window and the rest is unused.
  WindowAxis window;
  bool adaptive = false;

  // The slot that holds each open AxisField, and 0 for the others.
  std::array<int, axis_fields> slots{};
  int folded = 1;  // the channels that fold_channels has multiplied the lengths by
  int block = 1;   // what in_whole_blocks has rounded the output up to
  Rounding rounding = Rounding::floor;
  Margins margins{};
  // The pad mode of a gradient whose padding needs no margins, since it repeats a window's own
  // taps.
  PadMode repeats = PadMode::none;

  bool has_margins() const { return margins.mode != PadMode::none; }
  int stored() const { return input - margins.before - margins.after; }  // x's own extent

  bool is_open(AxisField field) const { return slots[static_cast<int>(field)] != 0; }
  bool is_open() const { return slots != decltype(slots){}; }
  bool has_open_size() const;
  bool has_open_window() const;  // its size, stride or dilation
  AxisGeometry in_whole_blocks(int size) const;

  // Whether y is x along this axis.
  bool is_trivial() const;
  // How far the first window can start before x.
  int64_t underrun() const;
  // How far the windows of the first `outputs` outputs can reach past x's end.
  int64_t overrun(int outputs) const;
  bool has_border() const { return underrun() > 0 || overrun(output) > 0; }
  bool has_dear_ends() const { return has_border() || has_margins(); }
  // Whether the nearest element of x to any tap outside x is a tap of the same window.
  bool clamping_stays_inside() const;
  // Whether neighbouring windows are known to share taps.
  bool windows_overlap() const;
  // The most consecutive windows that all have a whole stride of taps in common.
  int overlap() const;
};

struct WindowGeometry {
  int channels = 1;  // adjacent in memory
  AxisGeometry width, height, depth;
  int planes = 1;  // of the whole batch
  bool has_open_channels = false;
  int open_plane_channels = 0;  // the channels in each plane, if the planes' number is open
  bool is_strided = false;

  bool has_open_planes() const { return open_plane_channels != 0; }
  bool has_margins() const {
    return width.has_margins() || height.has_margins() || depth.has_margins();
  }
  bool has_open_taps() const;
  bool has_open_pixels() const;
  bool may_have_empty_windows() const;
  // The most taps that a window of a quantised average can have.
  int64_t most_taps() const { return has_open_taps() ? max_quantised_taps : taps(); }
  int64_t taps() const;
  int64_t pixels() const { return int64_t{width.input} * height.input * depth.input; }
  // Whether each plane is one window, with no tap outside it.
  bool is_global() const;
  // Whether a row of pixels can be treated as a row of single elements. See fold_channels.
  bool can_fold_channels() const;
};

// The windows of `unpool` run over its output, so this serves every other windowed operator.
WindowGeometry window_geometry(const Problem &problem);

bool has_open_pads(const Problem &problem);

// At stride 1, a row of C-channel pixels is a one-channel row C times as long, with windows dilated
// by C. Vectors then run along the row, and are full whatever C is.
WindowGeometry fold_channels(WindowGeometry geometry);

// Whether a plane's rows are dense, and as long as each run says.
inline bool has_open_rows(const Problem &problem) {
  return problem.op.layout == Layout::channels_first &&
         problem.open.axes[problem.shape.rank - 1].input;
}

}  // namespace poolgen::core
