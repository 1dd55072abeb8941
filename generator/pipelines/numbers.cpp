#include "generator/pipelines/numbers.h"

#include <cmath>
#include <stdexcept>

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;

namespace {

Expr exactly(Internal::Call::IntrinsicOp operation, const Expr &left, const Expr &right) {
  // Unlike an operator, a call converts nothing, and would misread the other operand.
  if (left.type() != right.type()) throw std::logic_error("exact arithmetic needs equal types");
  const bool compares =
      operation == Internal::Call::strict_lt || operation == Internal::Call::strict_eq;
  return Internal::Call::make(compares ? Bool() : left.type(), operation, {left, right},
                              Internal::Call::PureIntrinsic);
}

// Reverses the negative numbers so that -infinity becomes the lowest integer, and the negative
// NaNs beyond it wrap round to positive NaNs. It is its own inverse.
Expr mirror_negatives(const Expr &bits, DataType type) {
  const Type wrapping = UInt(bits.type().bits());
  const Expr mirrored = make_const(wrapping, infinity_bits(type)) - reinterpret(wrapping, bits);
  return select(bits < 0, reinterpret(bits.type(), mirrored), bits);
}

// The opposite order in unsigned integers: +infinity becomes 0, and the positive NaNs wrap round to
// negative ones, which are the highest.
Expr mirror_positives(const Expr &bits, DataType type) {
  const Expr sign = make_const(bits.type(), uint64_t{1} << (bits.type().bits() - 1));
  return select(bits < sign, make_const(bits.type(), infinity_bits(type)) - bits, bits);
}

// More than the difference between any two codes of a type.
int code_range(DataType type) {
  return 2 << 8 * element_bytes(type);
}

// Bytes go by way of 16 bits, which takes fewer instructions.
Expr saturated(const Expr &code, DataType type) {
  return saturating_cast(storage_type(type),
                         element_bytes(type) == 1 ? saturating_cast<int16_t>(code) : code);
}

// Rounds a mean of at most 1024 codes, which is known to within 2^-13. Adding a large number rounds
// it to a grid of 2^-12. That restores exact ties and makes no new ones, as other fractions lie
// 2^-11 or more from a tie. Adding a larger one then leaves the nearest integer in the low bits.
Expr nearest_code_to_mean(const Expr &mean, const Op &op) {
  constexpr float fine = 0x1.8p11F;
  constexpr float whole = 0x1.8p23F;
  constexpr int whole_bits = 0x4b400000;
  const Quantisation &codes = op.quantisation;
  const int early_zero = codes.round == QuantRound::even ? 0 : codes.out_zero;
  Expr snapped = exact_add(mean, fine + static_cast<float>(early_zero));
  if (codes.round == QuantRound::away) {
    snapped = exact_add(snapped, select(snapped < fine, -0x1p-12F, 0x1p-12F));
  }
  const Expr code = reinterpret<int32_t>(exact_add(snapped, whole - fine)) -
                    (whole_bits + early_zero - codes.out_zero);
  return saturated(code, op.type);
}

// The same for any number of codes. The estimate may be on the wrong side of a whole number, but
// the exact remainder then still says whether the next code is nearer.
Expr nearest_code_to_long_mean(const Expr &total, const CodeDivisor &divisor, const Op &op) {
  const int lift =
      code_range(op.type);  // above any mean's magnitude, so that truncating rounds down
  const Quantisation &codes = op.quantisation;
  const Expr below =
      cast<int32_t>(cast<float>(total) * divisor.reciprocal + static_cast<float>(lift)) - lift;
  const Expr remainder =
      cast<int32_t>(cast<uint32_t>(total) - cast<uint32_t>(below) * cast<uint32_t>(divisor.count));
  const Expr tie_goes_up =
      codes.round == QuantRound::away
          ? select(below + codes.out_zero >= 0, 1, 0)
          : (below + (codes.round == QuantRound::even ? 0 : codes.out_zero)) & 1;
  const Expr half = (divisor.count - (tie_goes_up & (1 - divisor.count % 2))) / 2;
  const Expr code = below + codes.out_zero + select(remainder > half, 1, 0);
  return saturated(code, op.type);
}

// The same for at most 16 codes, in 16-bit arithmetic. With the sum made non-negative, a product's
// high half is the exact quotient, and a first quotient tells which way a tie must go.
Expr nearest_code_to_short_mean(const Expr &total, const Expr &divisor, const Op &op) {
  const Quantisation &codes = op.quantisation;
  const auto u16 = [](const Expr &value) { return cast<uint16_t>(value); };
  const int lift = codes.in_zero + (op.type == DataType::i8 ? 128 : 0);
  const int shift = codes.out_zero - lift;
  // A divisor of 1 would need a factor of 2^16; one more in the sum makes up for one less in that.
  const Expr factor = u16(min(cast<int32_t>(65535.0F / cast<float>(divisor)) + 1, 65535));
  const Expr sum = u16(total) + u16(divisor * lift + select(divisor == 1, 1, 0));
  const Expr below = mul_shift_right(sum, factor, 16);
  const Expr goes_up = codes.round == QuantRound::away
                           ? u16(cast<int16_t>(below) + shift >= 0)
                           : below + ((codes.round == QuantRound::even ? lift : shift) & 1);
  const Expr half = u16((divisor - 1) / 2) + (goes_up & u16(1 - divisor % 2));
  const Expr nearest = cast<int16_t>(mul_shift_right(sum + half, factor, 16));
  return saturating_cast(storage_type(op.type), nearest + shift);
}

}  // namespace

