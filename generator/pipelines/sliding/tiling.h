// How the sliding pipeline cuts an image of any size into tasks, and where things lie in a task's
// buffers. The numbers are worked out at run time, unless the problem fixes them.
//
// A task is a *tile* of output columns in a *band* of output rows, of one slice of one plane. It
// goes down the band in *steps* of a few rows. docs/schedules.md shows the stages.
#pragma once

#include <Halide.h>

#include <string>
#include <vector>

#include "generator/pipelines/interface.h"
#include "generator/pipelines/run_time.h"
#include "schedules/window/sliding_form.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// The loops of one update: a vector's lanes, and then loops whose ranges may come from data.
class Loops {
 public:
  // If `variants` is above 0, the second of `names` has so many steps, which are written out. If
  // `tasks` is defined, the last has so many.
  Loops(int lanes, const std::vector<std::string> &names, int variants = 0,
        const Halide::Expr &tasks = {});

  Halide::RVar lane() const { return domain_[0]; }
  Halide::RVar operator[](const std::string &name) const;

  // Makes a loop run from `begin` to `end`, which may depend on the loops outside it.
  Halide::RVar range(const std::string &name, const Halide::Expr &begin, const Halide::Expr &end);

  // Records the update that `func` has just been given, for the schedule.
  void note_update(const Halide::Func &func, SlidingStages &stages) const;

 private:
  std::vector<std::string> names_;
  Halide::RDom domain_;
  bool has_variants_;
};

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
  Tiling(const WindowGeometry &geometry, const SlidingForm &form, int bytes,
         KernelInterface &kernel, SlidingStages &stages);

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

// Division of numbers that are not negative, which is cheaper than Halide's signed one.
Halide::Expr quotient(const Halide::Expr &a, const Halide::Expr &b);
Halide::Expr remainder(const Halide::Expr &a, const Halide::Expr &b);
Halide::Expr parts_in(const Halide::Expr &whole, const Halide::Expr &part);  // rounded up

// `start + offset`, with the promise that it lies in a buffer of `room` elements. `offset` is a
// vector of at most `reach` elements, which stays outside the promise so that it remains dense.
Halide::Expr inside(const Halide::Expr &room, const Halide::Expr &start,
                    const Halide::Expr &offset = 0, int reach = 1);

}  // namespace poolgen::core
