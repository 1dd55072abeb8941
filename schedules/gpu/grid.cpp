#include "schedules/gpu/grid.h"

#include <algorithm>

#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

VarOrRVar new_loop(const VarOrRVar &like) {
  return like.is_rvar ? VarOrRVar(RVar()) : VarOrRVar(Var());
}

// Fuses as many loops as 32 bits can count, and lists the result before those that are left.
std::vector<Loop> fuse(Stage &stage, const std::vector<Loop> &given) {
  // A single step costs nothing as the innermost loop, but outside an open one it costs a division.
  std::vector<Loop> loops;
  for (const Loop &loop : given) {
    loops.insert(
        loop.extent == 1 && !loop.var.is_rvar && loops.size() > 2 ? loops.begin() : loops.end(),
        loop);
  }
  std::vector<Loop> fused = {loops[0]};
  for (size_t i = 1; i < loops.size(); ++i) {
    Loop &inner = fused.back();
    if (inner.extent * loops[i].extent > max_count - max_block_threads) {
      fused.push_back(loops[i]);
      continue;
    }
    const VarOrRVar both = new_loop(inner.var);
    stage.fuse(inner.var, loops[i].var, both);
    inner = {both, inner.extent * loops[i].extent};
  }
  return fused;
}

// Leaves the rounds or blocks in `loop`.
VarOrRVar split_threads(Stage &stage, const Loop &loop, int threads) {
  VarOrRVar thread = new_loop(loop.var);
  const int64_t count = std::min<int64_t>(threads, loop.extent);
  stage.split(loop.var, loop.var, thread, static_cast<int>(count), TailStrategy::GuardWithIf)
      .gpu_threads(thread)
      .never_partition_all();
  return thread;
}

std::array<TailStrategy, 5> tails_of(const Box &extents, TailStrategy spatial) {
  constexpr TailStrategy overlap = TailStrategy::ShiftInwards;
  return {overlap, extents.channels == 1 ? overlap : spatial, spatial, spatial, overlap};
}

}  // namespace

VarOrRVar spread_over_grid(Stage stage, const std::vector<Loop> &loops, int threads) {
  const std::vector<Loop> fused = fuse(stage, loops);
  VarOrRVar thread = split_threads(stage, fused[0], threads);
  for (const Loop &loop : fused) stage.gpu_blocks(loop.var);
  return thread;
}

VarOrRVar spread_over_blocks(Stage stage, const std::vector<Loop> &loops) {
  const std::vector<Loop> fused = fuse(stage, loops);
  for (const Loop &loop : fused) stage.gpu_blocks(loop.var);
  stage.never_partition_all();
  return fused[0].var;
}

VarOrRVar spread_over_threads(Stage stage, const std::vector<Loop> &loops, int threads) {
  const Loop fused = fuse(stage, loops)[0];
  if (fused.extent <= threads) {
    stage.gpu_threads(fused.var).never_partition_all();
    return fused.var;
  }
  VarOrRVar thread = split_threads(stage, fused, threads);
  stage.reorder(fused.var, thread);
  return thread;
}

std::vector<Loop> split_patches(Func stage, const WindowVars &vars, const Box &extents,
                                const Patch &patch, TailStrategy tail) {
  const auto &[c, w, h, d, n] = vars;
  const Var lane("lane"), column("column"), row("row");
  stage.split(c, c, lane, patch.channels, TailStrategy::ShiftInwards)
      .split(w, w, column, patch.columns, tails_of(extents, tail)[1])
      .split(h, h, row, patch.rows, tail)
      .reorder(lane, column, row, c, w, h, d, n)
      .unroll(row);
  if (extents.channels == 1) {
    stage.vectorize(column);
  } else {
    stage.vectorize(lane).unroll(column);
  }
  return {{c, extents.channels / patch.channels},
          {w, ceil_div(extents.columns, patch.columns)},
          {h, ceil_div(extents.rows, patch.rows)},
          {d, extents.slices},
          {n, extents.planes}};
}

Var split_tiles(Func output, const WindowVars &vars, const Box &extents, const Box &tile,
                TailStrategy column_tail, TailStrategy outer_tail) {
  std::vector<VarOrRVar> order;
  std::vector<Loop> tiles;
  for (size_t axis = 0; axis < tile.all().size(); ++axis) {
    const Var inner = vars.all()[axis], outer;
    output.split(inner, outer, inner, tile.all()[axis],
                 tails_of(extents, axis == 1 ? column_tail : outer_tail)[axis]);
    order.emplace_back(inner);
    tiles.push_back({outer, ceil_div(extents.all()[axis], tile.all()[axis])});
  }
  // The output may count images apart from their planes. A tile never spans two of those.
  if (output.args().size() > tiles.size()) tiles.push_back({output.args().back(), max_count});
  for (const Loop &loop : tiles) order.push_back(loop.var);
  return spread_over_blocks(output.reorder(order), tiles).var;
}

void share_in_block(Func stage, const LoopLevel &block, const WindowVars &vars, const Box &tile,
                    const Patch &patch, int threads) {
  stage.compute_at(block).store_in(MemoryType::GPUShared);
  std::vector<Loop> loops = split_patches(stage, vars, tile, patch);
  for (size_t axis = 0; axis < loops.size(); ++axis) {
    stage.bound_extent(vars.all()[axis], tile.all()[axis]);
  }
  spread_over_threads(stage, loops, threads);
}

VarOrRVar schedule_patches(const Func &stage, const WindowVars &vars, const Box &extents,
                           const Schedule &schedule) {
  return spread_over_grid(stage, split_patches(stage, vars, extents, patch_of(extents, schedule)),
                          block_threads(schedule));
}

Stage status_update(Func status) {
  status.gpu_single_thread();
  return status.update().allow_race_conditions();
}

}  // namespace poolgen::core
