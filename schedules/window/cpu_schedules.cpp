#include "schedules/window/cpu_schedules.h"

#include <algorithm>

#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// A tail overlaps the vector or tile before it, which costs less than any mask.
constexpr TailStrategy overlap = TailStrategy::ShiftInwards;

// Loops of this many vectors or fewer are written out, which makes their addresses constants.
constexpr int short_loop = 8;
constexpr int short_loop_of_spans = 12;

// Lines of this many outputs or fewer are written out, which makes their borders free.
constexpr int longest_written_line = 40;

// Shuffles are cheapest within blocks of this size.
constexpr int shuffle_block_bytes = 16;

// Tiles of open rows that reach further get whatever room there is.
constexpr int longest_stored_row = 256;

int fit(int64_t wanted, int extent) {
  return static_cast<int>(std::min<int64_t>(wanted, extent));
}

// Written out, the adaptive windows of an open input have their edges worked out once for a call.
bool is_written_out(const AxisGeometry &axis) {
  if (!axis.is_open()) return axis.output <= longest_written_line;
  return axis.adaptive && axis.output <= short_loop;
}

bool is_short(const RVar &loop, int most = short_loop) {
  return Internal::as_const_int(loop.extent()).value_or(most + 1) <= most;
}

// Fuses the outermost `count` of `loops`, which are listed outermost first, into the kernel's
// tasks. Returns the loop that now stands for the innermost of `loops`.
Var make_tasks(Func output, const std::vector<Var> &loops, int count) {
  Var task = loops[0];
  for (int i = 1; i < count; ++i) {
    const Var fused;
    output.fuse(loops[i], task, fused);
    task = fused;
  }
  output.parallel(task);
  return count == static_cast<int>(loops.size()) ? task : loops.back();
}

// Splits the channels into vectors, and those into tiles. Returns the channels in a tile.
int tile_channels(Func stage, const WindowGeometry &geometry, const Var &c, const Var &tile,
                  const Var &lane, int lanes, int vectors) {
  if (geometry.has_open_channels) {
    stage.split(c, c, lane, lanes, overlap).split(c, tile, c, vectors, TailStrategy::GuardWithIf);
    return lanes * vectors;
  }
  const int channels = fit(int64_t{lanes} * vectors, geometry.channels);
  stage.split(c, tile, c, channels, overlap).split(c, c, lane, lanes, overlap);
  return channels;
}

// Scans live in registers, inside the vector loop of the stage that reads them.
void schedule_scans(const AxisStage &axis, const LoopLevel &vector_loop) {
  if (!axis.scans) return;
  SharedScans scans = *axis.scans;
  scans.suffix.bound(scans.offset, 0, scans.size);
  scans.prefix.bound(scans.offset, 1, scans.size - 1);
  for (Func scan : {scans.suffix, scans.prefix}) {
    scan.compute_at(vector_loop).bound_extent(scans.block, 1).unroll(scans.offset);
  }
  for (auto &[update, step] : scans.updates) update.unroll(step);
}

int share_of(const AxisStage &axis) {
  return axis.scans ? axis.scans->size : 1;
}

int whole_blocks(const AxisStage &stage, const AxisGeometry &axis) {
  return static_cast<int>(round_up(axis.output, share_of(stage)));
}

// Whether one tile holds all of an axis's few blocks. Written out, they have their borders at
// constant places, and the taps beyond those cost nothing.
bool has_fixed_blocks(const AxisStage &stage, const AxisGeometry &axis, int blocks_in_tile) {
  return stage.scans && !axis.is_open() &&
         axis.output <= stage.scans->size * std::min(blocks_in_tile, 4);
}

// Stores an outer axis's results for a tile. `along` is the coordinate that vectors run along.
void store_axis(const AxisStage &axis, const WindowVars &vars, const Var &along, int lanes,
                const LoopLevel &tile) {
  if (!axis.result.defined()) return;
  Func result = axis.result;
  const Var lane("lane");
  result.compute_at(tile).split(along, along, lane, lanes, overlap).vectorize(lane);
  if (axis.scans) {
    const Var offset("offset");
    result.align_extent(vars.h, axis.scans->size)
        .split(vars.h, vars.h, offset, axis.scans->size, TailStrategy::RoundUp)
        .reorder(offset, lane, along, vars.w, vars.h)
        .unroll(offset);
    schedule_scans(axis, {result, lane});
  }
  result.never_partition_all();
}

