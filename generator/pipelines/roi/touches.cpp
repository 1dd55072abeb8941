#include "generator/pipelines/roi/touches.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/taps.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;

namespace {

// A cell's sum over a bin's samples is plain up to this length. With the sums that it goes into, it
// then stays within the 2048 roundings that a result may have.
constexpr int most_plain_samples = 32;

}  // namespace

Expr Touch::packed() const {
  const Expr bits = magnitude_bits(weight);
  return select(!is_read, make_zero(bits.type()), has_zero_weight, bits | bits.type().min(), bits);
}

Expr Touch::times(const Expr &gradient) const {
  const Expr product = exact_multiply(weight, gradient);
  return select(has_zero_weight, exact_add(product, exact_subtract(gradient, gradient)), product);
}

Touch touch_at(const RoiLayer &layer, const SampleGrid &grid, const Expr &cell,
               const Expr &position) {
  const Expr zero = make_zero(real_type(layer.op.type));
  Touch touch{zero, Internal::const_false(), Internal::const_false()};
  for (const Corner &tap : as_taps(layer, grid, corners_at(layer, grid, position))) {
    const Expr is_read = tap.is_inside && tap.cell == cell;
    touch = {touch.weight + select(is_read, tap.weight, zero), touch.is_read || is_read,
             touch.has_zero_weight || (is_read && tap.weight == zero)};
  }
  return touch;
}

Touch touch_of_bin(const RoiLayer &layer, const SampleGrid &grid, int axis, const Expr &cell,
                   const Expr &bin, const std::vector<Expr> &at) {
  const CellRange steps = stretch_around(grid, layer.bins[axis], cell).samples_of(bin);
  RDom sample(0, narrow_extent(max_extent), "sample");
  sample.where(in_range(sample.x, steps.begin, steps.end));
  const Touch next = touch_at(layer, grid, cell, sample_position(grid, bin, sample.x));

  // The stage's values are the two flags, and then the weight's RunningSum.
  const auto with_flags = [](const Expr &is_read, const Expr &has_zero_weight, RunningSum sum) {
    sum.insert(sum.begin(), {is_read, has_zero_weight});
    return Tuple(sum);
  };
  const Expr no = Internal::const_false();
  Func total("touch");
  total(at) =
      with_flags(no, no, empty_sum(next.weight.type(), layer.samples[axis] > most_plain_samples));
  const std::vector<Expr> values = values_of(total(at));
  total(at) = with_flags(values[0] || next.is_read, values[1] || next.has_zero_weight,
                         plus_term({values.begin() + 2, values.end()}, next.weight));
  return {values[2], values[0], values[1]};
}

}  // namespace poolgen::core