Type storage_type(DataType type) {
  const int bits = 8 * element_bytes(type);
  switch (type) {
    case DataType::f32:
    case DataType::f64:
      return Float(bits);
    case DataType::i8:
    case DataType::i16:
    case DataType::i32:
    case DataType::i64:
      return Int(bits);
    default:
      return UInt(bits);
  }
}

Type real_type(DataType type) {
  return Float(type == DataType::f64 ? 64 : 32);
}

int64_t infinity_bits(DataType type) {
  switch (type) {
    case DataType::f16:
      return 0x7c00;
    case DataType::bf16:
      return 0x7f80;
    case DataType::f32:
      return 0x7f800000;
    default:
      return 0x7ff0000000000000;
  }
}

Expr infinity_bits(Type real) {
  return make_const(Int(real.bits()),
                    infinity_bits(real.bits() == 64 ? DataType::f64 : DataType::f32));
}

Expr magnitude_bits(const Expr &real) {
  const Type bits = Int(real.type().bits());
  return reinterpret(bits, real) & bits.max();
}

std::vector<Expr> values_of(const FuncRef &stage) {
  return stage.size() == 1 ? std::vector<Expr>{stage} : Tuple(stage).as_vector();
}

Tuple unset_like(const std::vector<Expr> &values) {
  std::vector<Expr> unset;
  unset.reserve(values.size());
  for (const Expr &value : values) unset.push_back(undef(value.type()));
  return Tuple(unset);
}

Expr exact_add(const Expr &left, const Expr &right) {
  return exactly(Internal::Call::strict_add, left, right);
}

Expr exact_subtract(const Expr &left, const Expr &right) {
  return exactly(Internal::Call::strict_sub, left, right);
}

Expr exact_multiply(const Expr &left, const Expr &right) {
  return exactly(Internal::Call::strict_mul, left, right);
}

Expr exact_max(const Expr &left, const Expr &right) {
  return exactly(Internal::Call::strict_max, left, right);
}

Expr exact_min(const Expr &left, const Expr &right) {
  return exactly(Internal::Call::strict_min, left, right);
}

Expr exact_divide(const Expr &left, const Expr &right) {
  return exactly(Internal::Call::strict_div, left, right);
}

Expr exact_less(const Expr &left, const Expr &right) {
  return exactly(Internal::Call::strict_lt, left, right);
}

Expr exact_equal(const Expr &left, const Expr &right) {
  return exactly(Internal::Call::strict_eq, left, right);
}

// Halide folds its own is_nan of a constant vector to a scalar, and then stops on the mismatch.
Expr exact_is_nan(const Expr &real) {
  return exact_equal(real, real) == Internal::const_false();
}

Expr power(const Expr &base, double exponent) {
  const Type type = base.type();
  const bool is_whole = exponent == std::floor(exponent);
  if (exponent == 0) return make_const(type, 1);
  if (exponent == 1) return base;
  if (exponent == 0.5) return sqrt(base);
  if (is_whole && exponent > 0 && exponent <= 32) {
    const Expr half = power(base, std::floor(exponent / 2));
    const Expr square = exact_multiply(half, half);
    return std::fmod(exponent, 2) == 0 ? square : exact_multiply(square, base);
  }

  // Halide's logarithm takes only positive normal numbers.
  const Type bits = Int(type.bits());
  const Expr infinity = infinity_bits(type);
  const Expr magnitude = magnitude_bits(base);
  const Expr zero = make_const(bits, 0);
  Expr logarithm = log(reinterpret(type, magnitude));
  if (type.bits() == 32) {
    // A subnormal's bits count units of 2^-149.
    const Expr is_subnormal = magnitude < 0x800000;
    logarithm = log(select(is_subnormal, cast<float>(magnitude), reinterpret<float>(magnitude))) -
                select(is_subnormal, static_cast<float>(149 * std::log(2.0)), 0.0F);
  }
  const Expr limit = make_const(type, type.bits() == 64 ? 800 : 128);
  const Expr regular = exp(clamp(logarithm * make_const(type, exponent), -limit, limit));
  Expr result = select(magnitude == zero, exponent > 0 ? zero : infinity,      //
                       magnitude == infinity, exponent > 0 ? infinity : zero,  //
                       magnitude > infinity, magnitude, reinterpret(bits, regular));
  const Expr is_negative = reinterpret(bits, base) < zero;
  if (!is_whole) {
    result = select(is_negative && magnitude != zero && magnitude != infinity, bits.max(), result);
  } else if (std::fmod(exponent, 2) != 0) {
    result = select(is_negative, result | bits.min(), result);
  }
  return reinterpret(type, result);
}