// Computes `block` in vectors along `from` and stores it in vectors along `to`.
void transpose(Func block, const Var &from, const Var &to) {
  block.reorder(from, to).vectorize(from).unroll(to).never_partition_all();
}

}  // namespace

void schedule_transposed(const TransposedStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const Var &pixel = stages.pixel;
  const Var lane("lane"), tile("tile");
  const int planes = schedule.used_as("lanes", fitting_lanes(geometry.planes, schedule["lanes"]));
  // Strided rows are turned one by one, and may be short.
  const int outputs = geometry.is_strided
                          ? std::min(geometry.width.output, 4)
                          : geometry.width.output * geometry.height.output * geometry.depth.output;
  std::vector<VarOrRVar> order = {lane, n, pixel, tile};
  if (geometry.is_strided) order = {lane, n, pixel, h, d, tile};
  Func y = stages.output;
  y.split(n, tile, n, planes, overlap)
      .split(pixel, pixel, lane, fitting_lanes(outputs, planes), overlap)
      .reorder(order)
      .vectorize(lane)
      .unroll(n)
      .parallel(tile)
      .never_partition_all();
  transpose(Func(stages.unpacked).compute_at(y, pixel), n, pixel);

  const RDom &at = stages.positions;
  const RVar block("block"), offset("offset");
  const int share = share_of(stages.width);
  Func results = stages.results;
  Stage across = results.compute_at(y, tile).update();
  across.split(at.x, block, offset, share, TailStrategy::GuardWithIf)
      .reorder(offset, n, block, at.y, at.z)
      .vectorize(n)
      .unroll(offset)
      .never_partition_all();
  if (is_written_out(geometry.width)) across.unroll(block);
  schedule_scans(stages.width, {results, n});

  Func packed = stages.packed;
  packed.compute_at(y, tile);
  if (!stages.turned.defined()) {
    const int width = geometry.width.input;
    if (!geometry.width.is_open()) packed.bound(w, 0, width);
    packed.split(w, w, lane, fitting_lanes(width, planes), overlap);
    // The planes share each step of a loop down the rows, and are turned together after it.
    if (stages.height.loops.size() == 1 && stages.depth.loops.empty()) {
      Func total = stages.height.loops[0].total;
      total.compute_at(packed, w).reorder_storage(w, n);
      transpose(total, w, n);
      total.update().reorder(w, n, stages.height.loops[0].step.x).vectorize(w).unroll(n);
    }
    return transpose(packed, lane, n);
  }
  // Loading no more than a block of each plane leaves the transpose enough registers.
  const auto pixels =
      static_cast<int>(geometry.is_strided ? geometry.width.input : geometry.pixels());
  const int run = fitting_lanes(pixels, shuffle_block_bytes / stages.turned.type().bytes());
  if (!geometry.has_open_pixels()) packed.bound(pixel, 0, pixels);
  packed.split(pixel, pixel, lane, run, overlap).vectorize(n).unroll(lane);
  transpose(Func(stages.turned).compute_at(packed, pixel), pixel, n);

  for (const AxisStage *axis : {&stages.depth, &stages.height}) {
    if (!axis->result.defined()) continue;
    Func(axis->result).compute_at(y, tile).vectorize(n).never_partition_all();
  }
  if (Func down = stages.height.result; down.defined()) {
    const Var row("row");
    if (!geometry.height.is_open(AxisField::output))
      down.bound(h, 0, whole_blocks(stages.height, geometry.height));
    down.split(h, h, row, share_of(stages.height), TailStrategy::RoundUp)
        .reorder(row, n, h, w)
        .unroll(row);
    if (is_written_out(geometry.height)) down.unroll(h);
    schedule_scans(stages.height, {down, n});
  }
}

