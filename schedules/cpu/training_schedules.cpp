#include "schedules/cpu/training_schedules.h"

#include <algorithm>

#include "schedules/machine.h"
#include "schedules/training_geometry.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Vectors overlap at a tail, which costs less than any mask. Tasks never do.
constexpr TailStrategy overlap = TailStrategy::ShiftInwards;
constexpr TailStrategy guard = TailStrategy::GuardWithIf;

// Vectorises a stage along its adjacent channels, or along its rows of `columns` if it has none.
void vectorise(Func stage, const WindowVars &vars, int channels, int columns, int lanes) {
  const Var lane("lane");
  const Var &along = channels == 1 ? vars.w : vars.c;
  stage.split(along, along, lane, std::min(lanes, channels == 1 ? columns : channels), overlap)
      .vectorize(lane)
      .never_partition_all();
}

// Makes a task of each tile of `rows` by `columns`, which are counted in the loops over h and w.
// `inner` lists the loops inside those.
LoopLevel make_tiles(Func output, const WindowVars &vars, std::vector<VarOrRVar> inner, int rows,
                     std::optional<int> columns) {
  const auto &[c, w, h, d, n] = vars;
  const Var task("task"), tile_w("tile_w");
  output.split(h, task, h, rows, guard);
  inner.insert(inner.end(), {w, h});
  if (columns) {
    output.split(w, tile_w, w, *columns, guard);
    inner.emplace_back(tile_w);
  }
  inner.insert(inner.end(), {task, d, n});
  output.reorder(inner);
  if (columns) output.fuse(tile_w, task, task);
  output.fuse(task, d, task).fuse(task, n, task).parallel(task);
  return {output, task};
}

std::optional<int> columns_of(const Schedule &schedule, const WindowGeometry &geometry) {
  return geometry.channels == 1 ? std::nullopt : std::optional(schedule["columns"]);
}

void schedule_row_buffer(const BorderedStage &stage, const LoopLevel &tile) {
  Func values = stage.values;
  values.compute_at(tile);
  if (stage.margins.defined()) values.update(0).allow_race_conditions().vectorize(stage.margins.x);
  values.update(values.num_update_definitions() - 1)
      .allow_race_conditions()
      .vectorize(stage.interior.x)
      .never_partition_all();
}

// `channels` is how many adjacent ones a tile has.
void schedule_search(const WinnerSearch &search, const WindowVars &vars,
                     const WindowGeometry &geometry, int channels, const Schedule &schedule,
                     const LoopLevel &tile) {
  if (!search.taps.values.defined()) return;
  if (search.taps.interior.defined()) schedule_row_buffer(search.taps, tile);
  if (search.rows.defined()) {
    vectorise(Func(search.rows).compute_at(tile), vars, channels, geometry.width.output,
              schedule["lanes"]);
  }
}

// Splits dx's rows into vectors of whole strides, and returns the loops that this makes.
std::vector<VarOrRVar> split_row_in_phases(Func dx, const Var &w, int width, int phases,
                                           const Schedule &schedule) {
  const Var lane("lane"), phase("phase");
  const bool repeats = schedule["repeat"] != 0;
  const int most_lanes = repeats && phases >= schedule["lanes"] ? 1 : schedule["lanes"];
  const int lanes = std::min(most_lanes, width / phases);
  if (width % phases == 0) {
    dx.split(w, w, phase, phases, TailStrategy::RoundUp).split(w, w, lane, lanes, overlap);
  } else {
    // The last vector starts at another phase, which is a constant once it is split off.
    dx.split(w, w, lane, lanes * phases, overlap)
        .split(lane, lane, phase, phases, TailStrategy::RoundUp);
  }
  dx.vectorize(lane);
  if (repeats) {
    dx.vectorize(phase);
  } else {
    dx.unroll(phase);
  }
  return {phase, lane};
}

}  // namespace

void schedule_winners(const WinnerStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  Func y = stages.output;
  vectorise(y, stages.vars, geometry.channels, geometry.width.output, schedule["lanes"]);
  const LoopLevel tile = make_tiles(y, stages.vars, {Var("lane"), c}, schedule["rows"],
                                    columns_of(schedule, geometry));
  y.never_partition_all();
  // Along a row, a vector that touches a border is a gather.
  if (geometry.channels == 1 && geometry.width.has_border() && schedule["pad_rows"] == 0) {
    y.partition(w, Partition::Auto);
  }
  schedule_search(stages.search, stages.vars, geometry, geometry.channels, schedule, tile);
}