Expr widen(const Expr &stored, DataType type) {
  if (type == DataType::f16) return cast<float>(reinterpret(Float(16), stored));
  if (type == DataType::bf16) {
    // Signed, since Halide's bounds take a uint32 that is read as an int32 not to wrap round. They
    // would then find every number to be negative.
    return reinterpret<float>(cast<int32_t>(reinterpret<int16_t>(stored)) << 16);
  }
  return cast(real_type(type), stored);
}

Expr narrow(const Expr &real, DataType type) {
  if (type == DataType::f16) return reinterpret<uint16_t>(cast(Float(16), real));
  if (type != DataType::bf16) return real;
  // Rounding a NaN's bits could carry into its sign, or leave an infinity.
  const Expr bits = reinterpret<uint32_t>(real);
  const Expr rounded = (bits + 0x7fff + ((bits >> 16) & 1)) >> 16;
  const Expr is_number = magnitude_bits(real) <= infinity_bits(real.type());
  return cast<uint16_t>(select(is_number, rounded, make_const(UInt(32), 0x7fc0)));
}

Expr to_key(const Expr &stored, DataType type, bool reversed) {
  if (is_quantised(type)) return stored;
  const int bits = stored.type().bits();
  return reversed ? mirror_positives(reinterpret(UInt(bits), stored), type)
                  : mirror_negatives(reinterpret(Int(bits), stored), type);
}

Expr from_key(const Expr &key, DataType type, bool reversed) {
  if (is_quantised(type)) return key;
  return reinterpret(storage_type(type),
                     reversed ? mirror_positives(key, type) : mirror_negatives(key, type));
}

Expr losing_key(DataType type, bool reversed) {
  if (is_quantised(type)) return reversed ? storage_type(type).max() : storage_type(type).min();
  const int bits = 8 * element_bytes(type);
  return reversed ? UInt(bits).min() : Int(bits).min();
}

Expr real_of_steps(const Expr &steps, const Op &op) {
  return op.quantisation.in_scale == 1 ? steps : exact_multiply(steps, op.quantisation.in_scale);
}

Expr round_to_code(const Expr &steps, const Op &op) {
  const Type real = steps.type();
  const int zero = op.quantisation.out_zero;
  // Anything beyond saturates, and must not overflow on its way to an integer.
  const int range = code_range(output_type(op));
  const Expr bounded = clamp(steps, make_const(real, -range), make_const(real, range));
  const Expr even = round(bounded);
  Expr code = cast<int32_t>(even) + zero;

  const QuantRound rule = op.quantisation.round;
  if (rule == QuantRound::away || (rule == QuantRound::even_stored && zero % 2 != 0)) {
    // Truncation leaves 1 or -1 at a tie, and 0 elsewhere.
    const Expr other = code + cast<int32_t>(2 * exact_subtract(bounded, even));
    code = rule == QuantRound::away ? select(abs(other) > abs(code), other, code) : other;
  }
  return saturated(code, output_type(op));
}

Expr requantise(const Expr &total, const CodeDivisor &by, const Op &op) {
  const Expr &divisor = by.count;
  const int64_t largest_divisor = by.largest;
  const Quantisation &scales = op.quantisation;
  if (scales.in_scale != scales.out_scale) {
    // Knowing its range, a GPU chooses among a few constants, and needs no f64.
    const Expr bounded = clamp(divisor, 1, make_const(divisor.type(), largest_divisor));
    const Expr denominator =
        exact_multiply(make_const(Float(64), scales.out_scale), cast<double>(bounded));
    const Expr factor = exact_divide(make_const(Float(64), scales.in_scale), denominator);
    return round_to_code(exact_multiply(cast<float>(total), cast<float>(factor)), op);
  }
  const bool is_long = largest_divisor > 1024 || element_bytes(op.type) > 1;
  if (!is_long && op.divisor == Divisor::fixed) {
    // Sums too long for f32 saturate anyway.
    return round_to_code(exact_divide(cast<float>(total), cast<float>(divisor)), op);
  }
  if (is_long) {
    if (op.divisor != Divisor::fixed) return nearest_code_to_long_mean(total, by, op);
    return round_to_code(exact_divide(cast<double>(total), cast<double>(divisor)), op);
  }
  if (largest_divisor <= 16 && by.is_uniform) return nearest_code_to_short_mean(total, divisor, op);
  return nearest_code_to_mean(cast<float>(total) * by.reciprocal, op);
}

}  // namespace poolgen::core
