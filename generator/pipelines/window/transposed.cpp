#include "generator/pipelines/window/transposed.h"

#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "schedules/stand_ins.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// How a plane is indexed: by its pixels in order, or if it is strided, by column, row and slice.
class PlaneIndex {
 public:
  PlaneIndex(const TransposedStages &stages, View view)
      : stages_(stages), view_(std::move(view)), is_flat_(!stages.geometry.is_strided) {}

  std::vector<Expr> here() const {
    if (is_flat_) return {stages_.pixel};
    return {stages_.pixel, stages_.vars.h, stages_.vars.d};
  }

  std::vector<Expr> at(const Expr &column, const Expr &row, const Expr &slice) const {
    if (is_flat_) return {column + view_[1] * (row + view_[2] * slice)};
    return {column, row, slice};
  }

  View view() const {
    if (is_flat_) return {Internal::simplify(view_[1] * view_[2] * view_[3]), view_[4]};
    return {view_.begin() + 1, view_.end()};
  }

 private:
  const TransposedStages &stages_;
  View view_;
  bool is_flat_;
};

std::vector<Expr> plane_first(std::vector<Expr> place, const Expr &plane) {
  place.insert(place.begin(), plane);
  return place;
}

std::vector<Expr> plane_last(std::vector<Expr> place, const Expr &plane) {
  place.push_back(plane);
  return place;
}

std::vector<Expr> with_channel(std::vector<Expr> upright) {
  upright.insert(upright.begin(), 0);
  return upright;
}

bool reads_pixels(const Op &op) {
  const auto is_read = [](const Parameter &parameter) {
    return parameter.is_in_post && parameter.is_spatial();
  };
  return uses(op.post, Operation::x) ||
         std::any_of(op.parameters.begin(), op.parameters.end(), is_read);
}

}  // namespace

TransposedStages define_transposed(const Problem &problem, const WindowForm &form,
                                   bool reduces_first, KernelInterface &kernel) {
  TransposedStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const AxisNumbers width(geometry.width), height(geometry.height), depth(geometry.depth);
  const Var &n = stages.vars.n;
  const std::vector<Var> vars = {n, stages.vars.w, stages.vars.h, stages.vars.d};
  const Reduction reduction(problem, form.max, kernel);
  const PlaneIndex x(stages, input_view(geometry)), y(stages, output_view(geometry));
  const std::vector<Expr> turned = plane_first(x.here(), n), upright = plane_last(x.here(), n);
  // Stored elements may be narrower than partial results, and then take fewer shuffles to turn.
  const ImageParam stored = reduction.stored(x.view());
  if (geometry.has_open_pixels()) {
    // Much larger planes than the schedule is for would leave the first cache.
    // At an open stride that is still better than gathering each lane.
    const int64_t most = has_open_strides(problem) ? 16384
                         : geometry.has_open_taps()
                             ? 4096
                             : std::max<int64_t>(2 * geometry.pixels(), 1024);
    kernel.require(pixels_of(geometry) <= narrow_extent(most));
  }
  // Each window loops over its own taps, which long ones cannot afford.
  for (const AxisGeometry &axis : {geometry.width, geometry.height, geometry.depth}) {
    const AxisNumbers numbers(axis);
    if (axis.is_open(AxisField::size)) kernel.require(numbers.size / 8 <= numbers.stride);
  }

  Func &packed = stages.packed = Func("packed");
  if (!reduces_first) {
    stages.turned = Func("turned");
    stages.turned(turned) = stored(upright);
    packed(turned) =
        reduction.lift(stages.turned(turned), reduction.point_at(with_channel(upright)));
  }
  Partials partials = [&](const std::vector<Expr> &at) -> Expr {
    const std::vector<Expr> place = x.at(at[1], at[2], at[3]);
    return reduces_first
               ? reduction.lift(stored(plane_last(place, at[0])), {0, at[1], at[2], at[3], at[0]})
               : packed(plane_first(place, at[0]));
  };
  const auto reduce = [&](AxisRequest request, AxisStage &stage) {
    request.has_whole_source = true;
    partials = reduce_axis(request, partials, reduction, stage);
  };
  reduce({"through", vars, 3, geometry.depth}, stages.depth);
  reduce({"down", vars, 2, geometry.height, reduces_first ? 1 : form.share_height}, stages.height);
  if (reduces_first) {
    packed(vars) = partials(coordinates(vars));
    partials = [&](const std::vector<Expr> &at) -> Expr { return packed(at); };
  }
  reduce({"across", vars, 1, geometry.width, form.share_width}, stages.width);

  // Looping over pixels instead would take a division for each.
  const RDom &at = stages.positions =
      RDom(0, width.output, 0, height.output, 0, depth.output, "at");
  Expr element = partials({n, at.x, at.y, at.z});
  // What `post` reads at each pixel lies along the planes, so it waits until they are upright.
  const bool finishes_upright = reads_pixels(problem.op);
  if (!finishes_upright) element = reduction.finish(element, {0, at.x, at.y, at.z, n});
  stages.results = Func("results");
  stages.results(turned) = undef(element.type());
  stages.results(plane_first(y.at(at.x, at.y, at.z), n)) = element;

  stages.unpacked = Func("unpacked");
  stages.unpacked(upright) = stages.results(turned);
  stages.output = Func("y");
  Expr result = stages.unpacked(upright);
  if (finishes_upright) {
    OutputPoint point = reduction.point_at(with_channel(upright), true);
    if (reduction.post_reads_x()) point.stored_x = stored(upright);
    result = reduction.finish(result, point);
  }
  stages.output(upright) = result;
  kernel.output({Role::y}, stages.output, y.view());
  return stages;
}

}  // namespace poolgen::core
