#include "schedules/gradient/cpu_schedules.h"

#include <algorithm>
#include <numeric>

#include "schedules/gradient/geometry.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Overlapping costs less than any mask. Tasks may overlap only in channels or planes, each of which
// is computed in the same way wherever it lies in a tile.
constexpr TailStrategy overlap = TailStrategy::ShiftInwards;
constexpr TailStrategy guard = TailStrategy::GuardWithIf;

// How an algorithm's stages are cut into vectors and tasks.
class Tiling {
 public:
  Tiling(const WindowVars &vars, const WindowGeometry &geometry, const Schedule &schedule)
      : vars_(vars),
        geometry_(geometry),
        lanes_(schedule["lanes"]),
        short_row_(schedule["unroll"]),
        along_row_(schedule["along_row"] != 0),
        channels_(along_row_ ? geometry.channels : schedule.at_most("channels", geometry.channels)),
        vectors_(static_cast<int>(ceil_div(along_row_ ? 1 : schedule["channels"], lanes_))) {}

  bool along_row() const { return along_row_; }

  // Leaves `c` and `lane` as the innermost loops. Along a row of `columns`, each of the few
  // channels has a vector of its own.
  void vectorise(Func stage, int columns) const {
    const Var &along = along_row_ ? vars_.w : vars_.c;
    stage.split(along, along, lane, std::min(lanes_, along_row_ ? columns : channels_), overlap)
        .vectorize(lane)
        .never_partition_all();
    if (along_row_) stage.bound(vars_.c, 0, channels_).reorder(lane, vars_.c).unroll(vars_.c);
  }

  // Whether a row of x or y is written out, in steps of `phases` vectors.
  bool is_short(AxisField row, int phases = 1) const {
    const AxisGeometry &width = geometry_.width;
    const int columns = row == AxisField::input ? width.input : width.output;
    return along_row_ && !width.is_open(row) && columns <= int64_t{short_row_} * phases * lanes_;
  }

  // An intermediate, whose vectors must be dense.
  Func store(Func stage, const LoopLevel &level) const {
    if (along_row_) stage.reorder_storage(vars_.w, vars_.c).align_storage(vars_.w, lanes_);
    return stage.compute_at(level);
  }

  // Comes before an output's other splits.
  void split_channels(Func output) const {
    if (!along_row_) output.split(vars_.c, tile_c, vars_.c, channels_, overlap);
  }

  // Does both. Where the channels are open, the last tile has only as many vectors as it needs.
  void split_and_vectorise(Func output, int columns) const {
    if (!geometry_.has_open_channels) split_channels(output);
    vectorise(output, columns);
    if (geometry_.has_open_channels) output.split(vars_.c, tile_c, vars_.c, vectors_, guard);
  }

  // Makes a task of each `tile_h`, and of each `tile_w` unless vectors run along the rows. `inner`
  // lists the loops inside w and h.
  LoopLevel make_tasks(Func output, std::vector<VarOrRVar> inner) const {
    const auto &[c, w, h, d, n] = vars_;
    inner.insert(inner.end(), {w, h});
    std::vector<VarOrRVar> tasks = {tile_h};
    if (!along_row_) tasks = {tile_c, tile_w, tile_h};
    // Each loop that is fused with an open one costs every task a division, even a trivial loop.
    const AxisGeometry &depth = geometry_.depth;
    (depth.is_trivial() && depth.input == 1 && !depth.is_open() ? inner : tasks).emplace_back(d);
    tasks.emplace_back(n);
    inner.insert(inner.end(), tasks.begin(), tasks.end());
    output.reorder(inner);
    for (size_t i = 1; i < tasks.size(); ++i) {
      const VarOrRVar fused = i + 1 < tasks.size() ? Var() : task;
      output.fuse(tasks[i - 1], tasks[i], fused);
      tasks[i] = fused;
    }
    output.parallel(task).never_partition_all();
    return {output, task};
  }

