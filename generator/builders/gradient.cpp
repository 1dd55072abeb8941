// The builders of max with indices, unpool and the windows' backward passes on CPUs.
#include <algorithm>
#include "generator/builders/builders.h"

#include "generator/pipelines/gradient/gradient.h"
#include "generator/pipelines/gradient/margin_gather.h"
#include "generator/pipelines/gradient/parameter_gradients.h"
#include "generator/pipelines/gradient/scatter_tiles.h"
#include "generator/pipelines/gradient/unpool.h"
#include "generator/pipelines/gradient/winner.h"
#include "runtime/text/numbers.h"
#include "schedules/gradient/cpu_schedules.h"
#include "schedules/gradient/geometry.h"
#include "schedules/machine.h"

namespace poolgen::core {

namespace {

// Of each buffer whose size is open. A larger one would no longer be cached.
constexpr int64_t most_room = 4 << 20;
// The longest row of windows that is sure of a buffer, where vectors run along the rows.
constexpr int64_t buffered_row = 2048;

// Makes room for a tile's handouts, or for the winners of its rows of x.
void make_room_for_tile(const KernelSpec &spec, KernelInterface &kernel) {
  const Schedule &schedule = spec.schedule;
  const WindowGeometry geometry = window_geometry(spec.problem);
  const bool stores_rows = !has_equal_shares(spec.problem) && schedule[optional::separable] != 0;
  const auto reach = [](const AxisGeometry &axis, int64_t strides, bool counts_taps) {
    const WindowAxis &window = axis.window;
    if (axis.is_trivial()) return strides;
    const int64_t windows = strides + ceil_div(window.span(), window.stride);
    return counts_taps ? (windows - 1) * window.stride + window.span() : windows;
  };
  const int64_t row =
      schedule["along_row"] != 0
          ? geometry.channels * buffered_row
          : schedule["channels"] * reach(geometry.width, schedule["columns"], false);
  int64_t bytes = row * std::max(element_bytes(spec.problem.op.type), 4);
  bytes = saturating_product(bytes, reach(geometry.height, schedule["rows"], stores_rows));
  bytes = saturating_product(bytes, reach(geometry.depth, 1, stores_rows));
  kernel.set_room(std::clamp(bytes, kernel.room(), most_room));
}

WinnerForm winner_form(const KernelSpec &spec) {
  if (!writes_window_indices(spec.problem) && !finds_winners_again(spec.problem)) return {};
  const Schedule &schedule = spec.schedule;
  return {schedule["keys"] != 0,
          schedule["along_row"] != 0 && schedule["pad_rows"] != 0 ? schedule["lanes"] : 0,
          schedule["separable"] != 0};
}

}  // namespace

void build_winners(const KernelSpec &spec, KernelInterface &kernel) {
  make_room_for_tile(spec, kernel);
  schedule_winners(define_max_with_indices(spec.problem, winner_form(spec), kernel), spec.schedule);
}

void build_scatter(const KernelSpec &spec, KernelInterface &kernel) {
  kernel.set_room(most_room / 2);
  schedule_scatter(define_scatter(spec.problem, winner_form(spec), kernel), spec.schedule);
}

void build_scatter_tiles(const KernelSpec &spec, KernelInterface &kernel) {
  const Schedule &schedule = spec.schedule;
  const WindowGeometry geometry = window_geometry(spec.problem);
  const bool by_pixel = schedule["along_row"] == 0;
  const int64_t row = std::min(geometry.width.input, geometry.width.output);
  const int lanes =
      fitting_lanes(geometry.channels * (by_pixel ? 1 : row), fitting_lanes(schedule["lanes"], 32));
  schedule_scatter_tiles(define_scatter_tiles(
      spec.problem, {schedule.used_as("lanes", lanes), by_pixel, schedule["tile_kb"] << 10},
      kernel));
}

void build_gather(const KernelSpec &spec, KernelInterface &kernel) {
  make_room_for_tile(spec, kernel);
  const Schedule &schedule = spec.schedule;
  const bool buffers_rows = schedule["along_row"] != 0 && schedule["buffer"] != 0;
  const int separable = has_equal_shares(spec.problem) ? schedule["separable"] : 0;
  GradientForm form{winner_form(spec), buffers_rows ? schedule["lanes"] : 0, separable == 1,
                    separable == 2};
  form.loops_over_windows = finds_winners_again(spec.problem) && schedule["buffer"] == 0;
  form.whole_strides = schedule[optional::whole_strides] != 0;
  const GradientStages stages = define_gather(spec.problem, form, kernel);
  schedule_gather(stages, schedule);
  if (!spec.problem.op.has(Trait::weighted)) return;

  const WindowGeometry &geometry = stages.geometry;
  const int lanes = std::min(schedule["sum_lanes"],
                             has_pixels(geometry) ? geometry.channels : geometry.width.output);
  schedule_parameter_gradients(define_parameter_gradients(spec.problem, stages.vars, lanes, kernel),
                               stages.vars, geometry, lanes);
}

void build_margin_gather(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_margin_gather(define_margin_gather(spec.problem, kernel), spec.schedule);
}

void build_unpool(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_unpool(define_unpool(spec.problem, kernel), spec.schedule);
}

}  // namespace poolgen::core
