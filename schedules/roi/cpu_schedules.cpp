// The CPU schedules of the forward pass for upright boxes, and of the last resort for all.
#include "schedules/roi/cpu_schedules.h"

#include <algorithm>

#include "schedules/machine.h"
#include "schedules/roi/shared_schedules.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Keeps `total` in registers: vectors along `along`, and every one of `across`. The loops of its
// reductions go outside those.
void accumulate(Func total, const LoopLevel &tile, const Var &along, int lanes,
                const std::vector<Var> &across) {
  const Var lane("lane");
  total.compute_at(tile);
  for (Stage stage : stages_of(total)) {
    std::vector<VarOrRVar> order = {lane, along};
    order.insert(order.end(), across.begin(), across.end());
    stage.split(along, along, lane, lanes, round_off)
        .reorder(inside_reductions(stage, order))
        .vectorize(lane)
        .unroll(along);
    for (const Var &var : across) stage.unroll(var);
    stage.never_partition_all();
  }
}

// Orders the loops of one update of `rows`.
Stage place_strips(const SeparableRoiStages &stages, const StripStages &strips, int update) {
  const RoiVars &vars = stages.vars;
  const RDom &placing = strips.placing;
  Func rows = stages.rows;
  Func(strips.fetches).compute_at(rows, vars.h).unroll(vars.plane);
  return rows.update(update)
      .reorder(vars.plane, placing.x, placing.y, placing.z, vars.h, placing.w)
      .never_partition_all();
}

void schedule_direct_strips(const SeparableRoiStages &stages, int planes, int lanes) {
  const RoiVars &vars = stages.vars;
  const RDom &placing = stages.direct.placing;
  const LoopLevel piece(stages.rows, placing.y);
  Func down_strip = stages.direct.down_strip;
  Stage place = place_strips(stages, stages.direct, 0);
  if (planes > 1) {
    place.vectorize(vars.plane).unroll(placing.x);
    transpose_strip(down_strip.in(), vars, planes, lanes, piece);
    down_strip.bound_extent(vars.plane, planes);
  } else {
    const RVar lane("element");
    place.allow_race_conditions().split(placing.x, placing.x, lane, lanes);
    place.vectorize(lane).unroll(placing.x);
  }
  accumulate(down_strip, piece, vars.c, lanes, {vars.plane});
  if (Func inner = stages.direct.in_slab; inner.defined()) {
    accumulate(inner.bound_extent(vars.plane, planes), each_step_of(down_strip), vars.c, lanes,
               {vars.plane});
  }
}

void schedule_packed_strips(const SeparableRoiStages &stages, const ChannelTile &tile, int lanes) {
  const RoiVars &vars = stages.vars;
  schedule_packing(stages.packed, stages.output, vars, tile.rounded, lanes);
  const StripStages &strips = stages.from_packed;
  place_strips(stages, strips, 1)
      .allow_race_conditions()
      .vectorize(vars.plane)
      .vectorize(strips.placing.x);
  // The cells of a piece lie side by side, so all its planes make one long vector.
  const auto accumulate_piece = [&](Func total, const LoopLevel &where) {
    store_by(total.bound_extent(vars.plane, tile.rounded).compute_at(where), vars.plane);
    for (Stage stage : stages_of(total)) {
      stage.reorder(inside_reductions(stage, {vars.plane, vars.c}))
          .vectorize(vars.plane)
          .vectorize(vars.c);
      stage.never_partition_all();
    }
  };
  accumulate_piece(strips.down_strip, {stages.rows, strips.placing.y});
  if (strips.in_slab.defined()) accumulate_piece(strips.in_slab, each_step_of(strips.down_strip));
}

}  // namespace

