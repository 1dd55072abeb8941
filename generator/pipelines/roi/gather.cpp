#include "generator/pipelines/roi/gather.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/running_sum.h"
#include "generator/pipelines/roi/taps.h"
#include "generator/pipelines/roi/values.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;

namespace {

// A cell's sums over samples and over bins are plain up to this length. Of the 2048 roundings that
// a result may have, those four leave 256 for a group of boxes, and 1024 for the groups.
constexpr int longest_plain_sum = 128;

// How one sample, or a whole bin, reads a cell along one axis.
struct Touch {
  Expr weight;
  Expr is_read;
  Expr has_zero_weight;  // among those that `weight` adds up

  // As a stage's values, the two flags come first, and then the weight's RunningSum.
  Tuple with_weight(RunningSum sum) const {
    sum.insert(sum.begin(), {is_read, has_zero_weight});
    return Tuple(sum);
  }
  static Touch from(const Tuple &values) { return {values[2], values[0], values[1]}; }

  // A zero weight turns an infinite gradient into NaN, which the sum of the weights would hide.
  Expr times(const Expr &gradient) const {
    const Expr product = exact_multiply(weight, gradient);
    return select(has_zero_weight, exact_add(product, exact_subtract(gradient, gradient)), product);
  }
};

Touch touch_of_sample(const RoiLayer &layer, const SampleGrid &grid, const Expr &cell,
                      const Expr &bin, const Expr &sample) {
  const std::array<Corner, 2> corners = corners_at(layer, grid, sample_position(grid, bin, sample));
  const std::array<Expr, 2> weights = tap_weights(layer, grid, corners);
  const Expr zero = make_zero(weights[0].type());
  Touch touch{zero, Internal::const_false(), Internal::const_false()};
  for (int i = 0; i < 2; ++i) {
    const Expr is_read = (corners[0].is_inside || corners[1].is_inside) && corners[i].cell == cell;
    touch = {touch.weight + select(is_read, weights[i], zero), touch.is_read || is_read,
             touch.has_zero_weight || (is_read && weights[i] == zero)};
  }
  return touch;
}

// Where the samples that may read a cell lie, in bins from the box's start. The slack covers the
// rounding of their positions.
std::array<Expr, 2> nearby_samples(const SampleGrid &grid, int bins, const Expr &cell) {
  const Expr slack = 1.01F + (abs(grid.start) + abs(grid.bin_size) * bins) * 1e-6F;
  const Expr per_cell = 1 / select(abs(grid.bin_size) < 1e-20F, 1e-20F, grid.bin_size);
  const auto in_bins = [&](const Expr &margin) {
    const Expr distance = exact_add(exact_subtract(cast<float>(cell), grid.start), margin);
    return clamp(exact_multiply(distance, per_cell), -1.0F, static_cast<float>(bins + 1));
  };
  return {min(in_bins(-slack), in_bins(slack)), max(in_bins(-slack), in_bins(slack))};
}

// The whole numbers below `limit` whose unit intervals meet that from `low` to `high`.
CellRange covering(const Expr &low, const Expr &high, const Expr &limit) {
  const auto whole = [&](const Expr &value) {
    return min(cast<int32_t>(clamp(value, 0.0F, static_cast<float>(max_extent))), limit);
  };
  return {whole(low), whole(high + 1)};
}

class GatheredRoi {
 public:
  GatheredRoi(const RoiLayer &layer, const GatherForm &form, int level,
              const RoiGradientInputs &inputs)
      : layer_(layer),
        form_(form),
        level_(level),
        inputs_(inputs),
        box_(tabulate_box(layer, inputs.rois, stages_.vars, tables_)),
        cell_{stages_.tile_h * form.rows + stages_.vars.h,
              stages_.tile_w * form.columns + stages_.vars.w},
        zero_(make_zero(real_type(layer.op.type))) {
    stages_.checked = tables_.per_box[0];
    box_.level = level;
  }