  void buffer_rows(const BorderedStage &stage, const LoopLevel &tile) const {
    Func values = store(stage.values, tile).bound(vars_.c, 0, channels_);
    const auto fill = [&](int number, const RDom &domain) {
      Stage update = values.update(number).allow_race_conditions();
      update.reorder(domain.x, vars_.c).vectorize(domain.x).unroll(vars_.c).never_partition_all();
      if (Internal::can_prove(domain.y.extent() <= std::max(short_row_, 2)))
        update.unroll(domain.y);
    };
    if (stage.margins.defined()) fill(0, stage.margins);
    fill(values.num_update_definitions() - 1, stage.interior);
  }

  void schedule_search(const WinnerSearch &search, const LoopLevel &tile) const {
    if (search.taps.interior.defined()) buffer_rows(search.taps, tile);
    if (search.rows.defined()) vectorise(store(search.rows, tile), geometry_.width.output);
  }

  const Var lane{"lane"}, tile_c{"tile_c"}, tile_w{"tile_w"}, tile_h{"tile_h"}, task{"task"};

 private:
  WindowVars vars_;
  WindowGeometry geometry_;
  int lanes_;
  int short_row_;  // in vectors
  bool along_row_;
  int channels_;  // of a tile
  int vectors_;   // of a tile, where the channels are open
};

// Whether a case knows that x ends where a step of `phases` elements does.
bool ends_with_step(const AxisGeometry &axis, int phases, const Schedule &schedule) {
  if (!axis.is_open(AxisField::input)) return axis.input % phases == 0;
  return phases == 1 || (has_open_phase(axis) && schedule[optional::whole_strides] != 0);
}

// Splits dx's rows into vectors of whole strides, and returns the loops that this makes.
std::vector<VarOrRVar> split_row_in_phases(const GradientStages &stages, int phases,
                                           const Tiling &tiling, const Schedule &schedule) {
  const Var &w = stages.vars.w;
  const Var &lane = tiling.lane;
  const Var phase("phase");
  const int width = stages.geometry.width.input;
  Func dx = stages.output;
  dx.unroll(stages.vars.c);
  const bool interleaves = schedule["interleave"] != 0;
  const int lanes =
      interleaves || phases < schedule["lanes"] ? std::min(schedule["lanes"], width / phases) : 1;
  if (ends_with_step(stages.geometry.width, phases, schedule)) {
    dx.split(w, w, phase, phases, TailStrategy::RoundUp).split(w, w, lane, lanes, overlap);
  } else {
    // The last vector starts at another phase, which is a constant once it is split off.
    dx.split(w, w, lane, lanes * phases, overlap)
        .split(lane, lane, phase, phases, TailStrategy::RoundUp);
  }
  dx.vectorize(lane);
  if (interleaves) {
    dx.unroll(phase);
  } else {
    dx.vectorize(phase);
  }
  if (interleaves) return {lane, stages.vars.c, phase};
  return {phase, lane, stages.vars.c};
}

// `count` strides, in steps of a loop that has `written_out` phases inside it.
int steps_of(int count, const AxisGeometry &axis, int written_out) {
  const int most = axis.is_open() ? 1 << 20 : axis.input;
  return static_cast<int>(
      std::min<int64_t>(int64_t{count} * phase_count(axis) / written_out, most));
}

}  // namespace

