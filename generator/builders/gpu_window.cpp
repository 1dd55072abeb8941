// The builders of the forward window algorithms on GPUs.
#include "generator/builders/builders.h"
#include "generator/pipelines/window/block_reduction.h"
#include "generator/pipelines/window/column_tiles.h"
#include "generator/pipelines/window/window.h"
#include "schedules/gpu/grid.h"
#include "schedules/window/gpu_schedules.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

namespace {

constexpr int most_unrolled_taps = 64;

// CUDA has a maximum that keeps NaN, and OpenCL does not.
MaxForm gpu_max_form(const KernelSpec &spec) {
  const DataType type = pooled_type(spec.problem.op);
  const bool is_native =
      spec.target == Target::cuda && !is_quantised(type) && type != DataType::f64;
  return is_native ? MaxForm::native : MaxForm::keys;
}

// `taps` are those that a thread has already combined across the width. Loops may hold written-out
// taps, but not the other way round: each such loop would need an array of results.
WindowForm gpu_form(const KernelSpec &spec, int64_t taps) {
  const WindowGeometry geometry = window_geometry(spec.problem);
  WindowForm form{gpu_max_form(spec)};
  form.width_first = true;
  form.loop_width = is_long_and_open(geometry.width);
  bool is_looped = form.loop_width || taps > longest_unrolled_window || geometry.has_open_taps();
  const auto needs_loop = [&](const AxisGeometry &axis) {
    taps *= axis.window.size;
    is_looped = is_looped || taps > most_unrolled_taps ||
                axis.window.size > longest_unrolled_window || is_long_and_open(axis);
    return is_looped;
  };
  form.loop_depth = needs_loop(geometry.depth);
  form.loop_height = needs_loop(geometry.height);
  return form;
}

}  // namespace

void build_gpu_direct(const KernelSpec &spec, KernelInterface &kernel) {
  const WindowForm form = gpu_form(spec, window_geometry(spec.problem).width.window.size);
  const WindowStages stages = define_window(spec.problem, form, kernel);
  schedule_patches(stages.output, stages.vars, output_box(stages.geometry), spec.schedule);
}

void build_gpu_separable(const KernelSpec &spec, KernelInterface &kernel) {
  WindowForm form = gpu_form(spec, 1);
  const SharedTile tile = separable_tile(spec.problem, spec.schedule);
  if (spec.schedule["down_first"] != 0) {
    form.share_height = rows_in_a_block(spec.problem, spec.schedule);
    schedule_gpu_column_tiles(define_column_tiles(spec.problem, form, kernel), tile, spec.schedule);
    return;
  }
  form.repeats_last_row = true;
  schedule_gpu_separable(define_window(spec.problem, form, kernel), tile, spec.schedule);
}

void build_gpu_global(const KernelSpec &spec, KernelInterface &kernel) {
  const WindowGeometry geometry = window_geometry(spec.problem);
  const int channels = geometry.channels;
  const int planes = geometry.planes;
  const int blocks = global_blocks(spec.problem, spec.schedule);
  const ReducingBlock block = reducing_block(channels, planes * blocks, spec.schedule);
  const ReducingBlock combining = combining_block(channels, planes, blocks);
  const GlobalForm form{gpu_max_form(spec), pixels_per_access(spec.problem), block.parts, blocks,
                        combining.parts};
  const std::vector<BlockReductionStages> stages =
      define_global_by_parts(spec.problem, form, kernel);
  schedule_block_reduction(stages.front(), channels, planes * blocks, block);
  if (blocks == 1) return;
  Halide::Func(stages.front().output).compute_root();
  schedule_block_reduction(stages.back(), channels, planes, combining);
}

}  // namespace poolgen::core
