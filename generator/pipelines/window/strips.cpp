#include "generator/pipelines/window/strips.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// The windows of one vector, which reach so far past the ends of their own part of the row.
AxisGeometry strip_axis(WindowAxis window, int lanes, int before, int after) {
  window.pad_before = before;
  window.pad_after = after;
  const int64_t reach = int64_t{lanes - 1} * window.stride + window.span();
  return {narrow_extent(reach - before - after), lanes, window};
}

}  // namespace

RowStripStages define_strips(const Problem &problem, MaxForm form, int lanes, int rows,
                             KernelInterface &kernel) {
  RowStripStages stages;
  const WindowGeometry geometry = window_geometry(problem);
  const WindowAxis &window = geometry.width.window;
  const AxisNumbers row(geometry.width);
  const Expr height = AxisNumbers(geometry.height).output;
  const int before = window.pad_before;
  // Where the stride leaves a choice, the row must end as its stand-in does.
  const AxisGeometry stand_in{geometry.width.input, geometry.width.output, window};
  const int after = narrow_extent(stand_in.overrun(stand_in.output));
  kernel.require(max(row.overrun(), 0) == after);

  const std::vector<Var> vars = stages.vars.all();
  const Var &d = stages.vars.d, &n = stages.vars.n;
  const Reduction reduction(problem, form, kernel);
  const Partials x = reduction.taps(input_view(geometry));
  // In place of a channel, the first coordinate is where a strip's part of the row starts.
  const Partials shifted = [&](const std::vector<Expr> &at) {
    return x({0, at[0] + at[1], at[2], at[3], at[4]});
  };
  Func &y = stages.output = Func("y");
  y(vars) = undef(storage_type(problem.op.type));

  const auto add_strip = [&](const AxisGeometry &axis, const Expr &first, const Expr &last,
                             const Expr &vectors) {
    const int wrap = window.stride == 1 ? lanes : 0;
    std::array<AxisStage, 3> unscheduled;
    Partials totals =
        reduce_axis({"across", vars, 1, axis, 1, wrap}, shifted, reduction, unscheduled[0]);
    totals = reduce_axis({"through", vars, 3, geometry.depth}, totals, reduction, unscheduled[1]);
    totals = reduce_axis({"down", vars, 2, geometry.height}, totals, reduction, unscheduled[2]);

    const RDom at(0, lanes, 0, rows, 0, vectors, 0, (height + rows - 1) / rows, "strip");
    const Expr column = min(first + at.z * lanes, last);
    const Expr h = min(at.w * rows, height - rows) + at.y;
    const Expr start = column * window.stride - before + axis.window.pad_before;
    y(0, column + at.x, h, d, n) =
        reduction.finish(totals({start, at.x, h, d, n}), {0, column + at.x, h, d, n});
    stages.strips.push_back(at);
  };

  const int first = before > 0 ? lanes : 0;
  const Expr end = after > 0 ? row.output - lanes : row.output;
  const Expr last = row.output - lanes - narrow_extent(ceil_div(after, window.stride));
  add_strip(strip_axis(window, lanes, 0, 0), first, last, max(end - first + lanes - 1, 0) / lanes);
  if (before > 0) add_strip(strip_axis(window, lanes, before, 0), 0, 0, 1);
  if (after > 0) add_strip(strip_axis(window, lanes, 0, after), end, end, 1);
  kernel.output({Role::y}, y, output_view(geometry));
  return stages;
}

}  // namespace poolgen::core
