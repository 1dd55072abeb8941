#include "generator/pipelines/window/pixel_loops.h"

#include "generator/pipelines/explicit_loops.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"
#include "schedules/window/sliding_form.h"

namespace poolgen::core {

using namespace Halide;

PixelLoopStages define_pixel_loops(const Problem &problem, MaxForm form, KernelInterface &kernel) {
  PixelLoopStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const auto &[c, w, h, d, n] = stages.vars;
  const std::vector<Var> vars = stages.vars.all();
  const Reduction reduction(problem, form, kernel);
  const View view = input_view(geometry);

  RDom &taps = stages.taps = RDom(Region(3, {0, any_length()}), "tap");
  std::vector<Expr> at = {c};
  Expr most_taps = cast<double>(1);
  for (const AxisGeometry &axis : {geometry.width, geometry.height, geometry.depth}) {
    const int i = static_cast<int>(at.size());
    const Var &output = vars[i];
    const AxisNumbers numbers(axis);
    const Expr dilation = axis.adaptive ? 1 : numbers.dilation;
    const Expr first = window_start(axis, output) + taps_before_input(axis, output) * dilation;
    taps.where(in_range(taps[i - 1], 0, valid_taps(axis, output)));
    at.push_back(inside(view[i], first + taps[i - 1] * dilation));
    most_taps *= cast<double>(axis.has_open_size() ? numbers.size : axis.window.size);
  }
  at.emplace_back(n);
  if (geometry.has_open_taps()) kernel.require(most_taps <= longest_sliding_chain);

  Func &total = stages.total = Func("total");
  total(vars) = reduction.identity();
  total(vars) = reduction.combine({reduction.taps(geometry)(at), total(vars)});
  stages.output = Func("y");
  stages.output(vars) = reduction.finish(total(vars), {c, w, h, d, n});
  kernel.output({Role::y}, stages.output, output_view(geometry));
  return stages;
}

}  // namespace poolgen::core
