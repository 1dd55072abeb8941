#include "schedules/roi/gpu_schedules.h"

#include "schedules/gpu/grid.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

constexpr int table_value_bytes = 6;  // half of them are cells, and half weights that may be f64

// Halide rounds sizes down when shared arrays of different types take turns in one place. With a
// multiple of this many elements, there is nothing to round.
constexpr int whole_words = 8;

// Splits a vector off a stage over a block's channels, and hands the rest to its threads.
VarOrRVar spread_vectors(Stage stage, const RoiVars &vars, const ChannelVectors &tile,
                         std::vector<Loop> places, int threads, TailStrategy tail) {
  const Var lane("lane"), word("word");
  const Var &along = tile.is_planar ? vars.plane : vars.c;
  stage.split(along, along, lane, tile.word_lanes, tail).vectorize(lane);
  std::vector<VarOrRVar> order = {lane};
  if (tile.word_lanes != tile.lanes) {
    // The threads take words in turn, so that each access of a warp is to adjacent ones.
    stage.split(along, word, along, tile.vectors, tail).unroll(word);
    order.emplace_back(word);
  }
  places.insert(places.begin(), {vars.c, tile.is_planar ? 1 : tile.vectors});
  places.push_back({vars.plane, tile.is_planar ? tile.vectors : 1});
  for (const Loop &loop : places) order.push_back(loop.var);
  return spread_over_threads(stage.reorder(order), places, threads);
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
                           const BinTile &bin_tile, int threads) {
  const RoiVars &vars = stages.vars;
  const ChannelVectors &tile = bin_tile.channels;
  Func y = stages.output;
  const std::vector<Loop> tiles = split_channels(y, layer, vars, tile);
  y.reorder(vars.c, vars.w, vars.h, vars.d, vars.plane, tiles[0].var, tiles[1].var, vars.box);
  const LoopLevel block(y, spread_over_blocks(y, tiles));
  y.gpu_blocks(vars.box);
  const auto bins_with = [&](int columns) -> std::vector<Loop> {
    return {{vars.w, columns}, {vars.h, layer.bins[roi_rows]}, {vars.d, layer.bins[roi_slices]}};
  };
  spread_vectors(y, vars, tile, bins_with(layer.bins[roi_columns]), threads,
                 TailStrategy::ShiftInwards);

  const int shares = static_cast<int>(stages.tables.size()) + 1;
  int table_room = max_shared_bytes / shares;
  if (Func parts = stages.parts; parts.defined()) {
    table_room = (max_shared_bytes - roi_sum_bytes) / shares;
    parts.compute_at(block).store_in(MemoryType::GPUShared).align_storage(vars.w, whole_words);
    parts.bound(vars.w, 0, bin_tile.row_threads)
        .bound(vars.h, 0, layer.bins[roi_rows])
        .bound(vars.d, 0, layer.bins[roi_slices]);
    parts.bound_extent(vars.c, tile.channels()).bound_extent(vars.plane, tile.planes());
    spread_vectors(parts, vars, tile, bins_with(bin_tile.row_threads), threads,
                   TailStrategy::RoundUp);
  }

  Func(stages.checked)
      .compute_at(block)
      .store_in(MemoryType::GPUShared)
      .gpu_threads(vars.box)
      .align_storage(vars.box, whole_words);
  for (auto [entries, samples, bins] : stages.tables) {
    if (samples * round_up(bins, whole_words) * entries.outputs() * table_value_bytes > table_room)
      continue;
    entries.compute_at(block).store_in(MemoryType::GPUShared);
    entries.reorder_storage(vars.bin, vars.sample, vars.box).align_storage(vars.bin, whole_words);
    entries.bound(vars.sample, 0, samples).bound(vars.bin, 0, bins);
    spread_over_threads(entries, {{vars.sample, samples}, {vars.bin, bins}}, threads);
  }
  schedule_box_check(stages.status);
}

