#include "generator/pipelines/fused/expressions.h"

#include <cmath>
#include <stdexcept>

#include "generator/pipelines/explicit_loops.h"
#include "generator/pipelines/fused/functions.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;

namespace {

Expr at_most(const Expr &left, const Expr &right) {
  return exact_less(left, right) || exact_equal(left, right);
}

// The choice keeps NaN, as in widen_for(), and keeps this rounding apart from a following one to
// f16. No CPU target has one instruction for both.
Expr rounded_to_f32(const Expr &real) {
  if (real.type() == Float(32)) return real;
  const Expr bits = reinterpret<int32_t>(cast<float>(real));
  return reinterpret<float>(select(exact_is_nan(real), INT32_MAX, bits));
}

}  // namespace

// Halide tells LLVM that a conversion between floats never gives NaN, and LLVM then drops any test.
Expr widen_for(const Op &op, const Expr &stored, DataType type) {
  Expr real = widen(stored, type);
  if (type != DataType::f16 || !is_fused(op)) return real;
  const Expr is_nan =
      (reinterpret<int16_t>(stored) & INT16_MAX) > static_cast<int>(infinity_bits(type));
  return reinterpret<float>(select(is_nan, INT32_MAX, reinterpret<int32_t>(real)));
}

FusedExpressions::FusedExpressions(const Problem &problem, KernelInterface &kernel)
    : op_(problem.op), real_(real_type(op_.type)) {
  const WindowGeometry geometry = window_geometry(problem);
  adjacent_channels_ = channels_of(geometry);
  planes_per_image_ =
      geometry.has_open_planes() ? planes_of(geometry) : narrow_extent(planes_per_image(problem));
  const Expr images = number_at(kernel.whole_problem(), batch_slot);
  if (kernel.repeats_for_images()) {
    image_ = image_parameter();
  } else if (problem.shape.batch == 1) {
    image_ = 0;
  }
  for (const Operand &operand : operands_of(problem)) {
    if (operand.role != Role::parameter) continue;
    View view;
    for (int axis = operand.rank - 1; axis >= 0; --axis) {
      const int slot = operand.sources[axis].slot;
      view.push_back(slot == batch_slot ? images : number_at(problem, slot));
    }
    if (view.empty()) view = {1};
    parameters_.push_back(kernel.input(Role::parameter, view, operand.level));
    views_.push_back(view);
  }
}

Expr FusedExpressions::parameter_at(int number, const OutputPoint &point) const {
  const Parameter &parameter = op_.parameters.items[number];
  const Expr plane = image_.defined() ? point.plane : point.plane % planes_per_image_;
  const std::array<Expr, 5> coordinates = {
      image_.defined() ? image_ : point.plane / planes_per_image_,
      Internal::is_const_one(planes_per_image_) ? point.channel
                                                : plane * adjacent_channels_ + point.channel,
      point.slice, point.row, point.column};
  std::vector<Expr> at;
  for (int axis = parameter.rank - 1; axis >= 0; --axis) {
    // The point lies in x or y, but Halide cannot bound one that comes from a table or a quotient.
    at.push_back(
        inside(views_[number][at.size()], coordinates[static_cast<int>(parameter.axes[axis])]));
  }
  if (at.empty()) at = {0};
  return parameters_[number](at);
}

// Whether a term is not zero. NaN is not, as in C.
Expr FusedExpressions::test_of(int place, const Arguments &arguments) const {
  const Term &term = arguments.expression.terms[place];
  if (info_of(term.operation).syntax != Syntax::comparison)
    return !exact_equal(value_of(place, arguments), make_const(real_, 0));
  const Expr left = value_of(term.arguments[0], arguments);
  const Expr right = value_of(term.arguments[1], arguments);
  switch (term.operation) {
    case Operation::less:
      return exact_less(left, right);
    case Operation::less_equal:
      return at_most(left, right);
    case Operation::greater:
      return exact_less(right, left);
    case Operation::greater_equal:
      return at_most(right, left);
    case Operation::equal:
      return exact_equal(left, right);
    default:
      return !exact_equal(left, right);
  }
}

