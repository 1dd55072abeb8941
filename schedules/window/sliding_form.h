// The choices that shape the sliding pipeline, which its rules and its stages share.
#pragma once

#include "schedules/schedule.h"
#include "schedules/window/geometry.h"

namespace poolgen::core {

// Fewer tasks than this leave threads idle.
constexpr int enough_tasks = 16;

// Of each buffer whose size depends on a run's numbers. Together they stay under 4 MiB.
constexpr int most_open_line_bytes = 512 << 10;
constexpr int most_open_ring_bytes = 3 << 19;

// The most terms that a floating-point sum takes one after another, which bounds its error.
constexpr int longest_sliding_chain = 1900;

// How the rows of a window are reduced.
enum class Down {
  first,   // straight from x, before the columns; it suits windows that hardly overlap
  direct,  // after the columns, from a ring of reduced rows
  shared,  // the same, at a cost that does not depend on the window's height
};

struct SlidingForm {
  int lanes;          // of the vectors that read x and write y
  int vector_bytes;   // of a register
  int buffer_bytes;   // of the vectors that go from one buffer to another
  int tile_channels;  // or 0, which treats a row of pixels as one run of elements
  Down down;
  bool has_ring;
  int radix;      // the most taps that one pass along a row combines
  int run_lanes;  // above 0, each window is reduced by itself in vectors of this many lanes
  int line_bytes, ring_bytes;
  bool short_sums;  // it takes only those open windows whose rows of codes add up in twice their
                    // width
  bool turned;      // a sequence of wide pixels is treated as a column, whose rows are its pixels

  bool by_pixel() const { return tile_channels > 0; }
};

// The windows over the pipeline's input, which for a gradient is dy.
WindowGeometry sliding_windows(const Problem &problem);

SlidingForm sliding_form(const WindowGeometry &unturned, Target target, const Schedule &schedule);

// `down`, or the nearest way that these windows allow.
Down nearest_down(Down down, const AxisGeometry &height);

// With the width and the height exchanged, if the form is `turned`.
WindowGeometry sliding_geometry(WindowGeometry geometry, bool turned);

// Whether neighbouring windows along an axis are always one element apart.
inline bool has_unit_stride(const AxisGeometry &axis) {
  return !axis.adaptive && !axis.is_open(AxisField::stride) && axis.window.stride == 1;
}

// In a volume, a few open channels do better as one flat row than as a short loop in each pixel.
inline bool slides_few_channels(const WindowGeometry &geometry) {
  return geometry.has_open_channels && has_unit_stride(geometry.width) &&
         geometry.depth.overlap() > 1;
}

}  // namespace poolgen::core