  GatheredRoiStages define(KernelInterface &kernel) {
    const RoiVars &vars = stages_.vars;
    const Var bin_row("bin_row"), group("group");
    const auto along_row = [&](const Expr &column) { return given(bin_row, column); };
    define_bins(roi_columns, {stages_.vars.box, bin_row}, along_row, stages_.bin_columns);
    const auto down = [&](const Expr &row) -> Expr {
      return values_of(stages_.bin_columns.total(here({stages_.vars.box, row})))[0];
    };
    define_bins(roi_rows, {vars.box}, down, stages_.bin_rows);
    define_boxes(group, kernel.boxes());

    stages_.groups = RDom(0, (kernel.boxes() + form_.group - 1) / form_.group, "groups");
    stages_.sums = Func("sums");
    stages_.sums(here({stages_.image})) = zero_;
    stages_.sums(here({stages_.image})) +=
        stages_.boxes.total(here({stages_.image, stages_.groups.x}));
    stages_.output = Func("spread");
    stages_.output(vars.c, vars.w, vars.h, vars.plane, stages_.image) =
        narrow(stages_.sums(vars.c, vars.w % form_.columns, vars.h % form_.rows, vars.plane,
                            vars.w / form_.columns, vars.h / form_.rows, stages_.image),
               layer_.op.type);
    kernel.output({Role::dx}, stages_.output, map_view(layer_, level_), level_);
    return stages_;
  }

 private:
  // An element of a tile, and then `more`.
  std::vector<Expr> here(const std::vector<Expr> &more) const {
    const RoiVars &vars = stages_.vars;
    std::vector<Expr> at = {vars.c, vars.w, vars.h, vars.plane, stages_.tile_w, stages_.tile_h};
    at.insert(at.end(), more.begin(), more.end());
    return at;
  }

  RunningSum sum_of(int terms) const { return empty_sum(zero_.type(), terms > longest_plain_sum); }

  // What a bin gives the cell. An average's weights are applied later, an axis at a time.
  Expr given(const Expr &bin_row, const Expr &bin_column) const {
    const RoiVars &vars = stages_.vars;
    const std::vector<Expr> at = {vars.c, bin_column, bin_row, vars.plane, vars.box};
    Expr gradient = widen(inputs_.dy(at), layer_.op.type);
    if (layer_.is_average()) return gradient;
    const Expr index = index_of(inputs_.indices(at));
    if (layer_.is_pool()) {
      const Expr own =
          cell_[roi_rows] * map_extent(layer_, level_, roi_columns) + cell_[roi_columns];
      return select(index_names(index, own), gradient, zero_);
    }
    const auto [rows, columns] = layer_.op.roi.samples;
    const Expr winner = clamp(index, 0, rows * columns - 1);
    const Touch row = touch_of_sample(layer_, sample_grid(layer_, box_, roi_rows), cell_[roi_rows],
                                      bin_row, winner / columns);
    const Touch column = touch_of_sample(layer_, sample_grid(layer_, box_, roi_columns),
                                         cell_[roi_columns], bin_column, winner % columns);
    return select(index == winner && row.is_read && column.is_read,
                  row.times(column.times(gradient)), zero_);
  }

  // Defines `touches` over cell, bin and box, and returns the bins that may read this cell.
  CellRange define_touches(int axis, Func &touches) const {
    const Var cell("cell");
    const Var &bin = stages_.vars.bin;
    const std::vector<Var> at = {cell, bin, stages_.vars.box};
    const Expr no = Internal::const_false();
    const int bins = layer_.bins[axis];
    if (layer_.is_pool()) {
      const auto [begin, end] = pooled_cells(layer_, box_, axis, bin);
      touches(at) = Touch{{}, begin <= cell && cell < end, no}.with_weight(
          {1 / cast(zero_.type(), max(end - begin, 1))});
      return {0, bins};
    }
    const SampleGrid grid = sample_grid(layer_, box_, axis);
    const auto [low, high] = nearby_samples(grid, bins, cell);
    const CellRange steps =
        covering((low - bin) * grid.count, (high - bin) * grid.count, grid.count);
    RDom sample(0, narrow_extent(max_extent), "sample");
    sample.where(in_range(sample.x, steps.begin, steps.end));
    touches(at) = Touch{{}, no, no}.with_weight(sum_of(layer_.op.roi.samples[axis]));
    const std::vector<Expr> values = values_of(touches(at));
    const Touch so_far = Touch::from(touches(at));
    const Touch next = touch_of_sample(layer_, grid, cell, bin, sample.x);
    const Touch both{
        {}, so_far.is_read || next.is_read, so_far.has_zero_weight || next.has_zero_weight};
    touches(at) = both.with_weight(plus_term({values.begin() + 2, values.end()}, next.weight));
    const auto [first, last] = nearby_samples(grid, bins, cell_[axis]);
    return covering(first, last, bins);
  }