void schedule_winners(const WinnerStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const Tiling tiling(stages.vars, geometry, schedule);
  Func y = stages.output;
  if (schedule["planes"] > 1) {
    y.split(n, n, tiling.lane, schedule["planes"], overlap).vectorize(tiling.lane);
  } else {
    tiling.split_and_vectorise(y, geometry.width.output);
  }
  y.split(h, tiling.tile_h, h, schedule["rows"], guard);
  if (!tiling.along_row()) y.split(w, tiling.tile_w, w, schedule["columns"], guard);
  const LoopLevel tile = tiling.make_tasks(y, {tiling.lane, c});
  // Along a row, a vector that touches a border is a gather unless its position is a constant.
  if (schedule["planes"] == 1 && tiling.is_short(AxisField::output)) {
    y.unroll(w);
  } else if (tiling.along_row() && geometry.width.has_border() && schedule["pad_rows"] == 0) {
    y.partition(w, Partition::Auto);
  }
  tiling.schedule_search(stages.search, tile);
  Func(stages.search.best).compute_at(y, tiling.lane);
}

void schedule_gather(const GradientStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const Tiling tiling(stages.vars, geometry, schedule);
  const Var phase_w("phase_w"), phase_h("phase_h");
  const int across = schedule["phases_w"] != 0 ? phase_count(geometry.width) : 1;
  const int down = schedule["phases_h"] != 0 ? phase_count(geometry.height) : 1;
  Func dx = stages.output;

  // Splits an axis into tiles of `count` strides, and writes out its `phases`.
  const auto cut = [&](int dimension, const Var &tile, const Var &phase, int count, int phases) {
    const Var along = stages.vars.all()[dimension];
    const AxisGeometry axis = spatial_axes(geometry)[dimension - 1];
    // Each task searches all the windows that reach it, so it must not cut one of open size.
    const bool is_whole = stages.search.best.defined() && axis.has_open_size();
    const Expr steps =
        is_whole ? dx.output_buffer().dim(dimension).extent() : steps_of(count, axis, phases);
    if (axis.is_open() && !ends_with_step(axis, phases, schedule)) {
      // Behind two guards, Halide would find no bound on a tile's windows but the axis's own.
      dx.split(along, tile, along, Internal::simplify(steps * phases), guard)
          .split(along, along, phase, phases, TailStrategy::RoundUp);
    } else {
      dx.split(along, along, phase, phases, axis.is_open() ? TailStrategy::RoundUp : guard)
          .split(along, tile, along, steps, guard);
    }
    dx.unroll(phase);
  };

  fuse_images(dx, stages.vars);
  std::vector<VarOrRVar> inner = {tiling.lane, phase_w};
  if (tiling.along_row()) {
    inner = split_row_in_phases(stages, across, tiling, schedule);
  } else {
    tiling.split_and_vectorise(dx, geometry.width.input);
    cut(1, tiling.tile_w, phase_w, schedule["columns"], across);
  }
  cut(2, tiling.tile_h, phase_h, schedule["rows"], down);
  inner.emplace_back(phase_h);
  if (!tiling.along_row()) inner.emplace_back(c);
  const LoopLevel tile = tiling.make_tasks(dx, inner);
  const bool has_border =
      window_overhang(geometry.width, schedule[optional::whole_strides] != 0).any();
  const bool has_odd_ends =
      !ends_with_step(geometry.width, across, schedule) || (schedule["buffer"] == 0 && has_border);
  if (tiling.is_short(AxisField::input, across < schedule["lanes"] ? across : 1)) {
    dx.unroll(w);
  } else if (tiling.along_row() && has_odd_ends) {
    dx.partition(w, Partition::Auto);
  }

  if (stages.handouts.interior.defined()) {
    tiling.buffer_rows(stages.handouts, tile);
  } else if (schedule["buffer"] != 0) {
    tiling.vectorise(tiling.store(stages.handouts.values, tile), geometry.width.output);
  }
  tiling.schedule_search(stages.search, tile);
}