void schedule_gather(const GradientStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const Var lane("lane"), phase_w("phase_w"), phase_h("phase_h");
  const bool along_row = geometry.channels == 1;
  const int across = schedule["phases_w"] != 0 ? phase_count(geometry.width) : 1;
  const int down = schedule["phases_h"] != 0 ? phase_count(geometry.height) : 1;
  Func dx = stages.output;

  std::vector<VarOrRVar> inner = {lane, phase_w};
  if (along_row) {
    inner = split_row_in_phases(dx, w, geometry.width.input, across, schedule);
  } else {
    vectorise(dx, stages.vars, geometry.channels, geometry.width.input, schedule["lanes"]);
    dx.split(w, w, phase_w, across, guard).unroll(phase_w);
  }
  dx.split(h, h, phase_h, down, guard).unroll(phase_h);
  inner.insert(inner.end(), {phase_h, c});
  const auto strides = [](int count, const AxisGeometry &axis, int written_out) {
    return static_cast<int>(
        std::min<int64_t>(int64_t{count} * phase_count(axis) / written_out, axis.input));
  };
  std::optional<int> columns = columns_of(schedule, geometry);
  if (columns) columns = strides(*columns, geometry.width, across);
  const LoopLevel tile =
      make_tiles(dx, stages.vars, inner, strides(schedule["rows"], geometry.height, down), columns);
  dx.never_partition_all();
  if (along_row && (geometry.width.input % across != 0 ||
                    (schedule["buffer"] == 0 && window_overhang(geometry.width).any()))) {
    dx.partition(w, Partition::Auto);
  }

  if (stages.handouts.interior.defined()) {
    schedule_row_buffer(stages.handouts, tile);
  } else if (schedule["buffer"] != 0) {
    vectorise(Func(stages.handouts.values).compute_at(tile), stages.vars, geometry.channels,
              geometry.width.output, schedule["lanes"]);
  }
  schedule_search(stages.search, stages.vars, geometry, geometry.channels, schedule, tile);
}

void schedule_scatter(const ScatterStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const Var task("task");
  const int channels = std::min(schedule["channels"], geometry.channels);
  const int pixels = static_cast<int>(geometry.pixels());
  const int lanes = schedule["lanes"];
  Func dx = stages.output;
  Func totals = stages.totals;

  // Tasks that overlap add up a channel in the same order, and so store the same values.
  dx.split(c, task, c, channels, overlap).reorder(c, w, task, n).fuse(task, n, task).parallel(task);
  vectorise(dx, stages.vars, channels, pixels, lanes);
  vectorise(totals.compute_at(dx, task), stages.vars, channels, pixels, lanes);
  totals.update().reorder(c, stages.windows.x, stages.windows.y, stages.windows.z);
  vectorise(Func(stages.moves).compute_at(totals, stages.windows.y), stages.vars, channels,
            geometry.width.output, lanes);
  schedule_search(stages.search, stages.vars, geometry, channels, schedule, {dx, task});
}

void schedule_parameter_gradients(const ParameterStages &stages, const WindowVars &vars,
                                  const WindowGeometry &geometry, int lanes) {
  const Var task("task");
  Func output = stages.output;
  output.split(vars.c, task, vars.c, std::min(geometry.channels, 8 * lanes), guard)
      .fuse(task, vars.n, task)
      .parallel(task)
      .never_partition_all();
  LoopLevel level(output, task);
  for (const LoopStage &loop : stages.loops) {
    Func total = loop.total;
    total.compute_at(level).bound(stages.lane, 0, lanes).bound(stages.which, 0, 2);
    total.vectorize(stages.lane).unroll(stages.which).never_partition_all();
    total.update()
        .reorder(stages.which, stages.lane, stages.vector, loop.step.x)
        .vectorize(stages.lane)
        .unroll(stages.which)
        .never_partition_all();
    level = {total, loop.step.x};
  }
}

void schedule_unpool(const UnpoolStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const RDom &sources = stages.sources;
  Func output = stages.output;
  vectorise(output, stages.vars, geometry.channels,
            sources.defined() ? static_cast<int>(geometry.pixels()) : geometry.width.output,
            schedule["lanes"]);
  output.parallel(n);
  if (sources.defined()) output.update().reorder(c, sources.x, sources.y, sources.z, n).parallel(n);
  Func(stages.status).update().allow_race_conditions().parallel(stages.checks[4]);
}

}  // namespace poolgen::core
