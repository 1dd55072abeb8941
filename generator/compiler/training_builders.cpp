#include "generator/compiler/training_builders.h"

#include <algorithm>

#include "generator/pipelines/gradient.h"
#include "generator/pipelines/parameter_gradients.h"
#include "generator/pipelines/unpool.h"
#include "generator/pipelines/winner.h"
#include "schedules/cpu/training_schedules.h"
#include "schedules/training_geometry.h"

namespace poolgen::core {

namespace {

// A task sums whole planes, and beyond this size they would no longer be cached.
constexpr int64_t scatter_room = 2 << 20;

WinnerForm winner_form(const KernelSpec &spec) {
  if (!writes_window_indices(spec.problem) && !finds_winners_again(spec.problem)) return {};
  const Schedule &schedule = spec.schedule;
  return {schedule["keys"] != 0,
          schedule["along_row"] != 0 && schedule["pad_rows"] != 0 ? schedule["lanes"] : 0,
          schedule["separable"] != 0};
}

}  // namespace

void build_winners(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_winners(define_max_with_indices(spec.problem, winner_form(spec), kernel), spec.schedule);
}

void build_scatter(const KernelSpec &spec, KernelInterface &kernel) {
  kernel.set_room(scatter_room);
  schedule_scatter(define_scatter(spec.problem, winner_form(spec), kernel), spec.schedule);
}

void build_gather(const KernelSpec &spec, KernelInterface &kernel) {
  const Schedule &schedule = spec.schedule;
  const bool buffers_rows = schedule["along_row"] != 0 && schedule["buffer"] != 0;
  const bool columns_first = has_equal_shares(spec.problem) && schedule["separable"] != 0;
  GradientForm form{winner_form(spec), buffers_rows ? schedule["lanes"] : 0, columns_first};
  form.whole_strides = ends_in_whole_strides(schedule);
  const GradientStages stages = define_gather(spec.problem, form, kernel);
  schedule_gather(stages, schedule);
  if (spec.problem.op.kind != Kind::subsample) return;

  const WindowGeometry &geometry = stages.geometry;
  const int lanes = std::min(schedule["sum_lanes"],
                             has_pixels(geometry) ? geometry.channels : geometry.width.output);
  schedule_parameter_gradients(define_parameter_gradients(spec.problem, stages.vars, lanes, kernel),
                               stages.vars, geometry, lanes);
}

void build_unpool(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_unpool(define_unpool(spec.problem, kernel), spec.schedule);
}

}  // namespace poolgen::core
