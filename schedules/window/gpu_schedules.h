// Applies the GPU window algorithms' parameters to their stages.
#pragma once

#include "schedules/window/gpu_rules.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// Reduces slices and rows into `columns`, whose `w` counts x's columns and may lie beyond its ends.
struct ColumnTileStages : WindowStages {
  Halide::Func columns;
  // Runs of taps from each column on, each `run_radix` times as long as the last.
  std::vector<Halide::Func> runs;
  bool has_row_blocks = false;  // see rows_in_a_block()
};

void schedule_gpu_column_tiles(const ColumnTileStages &stages, const SharedTile &tile,
                               const Schedule &schedule);

// The width is reduced first.
void schedule_gpu_separable(const WindowStages &stages, const SharedTile &tile,
                            const Schedule &schedule);

void schedule_block_reduction(const BlockReductionStages &stages, int channels, int planes,
                              const ReducingBlock &block);

}  // namespace poolgen::core
