#include "generator/pipelines/roi/bins.h"

#include <tuple>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/partials.h"
#include "generator/pipelines/roi/taps.h"
#include "generator/pipelines/roi/values.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// The steps of a bin along one axis: RoIPool's cells, or ROIAlign's samples.
class BinAxis {
 public:
  BinAxis(const RoiLayer &layer, const RoiBox &box, int axis, Expr bin, BinnedRoiStages &stages)
      : box_(stages.vars.box),
        bin_(std::move(bin)),
        fixed_(layer.is_pool() ? 0 : layer.op.roi.samples[axis]) {
    const RoiVars &vars = stages.vars;
    Func spans("spans");
    if (layer.is_pool()) {
      const CellRange cells = pooled_cells(layer, box, axis, vars.bin);
      spans(vars.sample, vars.bin, box_) = {cells.begin, cells.end};
    } else {
      const SampleGrid grid = sample_grid(layer, box, axis);
      const Expr first = first_visited(layer, grid, axis, vars.bin);
      spans(vars.sample, vars.bin, box_) = {first, first + grid.visited};
      define_samples(layer, box, grid, vars);
    }
    const Tuple span = spans(0, bin_, box_);
    steps_ = fixed_ > 0 ? CellRange{0, fixed_} : CellRange{span[0], span[1]};
    stages.tables.push_back({fixed_ > 0 ? samples_ : spans, std::max(fixed_, 1), layer.bins[axis]});
  }

  Expr count() const { return steps_.end - steps_.begin; }

  // A loop over the steps, which takes none unless `is_due`.
  RDom loop(const Expr &is_due) const {
    RDom step(0, fixed_ > 0 ? fixed_ : narrow_extent(max_extent), "step");
    if (fixed_ == 0 || !Internal::is_const_one(is_due)) {
      step.where(in_range(step.x, steps_.begin, select(is_due, steps_.end, steps_.begin)));
    }
    return step;
  }

  // A loop over every `stride`th step from number `first` on, and the step that it is at.
  std::pair<RDom, Expr> strided_loop(const Expr &first, int stride) const {
    RDom turn(0, narrow_extent(ceil_div(fixed_ > 0 ? fixed_ : max_extent, stride)), "turn");
    if (fixed_ == 0 || fixed_ % stride != 0) {
      turn.where(in_range(turn.x, 0, (count() - first + stride - 1) / stride));
    }
    const Expr step = steps_.begin + first + turn.x * stride;
    return {turn, fixed_ > 0 ? min(step, fixed_ - 1) : step};
  }

  std::array<Corner, 2> corners(const Expr &step, const Expr &extent) const {
    const Tuple entry = samples_(step, bin_, box_);
    const auto corner = [&](int i) {
      return Corner{clamp(entry[i], 0, extent - 1), entry[2 + i], entry[i] >= 0};
    };
    return {corner(0), corner(1)};
  }

 private:
  void define_samples(const RoiLayer &layer, const RoiBox &box, const SampleGrid &grid,
                      const RoiVars &vars) {
    auto [low, high] = corners_at(layer, grid, sample_position(grid, vars.bin, vars.sample));
    if (layer.is_average()) {
      const std::array<Expr, 2> weights = tap_weights(layer, grid, {low, high});
      low.is_inside = high.is_inside = low.is_inside || high.is_inside;
      low.weight = weights[0];
      high.weight = weights[1];
    }
    // The cell, or -1. Halide would bound a plain select by a formula in floats, which a launcher
    // cannot work out.
    const auto cell = [&](const Corner &corner) {
      return corner.cell ^ select(box.is_good && corner.is_inside, 0, ~corner.cell);
    };
    samples_(vars.sample, vars.bin, box_) = {cell(low), cell(high), low.weight, high.weight};
  }

  Var box_;
  Expr bin_;
  int fixed_;
  CellRange steps_;
  Func samples_{"samples"};
};

class BinnedRoi {
 public:
  BinnedRoi(const RoiLayer &layer, int parts, KernelInterface &kernel)
      : layer_(layer),
        parts_(parts),
        kernel_(kernel),
        partials_(layer, false),
        rois_(rois_input(kernel)),
        box_(tabulate_box(layer, rois_, stages_.vars, tables_)),
        rows_(layer, box_, roi_rows, stages_.vars.h, stages_),
        columns_(layer, box_, roi_columns,
                 parts == 1 ? Expr(stages_.vars.w)
                            : min(stages_.vars.w / parts, layer.bins[roi_columns] - 1),
                 stages_) {}

