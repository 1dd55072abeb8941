#include "generator/pipelines/gradient/parameter_gradients.h"

#include "generator/pipelines/gradient/gradient.h"
#include "generator/pipelines/gradient/index_code.h"
#include "generator/pipelines/gradient/whole_batch.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "generator/pipelines/window/block_reduction.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Over y's coordinates and `which`: dy times its window's sum, and dy.
Func define_terms(const Problem &problem, const WindowVars &vars, const Reduction &sums,
                  const WholeBatch &batch, ParameterStages &stages) {
  const WindowGeometry geometry = window_geometry(problem);
  const std::vector<Var> all = vars.all();
  Partials taps = [x = batch.input(Role::x, input_view(geometry)),
                   &sums](const std::vector<Expr> &at) { return sums.lift(x(at), {}); };
  taps = reduce_axis({"through", all, 3, geometry.depth}, taps, sums, stages.depth);
  taps = reduce_axis({"down", all, 2, geometry.height}, taps, sums, stages.height);
  taps = reduce_axis({"across", all, 1, geometry.width}, taps, sums, stages.width);
  const Expr dy = sums.lift(batch.input(Role::dy, output_view(geometry))(all), {});
  Func terms("terms");
  terms(vars.c, vars.w, vars.h, vars.d, vars.n, stages.which) =
      select(stages.which == 0, exact_multiply(dy, taps(coordinates(all))), dy);
  return terms;
}

}  // namespace

ParameterStages define_parameter_gradients(const Problem &problem, const WindowVars &vars,
                                           int lanes, KernelInterface &kernel) {
  ParameterStages stages;
  const WindowGeometry geometry = window_geometry(problem);
  const Reduction sums = summation(problem, kernel);
  const WholeBatch batch(problem, kernel);
  const Func terms = define_terms(problem, vars, sums, batch, stages);
  const Var &lane = stages.lane;
  const Var &vector = stages.vector;
  const Var &which = stages.which;
  const Var column("column"), row("row"), slice("slice"), image("which_image");
  const View y = output_view(geometry);

  // The last vector overlaps the one before it, so that every load is whole.
  const bool along_row = !has_pixels(geometry);
  const Expr &extent = y[along_row ? 1 : 0];
  const auto start_of = [&](const Expr &number) { return min(number * lanes, extent - lanes); };
  const Expr element = start_of(along_row ? column : vector) + lane;
  const Expr term = terms(along_row ? 0 : element, along_row ? element : column, row, slice,
                          image * batch.planes() + vars.n, which);
  std::vector<Var> kept = {lane, vector, which, vars.n, image, slice, row, column};
  Func sum("fresh_terms");
  sum(kept) = along_row ? select(element >= column * lanes, term, sums.identity()) : term;

  // Each loop's length, and what it is for the stand-ins.
  const int64_t columns = ceil_div(geometry.width.output, along_row ? lanes : 1);
  const std::vector<std::pair<Expr, int64_t>> counts = {
      {along_row ? (extent + lanes - 1) / lanes : y[1], columns},
      {y[2], geometry.height.output},
      {y[3], geometry.depth.output},
      {batch.images(), 1}};
  for (const auto &[count, typical] : counts) {
    kept.pop_back();
    const auto part = [&](const Expr &step) -> Expr {
      std::vector<Expr> point = coordinates(kept);
      point.push_back(step);
      return sum(point);
    };
    std::vector<LoopStage> loops;
    Func next("summed");
    next(kept) = sums.combine_in_loop(kept, count, typical, part, loops);
    if (stages.loops.empty()) stages.row_loops = loops.size();
    stages.loops.insert(stages.loops.begin(), loops.begin(), loops.end());
    sum = next;
  }

  const auto total = [&](int of) {
    const Expr number = vars.c / lanes;
    std::vector<Expr> parts;
    for (int i = 0; along_row && i < lanes; ++i) parts.push_back(sum(i, 0, of, vars.n));
    if (!along_row) {
      parts.push_back(sum(clamp(vars.c - start_of(number), 0, lanes - 1), number, of, vars.n));
    }
    return narrow(sums.combine(parts), problem.op.type);
  };
  stages.output = Func("dparameters");
  stages.output(vars.c, vars.n) = {total(0), total(1)};
  kernel.output({Role::dweight, Role::dbias}, stages.output, batch.channel_view());
  return stages;
}

