#include "schedules/window/gpu_schedules.h"

#include "schedules/gpu/grid.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

void schedule_gpu_column_tiles(const ColumnTileStages &stages, const SharedTile &tile,
                               const Schedule &schedule) {
  const WindowVars &vars = stages.vars;
  const int threads = block_threads(schedule);
  const Box whole = output_box(stages.geometry);
  const Patch patch = patch_of(whole, schedule);
  const Var block =
      split_tiles(stages.output, vars, whole, tile.outputs, TailStrategy::ShiftInwards,
                  stages.has_row_blocks ? TailStrategy::GuardWithIf : TailStrategy::ShiftInwards);

  const int columns =
      whole.channels == 1 ? patch.columns : std::min(patch.rows, tile.outputs.columns);
  spread_over_threads(
      stages.output, split_patches(stages.output, vars, tile.outputs, {patch.channels, columns, 1}),
      threads);
  share_in_block(stages.columns, {stages.output, block}, vars, tile.shared,
                 {patch.channels, 1, std::min(patch.rows, tile.outputs.rows)}, threads);

  const WindowAxis &window = stages.geometry.width.window;
  Box starts = tile.shared;
  int length = 1;
  for (const Func &runs : stages.runs) {
    starts.columns -= (run_radix - 1) * length * window.dilation;
    length *= run_radix;
    share_in_block(runs, {stages.output, block}, vars, starts, {patch.channels, 1, 1}, threads);
  }
}

void schedule_gpu_separable(const WindowStages &stages, const SharedTile &tile,
                            const Schedule &schedule) {
  const WindowVars &vars = stages.vars;
  const int threads = block_threads(schedule);
  const Box whole = output_box(stages.geometry);
  const Patch patch = patch_of(whole, schedule);
  const Var block = split_tiles(stages.output, vars, whole, tile.outputs);

  // Each stage's patch lies along the axis that it reduces, where neighbours share their reads.
  const bool is_planar = whole.channels == 1;
  const Patch down{patch.channels, is_planar ? patch.columns : 1,
                   std::min(patch.rows, tile.outputs.rows)};
  spread_over_threads(stages.output, split_patches(stages.output, vars, tile.outputs, down),
                      threads);

  const Patch across{patch.channels,
                     is_planar ? patch.columns : std::min(down.rows, tile.outputs.columns), 1};
  share_in_block(stages.width.result, {stages.output, block}, vars, tile.shared, across, threads);
}

void schedule_block_reduction(const BlockReductionStages &stages, int channels, int planes,
                              const ReducingBlock &block) {
  const Var &c = stages.c;
  const Var &n = stages.n;
  const Var lane("lane"), tile_c("tile_c"), tile_n("tile_n");
  const int tile = block.lanes * block.vectors;
  Func output = stages.output;
  output.split(c, tile_c, c, tile, TailStrategy::ShiftInwards)
      .split(n, tile_n, n, block.planes, TailStrategy::ShiftInwards)
      .split(c, c, lane, block.lanes, TailStrategy::ShiftInwards)
      .reorder(lane, c, n, tile_c, tile_n)
      .vectorize(lane);
  const VarOrRVar blocks = spread_over_blocks(
      output, {{tile_c, ceil_div(channels, tile)}, {tile_n, ceil_div(planes, block.planes)}});
  spread_over_threads(output, {{c, block.vectors}, {n, block.planes}}, max_block_threads);

  for (auto [partials, parts] : stages.levels) {
    partials.compute_at({output, blocks})
        .store_in(MemoryType::GPUShared)
        .bound_extent(c, tile)
        .bound_extent(n, block.planes)
        .split(c, c, lane, block.lanes, TailStrategy::ShiftInwards)
        .vectorize(lane);
    spread_over_threads(partials, {{c, block.vectors}, {stages.part, parts}, {n, block.planes}},
                        max_block_threads);
  }
}

}  // namespace poolgen::core
