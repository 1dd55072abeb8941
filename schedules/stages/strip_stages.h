// The stages of windows over open rows that are cut into strips, as their schedule sees them.
#pragma once

#include "schedules/stages/window_stages.h"

namespace poolgen::core {

struct RowStripStages {
  WindowVars vars;
  Halide::Func output;
  // One for each update of the output: lane, row in a tile, vector, and tile.
  std::vector<Halide::RDom> strips;
};

}  // namespace poolgen::core
