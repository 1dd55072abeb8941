#include "schedules/roi/cpu_schedules.h"

#include <algorithm>
#include <numeric>

#include "poolgen_library.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

constexpr TailStrategy overlap = TailStrategy::ShiftInwards;
constexpr TailStrategy overlap_later = TailStrategy::ShiftInwardsAndBlend;  // see overlap_tails
constexpr TailStrategy round_off = TailStrategy::RoundUp;
constexpr const char *task_name = "task";
constexpr int table_lanes = 8;
constexpr int widest_transpose = 8;

std::vector<Stage> stages_of(Func func) {
  std::vector<Stage> stages = {func};
  for (int i = 0; i < func.num_update_definitions(); ++i) stages.push_back(func.update(i));
  return stages;
}

void schedule_tables(const BoxTables &tables, const RoiVars &vars, const LoopLevel &box) {
  for (Func table : tables.per_box) {
    table.compute_at(box);
    if (table.has_update_definition()) table.update().unscheduled();
  }
  for (Func table : tables.per_bin) {
    table.compute_at(box);
    for (Stage stage : stages_of(table)) {
      stage.vectorize(vars.bin, table_lanes, round_off).never_partition_all();
      for (const auto &step : stage.get_schedule().rvars()) {
        if (Internal::can_prove(step.extent <= 4)) stage.unroll(RVar(step.var));
      }
    }
  }
}

// A loop order that puts all of a stage's reduction loops outside `inner`.
std::vector<VarOrRVar> inside_reductions(const Stage &stage, std::vector<VarOrRVar> inner) {
  for (const auto &step : stage.get_schedule().rvars()) inner.emplace_back(RVar(step.var));
  return inner;
}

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

// Puts `innermost` first in storage, and leaves the rest in order.
void store_by(Func func, const Var &innermost) {
  std::vector<Var> order = {innermost};
  for (const Var &var : func.args()) {
    if (!var.same_as(innermost)) order.push_back(var);
  }
  func.reorder_storage(order);
}

// Computes a small block of `block` in vectors along `from`, for a reader that wants them along
// `to`.
void transpose(Func block, const LoopLevel &tile, const Var &from, const Var &to) {
  store_by(block, to);
  block.compute_at(tile).vectorize(from).unroll(to).reorder(from, to);
}

// Makes a task of those among some boxes that are due in a turn, in some planes. Tasks that follow
// each other share their planes and turn, whose part of x thus stays in the cache. `box` then runs
// over a task's boxes, and `plane` over its planes.
Stage make_box_tasks(const PooledStage &output, const RoiLayer &layer, const RoiVars &vars,
                     int least_planes, const Schedule &schedule) {
  const Var boxes("boxes"), planes("planes");
  const RVar task(task_name);
  const int group = std::max(schedule["planes"], least_planes);
  const int64_t tasks_per_box = ceil_div(layer.planes, group) * output.turns;
  const int64_t fewest_boxes = ceil_div(tasks_per_box, INT32_MAX / POOLGEN_MAX_BOXES / 2);
  const auto count = static_cast<int>(std::max<int64_t>(schedule["boxes"], fewest_boxes));
  Func(output.turn_of_box).compute_at(output.func, vars.box);
  return Func(output.func)
      .update()
      .allow_race_conditions()
      .split(vars.plane, planes, vars.plane, group, overlap_later)
      .split(vars.box, boxes, vars.box, count, TailStrategy::GuardWithIf)
      .reorder(vars.c, vars.w, vars.h, vars.d, vars.plane, output.is_due, vars.box, boxes,
               output.turn, planes)
      .fuse(boxes, output.turn, task)
      .fuse(task, planes, task)
      .parallel(task);
}

// Halide lets no update's tail overlap, but this one does not read what it writes.
void overlap_tails(const PooledStage &output) {
  for (Internal::Split &split : output.func.function().update(0).schedule().splits()) {
    if (split.tail == overlap_later) split.tail = overlap;
  }
  Func(output.func).update().never_partition_all();
}

// Counted from the innermost of its RDom.
RVar loop_of(const Stage &update, int place) {
  return RVar(update.get_schedule().rvars()[place].var);
}

