#include "generator/pipelines/roi/gather.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/hits.h"
#include "generator/pipelines/roi/running_sum.h"
#include "generator/pipelines/roi/taps.h"
#include "generator/pipelines/roi/values.h"
#include "schedules/roi/gpu_rules.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;

namespace {

// A cell's sum over a bin's samples along an axis is plain up to this length. Two of those and the
// sum of a batch stay within the 2048 roundings that a result may have, since the sum over the
// batches is compensated.
constexpr int most_plain_samples = 128;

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

  // As one integer, which is 0 if the cell is not read. No weight is negative, so the sign is free
  // for the flag.
  Expr packed() const {
    const Expr bits = magnitude_bits(weight);
    return select(!is_read, make_zero(bits.type()), has_zero_weight, bits | bits.type().min(),
                  bits);
  }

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
              const RoiGradientInputs &inputs, KernelInterface &kernel)
      : layer_(layer),
        form_(form),
        level_(level),
        inputs_(inputs),
        kernel_(kernel),
        zero_(make_zero(real_type(layer.op.type))),
        hits_(layer, level, form, inputs.rois, kernel.boxes(), stages_) {}

  GatheredRoiStages define() {
    const RoiVars &vars = stages_.vars;
    const std::array<Axis, 2> axes = {define_axis(roi_rows), define_axis(roi_columns)};
    const Func of_batch = sum_of_batch(axes);

    RDom turn(0, TileHits::group_boxes / form_.batch, 0, hits_.groups(), "turn");
    turn.where(in_range(turn.x, 0, (hits_.count(turn.y) + form_.batch - 1) / form_.batch));
    stages_.batch = turn.x;
    stages_.group = turn.y;
    std::vector<Expr> element = {vars.c,         vars.w,         vars.h,       vars.plane,
                                 stages_.tile_w, stages_.tile_h, stages_.image};
    std::vector<Expr> in_turn = element;
    in_turn.insert(in_turn.end(), {turn.y, turn.x});
    stages_.sums = Func("sums");
    stages_.sums(element) = Tuple(empty_sum(zero_.type(), true));
    stages_.sums(element) =
        Tuple(plus_term(values_of(stages_.sums(element)), values_of(of_batch(in_turn))[0]));

    stages_.output = Func("spread");
    stages_.output(vars.c, vars.w, vars.h, vars.plane, stages_.image) =
        narrow(stages_.sums(vars.c, vars.w % form_.columns, vars.h % form_.rows, vars.plane,
                            vars.w / form_.columns, vars.h / form_.rows, stages_.image)[0],
               layer_.op.type);
    kernel_.output({Role::dx}, stages_.output, map_view(layer_, level_), level_);
    return stages_;
  }

 private:
  // How a hit's bins read the tile along one axis.
  struct Axis {
    Func spans;
    Func touches;  // over bin, cell and hit, packed
  };

  // A thread's own row or column, in the tile.
  const Var &own_cell(int axis) const { return axis == roi_rows ? stages_.vars.h : stages_.vars.w; }

  Expr in_map(int axis, const Expr &cell) const {
    return axis == roi_rows ? stages_.tile_h * form_.rows + cell
                            : stages_.tile_w * form_.columns + cell;
  }

  CellRange own_span(const std::array<Axis, 2> &axes, int axis, const Expr &hit) const {
    const Tuple span = axes[axis].spans(hits_.in_batch({own_cell(axis), hit}));
    return {span[0], span[1]};
  }

  // The touch of bin `vars.bin` on `stages_.cell`, and the bins that may touch that cell.
  std::pair<Touch, CellRange> touch_of_pooled_bin(int axis) const {
    const Expr cell = in_map(axis, stages_.cell);
    const RoiBox box = hits_.box(stages_.hit);
    const RDom bin(0, layer_.bins[axis], "bin");
    const CellRange tried = pooled_cells(layer_, box, axis, bin.x);
    const Expr is_read = tried.begin <= cell && cell < tried.end;
    const std::vector<Expr> at = hits_.in_batch({stages_.cell, stages_.hit});
    Func span("span");
    span(at) = {layer_.bins[axis], 0};
    span(at) = {min(span(at)[0], select(is_read, bin.x, layer_.bins[axis])),
                select(is_read, bin.x + 1, span(at)[1])};

    const auto [begin, end] = pooled_cells(layer_, box, axis, stages_.vars.bin);
    const Touch touch{1 / cast(zero_.type(), max(end - begin, 1)), begin <= cell && cell < end,
                      Internal::const_false()};
    return {touch, {span(at)[0], span(at)[1]}};
  }

  std::pair<Touch, CellRange> touch_of_sampled_bin(int axis) const {
    const Expr cell = in_map(axis, stages_.cell);
    const Var &bin = stages_.vars.bin;
    const SampleGrid grid = hits_.grid(stages_.hit, axis);
    const auto [low, high] = nearby_samples(grid, layer_.bins[axis], cell);
    const CellRange steps =
        covering((low - bin) * grid.count, (high - bin) * grid.count, grid.count);
    RDom sample(0, narrow_extent(max_extent), "sample");
    sample.where(in_range(sample.x, steps.begin, steps.end));

    const std::vector<Expr> at = hits_.in_batch({bin, stages_.cell, stages_.hit});
    const Expr no = Internal::const_false();
    Func total("touch");
    total(at) = Touch{{}, no, no}.with_weight(
        empty_sum(zero_.type(), layer_.op.roi.samples[axis] > most_plain_samples));
    const std::vector<Expr> values = values_of(total(at));
    const Touch so_far = Touch::from(total(at));
    const Touch next = touch_of_sample(layer_, grid, cell, bin, sample.x);
    const Touch both{
        {}, so_far.is_read || next.is_read, so_far.has_zero_weight || next.has_zero_weight};
    total(at) = both.with_weight(plus_term({values.begin() + 2, values.end()}, next.weight));
    return {Touch::from(total(at)), covering(low, high, layer_.bins[axis])};
  }

  Axis define_axis(int axis) {
    const auto [touch, bins] =
        layer_.is_pool() ? touch_of_pooled_bin(axis) : touch_of_sampled_bin(axis);
    const auto at_bin = [&](const Expr &bin) {
      return hits_.in_batch({bin, stages_.cell, stages_.hit});
    };
    const std::vector<Expr> at = hits_.in_batch({stages_.cell, stages_.hit});
    Axis result{Func("spans"), Func("touches")};
    result.spans(at) = {bins.begin, bins.end};
    result.touches(at_bin(stages_.vars.bin)) = touch.packed();
    stages_.axes[axis].spans = result.spans;
    if (!form_.tabulates_weights) return result;

    RDom bin(0, layer_.bins[axis], "bin");
    bin.where(in_range(bin.x, result.spans(at)[0], result.spans(at)[1]));
    Func table("weights");
    table(at_bin(stages_.vars.bin)) = undef(result.touches.type());
    table(at_bin(bin.x)) = result.touches(at_bin(bin.x));
    stages_.axes[axis].weights = result.touches = table;
    return result;
  }

  // What a bin gives the thread's cell, before an average's weights.
  Expr given(const Expr &bin_row, const Expr &bin_column, const Expr &hit) const {
    const RoiVars &vars = stages_.vars;
    const std::vector<Expr> at = {vars.c, bin_column, bin_row, vars.plane, hits_.number(hit)};
    Expr gradient = widen(inputs_.dy(at), layer_.op.type);
    if (layer_.is_average()) return gradient;
    const Expr index = index_of(inputs_.indices(at));
    const Expr own_row = in_map(roi_rows, vars.h);
    const Expr own_column = in_map(roi_columns, vars.w);
    if (layer_.is_pool()) {
      const Expr own = own_row * map_extent(layer_, level_, roi_columns) + own_column;
      return select(index_names(index, own), gradient, zero_);
    }
    const auto [rows, columns] = layer_.op.roi.samples;
    const Expr winner = clamp(index, 0, rows * columns - 1);
    const Touch row =
        touch_of_sample(layer_, hits_.grid(hit, roi_rows), own_row, bin_row, winner / columns);
    const Touch column = touch_of_sample(layer_, hits_.grid(hit, roi_columns), own_column,
                                         bin_column, winner % columns);
    return select(index == winner && row.is_read && column.is_read,
                  row.times(column.times(gradient)), zero_);
  }

  // A bin is visited once if it reads the cell. If one of the weights that it has added up was
  // zero, it is visited again with that weight, which turns an infinity into NaN.
  Func sum_of_batch(const std::array<Axis, 2> &axes) const {
    RDom loops(0, 2, 0, layer_.bins[roi_columns], 0, layer_.bins[roi_rows], 0, form_.batch, "bins");
    const RVar &visit = loops.x;
    const RVar &hit = loops.w;
    const auto packed_at = [&](int axis, const RVar &bin) -> Expr {
      return axes[axis].touches(hits_.in_batch({bin, own_cell(axis), hit}));
    };
    const Expr row = packed_at(roi_rows, loops.z);
    const Expr column = packed_at(roi_columns, loops.y);
    const CellRange rows = own_span(axes, roi_rows, hit);
    const CellRange columns = own_span(axes, roi_columns, hit);
    Expr visits = select(column != 0, 1, 0);
    if (layer_.is_average() && !layer_.is_pool())
      visits = select(column != 0 && (row | column) < 0, 2, visits);
    loops.where(in_range(hit, 0, hits_.count_in_batch()));
    loops.where(
        in_range(loops.z, rows.begin, select(columns.begin < columns.end, rows.end, rows.begin)));
    loops.where(in_range(loops.y, columns.begin, select(row != 0, columns.end, columns.begin)));
    loops.where(in_range(visit, 0, visits));

    Expr term = given(loops.z, loops.y, hit);
    if (layer_.is_average()) {
      const auto weight = [&](const Expr &packed) {
        return reinterpret(zero_.type(), packed & packed.type().max());
      };
      term = exact_multiply(select(visit == 0, exact_multiply(weight(row), weight(column)), zero_),
                            term);
    }
    const RoiVars &vars = stages_.vars;
    const std::vector<Expr> at = hits_.in_batch({vars.c, vars.w, vars.h, vars.plane});
    Func total("of_batch");
    total(at) = Tuple(empty_sum(zero_.type(), !is_plain_batch(layer_, form_.batch)));
    total(at) = Tuple(plus_term(values_of(total(at)), term));
    return total;
  }

  const RoiLayer &layer_;
  GatherForm form_;
  int level_;
  RoiGradientInputs inputs_;
  KernelInterface &kernel_;
  Expr zero_;
  GatheredRoiStages stages_;
  TileHits hits_;
};

}  // namespace

std::vector<GatheredRoiStages> define_gathered_roi(const RoiLayer &layer, const GatherForm &form,
                                                   KernelInterface &kernel) {
  const RoiGradientInputs inputs = gradient_inputs(layer, kernel);
  std::vector<GatheredRoiStages> levels;
  for (int level = 0; level < layer.levels; ++level) {
    levels.push_back(GatheredRoi(layer, form, level, inputs, kernel).define());
  }
  report_bad_boxes(layer, inputs.rois, kernel);
  return levels;
}

}  // namespace poolgen::core
