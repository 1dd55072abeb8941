// Where a problem's windows lie, in the form that pipelines and rules share: always three spatial
// axes, of which those that the problem lacks have one element and one tap.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/problem.h"

namespace poolgen::core {

struct AxisGeometry {
  int input = 1;   // x's extent
  int output = 1;  // y's extent
  // For an adaptive axis, `size` is that of the longest window and the rest is unused.
  WindowAxis window;
  bool adaptive = false;

  // Whether y is x along this axis.
  bool is_trivial() const;
  // How far the windows of the first `outputs` outputs reach past x's end; 0 if they do not.
  int64_t overrun(int outputs) const;
  bool has_border() const { return window.pad_before > 0 || overrun(output) > 0; }
  // Whether the nearest element of x to any tap outside x is a tap of the same window.
  bool clamping_stays_inside() const;
  // The most consecutive windows that all have a whole stride of taps in common.
  int overlap() const;
};

struct WindowGeometry {
  int channels = 1;  // adjacent in memory
  AxisGeometry width, height, depth;
  int planes = 1;  // of the whole batch

  int64_t taps() const;
  int64_t pixels() const { return int64_t{width.input} * height.input * depth.input; }
  // Whether each plane is one window, with no tap outside it.
  bool is_global() const;
  // Whether a row of pixels can be treated as a row of single elements. See fold_channels.
  bool can_fold_channels() const;
};

// The windows of `unpool` run over its output, so this serves every other windowed operator.
WindowGeometry window_geometry(const Problem &problem);

// At stride 1, a row of C-channel pixels is a one-channel row C times as long, with windows dilated
// by C. Vectors then run along the row, and are full whatever C is.
WindowGeometry fold_channels(WindowGeometry geometry);

}  // namespace poolgen::core
