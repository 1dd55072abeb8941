#include "generator/pipelines/window/window.h"

#include "generator/pipelines/explicit_loops.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "generator/pipelines/window/margins.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

WindowGeometry geometry_in(const Problem &problem, const WindowForm &form) {
  const WindowGeometry geometry = window_geometry(problem);
  return form.fold_channels ? fold_channels(geometry) : geometry;
}

void define_output(const Expr &total, const Reduction &reduction, WindowStages &stages,
                   KernelInterface &kernel) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const int folded = geometry.width.folded;
  stages.output = Func("y");
  OutputPoint point{c + w % folded, w / folded, h, d, n};
  if (reduction.post_reads_x())
    point.stored_x = reduction.stored(stored_view(geometry))(c, w, h, d, n);
  stages.output(c, w, h, d, n) = reduction.finish(total, point);
  kernel.output({Role::y}, stages.output, output_view(geometry));
}

Expr vectors_for(const Expr &elements, int lanes) {
  return Internal::simplify((elements + lanes - 1) / lanes);
}

// Whole vectors are stored throughout: the margins' may be longer than the windows need, and the
// row's last overlaps the one before it.
void define_padded(const Partials &rows, int lanes, const Reduction &reduction, RowStages &stages) {
  const auto &[c, w, h, d, n] = stages.vars;
  const AxisGeometry &axis = stages.geometry.width;
  const AxisNumbers numbers(axis);
  const int channels = stages.geometry.channels;
  const Expr length = Internal::simplify(numbers.stored * channels);
  stages.padded = Func("padded");
  stages.padded(w, h, d, n) = undef(reduction.identity().type());

  if (axis.has_border()) {
    const auto margin = [&](const Expr &exact, int64_t most, const Expr &skipped) {
      const Expr pixels = axis.has_open_window() ? max(exact, 0) : narrow_extent(most);
      return vectors_for((pixels + skipped) * channels, lanes);
    };
    const Expr before = margin(numbers.pad_before, axis.underrun(), 0);
    const Expr after = margin(numbers.overrun(), axis.overrun(axis.output), numbers.margin_after);
    stages.margins =
        RDom(0, lanes, Internal::simplify(-before), Internal::simplify(before + after), "margin");
    const Expr start = stages.margins.y * lanes + select(stages.margins.y < 0, 0, length);
    stages.padded(start + stages.margins.x, h, d, n) = reduction.identity();
  }
  stages.interior = RDom(0, lanes, 0, vectors_for(length, lanes), "interior");
  const Expr element = min(likely(stages.interior.y * lanes), length - lanes) + stages.interior.x;
  stages.padded(element, h, d, n) = rows({element, h, d, n});
}

// The row already has the results of x's columns, so a margin only needs copies of them.
void define_margins(const Reduction &reduction, RowStages &stages, KernelInterface &kernel) {
  const auto &[c, w, h, d, n] = stages.vars;
  const WindowGeometry &geometry = stages.geometry;
  const AxisNumbers row(geometry.width);
  const bool are_short = has_short_margins(geometry, kernel);
  Partials constant;
  if (geometry.width.margins.mode == PadMode::constant) {
    std::array<AxisStage, 2> unscheduled;
    constant = [&](const std::vector<Expr> &) { return reduction.margin(); };
    constant =
        reduce_axis({"through", {h, d}, 1, geometry.depth}, constant, reduction, unscheduled[0]);
    constant =
        reduce_axis({"down", {h, d}, 0, geometry.height}, constant, reduction, unscheduled[1]);
  }
  for (const bool is_before : {true, false}) {
    const RDom at(0, geometry.channels, 0, is_before ? row.margin_before : row.margin_after,
                  "copy");
    const Expr position = at.y + (is_before ? 0 : row.margin_before + row.stored);
    const auto element = [&](const Expr &column) { return column * geometry.channels + at.x; };
    const Expr source = margin_source(geometry.width, position, is_before, are_short);
    stages.padded(element(position - row.margin_before), h, d, n) =
        constant ? constant({h, d})
                 : Expr(stages.padded(element(inside(row.stored, source)), h, d, n));
    stages.copies.push_back(at);
  }
}