void schedule_direct(const WindowStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const Var lane("lane"), vector("vector"), column("column"), row("row");
  Func y = stages.output;

  const bool along_row = geometry.channels == 1 && !geometry.has_open_channels;
  const Var &along = along_row ? w : c;
  const int extent = along_row ? geometry.width.output : geometry.channels;
  const int lanes = schedule.at_most("lanes", extent);
  y.split(along, along, vector, fit(int64_t{lanes} * schedule["vectors"], extent), overlap)
      .split(vector, vector, lane, lanes, overlap)
      .split(w, w, column, along_row ? 1 : schedule["columns"], overlap)
      .split(h, h, row, schedule["rows"], overlap)
      .reorder(lane, row, column, vector, c, w, h, d, n)
      .vectorize(lane)
      .unroll(row)
      .unroll(column)
      .unroll(vector)
      .never_partition_all();

  // Along a row, a vector that touches a border is a gather unless its position is a constant.
  if (along_row || schedule["peel"] >= 1) y.partition(w, Partition::Auto);
  if (schedule["peel"] >= 2) y.partition(h, Partition::Auto);
  make_tasks(y, {n, d, h, w}, schedule["task_axes"] + 1);
}

// Halide may spell the two ends of one tap differently, and then makes room for a whole window.
void keep_totals_single(const WindowStages &stages) {
  for (const AxisStage *axis : {&stages.depth, &stages.height}) {
    for (const LoopStage &loop : axis->loops) {
      for (const Var &along : {stages.vars.w, stages.vars.h}) {
        Func(loop.total).bound_extent(along, 1);
      }
    }
  }
}

void schedule_separable(const WindowStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const Var lane("lane"), offset("offset"), tile_c("tile_c"), tile_w("tile_w"), tile_h("tile_h");
  const int lanes = schedule.at_most("lanes", geometry.channels);
  const int share = share_of(stages.width);
  Func y = stages.output;
  const int channels = tile_channels(y, geometry, c, tile_c, lane, lanes, schedule["vectors"]);

  // Blocks that share taps start at multiples of their size, so tiles of them cannot overlap.
  y.split(w, tile_w, w, share * schedule["blocks_w"], TailStrategy::GuardWithIf)
      .split(h, tile_h, h, share_of(stages.height) * schedule["blocks_h"],
             TailStrategy::GuardWithIf)
      .split(w, w, offset, share, TailStrategy::GuardWithIf)
      .reorder(offset, lane, c, w, h, tile_c, tile_w, tile_h, d, n)
      .vectorize(lane)
      .unroll(offset)
      .never_partition_all();
  if (has_fixed_blocks(stages.width, geometry.width, schedule["blocks_w"])) {
    y.unroll(w);
  } else if (schedule["peel"] != 0) {
    y.partition(w, Partition::Auto);
  }
  schedule_scans(stages.width, {y, lane});

  const Var tile = make_tasks(y, {n, d, tile_h, tile_w, tile_c}, 5);
  store_axis(stages.depth, stages.vars, c, lanes, {y, tile});
  store_axis(stages.height, stages.vars, c, lanes, {y, tile});

  // Odd numbers of lines in a pixel and of pixels in a row spread a block over the whole cache.
  if (Func down = stages.height.result; down.defined()) {
    if (has_fixed_blocks(stages.height, geometry.height, schedule["blocks_h"])) {
      down.bound(h, 0, whole_blocks(stages.height, geometry.height)).unroll(h);
    }
    if (!geometry.width.is_open() && geometry.width.output <= share * schedule["blocks_w"]) {
      down.bound_storage(w, geometry.width.input | 1);
    }
    const int line = cache_line_bytes / down.type().bytes();
    if (channels > line) {
      down.bound_storage(c, static_cast<int>(ceil_div(channels, line) | 1) * line);
    } else if (geometry.has_open_channels) {
      down.bound_storage(c, channels);
    }
    // Halide's own bounds on a tile grow with open extents.
    if (geometry.height.is_open()) {
      down.bound_storage(h, share_of(stages.height) * schedule["blocks_h"]);
    }
    const AxisGeometry &row = geometry.width;
    const int64_t reach =
        int64_t{share * schedule["blocks_w"] - 1} * row.window.stride + row.window.span();
    if (row.is_open() && !row.adaptive && !row.has_open_window() && reach <= longest_stored_row) {
      down.bound_storage(w, static_cast<int>(reach) | 1);
    }
  }
}

void schedule_strips(const RowStripStages &stages) {
  Func y = stages.output;
  for (int i = 0; i < static_cast<int>(stages.strips.size()); ++i) {
    const RDom &at = stages.strips[i];
    Stage strip = y.update(i).allow_race_conditions();
    strip.vectorize(at.x).unroll(at.y).parallel(stages.vars.n).never_partition_all();
    strip.partition(at.w, Partition::Auto);
  }
}

