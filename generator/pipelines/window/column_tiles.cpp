#include "generator/pipelines/window/column_tiles.h"

#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/axis_reduction.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// The window takes as many of the longest runs as fit, and then shorter ones for what is left.
Expr reduce_in_runs(int levels, const Reduction &reduction, ColumnTileStages &stages) {
  const WindowVars &vars = stages.vars;
  const AxisGeometry &axis = stages.geometry.width;
  std::vector<Func> sources = {stages.columns};
  int length = 1;
  const auto run_from = [&](const Expr &column, const Expr &number) -> Expr {
    return sources.back()(vars.c, column + number * length * axis.window.dilation, vars.h, vars.d,
                          vars.n);
  };
  for (int level = 0; level < levels; ++level) {
    std::vector<Expr> parts(run_radix);
    for (int i = 0; i < run_radix; ++i) parts[i] = run_from(vars.w, i);
    Func runs("runs");
    runs(vars.all()) = reduction.combine(parts);
    stages.runs.push_back(runs);
    sources.push_back(runs);
    length *= run_radix;
  }

  std::vector<Expr> parts;
  for (int covered = 0; !sources.empty(); sources.pop_back(), length /= run_radix) {
    const Expr first = window_start(axis, vars.w) + covered * axis.window.dilation;
    const int count = (axis.window.size - covered) / length;
    if (count == 0) continue;
    const auto run = [&](const Expr &number) { return run_from(first, number); };
    parts.push_back(combine_taps(vars.all(), count, run, reduction, stages.width));
    covered += count * length;
  }
  return reduction.combine(parts);
}

Expr reduce_along_row(const Reduction &reduction, ColumnTileStages &stages) {
  const WindowVars &vars = stages.vars;
  const AxisGeometry &axis = stages.geometry.width;
  const auto column = [&](const Expr &position) -> Expr {
    return stages.columns(vars.c, position, vars.h, vars.d, vars.n);
  };
  const auto tap = [&](const Expr &number) {
    if (!axis.adaptive) return column(window_start(axis, vars.w) + number * axis.window.dilation);
    const Tap at = tap_of(axis, vars.w, number);
    return select(at.is_valid, column(at.position), reduction.identity());
  };
  return combine_taps(vars.all(), axis.window.size, tap, reduction, stages.width);
}

}  // namespace

ColumnTileStages define_column_tiles(const Problem &problem, const WindowForm &form,
                                     KernelInterface &kernel) {
  ColumnTileStages stages;
  const WindowGeometry &geometry = stages.geometry = window_geometry(problem);
  const std::vector<Var> vars = stages.vars.all();
  const auto &[c, w, h, d, n] = stages.vars;
  const Reduction reduction(problem, form.max, kernel);
  Partials partials = reduction.taps(geometry);
  partials = reduce_axis({"through", vars, 3, geometry.depth, 1, 0, form.loop_depth}, partials,
                         reduction, stages.depth);
  partials = reduce_axis_in_blocks(
      {"down", vars, 2, geometry.height, form.share_height, 0, form.loop_height}, partials,
      reduction, stages.height);

  stages.has_row_blocks = form.share_height > 1;

  const Expr width = AxisNumbers(geometry.width).input;
  stages.columns = Func("columns");
  stages.columns(vars) = select(w >= 0 && w < width, partials({c, clamp(w, 0, width - 1), h, d, n}),
                                reduction.identity());
  const int levels = run_levels(problem);
  const Expr total =
      levels > 0 ? reduce_in_runs(levels, reduction, stages) : reduce_along_row(reduction, stages);
  stages.output = Func("y");
  stages.output(vars) = reduction.finish(total, {c, w, h, d, n});
  kernel.output({Role::y}, stages.output, output_view(geometry));
  return stages;
}

}  // namespace poolgen::core
