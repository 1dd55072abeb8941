// Ways to hand a stage's loops to a GPU. Loops are fused into one sequence before they are cut into
// threads, so neighbouring threads touch neighbouring memory, and no extent leaves a warp part
// idle.
#pragma once

#include <Halide.h>

#include <vector>

#include "schedules/gpu/rules.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

struct Loop {
  Halide::VarOrRVar var;
  int64_t extent;  // or, if it is more than a block's threads, a bound on it
};

// Each takes consecutive loops, innermost first, and returns the loop that stands for them.

// One iteration for each thread of the whole grid.
Halide::VarOrRVar spread_over_grid(Halide::Stage stage, const std::vector<Loop> &loops,
                                   int threads);

// One iteration for each block.
Halide::VarOrRVar spread_over_blocks(Halide::Stage stage, const std::vector<Loop> &loops);

// Iterations go round the threads of one block.
Halide::VarOrRVar spread_over_threads(Halide::Stage stage, const std::vector<Loop> &loops,
                                      int threads);

// Splits each thread's patch off a stage over `vars`, and returns the loops that are left. `tail`
// is for the spatial axes that vectors do not run along; on the others the last part overlaps.
std::vector<Loop> split_patches(Halide::Func stage, const WindowVars &vars, const Box &extents,
                                const Patch &patch,
                                Halide::TailStrategy tail = Halide::TailStrategy::ShiftInwards);

// Gives each block a tile of an output, whose own loops keep their names. Returns the blocks' loop.
Halide::Var split_tiles(Halide::Func output, const WindowVars &vars, const Box &extents,
                        const Box &tile,
                        Halide::TailStrategy column_tail = Halide::TailStrategy::ShiftInwards,
                        Halide::TailStrategy outer_tail = Halide::TailStrategy::ShiftInwards);

// Keeps a tile of a stage in shared memory. Every block computes a whole one, so that its extents
// are constants, and the stage must allow coordinates past its end.
void share_in_block(Halide::Func stage, const Halide::LoopLevel &block, const WindowVars &vars,
                    const Box &tile, const Patch &patch, int threads);

// The schedule of a stage whose elements need nothing from each other: a patch for each thread.
// Returns the threads' loop.
Halide::VarOrRVar schedule_patches(const Halide::Func &stage, const WindowVars &vars,
                                   const Box &extents, const Schedule &schedule);

// The update of a status, which any thread that finds a fault may run.
Halide::Stage status_update(Halide::Func status);

}  // namespace poolgen::core
