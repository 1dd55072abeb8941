#include "schedules/roi/gpu_schedules.h"

#include "schedules/gpu/grid.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

constexpr int table_entry_bytes = 24;  // two cells, and two weights that may be f64

// Halide rounds sizes down when shared arrays of different types take turns in one place. With a
// multiple of this many elements, there is nothing to round.
constexpr int whole_words = 8;

// Splits a vector off a stage over a block's channels, and hands the rest to its threads.
VarOrRVar spread_vectors(Stage stage, const RoiVars &vars, const ChannelVectors &tile, int columns,
                         int rows, int threads, TailStrategy tail) {
  const Var lane("lane");
  const Var &along = tile.is_planar ? vars.plane : vars.c;
  stage.split(along, along, lane, tile.lanes, tail)
      .reorder(lane, vars.c, vars.w, vars.h, vars.plane)
      .vectorize(lane);
  return spread_over_threads(stage,
                             {{vars.c, tile.is_planar ? 1 : tile.vectors},
                              {vars.w, columns},
                              {vars.h, rows},
                              {vars.plane, tile.is_planar ? tile.vectors : 1}},
                             threads);
}

// Splits a block's channels off an output, and returns the loops over such tiles.
std::vector<Loop> split_channels(Func output, const RoiLayer &layer, const RoiVars &vars,
                                 const ChannelVectors &tile) {
  const Var tile_c("tile_c"), tile_plane("tile_plane");
  output.split(vars.c, tile_c, vars.c, tile.channels(), TailStrategy::ShiftInwards)
      .split(vars.plane, tile_plane, vars.plane, tile.planes(), TailStrategy::ShiftInwards);
  return {{tile_c, ceil_div(layer.channels, tile.channels())},
          {tile_plane, ceil_div(layer.planes, tile.planes())}};
}

}  // namespace

void schedule_gpu_roi_bins(const RoiLayer &layer, const BinnedRoiStages &stages,
                           const Schedule &schedule) {
  const RoiVars &vars = stages.vars;
  const ChannelVectors tile(layer, schedule);
  const int threads = block_threads(schedule);
  Func y = stages.output;
  const std::vector<Loop> tiles = split_channels(y, layer, vars, tile);
  y.reorder(vars.c, vars.w, vars.h, vars.plane, tiles[0].var, tiles[1].var, vars.box);
  const LoopLevel block(y, spread_over_blocks(y, tiles));
  y.gpu_blocks(vars.box);
  spread_vectors(y, vars, tile, layer.bins[roi_columns], layer.bins[roi_rows], threads,
                 TailStrategy::ShiftInwards);

  Func(stages.checked)
      .compute_at(block)
      .store_in(MemoryType::GPUShared)
      .gpu_threads(vars.box)
      .align_storage(vars.box, whole_words);
  for (auto [entries, samples, bins] : stages.tables) {
    if (samples * round_up(bins, whole_words) * table_entry_bytes > max_shared_bytes / 3) continue;
    entries.compute_at(block).store_in(MemoryType::GPUShared);
    entries.reorder_storage(vars.bin, vars.sample, vars.box).align_storage(vars.bin, whole_words);
    entries.bound(vars.sample, 0, samples).bound(vars.bin, 0, bins);
    spread_over_threads(entries, {{vars.sample, samples}, {vars.bin, bins}}, threads);
  }
  for (auto [total, step] : stages.counted_loops) total.update().unroll(step.x);
  schedule_box_check(stages.status);
}

void schedule_gpu_roi_gather(const RoiLayer &layer, const GatheredRoiStages &stages,
                             const ChannelVectors &vectors, int columns, int rows) {
  const RoiVars &vars = stages.vars;
  const int threads = vectors.vectors * columns * rows;
  Func dx = stages.output;
  const std::vector<Loop> tiles = split_channels(dx, layer, vars, vectors);
  dx.split(vars.w, stages.tile_w, vars.w, columns, TailStrategy::GuardWithIf)
      .split(vars.h, stages.tile_h, vars.h, rows, TailStrategy::GuardWithIf)
      .reorder(vars.c, vars.w, vars.h, vars.plane, stages.tile_w, stages.tile_h, tiles[0].var,
               tiles[1].var, stages.image);
  // Were these two fused with the rest, Halide would make room for the hits of a whole row of
  // tiles.
  const Var &block = stages.tile_w;
  dx.gpu_blocks(stages.tile_w, stages.tile_h);
  spread_over_blocks(dx, {tiles[0], tiles[1], {stages.image, layer.images}});
  spread_vectors(dx, vars, vectors, columns, rows, threads, TailStrategy::ShiftInwards);

  Func sums = stages.sums;
  sums.compute_at({dx, block}).store_in(MemoryType::GPUShared);
  sums.bound(vars.w, 0, columns).bound(vars.h, 0, rows);
  sums.bound_extent(vars.c, vectors.channels()).bound_extent(vars.plane, vectors.planes());
  for (const Var &outer : {stages.tile_w, stages.tile_h, stages.image}) sums.bound_extent(outer, 1);
  spread_vectors(sums, vars, vectors, columns, rows, threads, TailStrategy::RoundUp);
  Stage add = sums.update().reorder(vars.c, vars.w, vars.h, vars.plane, stages.groups.x);
  const VarOrRVar thread =
      spread_vectors(add, vars, vectors, columns, rows, threads, TailStrategy::RoundUp);

  Func hits = stages.boxes.test;
  hits.compute_at(sums, stages.groups.x).store_in(MemoryType::GPUShared);
  spread_over_threads(hits, {{vars.sample, max_block_threads}}, threads);

  // Only the sums are vectors: their loops' bounds, and their tests, are the same in every lane.
  const Var &along = vectors.is_planar ? vars.plane : vars.c;
  LoopLevel parent(sums, thread);
  for (GatheredRoiStages::GatedSum sum : {stages.boxes, stages.bin_rows, stages.bin_columns}) {
    sum.total.compute_at(parent).bound_extent(along, vectors.lanes).vectorize(along);
    sum.total.update().reorder(along, sum.gate, sum.step).vectorize(along).never_partition_all();
    if (sum.test.name() != hits.name()) sum.test.compute_at(sum.total, sum.step);
    parent = LoopLevel(sum.total, sum.gate);
  }
  Func(stages.checked).compute_at(stages.boxes.total, stages.boxes.gate);
}

void schedule_box_check(const Func &status) {
  Stage check = status_update(status);
  const RVar number(check.get_schedule().rvars()[0].var);
  spread_over_threads(check, {{number, POOLGEN_MAX_BOXES}}, max_block_threads);
  const Var block;
  check.split(Var::outermost(), Var::outermost(), block, 1).gpu_blocks(block);
}

}  // namespace poolgen::core