void schedule_gpu_roi_gather(const RoiLayer &layer, const GatheredRoiStages &stages,
                             const GatherTile &tile) {
  const RoiVars &vars = stages.vars;
  const ChannelVectors &vectors = tile.channels;
  const int columns = tile.columns;
  const int rows = tile.rows;
  const int threads = vectors.vectors * columns * rows;
  Func dx = stages.output;
  const std::vector<Loop> tiles = split_channels(dx, layer, vars, vectors);
  const Var unit = pin_slice(dx, vars);
  dx.split(vars.w, stages.tile_w, vars.w, columns, TailStrategy::GuardWithIf)
      .split(vars.h, stages.tile_h, vars.h, rows, TailStrategy::GuardWithIf)
      .reorder(vars.c, vars.w, vars.h, vars.plane, unit, stages.tile_w, stages.tile_h, vars.d,
               tiles[0].var, tiles[1].var, stages.image);
  // Were these two fused with the rest, Halide would make room for the hits of a whole row of
  // tiles.
  const Var &block = stages.tile_w;
  dx.gpu_blocks(stages.tile_w, stages.tile_h);
  // An open batch must stay the outermost of these, though its stand-in is one image.
  const int images = layer.open.batch ? 2 : layer.images;
  spread_over_blocks(
      dx, {{vars.d, layer.largest_extent(roi_slices)}, tiles[0], tiles[1], {stages.image, images}});
  const std::vector<Loop> cells = {{vars.w, columns}, {vars.h, rows}};
  spread_vectors(dx, vars, vectors, cells, threads, TailStrategy::ShiftInwards);

  Func sums = stages.sums;
  sums.compute_at({dx, block}).store_in(MemoryType::GPUShared);
  sums.bound(vars.w, 0, columns).bound(vars.h, 0, rows);
  sums.bound_extent(vars.c, vectors.channels()).bound_extent(vars.plane, vectors.planes());
  for (const Var &outer : {stages.tile_w, stages.tile_h, vars.d, stages.image})
    sums.bound_extent(outer, 1);
  spread_vectors(sums, vars, vectors, cells, threads, TailStrategy::RoundUp);
  Stage add = sums.update().reorder(vars.c, vars.w, vars.h, vars.plane, stages.batch, stages.group);
  spread_vectors(add, vars, vectors, cells, threads, TailStrategy::RoundUp);

  // A narrow tile still has a whole warp for its tables.
  const int table_threads = std::max(threads, warp_threads);
  const auto share = [&](Func table, const RVar &loop, const std::vector<Loop> &axes) {
    table.compute_at(sums, loop).store_in(MemoryType::GPUShared);
    for (const Loop &axis : axes) table.bound(axis.var.var, 0, static_cast<int>(axis.extent));
    spread_over_threads(table, axes, table_threads);
  };
  share(stages.masks, stages.group, {{stages.place, GatheredRoiStages::masks_in_group}});
  share(stages.hits_before, stages.group, {{stages.place, GatheredRoiStages::words_in_group}});
  share(stages.hits, stages.batch, {{stages.hit, tile.batch}});
  for (const int axis : layer.axes()) {
    if (!stages.axes[axis].spans.defined()) continue;
    const std::vector<Loop> entries = {{stages.cell, tile.cells_along(axis)},
                                       {stages.hit, tile.batch}};
    share(stages.axes[axis].spans, stages.batch, entries);
    Func weights = stages.axes[axis].weights;
    if (!weights.defined()) continue;
    share(weights, stages.batch, entries);
    weights.bound(vars.bin, 0, layer.bins[axis]);
    spread_over_threads(weights.update(), entries, table_threads);
  }
}

void schedule_box_check(const Func &status) {
  Stage check = status_update(status);
  const RVar number(check.get_schedule().rvars()[0].var);
  spread_over_threads(check, {{number, POOLGEN_MAX_BOXES}}, max_block_threads);
  const Var block;
  check.split(Var::outermost(), Var::outermost(), block, 1).gpu_blocks(block);
}

}  // namespace poolgen::core
