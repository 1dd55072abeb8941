// The builders of max with indices, unpool and the windows' backward passes on GPUs.
#include "generator/builders/builders.h"
#include "generator/pipelines/gradient/gradient.h"
#include "generator/pipelines/gradient/margin_gather.h"
#include "generator/pipelines/gradient/parameter_gradients.h"
#include "generator/pipelines/gradient/unpool.h"
#include "generator/pipelines/gradient/winner.h"
#include "schedules/gpu/grid.h"
#include "schedules/gradient/gpu_schedules.h"
#include "schedules/machine.h"
#include "schedules/window/gpu_schedules.h"

namespace poolgen::core {

namespace {

// An OpenCL device may compare subnormals as zeros.
WinnerForm gpu_winner_form(const KernelSpec &spec) {
  WinnerForm form;
  form.keys = spec.target == Target::opencl;
  form.nests_loops = true;
  return form;
}

// A pipeline that takes all of an open problem's images may see any number of planes.
Box seen_box(Box box, const KernelInterface &kernel) {
  const Problem &whole = kernel.whole_problem();
  if ((is_open(whole) || whole.strided) && !kernel.repeats_for_images()) box.planes = max_count;
  return box;
}

GradientStages define_gpu_gather(const KernelSpec &spec, bool shares_handouts,
                                 KernelInterface &kernel) {
  GradientForm form;
  form.winners = gpu_winner_form(spec);
  form.repeats_last_handout = shares_handouts;
  form.columns_first = shares_handouts && spec.schedule["down_first"] != 0;
  GradientStages stages = define_gather(spec.problem, form, kernel);
  if (!spec.problem.op.has(Trait::weighted)) return stages;

  const int channels = stages.geometry.channels;
  const int planes = narrow_extent(planes_per_image(spec.problem));
  const bool may_have_one = stages.geometry.has_open_channels && kernel.this_case().is_last_resort;
  const int vectors = may_have_one ? 1 : std::min(channels, 8);
  const ReducingBlock block{1, vectors, fitting_lanes(max_block_threads / vectors, 256), 1};
  schedule_block_reduction(define_parameter_gradients_by_parts(spec.problem, block.parts, kernel),
                           channels, planes, block);
  return stages;
}

}  // namespace

void build_gpu_winners(const KernelSpec &spec, KernelInterface &kernel) {
  const WinnerStages stages = define_max_with_indices(spec.problem, gpu_winner_form(spec), kernel);
  schedule_patches(stages.output, stages.vars, output_box(stages.geometry), spec.schedule);
}

void build_gpu_shared_winners(const KernelSpec &spec, KernelInterface &kernel) {
  WinnerForm form = gpu_winner_form(spec);
  form.stores_rows = true;
  schedule_gpu_shared_winners(define_max_with_indices(spec.problem, form, kernel),
                              winner_tile(spec.problem, spec.schedule), spec.schedule);
}

void build_gpu_gather(const KernelSpec &spec, KernelInterface &kernel) {
  const GradientStages stages = define_gpu_gather(spec, false, kernel);
  schedule_gpu_gather(stages, seen_box(input_box(stages.geometry), kernel), spec.schedule);
}

void build_gpu_plane_gather(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_gpu_plane_gather(define_gpu_gather(spec, false, kernel), spec.schedule);
}

void build_gpu_shared_gather(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_gpu_shared_gather(define_gpu_gather(spec, true, kernel),
                             gather_tile(spec.problem, spec.schedule), spec.schedule);
}

void build_gpu_margin_gather(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_gpu_margin_gather(define_margin_gather(spec.problem, kernel), spec.schedule);
}

void build_gpu_unpool(const KernelSpec &spec, KernelInterface &kernel) {
  const int channels = spec.schedule.used_as(
      "channels", dividing_lanes(adjacent_channels(spec.problem), spec.schedule["channels"]));
  const UnpoolStages stages = define_unpool_by_owners(spec.problem, channels, kernel);
  schedule_gpu_unpool(stages, seen_box(output_box(stages.geometry), kernel), channels,
                      spec.schedule);
}

void build_gpu_fetch(const KernelSpec &spec, KernelInterface &kernel) {
  schedule_gpu_fetch(define_unpool(spec.problem, kernel), spec.schedule);
}

}  // namespace poolgen::core
