// The CPU schedule of the backward pass.
#include "schedules/roi/cpu_schedules.h"

#include <algorithm>

#include "schedules/roi/shared_schedules.h"

namespace poolgen::core {

using namespace Halide;

namespace {

void schedule_crowding(const ScatteredRoiStages &stages, const LoopLevel &task) {
  const CrowdingStages &crowding = stages.crowding;
  const Var &c = stages.vars.c;
  Func is_crowded = crowding.is_crowded;
  is_crowded.compute_at(task).bound_extent(stages.band, 1).bound_extent(stages.panel, 1);
  is_crowded.bound_extent(stages.vars.d, 1);
  for (Func counts : {crowding.most, crowding.terms}) {
    counts.compute_at(is_crowded, stages.band);
    for (Stage stage : stages_of(counts)) {
      stage.reorder(inside_reductions(stage, {c})).vectorize(c).never_partition_all();
    }
  }
  Func(crowding.footprints).compute_at(crowding.terms, crowding.box_in_image);
}

void schedule_band_sums(const RoiLayer &layer, const ScatteredRoiStages &stages,
                        const BandSums &own, const ChannelTile &tile, int rows,
                        const LoopLevel &where) {
  const auto &[c, w, h, d, plane, box, turn, sample, bin] = stages.vars;
  const Var lane("lane"), member("member");
  const Var &along = layer.channels == 1 ? plane : c;
  Func sums = own.sums;
  store_by(sums, along);
  sums.compute_at(where)
      .bound_extent(along, tile.rounded)
      .bound_extent(stages.band, 1)
      .bound_extent(stages.panel, 1)
      .bound_extent(d, 1)
      .bound_extent(h, rows)
      .split(along, along, lane, tile.lanes, round_off)
      .reorder(lane, along, w, h)
      .vectorize(lane)
      .unroll(along);
  // With its spare column. Halide's own bound on a panel grows with the map.
  if (stages.panel_columns > 0) sums.bound_extent(w, stages.panel_columns + 1);
  Stage update = sums.update().split(along, along, lane, tile.lanes, round_off);
  update.reorder(inside_reductions(update, {lane, along})).vectorize(lane).never_partition_all();
  // Compensated sums are seldom needed, so their code is kept short.
  if (sums.outputs() == 1) update.unroll(along).unroll(own.column_tap);
  Func(own.is_in_band).compute_at(sums, own.box_in_image);
  schedule_tables(own.tables, stages.vars, {sums, own.box_in_band});
  if (own.on_slice.defined()) Func(own.on_slice).compute_at(sums, own.placed);
  if (own.turned.defined()) {
    Func(own.turned)
        .compute_at(sums, own.placed)
        .vectorize(bin, table_lanes, round_off)
        .never_partition_all();
  }

  const LoopLevel bin_row(sums, own.bin_row_in_band);
  Func gradient = own.gradient;
  if (layer.channels > 1) {
    // Most of a rotated row of bins may lie outside the band.
    gradient.compute_at(layer.is_rotated() ? LoopLevel(sums, loop_of(update, 1)) : bin_row)
        .vectorize(c, tile.lanes, round_off)
        .unroll(c);
    gradient.never_partition_all();
    return;
  }
  Func turned = gradient.in();
  store_by(turned, plane);
  turned.compute_at(bin_row)
      .split(plane, plane, member, tile.lanes, round_off)
      .split(w, w, lane, block_width(layer.bins[roi_columns], tile), overlap)
      .reorder(member, lane, w, plane)
      .vectorize(member)
      .unroll(lane)
      .never_partition_all();
  transpose(gradient, {turned, w}, w, plane);
}

}  // namespace

void schedule_roi_scatter(const RoiLayer &layer, const ScatteredRoiStages &stages,
                          const ChannelTile &tile, const Schedule &schedule) {
  const auto &[c, w, h, d, plane, box, turn, sample, bin] = stages.vars;
  const Var lane("lane"), vector("vector"), member("member"), band("band"), task("task");
  const bool is_planar = layer.channels == 1;
  const Var &along = is_planar ? plane : c;
  const int lanes = std::min(tile.lanes, tile.extent);
  const int rows = schedule.at_most("rows", layer.extent(stages.level, roi_rows));
  Func dx = stages.output;
  Func sums = stages.plain.sums;

  const bool has_panels = stages.panel_columns > 0;
  if (has_panels) dx.split(w, stages.panel, w, stages.panel_columns, TailStrategy::GuardWithIf);
  dx.split(h, band, h, rows, TailStrategy::GuardWithIf)
      .split(along, along, vector, tile.extent, overlap)
      .split(vector, vector, member, lanes, overlap);
  const Var unit = pin_slice(dx, stages.vars);
  const auto inside_tasks = [&](std::vector<VarOrRVar> order) {
    order.emplace_back(unit);
    if (has_panels) order.emplace_back(stages.panel);
    order.insert(order.end(), {stages.vars.c, band, stages.vars.d, stages.vars.plane});
    return order;
  };
  if (is_planar) {
    const int columns = block_width(layer.extent(stages.level, roi_columns), tile);
    dx.split(w, w, lane, columns, overlap)
        .reorder(inside_tasks({lane, member, w, vector, h}))
        .vectorize(lane)
        .unroll(member);
    transpose(sums.in(dx).bound_extent(plane, tile.lanes), {dx, w}, plane, w);
  } else {
    dx.reorder(inside_tasks({member, vector, w, h})).vectorize(member).unroll(vector);
  }
  if (has_panels) dx.fuse(stages.panel, c, c);
  dx.fuse(c, band, task)
      .fuse(task, d, task)
      .fuse(task, plane, task)
      .fuse(task, stages.image, task)
      .parallel(task);
  dx.never_partition_all();

  schedule_crowding(stages, {dx, task});
  schedule_band_sums(layer, stages, stages.plain, tile, rows, {dx, task});
  sums.update(1)
      .split(along, along, lane, tile.lanes, round_off)
      .reorder(lane, c, plane, w, h, stages.if_crowded)
      .vectorize(lane)
      .never_partition_all();
  schedule_band_sums(layer, stages, stages.compensated, tile, rows, {sums, stages.if_crowded});
}

}  // namespace poolgen::core