void schedule_rows(const RowStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const Var lane("lane"), offset("offset"), tile_h("tile_h"), tile_n("tile_n");
  const int lanes = schedule["lanes"];
  const int share = share_of(stages.height);
  Func y = stages.output;

  const bool along_row = geometry.channels == 1;
  const Var &along = along_row ? w : c;
  const int extent = along_row ? geometry.width.output : geometry.channels;
  const int rows = share * schedule["blocks_h"];
  const bool guards_rows = share > 1 || geometry.height.is_open();
  const bool has_fixed_rows = !geometry.width.is_open();
  y.split(along, along, lane, fit(lanes, extent), overlap)
      .split(h, tile_h, h, guards_rows ? rows : fit(rows, geometry.height.output),
             guards_rows ? TailStrategy::GuardWithIf : overlap)
      .split(n, tile_n, n, schedule["planes"], overlap)
      .reorder(lane, c, w, h, n, tile_h, d, tile_n)
      .vectorize(lane)
      .never_partition_all();
  const int64_t vectors = ceil_div(extent, lanes);
  if ((has_fixed_rows || !along_row) && vectors <= short_loop) {
    y.unroll(along);
  } else {
    if (has_fixed_rows && along_row && !stages.spans.empty()) {
      // Neighbouring vectors load most of the same spans.
      const Var vector("vector");
      y.split(w, w, vector, even_part(vectors, short_loop_of_spans), overlap).unroll(vector);
    }
    y.partition(along, Partition::Auto);
  }
  const LoopLevel tile(y, make_tasks(y, {tile_n, d, tile_h}, schedule["task_axes"] + 1));

  Func padded = stages.padded;
  padded.compute_at(tile).align_extent(h, share).align_storage(w, lanes);
  if (stages.margins.defined()) {
    Stage margins = padded.update(0).allow_race_conditions().vectorize(stages.margins.x);
    if (is_short(stages.margins.y)) {
      margins.unroll(stages.margins.y);
    }
  }
  Stage interior = padded.update(stages.margins.defined() ? 1 : 0);
  interior.allow_race_conditions()
      .split(h, h, offset, share, TailStrategy::RoundUp)
      .reorder(offset, stages.interior.x, stages.interior.y, h)
      .vectorize(stages.interior.x)
      .unroll(offset)
      .never_partition_all();
  if (share == 1 && is_short(stages.interior.y)) {
    interior.unroll(stages.interior.y);
  } else if (share == 1) {
    interior.partition(stages.interior.y, Partition::Auto);
  }
  if (has_fixed_blocks(stages.height, geometry.height, schedule["blocks_h"])) {
    padded.bound(h, 0, whole_blocks(stages.height, geometry.height));
    interior.unroll(h);
  }
  schedule_scans(stages.height, {padded, stages.interior.x});
  int update = padded.num_update_definitions() - static_cast<int>(stages.copies.size());
  for (const RDom &copies : stages.copies) {
    Stage copying = padded.update(update++).never_partition_all();
    if (is_short(copies.x)) copying.unroll(copies.x);
    if (is_short(copies.y, longest_written_line)) copying.unroll(copies.y);
  }

  const int row_lanes = fitting_lanes(int64_t{geometry.width.stored()} * geometry.channels, lanes);
  store_axis(stages.depth, stages.vars, w, row_lanes, tile);
  const int64_t padded_length = (geometry.width.output + geometry.width.window.span()) *
                                geometry.width.window.stride * geometry.channels;
  for (Func span : stages.spans) {
    span.compute_at(tile).split(w, w, lane, lanes, overlap).vectorize(lane).never_partition_all();
    if (!has_fixed_rows) continue;
    span.align_bounds(w, lanes);
    if (padded_length <= int64_t{2} * short_loop_of_spans * lanes) span.unroll(w);
  }
}

void schedule_pixel_loops(const PixelLoopStages &stages, const Schedule &schedule) {
  const auto &[c, w, h, d, n] = stages.vars;
  const Var lane("lane"), vector("vector");
  const int lanes = schedule.at_most("lanes", stages.geometry.channels);
  const int vectors = schedule.at_most("vectors", stages.geometry.channels / lanes);
  Func y = stages.output;
  y.split(c, c, vector, lanes * vectors, overlap)
      .split(vector, vector, lane, lanes)
      .vectorize(lane)
      .unroll(vector)
      .never_partition_all();
  make_tasks(y, {n, d, h}, 3);

  Func total = stages.total;
  total.compute_at(y, c).bound_extent(c, lanes * vectors);
  total.split(c, c, lane, lanes).vectorize(lane).unroll(c);
  total.update()
      .split(c, c, lane, lanes)
      .reorder(lane, c, stages.taps.x, stages.taps.y, stages.taps.z)
      .vectorize(lane)
      .unroll(c)
      .never_partition_all();
}