Expr FusedExpressions::value_of(int place, const Arguments &arguments) const {
  const Expression &expression = arguments.expression;
  const Term &term = expression.terms[place];
  const auto constant = [&](int of) { return constant_of(expression, of, real_.bits() == 64); };
  if (const auto known = constant(place); known && !std::isnan(*known))
    return make_const(real_, *known);
  const auto argument = [&](int i) { return value_of(term.arguments[i], arguments); };
  switch (term.operation) {
    case Operation::number:
      break;
    case Operation::x:
      return arguments.x;
    case Operation::y:
      return arguments.y;
    case Operation::parameter:
      return parameter_at(term.parameter, arguments.point);
    case Operation::negate:
      return negated(argument(0));
    case Operation::add:
      return exact_add(argument(0), argument(1));
    case Operation::subtract:
      return exact_subtract(argument(0), argument(1));
    case Operation::multiply:
      return exact_multiply(argument(0), argument(1));
    case Operation::divide:
      // Halide refuses a divisor that turns out to be the constant 0, but cannot see through a
      // product.
      return exact_divide(argument(0), exact_multiply(argument(1), make_const(real_, 1)));
    case Operation::less:
    case Operation::less_equal:
    case Operation::greater:
    case Operation::greater_equal:
    case Operation::equal:
    case Operation::not_equal:
      return select(test_of(place, arguments), make_const(real_, 1), make_const(real_, 0));
    case Operation::min:
      return smaller_of(argument(0), argument(1));
    case Operation::max:
      return larger_of(argument(0), argument(1));
    case Operation::abs:
      return magnitude_of(argument(0));
    case Operation::sqrt:
      return sqrt(argument(0));
    case Operation::exp:
      return exponential(argument(0));
    case Operation::log:
      return logarithm(argument(0));
    case Operation::pow:
      return raised(argument(0), argument(1), constant(term.arguments[1]));
    case Operation::sigmoid:
      return sigmoid(argument(0));
    case Operation::relu:
      return larger_of(argument(0), make_const(real_, 0));
    case Operation::clamp:
      return smaller_of(larger_of(argument(0), argument(1)), argument(2));
    case Operation::where:
      return select(test_of(term.arguments[0], arguments), argument(1), argument(2));
  }
  throw std::logic_error("a number is a constant");
}

Expr FusedExpressions::prepared(const Expr &stored, const OutputPoint &point) const {
  Expr x = widen_for(op_, stored, op_.type);
  if (is_quantised(op_.type))
    x = real_of_steps(cast<float>(cast<int32_t>(stored) - op_.quantisation.in_zero), op_);
  if (!op_.pre.is_given()) return x;
  return value_of(op_.pre.root(), {op_.pre, x, {}, point});
}

// An integer type has no code for NaN, and takes that of 0.
Expr FusedExpressions::stored(const Expr &real) const {
  const DataType type = output_type(op_);
  if (type == DataType::f64) return cast<double>(real);
  if (!is_quantised(type)) return narrow(rounded_to_f32(real), type);
  const float scale = op_.quantisation.out_scale;
  const Expr steps = scale == 1 ? real : exact_divide(real, make_const(real_, scale));
  return round_to_code(select(exact_is_nan(steps), make_const(real_, 0), steps), op_);
}

Expr FusedExpressions::result(const Expr &y, const Expr &x, const OutputPoint &point) const {
  return stored(op_.post.is_given() ? value_of(op_.post.root(), {op_.post, x, y, point}) : y);
}

// Rounding keeps the order of numbers, so it makes no difference whether it comes first.
Expr FusedExpressions::code_of(int place, const Arguments &arguments, Expr &has_nan) const {
  const Term &term = arguments.expression.terms[place];
  if (!uses(arguments.expression, Operation::y, place)) {
    const Expr bound = value_of(place, arguments);
    if (!Internal::is_const(bound)) has_nan = has_nan || exact_is_nan(bound);
    return stored(bound);
  }
  const auto argument = [&](int i) { return code_of(term.arguments[i], arguments, has_nan); };
  switch (term.operation) {
    case Operation::min:
      return min(argument(0), argument(1));
    case Operation::max:
      return max(argument(0), argument(1));
    case Operation::relu:
      return max(argument(0), stored(make_const(real_, 0)));
    case Operation::clamp:
      return min(max(argument(0), argument(1)), argument(2));
    default:
      return arguments.y;
  }
}

Expr FusedExpressions::clamped_code(const Expr &code, const OutputPoint &point) const {
  Expr has_nan = Internal::const_false();
  const Expr clamped = code_of(op_.post.root(), {op_.post, {}, code, point}, has_nan);
  return select(has_nan, stored(make_const(real_, 0)), clamped);
}

}  // namespace poolgen::core
