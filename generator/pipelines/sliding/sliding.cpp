#include "generator/pipelines/sliding/sliding.h"

#include <optional>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/sliding/column_table.h"
#include "generator/pipelines/sliding/ring.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// A row of codes adds up in twice their width, which doubles the lanes of every pass along the
// rows.
Type line_type(const WindowGeometry &geometry, const SlidingForm &form, const SlidingTerms &terms,
               KernelInterface &kernel) {
  const Type type = terms.identity.type();
  if (type.is_float() || terms.is_idempotent) return type;
  const DataType codes = kernel.whole_problem().op.type;
  WindowGeometry before_ring = geometry;
  if (form.down != Down::first) before_ring.height = {};
  if (form.short_sums) kernel.require(taps_of(before_ring) <= most_short_sum(codes));
  const bool is_short = form.short_sums || before_ring.most_taps() <= most_short_sum(codes);
  return is_short ? type.with_bits(16 * element_bytes(codes)) : type;
}

void require_fit(const WindowGeometry &geometry, const SlidingForm &form, const SlidingTerms &terms,
                 KernelInterface &kernel) {
  const View x = stored_view(geometry), y = output_view(geometry);
  if (form.lanes > 1)
    kernel.require((form.by_pixel() ? x[0] : x[0] * min(x[1], y[1])) >= form.lanes);
  const AxisNumbers width(geometry.width);
  if (form.run_lanes > 0) {
    const Expr shortest =
        geometry.width.adaptive ? width.input / width.output : min(width.size, width.stride);
    kernel.require(shortest >= form.run_lanes &&
                   width.size <= longest_sliding_chain * form.run_lanes);
  }
  if (terms.is_idempotent || !terms.identity.type().is_float()) return;
  const Expr rows = cast<int64_t>(AxisNumbers(geometry.height).size);
  kernel.require(rows * AxisNumbers(geometry.depth).size <= longest_sliding_chain);
}

}  // namespace

SlidingStages define_sliding(const WindowGeometry &unturned, const SlidingForm &form,
                             const SlidingTerms &terms, KernelInterface &kernel) {
  const WindowGeometry geometry = sliding_geometry(unturned, form.turned);
  require_fit(geometry, form, terms, kernel);
  SlidingStages stages;
  const Type type = line_type(geometry, form, terms, kernel);
  const Tiling tiling(geometry, form, type.bytes(), kernel, stages);
  const View y = output_view(geometry);

  Loops loops(form.lanes, {"vector", "pixel", "row", "step", "task"}, 0, tiling.tasks);
  const RVar task = stages.task_loop = loops["task"];
  const TaskPlace place = tiling.place(task);
  const auto rows_of = [&](const TaskPlace &of, const Expr &step) {
    return min(tiling.step_rows, of.rows - step * tiling.step_rows);
  };
  const RVar step = stages.step_loop =
      loops.range("step", 0, parts_in(place.rows, tiling.step_rows));
  const RVar row = stages.row_loop = loops.range("row", 0, rows_of(place, step));
  const Run run(tiling, place, loops, place.first_column, place.first_column + tiling.columns,
                y[1]);

  Expr total, lifted_x;
  if (form.has_ring) {
    const Ring ring(tiling, terms, type, kernel, stages);
    total = ring.down(run.start, loops.lane(), {row, step, task});
    if (keeps_centres(tiling, terms))
      lifted_x = ring.centres(run.start, loops.lane(), {row, step, task});
  } else {
    const Var own_step("step"), own_task("task");
    const TaskPlace own = tiling.place(own_task);
    const LineRows rows{
        {own_step, own_task}, own.first_row + own_step * tiling.step_rows, rows_of(own, own_step)};
    const Func line = define_line(tiling, terms, type, rows, kernel, stages);
    const Expr pixel = loops["pixel"];
    const Spans::Lanes lanes = form.by_pixel()
                                   ? Spans::Lanes{pixel, run.start - pixel * tiling.channels,
                                                  loops.lane(), form.lanes, false}
                                   : lanes_of_row(tiling, run.start, loops.lane(), form.lanes);
    const Spans spans(tiling, terms, line, rows, stages);
    total = spans.across(lanes, row, {step, task});
    if (keeps_centres(tiling, terms)) lifted_x = spans.centres(lanes, row, {step, task});
    stages.per_filling.push_back(line);
  }

  const auto range_of = [&](const Expr &number) -> ColumnTable::Range {
    const TaskPlace of = tiling.place(number);
    return {of.first_column * y[0], tiling.columns * y[0], inside(y[3], of.slice),
            inside(y[4], of.plane)};
  };
  const bool has_table =
      !form.by_pixel() && !(geometry.height.is_trivial() && geometry.height.input == 1 &&
                            !geometry.height.is_open() && Internal::is_const_one(y[0]));
  OutputPoint point{run.channel, run.column,
                    inside(y[2], place.first_row + step * tiling.step_rows + row),
                    inside(y[3], place.slice), inside(y[4], place.plane)};
  const std::vector<Expr> at = run.coordinates(point);
  point.lifted_x = lifted_x;
  if (terms.reads_input && !lifted_x.defined())
    point.stored_x = terms.view_input(sliding_view(stored_view(geometry), form))(at);
  const ColumnTable finish(terms.finish, terms.identity.type(), y[0], range_of, form.lanes,
                           has_table ? tiling.tile_room : 0, stages, point);
  if (form.turned) std::swap(point.column, point.row);
  const std::vector<Expr> values =
      finish.at(cast(terms.identity.type(), total), point, run.start, loops.lane(), task);

  stages.output = Func("y");
  stages.output(std::vector<Var>(at.size())) = unset_like(values);
  stages.output(at) = Tuple(values);
  loops.note_update(stages.output, stages.updates);
  kernel.output(terms.outputs, stages.output, sliding_view(y, form));
  return stages;
}

}  // namespace poolgen::core
