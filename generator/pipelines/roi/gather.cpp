#include "generator/pipelines/roi/gather.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/hits.h"
#include "generator/pipelines/roi/touches.h"
#include "generator/pipelines/roi/values.h"
#include "schedules/roi/gpu_rules.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;

namespace {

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
    const Func of_batch = sum_of_batch(layer_.is_rotated() ? term_of_sample() : term_of_bin());

    RDom turn(0, TileHits::group_boxes / form_.batch, 0, hits_.groups(), "turn");
    turn.where(in_range(turn.x, 0, (hits_.count(turn.y) + form_.batch - 1) / form_.batch));
    stages_.batch = turn.x;
    stages_.group = turn.y;
    std::vector<Expr> element = {vars.c,         vars.w,         vars.h, vars.plane,
                                 stages_.tile_w, stages_.tile_h, vars.d, stages_.image};
    std::vector<Expr> in_turn = element;
    in_turn.insert(in_turn.end(), {turn.y, turn.x});
    stages_.sums = Func("sums");
    stages_.sums(element) = Tuple(empty_sum(zero_.type(), true));
    stages_.sums(element) =
        Tuple(plus_term(values_of(stages_.sums(element)), values_of(of_batch(in_turn))[0]));

    stages_.output = Func("spread");
    stages_.output(vars.c, vars.w, vars.h, vars.d, vars.plane, stages_.image) =
        narrow(stages_.sums(vars.c, vars.w % form_.columns, vars.h % form_.rows, vars.plane,
                            vars.w / form_.columns, vars.h / form_.rows, vars.d, stages_.image)[0],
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

  // A thread's own cell, in the tile.
  Expr own_cell(int axis) const { return axis == roi_slices ? Expr(0) : stages_.vars.along(axis); }

  Expr in_map(int axis, const Expr &cell) const { return hits_.tile_cells(axis).begin + cell; }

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
    return {touch_of_bin(layer_, grid, axis, cell, bin,
                         hits_.in_batch({bin, stages_.cell, stages_.hit})),
            stretch_around(grid, layer_.bins[axis], cell).bins()};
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

  // A bin's gradient, and then its index if it has one.
  std::array<Expr, 2> gradient_of(const RoiCell &bin, const Expr &hit) const {
    const RoiVars &vars = stages_.vars;
    const std::vector<Expr> at = {vars.c,          bin[roi_columns], bin[roi_rows],
                                  bin[roi_slices], vars.plane,       hits_.number(hit)};
    return {widen(inputs_.dy(at), layer_.op.type),
            layer_.is_average() ? Expr() : index_of(inputs_.indices(at))};
  }

  // What an upright box's bin gives the thread's cell, before an average's weights.
  Expr given(const RoiCell &bin, const Expr &hit) const {
    auto [gradient, index] = gradient_of(bin, hit);
    if (layer_.is_average()) return gradient;
    const auto own = [&](int axis) { return in_map(axis, own_cell(axis)); };
    if (layer_.is_pool()) {
      const Expr place = own(roi_rows) * map_extent(layer_, level_, roi_columns) + own(roi_columns);
      return select(index_names(index, place), gradient, zero_);
    }
    const Expr winner = clamp(index, 0, narrow_extent(fixed_samples(layer_)) - 1);
    Expr is_read = index == winner;
    Expr outer = winner;
    for (int axis = roi_columns; axis >= layer_.axes().front(); --axis) {
      const SampleGrid grid = hits_.grid(hit, axis);
      const Expr position = sample_position(grid, bin[axis], outer % layer_.samples[axis]);
      const Touch touch = touch_at(layer_, grid, own(axis), position);
      gradient = touch.times(gradient);
      is_read = is_read && touch.is_read;
      outer /= layer_.samples[axis];
    }
    return select(is_read, gradient, zero_);
  }

  // A bin is visited once if it reads the cell. If one of the weights that it has added up was
  // zero, it is visited again with that weight, which turns an infinity into NaN.
  Expr term_of_bin() {
    const auto [slices, rows, columns] = layer_.bins;
    RDom loops({{0, 2}, {0, columns}, {0, rows}, {0, slices}, {0, form_.batch}}, "bins");
    const RVar visit = loops[0], hit = loops[4];
    const PerAxis<RVar> bin = {loops[3], loops[2], loops[1]};
    RoiCell packed;
    PerAxis<CellRange> spans;
    for (const int axis : layer_.axes()) {
      const Axis tables = define_axis(axis);
      const Tuple span = tables.spans(hits_.in_batch({own_cell(axis), hit}));
      spans[axis] = {span[0], span[1]};
      packed[axis] = tables.touches(hits_.in_batch({bin[axis], own_cell(axis), hit}));
    }

    loops.where(in_range(hit, 0, hits_.count_in_batch()));
    Expr goes_on = spans[roi_columns].begin < spans[roi_columns].end;
    Expr flags, weight;
    for (const int axis : layer_.axes()) {
      const auto &[begin, end] = spans[axis];
      loops.where(in_range(bin[axis], begin, select(goes_on, end, begin)));
      goes_on = packed[axis] != 0;
      const Expr own = reinterpret(zero_.type(), packed[axis] & packed[axis].type().max());
      weight = weight.defined() ? exact_multiply(weight, own) : own;
      flags = flags.defined() ? flags | packed[axis] : packed[axis];
    }
    Expr visits = select(goes_on, 1, 0);
    if (layer_.is_average() && !layer_.is_pool()) visits = select(goes_on && flags < 0, 2, visits);
    loops.where(in_range(visit, 0, visits));

    const Expr term = given({bin[roi_slices], bin[roi_rows], bin[roi_columns]}, hit);
    return layer_.is_average() ? exact_multiply(select(visit == 0, weight, zero_), term) : term;
  }

  // A rotated box has no tables. The thread finds the few samples around its cell, and places each.
  Expr term_of_sample() const {
    const auto most = [&](int axis) {
      return layer_.samples[axis] > 0 ? layer_.samples[axis] : narrow_extent(max_extent);
    };
    RDom loops({{0, 2},
                {0, most(roi_columns)},
                {0, layer_.bins[roi_columns]},
                {0, most(roi_rows)},
                {0, layer_.bins[roi_rows]},
                {0, form_.batch}},
               "samples");
    const RVar gate = loops[0], hit = loops[5];
    const RoiCell bin = {0, loops[4], loops[2]}, sample = {0, loops[3], loops[1]};
    const RotatedGrid grid = hits_.rotated_grid(hit);
    const RoiCell own = {0, in_map(roi_rows, own_cell(roi_rows)),
                         in_map(roi_columns, own_cell(roi_columns))};
    const MapPart cell{{own[roi_rows], own[roi_rows] + 1},
                       {own[roi_columns], own[roi_columns] + 1}};
    const RoiCell position = grid.position(bin, sample);

    loops.where(in_range(hit, 0, hits_.count_in_batch()));
    PerAxis<Touch> touches;
    for (const int axis : layer_.axes()) {
      const Stretch near = grid.shadow(cell, axis);
      const CellRange bins = near.bins(), samples = near.samples_of(bin[axis]);
      const int sample_loop = axis == roi_rows ? 3 : 1;
      loops.where(in_range(loops[sample_loop + 1], bins.begin, bins.end));
      loops.where(in_range(loops[sample_loop], samples.begin, samples.end));
      touches[axis] = touch_at(layer_, grid.along(axis), own[axis], position[axis]);
    }
    loops.where(once_if(gate, touches[roi_rows].is_read && touches[roi_columns].is_read));

    const auto [gradient, index] = gradient_of(bin, hit);
    const Expr term = exact_multiply(
        exact_multiply(touches[roi_rows].weight, touches[roi_columns].weight), gradient);
    return layer_.is_average()
               ? term
               : select(index_names(index, sample_number(layer_, sample)), term, zero_);
  }

  Func sum_of_batch(const Expr &term) const {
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
