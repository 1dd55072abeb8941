// How the sliding pipeline cuts an image of any size into tasks, and where things lie in a task's
// buffers. The numbers are worked out at run time, unless the problem fixes them.
//
// A task is a *tile* of output columns in a *band* of output rows, of one slice of one plane. It
// goes down the band in *steps* of a few rows.
#pragma once

#include <Halide.h>

#include "generator/pipelines/explicit_loops.h"
#include "generator/pipelines/interface.h"
#include "generator/pipelines/run_time.h"
#include "schedules/window/sliding_form.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// Where a task lies.
struct TaskPlace {
  Halide::Expr first_channel, first_column, first_row, rows, slice, plane;
  // The columns of x from the start of the first window to the end of the last. They may lie
  // outside x.
  Halide::Expr window_begin, window_end;
  // Where `window_begin` lies in each row of the line buffer. The first column inside x is aligned.
  Halide::Expr origin;
};

class Tiling {
 public:
  // `bytes` is the size of a partial result in the line buffer.
  Tiling(const WindowGeometry &shape, const SlidingForm &how, int bytes, KernelInterface &kernel,
         SlidingStages &stages);

  TaskPlace place(const Halide::Expr &task) const;

  // A value that is worked out once for each call, or the constant that it is.
  Halide::Expr kept(const Halide::Expr &value) const;

  const WindowGeometry geometry;
  const SlidingForm form;
  // The height, as the line buffer and as the ring reduce it. One of the two is trivial.
  AxisGeometry early, late;
  int wide;  // the lanes of a vector that goes from one buffer to another

  Halide::Expr tasks;
  Halide::Expr channels;    // of a pixel in the buffers
  Halide::Expr columns;     // of every tile; the last tile overlaps the one before it
  Halide::Expr taps;        // along a row; an adaptive window may have one more
  Halide::Expr line_pitch;  // from one row of the line buffer to the next
  Halide::Expr line_rows;
  Halide::Expr step_rows;  // of output
  Halide::Expr ring_pitch, ring_rows;
  int line_room = 0, ring_room = 0, tile_room = 0;  // in elements

 private:
  void define_places(const Halide::Expr &tiles, const Halide::Expr &channel_tiles,
                     const Halide::Expr &band_rows);

  SlidingStages &stages_;
  Halide::Func places_{"places"};
};

}  // namespace poolgen::core