  void define_bins(int axis, const std::vector<Expr> &outer,
                   const std::function<Expr(const Expr &)> &term,
                   GatheredRoiStages::GatedSum &sum) const {
    RDom loops(0, 2, 0, layer_.bins[axis], "bins");
    sum = {Func("bins"), loops.x, loops.y, Func("touches")};
    const CellRange bins = define_touches(axis, sum.test);
    const Touch touch = Touch::from(sum.test(cell_[axis], sum.step, stages_.vars.box));
    loops.where(in_range(sum.step, bins.begin, bins.end));
    loops.where(once_if(sum.gate, touch.is_read));
    const Expr share = layer_.is_average() ? touch.times(term(sum.step)) : term(sum.step);
    sum.total(here(outer)) = Tuple(sum_of(layer_.bins[axis]));
    sum.total(here(outer)) = Tuple(plus_term(values_of(sum.total(here(outer))), share));
  }

  void define_boxes(const Var &group, const Expr &boxes) {
    const Var &place = stages_.vars.sample;
    const Var &image = stages_.image;
    RDom loops(0, 2, 0, form_.group, "boxes");
    GatheredRoiStages::GatedSum &sum =
        stages_.boxes = {Func("boxes"), loops.x, loops.y, Func("hits")};
    const auto number = [&](const Expr &at) { return min(group * form_.group + at, boxes - 1); };
    const RoiBox seen = read_box(layer_, inputs_.rois, number(place));
    const auto reaches = [&](int axis, const Var &tile, int cells) {
      return may_reach(layer_, seen, axis, {tile * cells, (tile + 1) * cells});
    };
    sum.test(place, stages_.tile_w, stages_.tile_h, image, group) =
        cast<int32_t>(seen.image == image && seen.level == level_ &&
                      reaches(roi_rows, stages_.tile_h, form_.rows) &&
                      reaches(roi_columns, stages_.tile_w, form_.columns));
    loops.where(in_range(sum.step, 0, min(boxes - group * form_.group, form_.group)));
    loops.where(
        once_if(sum.gate, sum.test(sum.step, stages_.tile_w, stages_.tile_h, image, group) != 0));
    sum.total(here({image, group})) = zero_;
    sum.total(here({image, group})) +=
        values_of(stages_.bin_rows.total(here({number(sum.step)})))[0];
  }

  const RoiLayer &layer_;
  GatherForm form_;
  int level_;
  RoiGradientInputs inputs_;
  GatheredRoiStages stages_;
  BoxTables tables_;
  RoiBox box_;
  std::array<Expr, 2> cell_;  // the element's row and column in the map
  Expr zero_;
};

}  // namespace

std::vector<GatheredRoiStages> define_gathered_roi(const RoiLayer &layer, const GatherForm &form,
                                                   KernelInterface &kernel) {
  const RoiGradientInputs inputs = gradient_inputs(layer, kernel);
  std::vector<GatheredRoiStages> levels;
  for (int level = 0; level < layer.levels; ++level) {
    levels.push_back(GatheredRoi(layer, form, level, inputs).define(kernel));
  }
  report_bad_boxes(layer, inputs.rois, kernel);
  return levels;
}

}  // namespace poolgen::core
