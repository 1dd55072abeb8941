// Halide's own f32 functions leave LLVM free to fuse and reorder their steps, differently at each
// use, and are wrong for NaN and subnormals. In f64 it calls the system's, which have no such
// fault.
#include "generator/pipelines/fused/functions.h"

#include <array>
#include <cmath>
#include <initializer_list>
#include <limits>

#include "generator/pipelines/numbers.h"
#include "runtime/problem/expression.h"

namespace poolgen::core {

using namespace Halide;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr int exponent_bias = 127;

// The first has so few bits that its product with any exponent is exact.
constexpr float ln2_high = 0x1.62ep-1F;
constexpr float ln2_low = static_cast<float>(M_LN2 - ln2_high);

// A number with more precision than one f32 has.
struct Parts {
  Expr high, low;
};

Expr like(const Expr &real, double value) {
  return Internal::make_const(real.type(), value);
}

Expr bits_of(const Expr &real) {
  return reinterpret(Int(real.type().bits()), real);
}

// Halide cannot simplify around a NaN, so it is made from bits that are not constant.
Expr nan_from(const Expr &real) {
  return reinterpret(real.type(), bits_of(real) | bits_of(real).type().max());
}

bool is_number(const Expr &bound) {
  return Internal::is_const(bound);
}

// From the highest power down.
Expr polynomial(const Expr &at, std::initializer_list<double> coefficients) {
  Expr sum;
  for (const double coefficient : coefficients) {
    sum = sum.defined() ? exact_add(exact_multiply(sum, at), like(at, coefficient))
                        : like(at, coefficient);
  }
  return sum;
}

// Keeps 12 bits, so that the product of two such numbers is exact.
Expr upper_half(const Expr &real) {
  return reinterpret<float>(bits_of(real) & ~0xfff);
}

// An exponential, as a factor near 1 and a power of two, whose exponent is the low bits of `twos`.
struct Factors {
  Expr near_one, twos;
};

// Of e^(high + low), for `high` within 120 of 0 and a small `low`, which may be undefined. `bias`
// is added to the exponent.
Factors factors_of(const Parts &power, int bias) {
  // Adding this leaves the nearest whole number in the low bits.
  const float rounder = 0x1.8p23F + static_cast<float>(bias);
  const Expr shifted = exact_add(exact_multiply(power.high, static_cast<float>(M_LOG2E)), rounder);
  const Expr twos = exact_subtract(shifted, rounder);
  Expr rest = exact_subtract(exact_subtract(power.high, exact_multiply(twos, ln2_high)),
                             exact_multiply(twos, ln2_low));
  if (power.low.defined()) rest = exact_add(rest, power.low);
  // The coefficients were fitted for the least relative error within ln(2) / 2 of 0, which
  // is 1.1e-7. The parts are worked out side by side, since one long chain would leave the CPU
  // waiting.
  constexpr std::array<double, 4> fitted{0.00831250846, 0.0418902747, 0.166671157, 0.499992311};
  const Expr square = exact_multiply(rest, rest);
  const Expr tail = exact_add(exact_multiply(polynomial(rest, {fitted[0], fitted[1]}), square),
                              polynomial(rest, {fitted[2], fitted[3]}));
  return {exact_add(exact_add(exact_multiply(tail, square), rest), 1.0F),
          reinterpret<uint32_t>(shifted)};
}

// The power of two comes as two factors, whose product overflows and underflows as it should.
Expr exponential_of_parts(const Parts &power) {
  const auto [near_one, twos] = factors_of(power, 2 * exponent_bias);
  const Expr half = twos >> 1;
  return exact_multiply(exact_multiply(near_one, reinterpret<float>(half << 23)),
                        reinterpret<float>((twos - half) << 23));
}

// The terms of a positive, finite f32's logarithm, which is twos * ln 2 + offset - correction.
struct LogarithmTerms {
  Expr twos, offset, correction;
};

LogarithmTerms logarithm_terms(const Expr &magnitude) {
  constexpr int root_half_bits = 0x3f3504f3;
  // A subnormal's bits count units of 2^-149.
  const Expr is_subnormal = bits_of(magnitude) < 0x800000;
  const Expr normal = select(is_subnormal, cast<float>(bits_of(magnitude)), magnitude);
  const Expr from_root = bits_of(normal) - root_half_bits;
  const Expr offset =
      exact_subtract(reinterpret<float>((from_root & 0x7fffff) + root_half_bits), 1.0F);

  // log(1 + u) is twice the inverse hyperbolic tangent of u / (2 + u), whose series is short.
  const Expr ratio = exact_divide(offset, exact_add(offset, 2.0F));
  const Expr square = exact_multiply(ratio, ratio);
  const Expr tail =
      exact_multiply(square, polynomial(square, {2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3}));
  return {cast<float>((from_root >> 23) - select(is_subnormal, 149, 0)), offset,
          exact_multiply(ratio, exact_subtract(offset, tail))};
}

// The exponent times the logarithm of a positive, finite magnitude. An f32 product could be 1e-5
// off, which the exponential would turn into a relative error.
Parts scaled_logarithm(const Expr &magnitude, const Expr &exponent) {
  if (magnitude.type().bits() == 64) return {exact_multiply(exponent, log(magnitude)), {}};
  const auto [twos, offset, correction] = logarithm_terms(magnitude);
  const Expr whole = exact_multiply(twos, ln2_high);
  const Expr high = upper_half(exact_add(whole, exact_subtract(offset, correction)));
  const Expr low =
      exact_add(exact_subtract(exact_add(exact_subtract(whole, high), offset), correction),
                exact_multiply(twos, ln2_low));
  const Expr leading = upper_half(exponent);
  const Expr product = exact_multiply(leading, high);
  const Expr rest = exact_add(exact_multiply(exact_subtract(exponent, leading), high),
                              exact_multiply(exponent, low));
  const Expr sum = exact_add(product, rest);
  return {sum, exact_subtract(rest, exact_subtract(sum, product))};
}

// Beyond this, an exponential is 0 or infinite.
Expr exponent_limit(const Expr &real) {
  return like(real, real.type().bits() == 64 ? 800 : 120);
}

Expr raised_simply(const Expr &base, double exponent) {
  if (exponent == 0.5) {
    const Expr is_lowest = exact_equal(base, like(base, -infinity));
    return select(is_lowest, like(base, infinity), sqrt(base));
  }
  const Expr whole = power(base, std::fabs(exponent));
  return exponent < 0 ? exact_divide(like(base, 1), whole) : whole;
}

}  // namespace

