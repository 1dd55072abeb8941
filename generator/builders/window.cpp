// The builders of the forward window algorithms on CPUs.
#include <algorithm>
#include "generator/builders/builders.h"

#include "generator/lowering/workarounds/workarounds.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/sliding/sliding.h"
#include "generator/pipelines/window/global.h"
#include "generator/pipelines/window/pixel_loops.h"
#include "generator/pipelines/window/strips.h"
#include "generator/pipelines/window/transposed.h"
#include "generator/pipelines/window/window.h"
#include "schedules/machine.h"
#include "schedules/window/cpu_rules.h"
#include "schedules/window/cpu_schedules.h"

namespace poolgen::core {

namespace {

MaxForm max_form_of(const KernelSpec &spec) {
  return max_form(spec.problem.op, spec.target, spec.schedule["keys"] != 0);
}

Schedule with_even_byte_vectors(const KernelSpec &spec) {
  Schedule schedule = spec.schedule;
  const WindowGeometry geometry = window_geometry(spec.problem);
  if (uses_workaround(workaround::uneven_bytes) && machine_of(spec.target).has(Ability::masks) &&
      is_quantised(spec.problem.op.type) && geometry.channels == 1 && !geometry.has_open_channels &&
      geometry.width.window.stride > 1) {
    const int lanes = std::min(schedule["lanes"], geometry.width.output);
    schedule.parameters["lanes"] = schedule.used_as("lanes", fitting_lanes(lanes, 128));
  }
  return schedule;
}

}  // namespace

void build_transposed(const KernelSpec &spec, KernelInterface &kernel) {
  WindowForm form{max_form_of(spec)};
  form.share_height = spec.schedule["share_h"];
  form.share_width = spec.schedule["share_w"];
  const bool reduces_first = spec.schedule["reduce_first"] != 0;
  schedule_transposed(define_transposed(spec.problem, form, reduces_first, kernel), spec.schedule);
}

void build_direct(const KernelSpec &spec, KernelInterface &kernel) {
  WindowForm form{max_form_of(spec)};
  form.fold_channels = spec.schedule["fold"] != 0;
  form.width_first = spec.schedule["width_first"] != 0;
  const WindowGeometry geometry = window_geometry(spec.problem);
  const Schedule schedule = with_even_byte_vectors(spec);
  // Only an open problem comes here with a window too large to write out.
  form.loop_depth = form.loop_height = form.loop_width = !fits_in_registers(geometry);
  if ((geometry.channels == 1 || form.fold_channels) && !geometry.width.is_open()) {
    form.row_lanes = std::min(schedule["lanes"], geometry.width.output * geometry.channels);
  }
  const WindowStages stages = define_window(spec.problem, form, kernel);
  schedule_direct(stages, schedule);
  if (kernel.this_case().is_last_resort) keep_totals_single(stages);
}

void build_separable(const KernelSpec &spec, KernelInterface &kernel) {
  WindowForm form{max_form_of(spec)};
  form.share_height = spec.schedule["share_h"];
  form.share_width = spec.schedule["share_w"];
  const WindowGeometry geometry = window_geometry(spec.problem);
  if (slides_few_channels(geometry)) kernel.require(channels_of(geometry) > geometry.channels / 2);
  schedule_separable(define_window(spec.problem, form, kernel), spec.schedule);
}

void build_strips(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_strips(define_strips(spec.problem, max_form_of(spec), spec.schedule["lanes"],
                                spec.schedule["rows"], kernel));
}

void build_rows(const KernelSpec &spec, KernelInterface &kernel) {
  WindowForm form{max_form_of(spec)};
  form.fold_channels = spec.schedule["fold"] != 0;
  form.share_height = spec.schedule["share_h"];
  const WindowGeometry geometry = window_geometry(spec.problem);
  const int lanes =
      fitting_lanes(int64_t{geometry.width.stored()} * geometry.channels, spec.schedule["lanes"]);
  schedule_rows(define_padded_rows(spec.problem, form, lanes, spec.schedule["radix"], kernel),
                with_even_byte_vectors(spec));
}

void build_pixels(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_pixel_loops(define_pixel_loops(spec.problem, max_form_of(spec), kernel), spec.schedule);
}

void build_sliding(const KernelSpec &spec, KernelInterface &kernel) {
  const Problem &problem = spec.problem;
  const WindowGeometry geometry = sliding_windows(problem);
  const bool has_indices = problem.op.indices.present;
  const Reduction reduction(problem, has_indices ? MaxForm::keys : max_form_of(spec), kernel);
  const SlidingTerms terms = problem.op.pass == Pass::backward
                                 ? average_gradient_terms(problem, reduction)
                             : has_indices ? winner_terms(problem, reduction, kernel)
                                           : forward_terms(reduction);
  schedule_sliding(
      define_sliding(geometry, sliding_form(geometry, spec.target, spec.schedule), terms, kernel));
}

void build_global_channels(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_global_channels(
      define_global_by_channel(spec.problem, max_form_of(spec), spec.schedule["group"], kernel),
      spec.schedule);
}

void build_global_runs(const KernelSpec &spec, KernelInterface &kernel) {
  Schedule schedule = spec.schedule;
  // Halving needs a power of two.
  const int lanes = schedule.used_as("lanes", fitting_lanes(schedule["lanes"], 256));
  schedule.parameters["lanes"] = lanes;
  const int group = schedule.at_most("group", spec.problem.strided ? 1 : INT32_MAX);
  schedule_global_runs(define_global_by_run(spec.problem, max_form_of(spec), lanes, group, kernel),
                       schedule);
}

}  // namespace poolgen::core