// Reduces `size` taps `step` elements apart, from element `first` of a padded row. Span i holds the
// runs of radix^i taps. A maximum covers the window with the longest, which may overlap; a sum
// takes as many of each as the digits of `size` say.
Expr reduce_in_spans(const Expr &first, int size, int step, int radix, const Reduction &reduction,
                     RowStages &stages) {
  const auto &[c, w, h, d, n] = stages.vars;
  std::vector<Func> spans = {stages.padded};
  int run = 1;
  // The last step takes up to twice as many, which is cheaper than storing one more span.
  for (; int64_t{run} * radix * (run > 1 ? 2 : 1) < size; run *= radix) {
    std::vector<Expr> parts(radix);
    for (int j = 0; j < radix; ++j) parts[j] = spans.back()(w + j * run * step, h, d, n);
    Func longer("span");
    longer(w, h, d, n) = reduction.combine(parts);
    spans.push_back(longer);
    stages.spans.push_back(longer);
  }
  std::vector<Expr> parts;
  for (int covered = 0; covered < size; covered += run) {
    for (; !reduction.is_idempotent() && covered + run > size; run /= radix) spans.pop_back();
    parts.push_back(spans.back()(first + std::min(covered, size - run) * step, h, d, n));
  }
  return reduction.combine(parts);
}

Expr reduce_along_rows(int radix, const Reduction &reduction, RowStages &stages) {
  const WindowVars &vars = stages.vars;
  const AxisGeometry &axis = stages.geometry.width;
  const AxisNumbers numbers(axis);
  const int channels = stages.geometry.channels;
  const Expr first = (window_start(axis, vars.w) - numbers.margin_before) * channels + vars.c;
  if (radix > 1) {
    return reduce_in_spans(first, axis.window.size, axis.window.dilation * channels, radix,
                           reduction, stages);
  }

  const Expr step = numbers.dilation * channels;
  const auto tap = [&](const Expr &number) -> Expr {
    if (!axis.adaptive) return stages.padded(first + number * step, vars.h, vars.d, vars.n);
    const Tap at = tap_of(axis, vars.w, number);
    Expr value = stages.padded(at.position * channels + vars.c, vars.h, vars.d, vars.n);
    return reduction.is_idempotent() ? value : select(at.is_valid, value, reduction.identity());
  };
  if (!axis.has_open_size()) {
    return combine_taps(vars.all(), axis.window.size, tap, reduction, stages.width);
  }
  return reduction.combine_in_loop(vars.all(), numbers.size, axis.window.size, tap,
                                   stages.width.loops);
}

}  // namespace

WindowStages define_window(const Problem &problem, const WindowForm &form,
                           KernelInterface &kernel) {
  WindowStages stages;
  const WindowGeometry &geometry = stages.geometry = geometry_in(problem, form);
  const std::vector<Var> vars = stages.vars.all();
  const Reduction reduction(problem, form.max, kernel);
  Partials partials = reduction.taps(geometry);
  if (form.repeats_last_row) {
    partials = [&geometry, inside = partials](std::vector<Expr> at) {
      at[2] = min(at[2], AxisNumbers(geometry.height).input - 1);
      at[3] = min(at[3], AxisNumbers(geometry.depth).input - 1);
      return inside(at);
    };
  }

  const int wrap = geometry.width.window.stride == 1 ? form.row_lanes : 0;
  const AxisRequest across{"across",        vars, 1, geometry.width, form.share_width, wrap,
                           form.loop_width, true};
  const AxisRequest down{"down", vars, 2, geometry.height, form.share_height, 0, form.loop_height};
  const AxisRequest through{"through", vars, 3, geometry.depth, 1, 0, form.loop_depth};
  if (form.width_first) partials = reduce_axis(across, partials, reduction, stages.width);
  partials = reduce_axis(through, partials, reduction, stages.depth);
  partials = reduce_axis(down, partials, reduction, stages.height);
  if (!form.width_first) partials = reduce_axis(across, partials, reduction, stages.width);
  define_output(partials(coordinates(vars)), reduction, stages, kernel);
  return stages;
}

RowStages define_padded_rows(const Problem &problem, const WindowForm &form, int lanes, int radix,
                             KernelInterface &kernel) {
  RowStages stages;
  const WindowGeometry &geometry = stages.geometry = geometry_in(problem, form);
  const std::vector<Var> vars = {stages.vars.w, stages.vars.h, stages.vars.d, stages.vars.n};
  const Reduction reduction(problem, form.max, kernel);
  const View x = input_view(geometry);
  Partials rows = reduction.row_taps(geometry);
  if (geometry.height.is_open()) {
    // Halide cannot tell that the last tile stops with y, and would rule the case out.
    rows = [last = x[2] - 1, inside = rows](std::vector<Expr> at) {
      at[1] = min(at[1], last);
      return inside(at);
    };
  }
  rows = reduce_axis({"through", vars, 2, geometry.depth}, rows, reduction, stages.depth);
  rows = reduce_axis({"down", vars, 1, geometry.height, form.share_height}, rows, reduction,
                     stages.height);
  define_padded(rows, lanes, reduction, stages);
  if (geometry.width.has_margins()) define_margins(reduction, stages, kernel);
  define_output(reduce_along_rows(radix, reduction, stages), reduction, stages, kernel);
  return stages;
}

}  // namespace poolgen::core
