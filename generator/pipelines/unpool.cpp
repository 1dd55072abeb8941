#include "generator/pipelines/unpool.h"

#include "generator/pipelines/index_code.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/winner.h"
#include "poolgen_library.h"
#include "schedules/training_geometry.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Where each element of x goes. Its stages are over WindowVars.
struct Destinations {
  Func pixel{"pixel"}, is_inside{"is_inside"};
  Func position{"position"};  // in large_view()
};

// Dense planes are single rows, which spares each index its divisions.
View large_view(const WindowGeometry &geometry) {
  if (geometry.is_strided) return input_view(geometry);
  return {channels_of(geometry), pixels_of(geometry), 1, 1, planes_of(geometry)};
}

void report_bad_indices(const Func &is_bad, UnpoolStages &stages, KernelInterface &kernel) {
  Region everything;
  for (const Expr &extent : output_view(stages.geometry)) everything.emplace_back(0, extent);
  const RDom &checks = stages.checks = RDom(everything, "check");
  const std::vector<Expr> at = {checks[0], checks[1], checks[2], checks[3], checks[4]};
  stages.status = Func("status");
  stages.status() = int{POOLGEN_OK};
  stages.status() =
      max(stages.status(), select(is_bad(at), int{POOLGEN_BAD_INDEX}, int{POOLGEN_OK}));
  kernel.report(stages.status);
}

Destinations read_indices(const Problem &problem, UnpoolStages &stages, KernelInterface &kernel) {
  stages.geometry = unpool_geometry(problem);
  const auto &[c, w, h, d, n] = stages.vars;
  const IndexCode code(problem.op.indices, stages.geometry, kernel);
  const Expr index = kernel.input("indices", output_view(stages.geometry))(c, w, h, d, n);
  // Going forward, a place is used only behind its test.
  const IndexCode::Place place = problem.op.pass == Pass::forward
                                     ? code.locate_unclamped(index, c, n, {w, h, d})
                                     : code.locate(code.decode(index, c, n), {w, h, d});
  Destinations destinations;
  destinations.pixel(c, w, h, d, n) = place.pixel;
  destinations.is_inside(c, w, h, d, n) = place.is_inside;
  std::vector<Expr> position = {place.pixel, 0, 0};
  const View large = large_view(stages.geometry);
  for (int i = 0; i < 3 && problem.strided; ++i) {
    position[i] = clamp(place.position[i], 0, large[i + 1] - 1);
  }
  destinations.position(c, w, h, d, n) = Tuple(position);
  Func is_bad("is_bad");
  is_bad(c, w, h, d, n) = !place.is_inside && index != ~Internal::make_zero(index.type());
  report_bad_indices(is_bad, stages, kernel);
  return destinations;
}

Expr stored_zero(const Op &op) {
  return Internal::make_const(storage_type(op.type), op.quantisation.in_zero);
}

}  // namespace

UnpoolStages define_unpool(const Problem &problem, KernelInterface &kernel) {
  UnpoolStages stages;
  const auto [pixel, is_inside, position] = read_indices(problem, stages, kernel);
  const auto &[c, w, h, d, n] = stages.vars;
  const std::vector<Var> all = stages.vars.all();
  const View small = output_view(stages.geometry);
  const View large = large_view(stages.geometry);

  if (problem.op.pass == Pass::backward) {
    const Tuple from = position(all);
    const Expr dy = kernel.input("dy", large)(c, from[0], from[1], from[2], n);
    stages.output = Func("dx");
    stages.output(all) = select(is_inside(all), dy, stored_zero(problem.op));
    kernel.output({"dx"}, stages.output, small);
  } else {
    const RDom &sources = stages.sources = RDom(0, small[1], 0, small[2], 0, small[3], "source");
    const std::vector<Expr> at = {c, sources.x, sources.y, sources.z, n};
    stages.sources.where(is_inside(at));
    stages.output = Func("y");
    const Tuple to = position(at);
    stages.output(all) = stored_zero(problem.op);
    stages.output(c, to[0], to[1], to[2], n) = kernel.input("x", small)(at);
    kernel.output({"y"}, stages.output, large);
  }
  return stages;
}

UnpoolStages define_unpool_by_owners(const Problem &problem, int channels,
                                     KernelInterface &kernel) {
  UnpoolStages stages;
  const auto [pixel, is_inside, position] = read_indices(problem, stages, kernel);
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const int columns = geometry.width.output;
  const int slice = columns * geometry.height.output;
  const int sources = slice * geometry.depth.output;

  stages.sources = RDom(0, sources * channels, "source");
  const Expr channel = stages.sources.x % channels;
  const Expr source = min(stages.sources.x / channels, sources - 1);
  const std::vector<Expr> at = {c * channels + channel, source % columns, source % slice / columns,
                                source / slice, n};
  stages.sources.where(is_inside(at));
  Func &owners = stages.owners = Func("owners");
  owners(w, c, n) = -1;
  const Expr entry = pixel(at) * channels + channel;
  owners(entry, c, n) = max(owners(entry, c, n), source);

  const ImageParam x = kernel.input("x", {geometry.channels, sources, geometry.planes});
  const Expr owner = owners(w * channels + c % channels, c / channels, n);
  stages.output = Func("y");
  stages.output(c, w, n) =
      select(owner >= 0, x(c, clamp(owner, 0, sources - 1), n), stored_zero(problem.op));
  kernel.output({"y"}, stages.output,
                {channels_of(geometry), pixels_of(geometry), planes_of(geometry)});
  return stages;
}

}  // namespace poolgen::core