void schedule_roi_separable(const RoiLayer &layer, const SeparableRoiStages &stages,
                            const ChannelTile &tile, int strip_lanes, const Schedule &schedule) {
  const auto &[c, w, h, d, plane, box, turn, sample, bin] = stages.vars;
  const Var lane("lane"), vector("vector"), band("band"), member("member");
  const bool is_planar = layer.is_planar();
  const Func &pooled = stages.output.func;
  Func rows = stages.rows;
  Func along_row = stages.along_row;

  Stage y =
      make_box_tasks(stages.output, layer, stages.vars, is_planar ? tile.extent : 1, schedule);
  schedule_tables(stages.tables, stages.vars, {pooled, stages.output.is_due});
  y.split(h, band, h, schedule["rows"], overlap_later);
  if (is_planar) {
    const int columns = layer.bins[roi_columns];
    y.split(plane, plane, member, tile.extent, overlap_later)
        .split(w, w, lane, fitting_lanes(columns, std::min(strip_lanes, widest_transpose)),
               overlap_later)
        .reorder(lane, member, c, w, h, band, d, plane)
        .vectorize(lane)
        .unroll(member);
    Func binned = along_row.in();
    Func turned = binned.in();
    for (Func stage : {along_row, binned, rows})
      store_by(stage.bound_extent(plane, tile.rounded), plane);
    transpose(turned.bound_extent(plane, tile.rounded), {pooled, w}, plane, w);
    binned.compute_at(pooled, band).reorder(plane, h, c, w).vectorize(plane).unroll(h);
    accumulate(along_row, {binned, w}, plane, tile.lanes, {h});
  } else {
    y.split(c, c, vector, tile.extent, overlap_later)
        .split(vector, vector, lane, std::min(tile.lanes, tile.extent), overlap_later)
        .reorder(lane, vector, h, c, w, band)
        .vectorize(lane)
        .unroll(vector)
        .unroll(h);
    accumulate(along_row, {pooled, c}, c, tile.lanes, {h});
  }
  overlap_tails(stages.output);

  rows.compute_at(pooled, band);
  schedule_direct_strips(stages, is_planar ? tile.rounded : 1, strip_lanes);
  if (stages.packed.map.defined()) schedule_packed_strips(stages, tile, strip_lanes);
}

void schedule_roi_samples(const RoiLayer &layer, const SampledRoiStages &stages,
                          const ChannelTile &tile, int copy_lanes, const Schedule &schedule) {
  const auto &[c, w, h, d, plane, box, turn, sample, bin] = stages.vars;
  const Var lane("lane"), vector("vector");
  const bool is_planar = layer.is_planar();
  const Var &along = is_planar ? plane : c;
  const int extent = tile.extent;
  const int lanes = std::min(tile.lanes, extent);
  const Func &pooled = stages.output.func;

  Stage y = make_box_tasks(stages.output, layer, stages.vars, is_planar ? extent : 1, schedule);
  schedule_tables(stages.tables, stages.vars, {pooled, stages.output.is_due});
  y.split(along, along, vector, extent, overlap_later)
      .split(vector, vector, lane, lanes, overlap_later)
      .reorder(lane, vector, c, w, h, d, plane)
      .vectorize(lane)
      .unroll(vector);
  overlap_tails(stages.output);
  store_by(stages.best, along);
  accumulate(stages.best, {pooled, c}, along, tile.lanes, {});
  if (stages.packed.map.defined()) {
    schedule_packing(stages.packed, stages.output, stages.vars, tile.rounded, copy_lanes);
  }
}

void schedule_roi_bins(const RoiLayer &layer, const BinnedRoiStages &stages, int lanes) {
  const auto &[c, w, h, d, plane, box, turn, sample, bin] = stages.vars;
  const Var lane("lane");
  const Var &along = layer.is_planar() ? plane : c;
  Func y = stages.output;
  y.split(along, along, lane, lanes, overlap).reorder(lane, c, w, h, d, plane).vectorize(lane);
  y.parallel(box).never_partition_all();
  Func(stages.checked).compute_at(y, box);
  for (BinnedRoiStages::Table table : stages.tables) table.entries.compute_at(y, box);
}

}  // namespace poolgen::core