  // Rows are summed apart, which bounds the error of a large bin.
  BinnedRoiStages define() {
    const std::vector<Var> at = stages_.vars.all();
    Func total("total");
    total(at) = partials_.start(rows_.count() <= 0 || columns_.count() <= 0);
    for (int level = 0; level < layer_.levels; ++level) {
      const Expr is_due = layer_.levels == 1 ? Internal::const_true() : box_.level == level;
      const RDom row = rows_.loop(is_due);
      total(at) = Tuple(partials_.combine(values_of(total(at)), {{along_row(level, row.x), 1}}));
    }
    define_output(parts_ == 1 ? values_of(total(at)) : sum_of_parts(values_of(total(at))[0]));
    stages_.checked = tables_.per_box[0];
    stages_.status = report_bad_boxes(layer_, rois_, kernel_);
    return stages_;
  }

 private:
  Partial along_row(int level, const Expr &row_step) {
    const Var &row = stages_.vars.sample;
    std::vector<Var> vars = stages_.vars.all();
    vars.push_back(row);
    // Of each pair of parts, one takes the samples' left corners and the other their right ones.
    RDom column = columns_.loop(Internal::const_true());
    Expr step = column.x;
    if (parts_ > 1)
      std::tie(column, step) = columns_.strided_loop(stages_.vars.w % parts_ / 2, parts_ / 2);
    Func total("along_row");
    total(vars) = Tuple(partials_.identity());
    total(vars) = Tuple(partials_.combine(values_of(total(vars)), {{term(level, row, step), 1}}));
    std::vector<Expr> at(vars.begin(), vars.end());
    at.back() = row_step;
    return values_of(total(at));
  }

  Partial sum_of_parts(const Expr &part) {
    const RoiVars &vars = stages_.vars;
    stages_.parts = Func("parts");
    stages_.parts(vars.all()) = part;
    const auto at = [&](int i) -> Expr {
      return stages_.parts(vars.c, vars.w * parts_ + i, vars.h, vars.plane, vars.box);
    };
    Expr sum = at(0);
    for (int i = 1; i < parts_; ++i) sum = exact_add(sum, at(i));
    return {sum};
  }

  Partial term(int level, const Expr &row_step, const Expr &column_step) const {
    const Expr height = map_extent(layer_, level, roi_rows);
    const Expr width = map_extent(layer_, level, roi_columns);
    const MapInput x(layer_, level, kernel_);
    const auto read = [&](const Expr &row, const Expr &column) {
      return real_of(layer_.op, x(stages_.vars.c, column, row, stages_.vars.plane, box_.image));
    };
    if (layer_.is_pool()) {
      const Expr row = unsafe_promise_clamped(row_step, 0, height - 1);
      const Expr column = unsafe_promise_clamped(column_step, 0, width - 1);
      return partials_.of(read(row, column), row * width + column);
    }
    const std::array<Corner, 2> rows = rows_.corners(row_step, height);
    const std::array<Corner, 2> columns = columns_.corners(column_step, width);
    if (!layer_.is_average()) {
      return partials_.of(sample_value(layer_.op, rows, columns, read),
                          row_step * layer_.op.roi.samples[roi_columns] + column_step);
    }
    const Expr zero = partials_.identity()[0];
    std::vector<Corner> own(columns.begin(), columns.end());
    if (parts_ > 1) {
      const Expr is_left = stages_.vars.w % 2 == 0;
      own = {{select(is_left, columns[0].cell, columns[1].cell),
              select(is_left, columns[0].weight, columns[1].weight), columns[0].is_inside}};
    }
    Expr sum = zero;
    for (const Corner &row : rows) {
      for (const Corner &column : own) {
        // Two threads may compute the same plane, and must then round it in the same way.
        const Expr weight = exact_multiply(row.weight, column.weight);
        sum = exact_add(sum, exact_multiply(weight, read(row.cell, column.cell)));
      }
    }
    return {select(rows[0].is_inside && columns[0].is_inside, sum, zero)};
  }

  void define_output(Partial total) {
    if (layer_.is_average() && layer_.is_pool()) {
      const Expr cells = cast(total[0].type(), max(rows_.count() * columns_.count(), 1));
      total[0] = exact_divide(total[0], cells);
    }
    std::vector<Role> roles = {Role::y};
    Partial values = {stored_of(layer_.op, partials_.real(total))};
    if (layer_.op.indices.present) {
      // A bad box's samples all count as 0, but none of them wins.
      roles.push_back(Role::indices);
      values.push_back(stored_index(layer_.op, select(box_.is_good, total[1], -1)));
    }
    stages_.output = Func("pooled");
    stages_.output(stages_.vars.all()) = Tuple(values);
    kernel_.output(roles, stages_.output, pooled_view(layer_, kernel_));
  }

  const RoiLayer &layer_;
  int parts_;
  KernelInterface &kernel_;
  RoiPartials partials_;
  BinnedRoiStages stages_;
  BoxTables tables_;
  ImageParam rois_;
  RoiBox box_;
  BinAxis rows_, columns_;
};

}  // namespace

BinnedRoiStages define_binned_roi(RoiLayer layer, KernelInterface &kernel, int parts) {
  layer.takes_any_map = true;
  return BinnedRoi(layer, parts, kernel).define();
}

}  // namespace poolgen::core
