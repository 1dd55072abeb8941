#include "schedules/gradient/gpu_schedules.h"

#include <algorithm>

#include "schedules/gpu/grid.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Blocks reuse their tables of owners, so the scratch stays within this, or is one table.
constexpr int64_t most_owner_bytes = 64 << 20;

// Stands for the length of a loop that may be longer than any block's threads.
constexpr int64_t open_loop = max_block_threads + 1;

// A patch that overlapped the one before it would start at another phase of the stride.
constexpr TailStrategy keep_phase = TailStrategy::GuardWithIf;

void schedule_index_check(const UnpoolStages &stages, const Box &sources) {
  std::vector<Loop> loops;
  for (int axis = 0; axis < stages.checks.dimensions(); ++axis) {
    loops.push_back({stages.checks[axis], sources.all()[axis]});
  }
  spread_over_grid(status_update(stages.status), loops, max_block_threads);
}

}  // namespace

void schedule_gpu_shared_winners(const WinnerStages &stages, const SharedTile &tile,
                                 const Schedule &schedule) {
  const Box whole = output_box(stages.geometry);
  const Patch patch = patch_of(whole, schedule);
  const int threads = block_threads(schedule);
  const Var block = split_tiles(stages.output, stages.vars, whole, tile.outputs);
  const Patch down{patch.channels, whole.channels == 1 ? patch.columns : 1,
                   std::min(patch.rows, tile.outputs.rows)};
  spread_over_threads(stages.output, split_patches(stages.output, stages.vars, tile.outputs, down),
                      threads);
  share_in_block(stages.search.rows, {stages.output, block}, stages.vars, tile.shared,
                 {down.channels, down.columns, 1}, threads);
}

void schedule_gpu_gather(const GradientStages &stages, const Box &whole, const Schedule &schedule) {
  fuse_images(stages.output, stages.vars);
  spread_over_grid(
      stages.output,
      split_patches(stages.output, stages.vars, whole, patch_of(whole, schedule), keep_phase),
      block_threads(schedule));
}

void schedule_gpu_margin_gather(const GradientStages &stages, const Schedule &schedule) {
  const Box box = input_box(stages.geometry);
  const Patch patch{schedule.used_as("lanes", dividing_lanes(box.channels, schedule["lanes"]))};
  spread_over_grid(stages.output, split_patches(stages.output, stages.vars, box, patch),
                   block_threads(schedule));
}

void schedule_gpu_plane_gather(const GradientStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const int threads = block_threads(schedule);
  Box windows = output_box(stages.geometry);
  windows.channels = schedule["channels"];
  windows.planes = 1;
  const Var tile("tile");
  Func dx = stages.output;
  dx.split(c, tile, c, windows.channels, TailStrategy::ShiftInwards).reorder(c, w, h, d, tile, n);
  const VarOrRVar block = spread_over_blocks(dx, {{tile, 1}, {n, 1}});
  spread_over_threads(dx, {{c, 1}, {w, 1}, {h, 1}, {d, open_loop}}, threads);
  Func handouts = stages.handouts.values;
  share_in_block(handouts, {dx, block}, stages.vars, windows, {}, threads);
  handouts.bound(w, 0, windows.columns).bound(h, 0, windows.rows).bound(d, 0, windows.slices);
}

void schedule_gpu_shared_gather(const GradientStages &stages, const SharedTile &tile,
                                const Schedule &schedule) {
  const Box whole = input_box(stages.geometry);
  const Patch patch = patch_of(whole, schedule);
  const int threads = block_threads(schedule);
  const Var block =
      split_tiles(stages.output, stages.vars, whole, tile.outputs, keep_phase, keep_phase);
  spread_over_threads(stages.output,
                      split_patches(stages.output, stages.vars, tile.outputs, patch, keep_phase),
                      threads);
  // Windows that overlap down a column have the searches of their rows in common.
  const bool shares_rows = (stages.search.best.defined() || schedule["down_first"] != 0) &&
                           stages.geometry.height.windows_overlap();
  share_in_block(stages.handouts.values, {stages.output, block}, stages.vars, tile.shared,
                 {patch.channels, 1, shares_rows ? std::min(patch.rows, tile.shared.rows) : 1},
                 threads);
}

void schedule_gpu_unpool(const UnpoolStages &stages, const Box &sources, int channels,
                         const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const int threads = block_threads(schedule);
  const auto length = [](const Expr &count) {
    return Internal::as_const_int(Internal::simplify(count)).value_or(open_loop);
  };
  const int most_shared = max_shared_bytes / sizeof(int32_t);
  const int most_entries = most_owner_bytes / sizeof(int32_t);
  const bool is_shared = Internal::can_prove(stages.entries <= most_shared);

  const Var lane("lane"), table("table");
  const bool is_one_row = Internal::is_const(stages.entries) && !geometry.is_strided;
  const int pixels = dividing_lanes(geometry.pixels(), channels == 1 && is_one_row ? 4 : 1);
  Func y = stages.output;
  y.split(c, table, c, channels, TailStrategy::RoundUp)
      .split(w, w, lane, pixels, TailStrategy::RoundUp)
      .vectorize(channels == 1 ? lane : c);

  // Each axis of tables has its own rounds. Were they fused, Halide could not tell that a round
  // needs a single table.
  const std::vector<Var> axes = {table, n, y.args().back()};
  std::vector<VarOrRVar> order = {c, lane, w, h, d};
  Expr blocks_left = clamp(most_entries / stages.entries, 1, schedule["blocks"]);
  const std::vector<Var> rounds(stages.tables.size());
  for (size_t i = 0; i < rounds.size(); ++i) {
    const Expr blocks = clamp(stages.tables[i], 1, blocks_left);
    const Expr count =
        is_shared ? 1 : Internal::simplify((max(stages.tables[i], 1) - 1) / blocks + 1);
    y.split(axes[i], axes[i], rounds[i], count, TailStrategy::ShiftInwards).gpu_blocks(axes[i]);
    order.emplace_back(rounds[i]);
    blocks_left = max(blocks_left / blocks, 1);
  }
  for (size_t i = 0; i < rounds.size(); ++i) order.emplace_back(axes[i]);
  y.reorder(order).never_partition_all();
  spread_over_threads(y, {{w, length(stages.entries / (channels * pixels))}, {h, 1}, {d, 1}},
                      threads);

  Func owners = stages.owners;
  owners.compute_at(y, rounds[0]).store_in(is_shared ? MemoryType::GPUShared : MemoryType::Heap);
  owners.bound(w, 0, stages.entries).bound_extent(c, 1).bound_extent(n, 1);
  spread_over_threads(owners, {{w, length(stages.entries)}}, threads);
  spread_over_threads(owners.update().atomic(),
                      {{stages.sources.x, length(stages.sources.x.extent())}}, threads);
  schedule_index_check(stages, sources);
}

void schedule_gpu_fetch(const UnpoolStages &stages, const Schedule &schedule) {
  schedule_patches(stages.output, stages.vars, output_box(stages.geometry), schedule);
  schedule_index_check(stages, output_box(stages.geometry));
}

}  // namespace poolgen::core
