#include "generator/pipelines/roi/bins.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/bin_walk.h"
#include "generator/pipelines/roi/partials.h"
#include "generator/pipelines/roi/taps.h"
#include "generator/pipelines/roi/values.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

class BinnedRoi {
 public:
  BinnedRoi(const RoiLayer &layer, int parts, KernelInterface &kernel)
      : layer_(layer),
        parts_(parts),
        kernel_(kernel),
        partials_(layer, false),
        rois_(rois_input(kernel)),
        box_(tabulate_box(layer, rois_, stages_.vars, tables_)),
        walk_(layer, box_, own_bin(), stages_) {}

  BinnedRoiStages define() {
    const std::vector<Var> at = stages_.vars.all();
    const int outermost = layer_.axes().front();
    Func total("total");
    total(at) = partials_.start(walk_.starts_at_zero(outermost, {}));
    for (int level = 0; level < layer_.levels; ++level) {
      const Expr is_due = layer_.levels == 1 ? Internal::const_true() : box_.level == level;
      const Expr step = step_along(outermost, {}, is_due);
      total(at) = Tuple(
          partials_.combine(values_of(total(at)), {{reduce(level, outermost + 1, {step}), 1}}));
    }
    define_output(parts_ == 1 ? values_of(total(at)) : sum_of_parts(values_of(total(at))[0]));
    stages_.checked = tables_.per_box[0];
    stages_.status = report_bad_boxes(layer_, rois_, kernel_);
    return stages_;
  }

 private:
  RoiCell own_bin() const {
    const RoiVars &vars = stages_.vars;
    return {vars.d, vars.h,
            parts_ == 1 ? Expr(vars.w) : min(vars.w / parts_, layer_.bins[roi_columns] - 1)};
  }

  // The step of a loop along an axis, which takes none unless `is_due`. Of each pair of parts, one
  // takes the samples' left corners and the other their right ones, so pairs share out the columns.
  Expr step_along(int axis, const RoiCell &outer, const Expr &is_due) const {
    const int fixed = layer_.samples[axis];
    const int most = fixed > 0 ? fixed : narrow_extent(max_extent);
    const auto [begin, end] = walk_.steps(axis, outer);
    if (axis != roi_columns || parts_ == 1) {
      RDom step(0, most, "step");
      if (fixed == 0 || !Internal::is_const_one(is_due)) {
        step.where(in_range(step.x, begin, select(is_due, end, begin)));
      }
      return step.x;
    }
    const int stride = parts_ / 2;
    const Expr first = stages_.vars.w % parts_ / 2;
    RDom turn(0, narrow_extent(ceil_div(most, stride)), "turn");
    if (fixed == 0 || fixed % stride != 0) {
      turn.where(in_range(turn.x, 0, (end - begin - first + stride - 1) / stride));
    }
    const Expr step = begin + first + turn.x * stride;
    return fixed > 0 ? min(step, fixed - 1) : step;
  }

  // Reduces this axis and those after it, at these steps along those before it. Each axis is summed
  // apart, which bounds the error of a large bin.
  Partial reduce(int level, int axis, const std::vector<Expr> &outer_steps) {
    std::vector<Var> vars = stages_.vars.all();
    std::vector<Expr> at(vars.begin(), vars.end());
    at.insert(at.end(), outer_steps.begin(), outer_steps.end());
    RoiCell step = {0, 0, 0};
    std::vector<Expr> steps;
    for (int outer = layer_.axes().front(); outer < axis; ++outer) {
      steps.push_back(step[outer] = vars.emplace_back());
    }
    steps.push_back(step[axis] = step_along(axis, step, Internal::const_true()));

    Func total("along_axis");
    total(vars) = partials_.start(walk_.starts_at_zero(axis, step));
    const Partial next = axis == roi_columns ? term(level, step) : reduce(level, axis + 1, steps);
    total(vars) = Tuple(partials_.combine(values_of(total(vars)), {{next, 1}}));
    return values_of(total(at));
  }

  Partial sum_of_parts(const Expr &part) {
    const RoiVars &vars = stages_.vars;
    stages_.parts = Func("parts");
    stages_.parts(vars.all()) = part;
    const auto at = [&](int i) -> Expr {
      return stages_.parts(vars.c, vars.w * parts_ + i, vars.h, vars.d, vars.plane, vars.box);
    };
    Expr sum = at(0);
    for (int i = 1; i < parts_; ++i) sum = exact_add(sum, at(i));
    return {sum};
  }

  Partial term(int level, const RoiCell &step) const {
    const RoiCell extents = map_extents(layer_, level);
    const MapInput x(layer_, level, kernel_);
    const auto read = [&](const RoiCell &cell) {
      return real_of(layer_.op, x(stages_.vars.c, cell, stages_.vars.plane, box_.image));
    };
    if (layer_.is_pool()) {
      const Expr row = unsafe_promise_clamped(step[roi_rows], 0, extents[roi_rows] - 1);
      const Expr column = unsafe_promise_clamped(step[roi_columns], 0, extents[roi_columns] - 1);
      return partials_.of(read({0, row, column}), row * extents[roi_columns] + column);
    }
    SampleCorners corners = walk_.corners(step, extents);
    if (!layer_.is_average()) {
      return partials_.of(sample_value(layer_.op, map_corners(layer_, corners), read),
                          sample_number(layer_, step));
    }
    if (parts_ > 1) {
      auto &[left, right] = corners[roi_columns];
      const Expr is_left = stages_.vars.w % 2 == 0;
      left = {select(is_left, left.cell, right.cell), select(is_left, left.weight, right.weight),
              left.is_inside};
    }
    const std::vector<MapCorner> crossed = map_corners(layer_, corners);
    const Expr zero = partials_.identity()[0];
    Expr sum = zero;
    for (size_t i = 0; i < crossed.size(); i += parts_ > 1 ? 2 : 1) {
      // Two threads may compute the same plane, and must then round it in the same way.
      sum = exact_add(sum, exact_multiply(crossed[i].weight, read(crossed[i].cell)));
    }
    return {select(crossed[0].is_inside, sum, zero)};
  }

  void define_output(Partial total) {
    if (layer_.is_average() && layer_.is_pool()) {
      const CellRange rows = walk_.steps(roi_rows, {}), columns = walk_.steps(roi_columns, {});
      const Expr cells =
          cast(total[0].type(), max((rows.end - rows.begin) * (columns.end - columns.begin), 1));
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
  BinWalk walk_;
};

}  // namespace

BinnedRoiStages define_binned_roi(RoiLayer layer, KernelInterface &kernel, int parts) {
  layer.takes_any_map = true;
  return BinnedRoi(layer, parts, kernel).define();
}

}  // namespace poolgen::core