Expr smaller_of(const Expr &value, const Expr &bound) {
  if (is_number(value) && !is_number(bound)) return smaller_of(bound, value);
  const Expr smaller = select(exact_less(bound, value), bound, value);
  return is_number(bound) ? smaller : select(exact_is_nan(bound), bound, smaller);
}

Expr larger_of(const Expr &value, const Expr &bound) {
  if (is_number(value) && !is_number(bound)) return larger_of(bound, value);
  const Expr larger = select(exact_less(value, bound), bound, value);
  return is_number(bound) ? larger : select(exact_is_nan(bound), bound, larger);
}

Expr negated(const Expr &real) {
  return reinterpret(real.type(), bits_of(real) ^ bits_of(real).type().min());
}

Expr magnitude_of(const Expr &real) {
  return reinterpret(real.type(), magnitude_bits(real));
}

Expr exponential(const Expr &real) {
  const Expr limit = exponent_limit(real);
  const Expr bounded = larger_of(smaller_of(real, limit), Internal::simplify(-limit));
  if (real.type().bits() == 32) return exponential_of_parts({bounded, {}});
  return select(exact_is_nan(real), real, exp(bounded));
}

Expr logarithm(const Expr &real) {
  const Expr magnitude = magnitude_of(real);
  Expr regular;
  if (real.type().bits() == 64) {
    regular = log(magnitude);
  } else {
    const auto [twos, offset, correction] = logarithm_terms(magnitude);
    regular = exact_add(exact_multiply(twos, static_cast<float>(M_LN2)),
                        exact_subtract(offset, correction));
  }
  return select(magnitude_bits(real) == 0, like(real, -infinity),  //
                bits_of(real) < 0, nan_from(real),                 //
                magnitude_bits(real) >= infinity_bits(real.type()), real, regular);
}

Expr sigmoid(const Expr &real) {
  const Expr one = like(real, 1);
  if (real.type().bits() == 64)
    return exact_divide(one, exact_add(exponential(negated(real)), one));
  // One power of two will do. At one end it is lost beside the 1, and at the other it is infinite.
  const Expr bounded = larger_of(smaller_of(negated(real), 89.0F), -87.0F);
  const auto [near_one, twos] = factors_of({bounded, {}}, exponent_bias);
  return exact_divide(one,
                      exact_add(exact_multiply(near_one, reinterpret<float>(twos << 23)), one));
}

Expr raised(const Expr &base, const Expr &exponent, std::optional<double> known) {
  if (known && is_simple_exponent(*known)) return raised_simply(base, *known);
  const Expr one = like(base, 1), zero = like(base, 0);
  const Expr magnitude = magnitude_of(base);
  const Expr is_finite =
      magnitude_bits(base) != 0 && magnitude_bits(base) < infinity_bits(base.type());
  const Parts scaled = scaled_logarithm(magnitude, exponent);
  const Expr is_in_range = is_finite && exact_less(magnitude_of(scaled.high), exponent_limit(base));
  const Expr grows = exact_less(one, magnitude) == exact_less(zero, exponent);
  const Expr size =
      select(is_in_range, scaled.low.defined() ? exponential_of_parts(scaled) : exp(scaled.high),
             exact_equal(magnitude, one), one, grows, like(base, infinity), zero);

  const auto is_whole = [](const Expr &real) { return exact_equal(floor(real), real); };
  const Expr is_negative = bits_of(base) < 0;
  const Expr is_odd = is_whole(exponent) && !is_whole(exact_multiply(exponent, like(base, 0.5)));
  const Expr has_no_value = exact_is_nan(base) || exact_is_nan(exponent) ||
                            (is_negative && is_finite && !is_whole(exponent));
  return select(exact_equal(exponent, zero) || exact_equal(base, one), one,  //
                has_no_value, nan_from(base),                                //
                is_negative && is_odd, negated(size), size);
}

}  // namespace poolgen::core