void schedule_scatter(const ScatterStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const Tiling tiling(stages.vars, geometry, schedule);
  const RDom &windows = stages.windows;
  const int pixels = static_cast<int>(geometry.pixels());
  Func dx = stages.output;
  Func totals = stages.totals;

  tiling.split_channels(dx);
  tiling.vectorise(dx, pixels);
  dx.split(n, tiling.task, n, schedule["planes"], overlap);
  if (!tiling.along_row()) {
    dx.reorder(w, n, tiling.tile_c).fuse(tiling.tile_c, tiling.task, tiling.task);
  }
  const LoopLevel tile(dx.parallel(tiling.task), tiling.task);
  tiling.vectorise(tiling.store(totals, tile), pixels);
  // Neighbouring windows often share a winner, so additions take turns among channels and planes.
  totals.update().reorder(c, n, windows.x, windows.y, windows.z).unroll(c).unroll(n);
  tiling.vectorise(tiling.store(stages.moves, {totals, windows.y}), geometry.width.output);
  if (tiling.is_short(AxisField::output)) Func(stages.moves).unroll(w);
  tiling.schedule_search(stages.search, tile);
}

void schedule_scatter_tiles(const ScatterTileStages &stages) {
  Func dx = stages.output;
  Func totals = stages.totals;
  vectorise(stages.updates);
  dx.update().parallel(stages.task_loop);
  Func(stages.place).compute_at(dx, stages.task_loop);
  totals.compute_at(dx, stages.task_loop).update(1).unroll(stages.turn_loop).never_partition_all();
  Func(stages.moves).compute_at(totals, stages.row_loop);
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
  // Along a row, summing down first leaves fewer vectors to take apart.
  Func down = stages.height.result;
  if (!down.defined() || has_pixels(geometry) || geometry.width.has_border()) return;
  if (geometry.width.is_open() && lanes == 1) return;
  const LoopStage &rows = stages.loops[stages.loops.size() - stages.row_loops - 1];
  down.compute_at(rows.total, rows.step.x).vectorize(vars.w, lanes, overlap).never_partition_all();
}

void schedule_margin_gather(const GradientStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  Func(stages.output)
      .vectorize(c, schedule["lanes"], TailStrategy::ShiftInwards)
      .fuse(d, n, n)
      .fuse(h, n, n)
      .parallel(n)
      .never_partition_all();
}

void schedule_unpool(const UnpoolStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const RDom &sources = stages.sources;
  Func output = stages.output;
  const bool along_row = !has_pixels(geometry);
  const int large_row =
      geometry.is_strided ? geometry.width.input : static_cast<int>(geometry.pixels());
  const int columns = sources.defined() ? large_row : geometry.width.output;
  const int extent = along_row ? geometry.width.output : geometry.channels;
  output
      .vectorize(along_row ? w : c,
                 std::min(schedule["lanes"], along_row ? columns : geometry.channels), overlap)
      .never_partition_all();
  if (sources.defined()) {
    output.parallel(n).update().reorder(c, sources.x, sources.y, sources.z, n).parallel(n);
    // Halide would test an index before it tests for the end of the row, so there is no tail.
    const bool is_open =
        along_row ? geometry.width.is_open(AxisField::output) : geometry.has_open_channels;
    output.update().unroll(along_row ? VarOrRVar(sources.x) : VarOrRVar(c),
                           is_open ? 1 : std::gcd(extent, schedule["unroll"]));
  } else {
    output.fuse(h, d, h).fuse(h, n, h).parallel(h);
  }

  // Each call has a status of its own, for the planes that it runs.
  const RDom &checks = stages.checks;
  const RVar vector("vector"), lane("lane");
  const Var kept_lane("kept_lane");
  Func status = stages.status;
  // Halide can mask only a power of two lanes.
  const int lanes = fitting_lanes(std::min(extent, schedule["lanes"]), 64);
  Func worst = status.update()
                   .split(checks[along_row ? 1 : 0], vector, lane, lanes, guard)
                   .rfactor({{lane, kept_lane}, {checks[4], n}});
  status.update().allow_race_conditions().parallel(checks[4]);
  worst.compute_at(status, checks[4]).vectorize(kept_lane);
  worst.update().vectorize(kept_lane);
}

}  // namespace poolgen::core