LoopLevel each_step_of(Func total) {
  return {total, loop_of(total.update(), 0)};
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

// Turns vectors along a row into vectors across planes.
void transpose_strip(Func strip, const RoiVars &vars, int planes, int lanes,
                     const LoopLevel &piece) {
  const Var vector("vector");
  strip.split(vars.c, vector, vars.c, lanes, round_off).reorder(vars.c, vars.plane, vector);
  transpose(strip.unroll(vector).bound_extent(vars.plane, planes), piece, vars.c, vars.plane);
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
  if (Func inner = stages.direct.in_slices; inner.defined()) {
    accumulate(inner.bound_extent(vars.plane, planes), each_step_of(down_strip), vars.c, lanes,
               {vars.plane});
  }
}

void schedule_packing(const PackedStages &packed, const PooledStage &output, const RoiVars &vars,
                      int planes, int lanes) {
  Func map = packed.map;
  map.compute_at(output.func, RVar(task_name)).bound_extent(vars.plane, planes);
  map.bound(vars.w, 0, packed.cells);
  for (int level = 0; level < static_cast<int>(packed.copies.size()); ++level) {
    const auto &[loaded, copying] = packed.copies[level];
    Stage copy = map.update(level);
    // Each plane's row may fall in the same set of the cache, so not too many are read together.
    const int at_once = planes <= 16 ? planes : std::gcd(planes, 16);
    const Var member("member");
    copy.split(vars.plane, vars.plane, member, at_once, round_off)
        .reorder(member, copying.x, copying.y, copying.z, copying.w, vars.plane, copying[4]);
    copy.vectorize(member).unroll(copying.x).never_partition_all();
    transpose_strip(loaded, vars, at_once, lanes, {map, copying.y});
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
  if (strips.in_slices.defined())
    accumulate_piece(strips.in_slices, each_step_of(strips.down_strip));
}

// Of a block that is transposed between a row of so many cells and a tile's planes.
int block_width(int cells, const ChannelTile &tile) {
  return fitting_lanes(cells, std::min(std::max(tile.lanes, 4), widest_transpose));
}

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
    gradient.compute_at(bin_row).vectorize(c, tile.lanes, round_off).unroll(c);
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

ChannelTile vector_tile(const RoiLayer &layer, int wanted_lanes, int most_vectors) {
  const int channels = layer.channels == 1 ? layer.planes : layer.channels;
  const int lanes = fitting_lanes(2 * int64_t{channels} - 1, fitting_lanes(wanted_lanes, 64));
  const int64_t vectors = ceil_div(channels, lanes);
  const int rounded = lanes * static_cast<int>(ceil_div(vectors, ceil_div(vectors, most_vectors)));
  return {lanes, std::min(rounded, channels), rounded};
}

ChannelTile plane_tile(const RoiLayer &layer, int planes) {
  const int rounded = planes <= 2 ? planes : static_cast<int>(round_up(planes, 4));
  return {rounded, std::min(rounded, layer.planes), rounded};
}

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

void schedule_roi_rotated(const RoiLayer &layer, const RotatedRoiStages &stages,
                          const ChannelTile &tile, int passes, int copy_lanes, const Schedule &schedule) {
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
    table.compute_at(has_chunks ? each_step_of(total) : LoopLevel(keeps_totals ? total : pooled, h));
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
  store_by(of_chunk.compute_at(keeps_totals ? LoopLevel(total, pass) : LoopLevel(pooled, c)), vectorised);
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
  if (schedule["fetch_y"] != 0) Func(stages.fetches).compute_at(total, h).unroll(plane, tile.lanes, round_off);

  store_by(total.compute_at(pooled, c).bound_extent(along, tile.rounded), vectorised);
  for (Stage stage : stages_of(total)) {
    stage.split(vectorised, vectorised, lane, lanes, round_off);
    stage.split(along, pass, along, tile.rounded / tile.lanes / passes, round_off);
    std::vector<VarOrRVar> order = inside_reductions(stage, {lane, along, pass, w});
    order.emplace_back(h);
    stage.reorder(order).vectorize(lane).unroll(along).never_partition_all();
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
  const auto inside_tasks = [&](std::vector<VarOrRVar> order) {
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
