#include "schedules/roi/shared_schedules.h"

#include <algorithm>
#include <numeric>

#include "poolgen_library.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

constexpr const char *task_name = "task";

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

std::vector<Stage> stages_of(Func func) {
  std::vector<Stage> stages = {func};
  for (int i = 0; i < func.num_update_definitions(); ++i) stages.push_back(func.update(i));
  return stages;
}

void schedule_tables(const BoxTables &tables, const RoiVars &vars, const LoopLevel &box) {
  for (Func table : tables.per_box) {
    table.compute_at(box);
    for (int i = 0; i < table.num_update_definitions(); ++i) table.update(i).unscheduled();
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

std::vector<VarOrRVar> inside_reductions(const Stage &stage, std::vector<VarOrRVar> inner) {
  for (const auto &step : stage.get_schedule().rvars()) inner.emplace_back(RVar(step.var));
  return inner;
}

RVar loop_of(const Stage &update, int place) {
  return RVar(update.get_schedule().rvars()[place].var);
}

LoopLevel each_step_of(Func total) {
  return {total, loop_of(total.update(), 0)};
}

void store_by(Func func, const Var &innermost) {
  std::vector<Var> order = {innermost};
  for (const Var &var : func.args()) {
    if (!var.same_as(innermost)) order.push_back(var);
  }
  func.reorder_storage(order);
}

void transpose(Func block, const LoopLevel &tile, const Var &from, const Var &to) {
  store_by(block, to);
  block.compute_at(tile).vectorize(from).unroll(to).reorder(from, to);
}

void transpose_strip(Func strip, const RoiVars &vars, int planes, int lanes,
                     const LoopLevel &piece) {
  const Var vector("vector");
  strip.split(vars.c, vector, vars.c, lanes, round_off).reorder(vars.c, vars.plane, vector);
  transpose(strip.unroll(vector).bound_extent(vars.plane, planes), piece, vars.c, vars.plane);
}

int block_width(int cells, const ChannelTile &tile) {
  return fitting_lanes(cells, std::min(std::max(tile.lanes, 4), widest_transpose));
}

Stage make_box_tasks(const PooledStage &output, const RoiLayer &layer, const RoiVars &vars,
                     int least_planes, const Schedule &schedule) {
  const Var boxes("boxes"), planes("planes");
  const RVar task(task_name);
  const int group = std::max(schedule["planes"], least_planes);
  const int64_t tasks_per_box = ceil_div(layer.planes, group) * output.turns;
  const int64_t fewest_boxes = ceil_div(tasks_per_box, INT32_MAX / POOLGEN_MAX_BOXES / 2);
  const auto count = static_cast<int>(std::max<int64_t>(schedule["boxes"], fewest_boxes));
  Func(output.turn_of_box).compute_at(output.func, vars.box);
  if (output.rounds > 1)
    Func(output.turn_of_box).compute_at(output.func, task).bound_storage(vars.box, count);
  return Func(output.func)
      .update()
      .allow_race_conditions()
      .split(vars.plane, planes, vars.plane, group, overlap_later)
      .split(vars.box, boxes, vars.box, count, TailStrategy::GuardWithIf)
      .reorder(vars.c, vars.w, vars.h, vars.d, vars.plane, output.is_due, vars.box, output.round,
               boxes, output.turn, planes)
      .fuse(boxes, output.turn, task)
      .fuse(task, planes, task)
      .parallel(task);
}

void overlap_tails(const PooledStage &output) {
  for (Internal::Split &split : output.func.function().update(0).schedule().splits()) {
    if (split.tail == overlap_later) split.tail = overlap;
  }
  Func(output.func).update().never_partition_all();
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

}  // namespace poolgen::core
