// Reduces windows along one axis. The window pipelines are chains of these.
#pragma once

#include <Halide.h>

#include <functional>
#include <string>
#include <vector>

#include "generator/pipelines/window/reduction.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

struct AxisRequest {
  std::string name;
  std::vector<Halide::Var> vars;
  int dimension;  // the axis's place in `vars`
  AxisGeometry axis;
  // How many consecutive windows share their taps, up to axis.overlap(). Each then costs about
  // three combinations and size / share more. The result may be read to the end of its last block.
  int share = 1;
  int wrap = 0;          // see tap_of
  bool in_loop = false;  // however few the taps are
  bool may_lie_in_vectors = false;
  bool has_whole_source = false;  // the source is there for the whole axis, not just for a tile
};

// Defines `stage`, and returns its results: `source` itself, if the axis is trivial.
Partials reduce_axis(const AxisRequest &request, const Partials &source, const Reduction &reduction,
                     AxisStage &stage);

// The same for a GPU thread that computes a whole block of `request.share` windows, written out.
// The taps that they all have are one loop, which the thread runs once.
Partials reduce_axis_in_blocks(const AxisRequest &request, const Partials &source,
                               const Reduction &reduction, AxisStage &stage);

// Combines `tap(j)` for 0 <= j < count: written out if they are few, and otherwise in a loop.
Halide::Expr combine_taps(const std::vector<Halide::Var> &vars, int count,
                          const std::function<Halide::Expr(const Halide::Expr &)> &tap,
                          const Reduction &reduction, AxisStage &stage);

inline std::vector<Halide::Expr> coordinates(const std::vector<Halide::Var> &vars) {
  return {vars.begin(), vars.end()};
}

}  // namespace poolgen::core
