// Surrounds an array with a constant border, so that the stages after it need no bounds checks.
#pragma once

#include <Halide.h>

#include <array>
#include <vector>

#include "generator/pipelines/interface.h"
#include "schedules/gradient/geometry.h"
#include "schedules/gradient/stages.h"

namespace poolgen::core {

struct Border {
  std::array<Halide::Expr, 3> extents;  // width, height, depth
  std::array<Overhang, 3> overhangs;
  // One for each of the array's values. An undefined one stands for any value.
  std::vector<Halide::Expr> values;
};

// `inside` is over `vars`. With `row_lanes` above 0 the result is a buffer, filled that many
// columns at a time: vectors that run along a row and cross its end would otherwise be gathers.
BorderedStage define_bordered(const Halide::Func &inside, const WindowVars &vars,
                              const Border &border, int row_lanes, KernelInterface &kernel);

}  // namespace poolgen::core