BlockReductionStages define_parameter_gradients_by_parts(const Problem &problem, int parts,
                                                         KernelInterface &kernel) {
  BlockReductionStages stages;
  const WindowGeometry geometry = window_geometry(problem);
  const Reduction sums = summation(problem, kernel);
  const WholeBatch batch(problem, kernel);
  const View y = output_view(geometry);
  const Func x = batch.input(Role::x, input_view(geometry));
  const Func dy = batch.input(Role::dy, y);

  // `window` counts those of one plane, and `n` the planes of the whole batch.
  const Var window("window");
  const std::vector<Var> vars = {stages.c, window, stages.n};
  const Spatial output = {window % y[1], window / y[1] % y[2], window / y[1] / y[2] % y[3]};
  const auto tap = [&](Expr number) {
    std::vector<Expr> at = {stages.c};
    Expr is_valid = Internal::const_true();
    for (int i = 0; i < 3; ++i) {
      const AxisGeometry axis = spatial_axes(geometry)[i];
      const Expr size = AxisNumbers(axis).size;
      const Tap along = tap_of(axis, output[i], Internal::simplify(number % size));
      at.push_back(along.position);
      is_valid = is_valid && along.is_valid;
      number /= size;
    }
    at.emplace_back(stages.n);
    return select(is_valid, sums.lift(x(at), {}), sums.identity());
  };
  AxisStage taps;
  const Expr window_sum =
      geometry.has_open_taps()
          ? sums.combine_in_loop(vars, taps_of(geometry), geometry.taps(), tap, taps.loops)
          : combine_taps(vars, narrow_extent(geometry.taps()), tap, sums, taps);
  Func bias_terms("bias_terms"), weight_terms("weight_terms");
  bias_terms(vars) = sums.lift(dy(stages.c, output[0], output[1], output[2], stages.n), {});
  weight_terms(vars) = exact_multiply(bias_terms(vars), window_sum);

  const Expr windows = Internal::simplify(y[1] * y[2] * y[3]);
  const int typical = geometry.width.output * geometry.height.output * geometry.depth.output;
  const auto total = [&](const Func &terms, bool has_loops) {
    const auto term_at = [&](const Expr &number, const Expr &image) -> Expr {
      return terms(stages.c, number, image * batch.planes() + stages.n);
    };
    if (!kernel.whole_problem().strided && !is_open(kernel.whole_problem())) {
      const int count = narrow_extent(typical * problem.shape.batch);
      const auto term = [&](const Expr &i) { return term_at(i % typical, i / typical); };
      return combine_in_parts(count, count, parts, has_loops, term, sums, stages);
    }
    // An open batch may have more windows than 32 bits can count, so its images are summed first.
    std::vector<LoopStage> loops;
    Func of_batch("of_batch");
    of_batch(vars) = sums.combine_in_loop(
        vars, batch.images(), 1, [&](const Expr &image) { return term_at(window, image); }, loops);
    const auto term = [&](const Expr &i) -> Expr { return of_batch(stages.c, i, stages.n); };
    return combine_in_parts(windows, typical, parts, true, term, sums, stages);
  };
  stages.output = Func("dparameters");
  stages.output(stages.c, stages.n) = {
      narrow(total(weight_terms, !taps.loops.empty()), problem.op.type),
      narrow(total(bias_terms, false), problem.op.type)};
  kernel.output({Role::dweight, Role::dbias}, stages.output, batch.channel_view());
  return stages;
}

}  // namespace poolgen::core
