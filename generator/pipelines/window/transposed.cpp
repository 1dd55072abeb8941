#include "generator/pipelines/window/transposed.h"

#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis_reduction.h"

namespace poolgen::core {

using namespace Halide;

TransposedStages define_transposed(const Problem &problem, const WindowForm &form,
                                   bool reduces_first, KernelInterface &kernel) {
  TransposedStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const AxisNumbers width(geometry.width), height(geometry.height), depth(geometry.depth);
  const Var &n = stages.vars.n, &pixel = stages.pixel;
  const std::vector<Var> vars = {n, stages.vars.w, stages.vars.h, stages.vars.d};
  const Reduction reduction(problem, form.max, kernel);
  const View view = {pixels_of(geometry), planes_of(geometry)};
  // Stored elements may be narrower than partial results, and then take fewer shuffles to turn.
  const ImageParam stored = kernel.input(Role::x, view);
  if (geometry.has_open_pixels()) {
    // Much larger planes than the schedule is for would leave the first cache.
    const int64_t most = geometry.width.adaptive ? 4096 : 2 * geometry.pixels();
    kernel.require(pixels_of(geometry) <= narrow_extent(most));
  }

  Func &packed = stages.packed = Func("packed");
  if (!reduces_first) {
    stages.turned = Func("turned");
    stages.turned(n, pixel) = stored(pixel, n);
    packed(n, pixel) = reduction.lift(stages.turned(n, pixel));
  }
  Partials partials = [&](const std::vector<Expr> &at) -> Expr {
    const Expr place = at[1] + width.input * (at[2] + height.input * at[3]);
    return reduces_first ? reduction.lift(stored(place, at[0])) : packed(at[0], place);
  };
  partials = reduce_axis({"through", vars, 3, geometry.depth}, partials, reduction, stages.depth);
  partials = reduce_axis({"down", vars, 2, geometry.height, reduces_first ? 1 : form.share_height},
                         partials, reduction, stages.height);
  if (reduces_first) {
    packed(vars) = partials(coordinates(vars));
    partials = [&](const std::vector<Expr> &at) -> Expr { return packed(at); };
  }
  partials = reduce_axis({"across", vars, 1, geometry.width, form.share_width}, partials, reduction,
                         stages.width);

  // Looping over pixels instead would take a division for each.
  const RDom &at = stages.positions =
      RDom(0, width.output, 0, height.output, 0, depth.output, "at");
  const Expr element = reduction.finish(partials({n, at.x, at.y, at.z}), {0, at.x, at.y, at.z, n});
  stages.results = Func("results");
  stages.results(n, pixel) = undef(element.type());
  stages.results(n, at.x + width.output * (at.y + height.output * at.z)) = element;

  stages.unpacked = Func("unpacked");
  stages.unpacked(pixel, n) = stages.results(n, pixel);
  stages.output = Func("y");
  stages.output(pixel, n) = stages.unpacked(pixel, n);
  kernel.output(
      {Role::y}, stages.output,
      {Internal::simplify(width.output * height.output * depth.output), planes_of(geometry)});
  return stages;
}

}  // namespace poolgen::core
