#include "generator/pipelines/unpool.h"

#include "generator/pipelines/index_code.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/winner.h"
#include "poolgen_library.h"
#include "schedules/training_geometry.h"

namespace poolgen::core {

using namespace Halide;

UnpoolStages define_unpool(const Problem &problem, KernelInterface &kernel) {
  UnpoolStages stages;
  const WindowGeometry &geometry = stages.geometry = unpool_geometry(problem);
  const auto &[c, w, h, d, n] = stages.vars;
  const View small = output_view(geometry);
  const View large = {geometry.channels, narrow_extent(geometry.pixels()), geometry.planes};
  const Expr zero =
      Internal::make_const(storage_type(problem.op.type), problem.op.quantisation.in_zero);

  const IndexCode code(problem.op.indices, geometry);
  const Expr index = kernel.input("indices", small)(c, w, h, d, n);
  const IndexCode::Place place = code.locate(code.decode(index, c, n), {w, h, d});
  Func pixel("pixel"), is_inside("is_inside"), is_bad("is_bad");
  pixel(c, w, h, d, n) = place.pixel;
  is_inside(c, w, h, d, n) = place.is_inside;
  is_bad(c, w, h, d, n) = !place.is_inside && index != ~Internal::make_zero(index.type());

  if (problem.op.pass == Pass::backward) {
    stages.output = Func("dx");
    stages.output(c, w, h, d, n) =
        select(place.is_inside, kernel.input("dy", large)(c, place.pixel, n), zero);
    kernel.output({"dx"}, stages.output, small);
  } else {
    const RDom &sources = stages.sources = RDom(0, small[1], 0, small[2], 0, small[3], "source");
    const std::vector<Expr> from = {c, sources.x, sources.y, sources.z, n};
    stages.sources.where(is_inside(from));
    stages.output = Func("y");
    stages.output(c, w, n) = zero;
    stages.output(c, pixel(from), n) = kernel.input("x", small)(from);
    kernel.output({"y"}, stages.output, large);
  }

  Region everything;
  for (const Expr &extent : small) everything.emplace_back(0, extent);
  const RDom &checks = stages.checks = RDom(everything, "check");
  const std::vector<Expr> at = {checks[0], checks[1], checks[2], checks[3], checks[4]};
  stages.status = Func("status");
  stages.status() = int{POOLGEN_OK};
  stages.status() =
      max(stages.status(), select(is_bad(at), int{POOLGEN_BAD_INDEX}, int{POOLGEN_OK}));
  kernel.report(stages.status);
  return stages;
}

}  // namespace poolgen::core
