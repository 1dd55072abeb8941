// The stages of a reduction that a block of threads shares, as its schedule sees them.
#pragma once

#include <Halide.h>

#include <vector>

#include "schedules/stages/window_stages.h"

namespace poolgen::core {

struct BlockReductionStages {
  Halide::Var c{"c"}, part{"part"}, n{"n"};
  struct Level {
    Halide::Func partials;  // over `c`, `part` and `n`
    int parts;
  };
  std::vector<Level> levels;  // of each of the output's values, in ever fewer parts
  Halide::Func output;        // over `c` and `n`
};

}  // namespace poolgen::core
