// Where an element of a window's input or output lies.
#pragma once

#include <Halide.h>

namespace poolgen::core {

// An element of y, or of x.
struct OutputPoint {
  Halide::Expr channel, column, row, slice, plane;  // `channel` counts adjacent channels only
  // Whether the code that is run for columns at a border is also run for all the others.
  bool mixes_borders = false;
  // The stored element of x at the same point, for a `post` that reads it. A pipeline sets this
  // where its vectors would not find x in one piece by the coordinates above.
  Halide::Expr stored_x{};
  // Or its partial result, if the pipeline has kept that.
  Halide::Expr lifted_x{};
};

}  // namespace poolgen::core
