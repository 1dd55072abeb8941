// The stages of the pipeline that puts planes side by side in a vector, as its schedule sees them.
#pragma once

#include "schedules/stages/window_stages.h"

namespace poolgen::core {

// Intermediates have the plane `n` innermost, and no channel coordinate.
struct TransposedStages : WindowStages {
  Halide::Var pixel{"pixel"};  // counts through a whole plane
  Halide::Func turned;         // x, over `pixel`, unless the outer axes are reduced first
  // Partial results of the same; or, if the outer axes are reduced first, their results over
  // `w`, `h` and `d`.
  Halide::Func packed;
  Halide::Func results;    // y's elements, over `pixel`
  Halide::RDom positions;  // of the update that fills `results`: column, row, slice
  Halide::Func unpacked;   // the same, with `pixel` innermost
};

}  // namespace poolgen::core
