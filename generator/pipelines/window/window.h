// The forward pipelines of max, avg, lp and subsample, for every rank, layout and type.
#pragma once

#include "generator/pipelines/interface.h"
#include "generator/pipelines/window/reduction.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// The choices that change a pipeline's stages, and not only their schedule.
struct WindowForm {
  MaxForm max = MaxForm::keys;
  bool fold_channels = false;  // see fold_channels()
  bool width_first = false;    // otherwise the outermost axis is reduced first
  int share_height = 1;        // see AxisRequest::share
  int share_width = 1;
  int row_lanes = 0;        // of vectors that run along the rows
  bool loop_depth = false;  // see AxisRequest::in_loop
  bool loop_height = false;
  bool loop_width = false;
  bool repeats_last_row = false;  // and slice, past x's end, for tiles that overhang it
};

WindowStages define_window(const Problem &problem, const WindowForm &form, KernelInterface &kernel);

// `lanes` elements of a row are buffered at a time, and must fit in one. A `radix` above 1 reduces
// along the rows in steps of that many taps, each step's spans that many times longer.
RowStages define_padded_rows(const Problem &problem, const WindowForm &form, int lanes, int radix,
                             KernelInterface &kernel);

}  // namespace poolgen::core
