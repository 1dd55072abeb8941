// The steps that several of the ROI pipelines' CPU schedules take.
#pragma once

#include <vector>

#include "schedules/roi/cpu_schedules.h"

namespace poolgen::core {

constexpr Halide::TailStrategy overlap = Halide::TailStrategy::ShiftInwards;
// Becomes `overlap` in overlap_tails().
constexpr Halide::TailStrategy overlap_later = Halide::TailStrategy::ShiftInwardsAndBlend;
constexpr Halide::TailStrategy round_off = Halide::TailStrategy::RoundUp;
constexpr int table_lanes = 8;
constexpr int widest_transpose = 8;

std::vector<Halide::Stage> stages_of(Halide::Func func);
void schedule_tables(const BoxTables &tables, const RoiVars &vars, const Halide::LoopLevel &box);

// A loop order that puts all of a stage's reduction loops outside `inner`.
std::vector<Halide::VarOrRVar> inside_reductions(const Halide::Stage &stage,
                                                 std::vector<Halide::VarOrRVar> inner);

// Counted from the innermost of its RDom.
Halide::RVar loop_of(const Halide::Stage &update, int place);

Halide::LoopLevel each_step_of(Halide::Func total);

// Puts `innermost` first in storage, and leaves the rest in order.
void store_by(Halide::Func func, const Halide::Var &innermost);

// Computes a small block of `block` in vectors along `from`, for a reader that wants them along
// `to`.
void transpose(Halide::Func block, const Halide::LoopLevel &tile, const Halide::Var &from,
               const Halide::Var &to);

// Turns vectors along a row into vectors across planes.
void transpose_strip(Halide::Func strip, const RoiVars &vars, int planes, int lanes,
                     const Halide::LoopLevel &piece);

// Of a block that is transposed between a row of so many cells and a tile's planes.
int block_width(int cells, const ChannelTile &tile);

// Makes a task of those among some boxes that are due in a turn, in some planes. Tasks that follow
// each other share their planes and turn, whose part of x thus stays in the cache. `box` then runs
// over a task's boxes, and `plane` over its planes.
Halide::Stage make_box_tasks(const PooledStage &output, const RoiLayer &layer, const RoiVars &vars,
                             int least_planes, const Schedule &schedule);

// Halide lets no update's tail overlap, but this one does not read what it writes.
void overlap_tails(const PooledStage &output);

void schedule_packing(const PackedStages &packed, const PooledStage &output, const RoiVars &vars,
                      int planes, int lanes);

}  // namespace poolgen::core
