#include "generator/pipelines/gradient/unpool.h"

#include "generator/pipelines/gradient/index_code.h"
#include "generator/pipelines/gradient/whole_batch.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"
#include "poolgen_library.h"
#include "schedules/gradient/geometry.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Where each element of x goes. Its stages are over WindowVars.
struct Destinations {
  Func pixel{"pixel"}, is_inside{"is_inside"};
  Func position{"position"};  // in large_view()
};

// Dense planes are single rows, which spares each index its divisions.
View flattened(const View &view, const WindowGeometry &geometry) {
  if (geometry.is_strided) return view;
  return {view[0], Internal::simplify(view[1] * view[2] * view[3]), 1, 1, view[4]};
}

View large_view(const WindowGeometry &geometry) {
  return flattened(input_view(geometry), geometry);
}

// The coordinates in `view` of the element that is `number` in its plane's scan order.
std::vector<Expr> element_of(const View &view, const Expr &channel, const Expr &number,
                             const Expr &plane) {
  if (Internal::is_const_one(view[2]) && Internal::is_const_one(view[3])) {
    return {channel, number, 0, 0, plane};
  }
  const Expr row = number / view[1];
  return {channel, number % view[1], row % view[2], clamp(row / view[2], 0, view[3] - 1), plane};
}

void report_bad_indices(const Func &is_bad, const Expr &planes, UnpoolStages &stages,
                        KernelInterface &kernel) {
  Region everything;
  for (const Expr &extent : output_view(stages.geometry)) everything.emplace_back(0, extent);
  everything.back().extent = planes;
  const RDom &checks = stages.checks = RDom(everything, "check");
  const std::vector<Expr> at = {checks[0], checks[1], checks[2], checks[3], checks[4]};
  stages.status = Func("status");
  stages.status() = int{POOLGEN_OK};
  stages.status() =
      max(stages.status(), select(is_bad(at), int{POOLGEN_BAD_INDEX}, int{POOLGEN_OK}));
  kernel.report(stages.status);
}

// `indices` has so many `planes`.
Destinations read_indices(const Problem &problem, const Func &indices, const Expr &planes,
                          UnpoolStages &stages, KernelInterface &kernel) {
  const auto &[c, w, h, d, n] = stages.vars;
  const IndexCode code(problem.op.indices, stages.geometry, kernel);
  const Expr index = indices(c, w, h, d, n);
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
  report_bad_indices(is_bad, planes, stages, kernel);
  return destinations;
}

Expr stored_zero(const Op &op) {
  return Internal::make_const(storage_type(op.type), op.quantisation.in_zero);
}

}  // namespace

UnpoolStages define_unpool(const Problem &problem, KernelInterface &kernel) {
  UnpoolStages stages;
  stages.geometry = unpool_geometry(problem);
  const auto &[c, w, h, d, n] = stages.vars;
  const std::vector<Var> all = stages.vars.all();
  const View small = output_view(stages.geometry);
  const View large = large_view(stages.geometry);
  const auto [pixel, is_inside, position] =
      read_indices(problem, kernel.input(Role::indices, small), small[4], stages, kernel);

  if (problem.op.pass == Pass::backward) {
    const Tuple from = position(all);
    const Expr dy = kernel.input(Role::dy, large)(c, from[0], from[1], from[2], n);
    stages.output = Func("dx");
    stages.output(all) = select(is_inside(all), dy, stored_zero(problem.op));
    kernel.output({Role::dx}, stages.output, small);
  } else {
    const RDom &sources = stages.sources = RDom(0, small[1], 0, small[2], 0, small[3], "source");
    const std::vector<Expr> at = {c, sources.x, sources.y, sources.z, n};
    stages.sources.where(is_inside(at));
    stages.output = Func("y");
    const Tuple to = position(at);
    stages.output(all) = stored_zero(problem.op);
    stages.output(c, to[0], to[1], to[2], n) = kernel.input(Role::x, small)(at);
    kernel.output({Role::y}, stages.output, large);
  }
  return stages;
}

// Images cannot take turns with the tables, which may be in the scratch.
UnpoolStages define_unpool_by_owners(const Problem &problem, int channels,
                                     KernelInterface &kernel) {
  UnpoolStages stages;
  const WindowGeometry &geometry = stages.geometry = unpool_geometry(problem);
  const auto &[c, w, h, d, n] = stages.vars;
  const WholeBatch batch(problem, kernel);
  const View small = output_view(geometry);
  const View large = large_view(geometry);
  const Expr planes = Internal::simplify(batch.images() * batch.planes());
  const auto [pixel, is_inside, position] =
      read_indices(problem, batch.input(Role::indices, small), planes, stages, kernel);
  const Expr sources = Internal::simplify(small[1] * small[2] * small[3]);
  const View whole = batch.with_images(small);
  stages.tables = {Internal::simplify(small[0] / channels)};
  stages.tables.insert(stages.tables.end(), whole.begin() + 4, whole.end());
  stages.entries = Internal::simplify(pixels_of(geometry) * channels);

  stages.sources = RDom(0, Internal::simplify(sources * channels), "source");
  const Expr channel = stages.sources.x % channels;
  const Expr source = min(stages.sources.x / channels, sources - 1);
  const std::vector<Expr> at = element_of(small, c * channels + channel, source, n);
  stages.sources.where(is_inside(at));
  Func &owners = stages.owners = Func("owners");
  owners(w, c, n) = -1;
  const Expr entry = pixel(at) * channels + channel;
  owners(entry, c, n) = max(owners(entry, c, n), source);

  const View x = flattened(small, geometry);
  const Expr here = w + large[1] * (h + large[2] * d);
  const Expr owner = owners(here * channels + c % channels, c / channels, n);
  const Expr value = batch.input(Role::x, x)(element_of(x, c, clamp(owner, 0, sources - 1), n));
  stages.output = Func("y");
  batch.output(Role::y, stages.output, stages.vars.all(),
               select(owner >= 0, value, stored_zero(problem.op)), large);
  return stages;
}

}  // namespace poolgen::core
