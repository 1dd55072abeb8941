#include "generator/pipelines/gradient/margin_gather.h"

#include "generator/pipelines/explicit_loops.h"
#include "generator/pipelines/gradient/gradient.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/running_sum.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/margins.h"
#include "schedules/gradient/geometry.h"

namespace poolgen::core {

using namespace Halide;

GradientStages define_margin_gather(const Problem &problem, KernelInterface &kernel) {
  GradientStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const std::array<AxisGeometry, 3> axes = spatial_axes(geometry);
  const std::vector<Var> vars = stages.vars.all();
  const View y = output_view(geometry);

  // The windows at a copy along each axis, and then the copies.
  Region loops(6, {0, any_length()});
  for (int i = 0; i < 3; ++i) {
    loops[i].extent = coverage(axes[i]);
    if (!axes[i].has_margins()) loops[3 + i].extent = 1;
  }
  RDom steps(loops, "copy");
  std::vector<Expr> window = {vars[0]};
  Expr is_tap = Internal::const_true();
  for (int i = 0; i < 3; ++i) {
    const Copies copies = copies_of(axes[i], vars[i + 1]);
    if (axes[i].has_margins()) steps.where(in_range(steps[3 + i], 0, copies.count));
    const Cover cover = cover_of(axes[i], unbounded(copies.at(steps[3 + i])), steps[i], false);
    is_tap = is_tap && cover.is_tap && cover.window >= 0 && cover.window < y[i + 1];
    window.push_back(clamp(cover.window, 0, y[i + 1] - 1));
  }
  window.emplace_back(vars[4]);
  const Expr share = exact_multiply(
      widen(kernel.input(Role::dy, y)(window), problem.op.type),
      reciprocal_divisor_at(problem, {window[0], window[1], window[2], window[3], window[4]}));

  // Wide margins may hold any number of copies, so the sum is compensated.
  Func total("total");
  total(vars) = Tuple(empty_sum(share.type(), true));
  total(vars) =
      Tuple(plus_term(values_of(total(vars)), select(is_tap, share, cast(share.type(), 0))));
  total.update().never_partition_all();
  stages.output = Func("dx");
  stages.output(vars) = narrow(total(vars)[0], problem.op.type);
  kernel.output({Role::dx}, stages.output, stored_view(geometry));
  return stages;
}

}  // namespace poolgen::core
