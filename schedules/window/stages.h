// The stages of the forward window pipelines, as their schedules see them.
#pragma once

#include <Halide.h>

#include <optional>
#include <vector>

#include "schedules/window/geometry.h"

namespace poolgen::core {

// Every stage's coordinates, innermost first: adjacent channel, column, row, slice and plane.
struct WindowVars {
  Halide::Var c{"c"}, w{"w"}, h{"h"}, d{"d"}, n{"n"};

  std::vector<Halide::Var> all() const { return {c, w, h, d, n}; }
};

// A stage that accumulates in a loop.
struct LoopStage {
  Halide::Func total;
  Halide::RDom step;
};

// Running results through which `size` consecutive windows share their taps. In place of the
// axis they have `offset`, a window's place in its block, and after the plane, `block`.
struct SharedScans {
  int size = 1;
  Halide::Var offset, block;
  Halide::Func suffix, prefix;
  std::vector<std::pair<Halide::Stage, Halide::RVar>> updates;
};

// The reduction along one axis. `result` is undefined if the axis leaves x as it is.
struct AxisStage {
  Halide::Func result;
  std::optional<SharedScans> scans;
  std::vector<LoopStage> loops;
};

// Reduces one axis after another.
struct WindowStages {
  WindowVars vars;
  WindowGeometry geometry;  // with the channels folded into the rows, if they are
  AxisStage depth, height, width;
  Halide::Func output;
};

// Reduces slices and rows into whole rows of a buffer with padded ends, then along those rows. The
// stages before the last have no channel coordinate: `w` counts a row's elements.
struct RowStages : WindowStages {
  Halide::Func padded;
  Halide::RDom margins;              // update 0, if the windows reach past the row: lane, vector
  Halide::RDom interior;             // the next update: lane, vector
  std::vector<Halide::RDom> copies;  // the last ones, for a pad mode: channel, column
  std::vector<Halide::Func> spans;   // ever longer runs of taps, for long windows
};

// An update whose innermost loop is the lanes of one vector.
struct VectorUpdate {
  Halide::Stage stage;
  Halide::RVar lane;
  std::optional<Halide::RVar> variants;  // a loop whose steps must be written out
};
using VectorUpdates = std::vector<VectorUpdate>;

// A pipeline sees to it that no lane reads what another lane of the same vector writes.
inline void vectorise(const VectorUpdates &updates) {
  for (auto [stage, lane, variants] : updates) {
    stage.allow_race_conditions().vectorize(lane).never_partition_all();
    if (variants) stage.unroll(*variants);
  }
}

// Takes a tile of columns down a band of rows. Its buffers are filled by updates over explicit
// vectors, and each is listed by how often that happens.
struct SlidingStages {
  VectorUpdates updates;
  std::vector<Halide::Func> numbers;  // once for each call
  std::vector<Halide::Func> per_task;
  // For each row of y, starting with the ring. They must keep their contents from row to row.
  std::vector<Halide::Func> per_row;
  // For each step of `filling_loop`, which is the ring's; or if there is none, of `step_loop`.
  std::vector<Halide::Func> per_filling;
  Halide::RVar filling_loop;
  Halide::Func output;
  Halide::RVar row_loop, step_loop, task_loop;  // of the output
};

// Each element of y reduces its own window.
struct PixelLoopStages {
  WindowVars vars;
  WindowGeometry geometry;
  Halide::Func total;
  Halide::RDom taps;  // of the update of `total`: column, row, slice
  Halide::Func output;
};

// Reduces each whole plane. Every stage is over `c` and `n`.
struct GlobalStages {
  WindowVars vars;
  WindowGeometry geometry;
  std::vector<LoopStage> loops;
  // `c` counts the elements of a run of pixels, and each fold has half as many as the last.
  std::vector<Halide::Func> folds;
  Halide::Func output;
};

// Windows over rows of open length, which are cut into strips.
struct RowStripStages {
  WindowVars vars;
  Halide::Func output;
  // One for each update of the output: lane, row in a tile, vector, and tile.
  std::vector<Halide::RDom> strips;
};

// Puts planes side by side in a vector.
// Intermediates have the plane `n` innermost, and no channel coordinate.
struct TransposedStages : WindowStages {
  Halide::Var pixel{"pixel"};  // counts through a whole plane, or a strided row
  Halide::Func turned;         // x, over `pixel`, unless the outer axes are reduced first
  // Partial results of the same; or, if the outer axes are reduced first, their results over
  // `w`, `h` and `d`.
  Halide::Func packed;
  Halide::Func results;    // y's elements, over `pixel`
  Halide::RDom positions;  // of the update that fills `results`: column, row, slice
  Halide::Func unpacked;   // the same, with `pixel` innermost
};

// A reduction that a block of GPU threads shares.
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
