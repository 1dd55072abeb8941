// The CPU schedule of the forward pass for rotated boxes.
#include "schedules/roi/cpu_schedules.h"

#include <algorithm>

#include "schedules/machine.h"
#include "schedules/roi/shared_schedules.h"

namespace poolgen::core {

using namespace Halide;

void schedule_roi_rotated(const RoiLayer &layer, const RotatedRoiStages &stages,
                          const ChannelTile &tile, int passes, int copy_lanes,
                          const Schedule &schedule) {
  const auto &[c, w, h, d, plane, box, turn, sample, bin] = stages.vars;
  const Var lane("lane"), member("member"), vector("vector"), pass("pass");
  const bool is_planar = layer.is_planar();
  const bool is_across = schedule["across"] != 0;
  const Var &along = is_planar ? plane : c;
  const Func &pooled = stages.output.func;
  Func total = stages.total, of_chunk = stages.of_chunk;
  const bool has_chunks = total.has_update_definition();

  Stage y =
      make_box_tasks(stages.output, layer, stages.vars, is_planar ? tile.extent : 1, schedule);
  schedule_tables(stages.tables, stages.vars, {pooled, stages.output.is_due});
  if (stages.packed.map.defined()) {
    schedule_packing(stages.packed, stages.output, stages.vars, tile.rounded, copy_lanes);
  }
  // With adjacent channels, a single chunk goes straight from its registers to y.
  const bool keeps_totals = has_chunks || is_planar || is_across;
  for (Func table : stages.per_chunk) {
    table.compute_at(has_chunks ? each_step_of(total)
                                : LoopLevel(keeps_totals ? total : pooled, h));
    table.bound_extent(w, static_cast<int>(round_up(layer.bins[roi_columns], table_lanes)));
    Stage fill = table.update().split(w, w, lane, table_lanes, round_off);
    const RVar tap = loop_of(fill, 0);
    fill.reorder(inside_reductions(fill, {lane, w})).reorder(tap, w).vectorize(lane).unroll(tap);
    fill.never_partition_all();
  }

  y.split(along, along, member, tile.extent, overlap_later);
  if (is_across) {
    y.split(w, w, lane, fitting_lanes(stages.row_length, table_lanes), overlap_later);
    y.reorder(lane, member, w, c, h, d, plane).vectorize(lane).unroll(member);
  } else if (is_planar) {
    y.split(w, w, lane, block_width(stages.row_length, tile), overlap_later)
        .split(member, vector, member, std::min(tile.lanes, tile.extent), overlap_later);
    y.reorder(lane, member, w, vector, c, h, d, plane).vectorize(lane).unroll(member);
    transpose(Func(stages.in_order).bound_extent(plane, tile.lanes), {pooled, w}, plane, w);
  } else {
    y.split(member, member, lane, tile.lanes, overlap_later).vectorize(lane).unroll(member);
    if (has_chunks) y.reorder(lane, member, w, c);
  }
  overlap_tails(stages.output);

  const Var &vectorised = is_across ? w : along;
  const int lanes = is_across ? table_lanes : tile.lanes;
  store_by(of_chunk.compute_at(keeps_totals ? LoopLevel(total, pass) : LoopLevel(pooled, c)),
           vectorised);
  std::vector<Stage> steps = stages_of(of_chunk);
  for (int i = 0; i < static_cast<int>(steps.size()); ++i) {
    Stage &step = steps[i];
    // Each plane of x may fall in the same set of the cache, so only a few are gathered at a time.
    const bool gathers = is_planar && !is_across && i > 0 && i <= layer.levels;
    step.split(vectorised, vectorised, lane, gathers ? std::min(lanes, 4) : lanes, round_off);
    step.reorder(inside_reductions(step, {lane, along, w})).vectorize(lane).never_partition_all();
    if (gathers) {
      step.reorder(loop_of(step, 0), loop_of(step, 1), loop_of(step, 2), along);
    } else {
      step.unroll(along);
    }
  }
  if (!keeps_totals) return;
  if (schedule["fetch_y"] != 0)
    Func(stages.fetches).compute_at(total, h).unroll(plane, tile.lanes, round_off);

  store_by(total.compute_at(pooled, c).bound_extent(along, tile.rounded), vectorised);
  for (Stage stage : stages_of(total)) {
    stage.split(vectorised, vectorised, lane, lanes, round_off);
    stage.split(along, pass, along, tile.rounded / tile.lanes / passes, round_off);
    std::vector<VarOrRVar> order = inside_reductions(stage, {lane, along, pass, w});
    order.emplace_back(h);
    stage.reorder(order).vectorize(lane).unroll(along).never_partition_all();
  }
}

}  // namespace poolgen::core
