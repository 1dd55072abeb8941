#include "schedules/gpu/training_schedules.h"

#include <algorithm>

#include "schedules/gpu/grid.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Blocks reuse their tables of owners, so the scratch stays within this, or is one table.
constexpr int64_t most_owner_bytes = 64 << 20;

// A patch that overlapped the one before it would start at another phase of the stride.
constexpr TailStrategy keep_phase = TailStrategy::GuardWithIf;

void schedule_index_check(const UnpoolStages &stages) {
  const Box sources = output_box(stages.geometry);
  std::vector<Loop> loops;
  for (int axis = 0; axis < stages.checks.dimensions(); ++axis) {
    loops.push_back({stages.checks[axis], sources.all()[axis]});
  }
  spread_over_grid(status_update(stages.status), loops, max_block_threads);
}

}  // namespace

void schedule_gpu_gather(const GradientStages &stages, const Schedule &schedule) {
  const Box whole = input_box(stages.geometry);
  spread_over_grid(
      stages.output,
      split_patches(stages.output, stages.vars, whole, patch_of(whole, schedule), keep_phase),
      block_threads(schedule));
}

void schedule_gpu_shared_gather(const GradientStages &stages, const SharedTile &tile,
                                const Schedule &schedule) {
  const Box whole = input_box(stages.geometry);
  const Patch patch = patch_of(whole, schedule);
  const int threads = block_threads(schedule);
  const Var block = split_tiles(stages.output, stages.vars, whole, tile.outputs, keep_phase);
  spread_over_threads(stages.output,
                      split_patches(stages.output, stages.vars, tile.outputs, patch, keep_phase),
                      threads);
  share_in_block(stages.handouts.values, {stages.output, block}, stages.vars, tile.shared,
                 {patch.channels, 1, 1}, threads);
}

void schedule_gpu_unpool(const UnpoolStages &stages, int channels, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const int threads = block_threads(schedule);
  const int64_t tables = int64_t{geometry.channels} / channels * geometry.planes;
  const int64_t entries = geometry.pixels() * channels;
  const int64_t table_bytes = entries * int64_t{sizeof(int32_t)};
  const bool is_shared = table_bytes <= max_shared_bytes;
  const int64_t blocks =
      is_shared ? tables
                : std::clamp<int64_t>(most_owner_bytes / table_bytes, 1, schedule["blocks"]);

  const Var lane("lane"), table("table"), round("round");
  const int pixels = dividing_lanes(geometry.pixels(), channels == 1 ? 4 : 1);
  Func y = stages.output;
  y.split(c, table, c, channels, TailStrategy::RoundUp)
      .split(w, w, lane, pixels, TailStrategy::RoundUp)
      .reorder(c, lane, w, table, n)
      .vectorize(channels == 1 ? lane : c)
      .fuse(table, n, table)
      .split(table, table, round, static_cast<int>(ceil_div(tables, blocks)),
             TailStrategy::ShiftInwards)
      .gpu_blocks(table);
  spread_over_threads(y, {{w, geometry.pixels() / pixels}}, threads);

  Func owners = stages.owners;
  owners.compute_at(y, round).store_in(is_shared ? MemoryType::GPUShared : MemoryType::Heap);
  owners.bound(w, 0, static_cast<int>(entries)).bound_extent(c, 1).bound_extent(n, 1);
  spread_over_threads(owners, {{w, entries}}, threads);
  const int64_t sources = output_box(geometry).elements() / tables;
  spread_over_threads(owners.update().atomic(), {{stages.sources.x, sources}}, threads);
  schedule_index_check(stages);
}

void schedule_gpu_fetch(const UnpoolStages &stages, const Schedule &schedule) {
  schedule_patches(stages.output, stages.vars, output_box(stages.geometry), schedule);
  schedule_index_check(stages);
}

}  // namespace poolgen::core