void schedule_sliding(const SlidingStages &stages) {
  Func y = stages.output;
  vectorise(stages.updates);
  y.update().parallel(stages.task_loop);
  const LoopLevel task(y, stages.task_loop);
  for (Func number : stages.numbers) number.compute_root();
  for (Func table : stages.per_task) table.compute_at(task);
  for (Func buffer : stages.per_row) buffer.compute_at(y, stages.row_loop).hoist_storage(task);
  const LoopLevel filling = stages.per_row.empty()
                                ? LoopLevel(y, stages.step_loop)
                                : LoopLevel(stages.per_row[0], stages.filling_loop);
  for (Func buffer : stages.per_filling) buffer.compute_at(filling);
}

void schedule_global_channels(const GlobalStages &stages, const Schedule &schedule) {
  const Var &c = stages.vars.c;
  const Var &n = stages.vars.n;
  const Var lane("lane"), tile("tile");
  const int lanes = schedule.at_most("lanes", stages.geometry.channels);
  Func y = stages.output;
  const int channels = tile_channels(y, stages.geometry, c, tile, lane, lanes, schedule["vectors"]);
  y.vectorize(lane).never_partition_all();
  const Var task = make_tasks(y, {n, tile}, 2);

  const bool in_registers = !stages.geometry.has_open_channels && ceil_div(channels, lanes) <= 16;
  for (size_t i = 0; i < stages.loops.size(); ++i) {
    Func total = stages.loops[i].total;
    total.compute_at(i == 0 ? LoopLevel(y, task)
                            : LoopLevel(stages.loops[i - 1].total, stages.loops[i - 1].step.x));
    total.split(c, c, lane, lanes, overlap).vectorize(lane);
    // A last vector that overlaps must not add to the same totals twice.
    Stage step = total.update().split(c, c, lane, lanes, TailStrategy::ShiftInwardsAndBlend);
    step.reorder(lane, c, stages.loops[i].step.x).vectorize(lane);
    if (in_registers) {
      total.unroll(c);
      step.unroll(c);
    }
  }
}

void schedule_global_runs(const GlobalStages &stages, const Schedule &schedule) {
  const Var &c = stages.vars.c;
  const Var &n = stages.vars.n;
  const Var tile("tile");
  const int channels = stages.geometry.channels;
  const int lanes = schedule["lanes"];
  const int planes = schedule.at_most("planes", stages.geometry.planes);
  Func y = stages.output;
  y.split(n, tile, n, planes, overlap).parallel(tile).never_partition_all();

  y.vectorize(c, channels);
  if (channels == 1) y.vectorize(n, fit(lanes, planes), overlap);

  for (size_t i = 0; i < stages.folds.size(); ++i) {
    Func fold = stages.folds[i];
    const int elements = (lanes >> i) * channels;
    fold.compute_at(y, tile).bound(c, 0, elements).vectorize(c, fit(lanes, elements), overlap);
    if (channels == 1 && i > 0) fold.vectorize(n, fit(1 << i, planes), overlap);
    fold.never_partition_all();
  }

  // A loop of open length cannot be written out, so several planes share each of its steps. The
  // same goes for the loops over a strided plane's rows.
  const WindowGeometry &geometry = stages.geometry;
  const bool shares_steps =
      geometry.is_strided || (geometry.has_open_pixels() && stages.loops.size() == 1);
  if (!shares_steps || stages.folds.empty() || channels > 1) return;
  const Var plane("plane");
  Func first = stages.folds[0];
  first.split(n, n, plane, fit(8, planes), overlap).unroll(plane);
  LoopLevel level(first, n);
  for (const LoopStage &loop : stages.loops) {
    Func total = loop.total;
    total.compute_at(level).vectorize(c).unroll(n);
    total.update().reorder(c, n, loop.step.x).vectorize(c).unroll(n);
    level = {total, loop.step.x};
  }
}

}  // namespace poolgen::core
