#include "generator/pipelines/numbers.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;

namespace {

// strict_float() would also freeze the operands' own arithmetic, and copy shared subexpressions.
Expr exactly(Internal::Call::IntrinsicOp operation, const Expr &left, const Expr &right) {
  return Internal::Call::make(left.type(), operation, {left, right},
                              Internal::Call::PureIntrinsic);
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

// Reverses the negative numbers so that -infinity becomes the lowest integer, and the negative
// NaNs beyond it wrap round to positive NaNs. It is its own inverse.
Expr mirror_negatives(const Expr &bits, DataType type) {
  const Type wrapping = UInt(bits.type().bits());
  const Expr mirrored = make_const(wrapping, infinity_bits(type)) - reinterpret(wrapping, bits);
  return select(bits < 0, reinterpret(bits.type(), mirrored), bits);
}

}  // namespace

Type storage_type(DataType type) {
  const int bits = 8 * element_bytes(type);
  switch (type) {
    case DataType::f32:
    case DataType::f64:
      return Float(bits);
    case DataType::i8:
    case DataType::i32:
    case DataType::i64:
      return Int(bits);
    default:
      return UInt(bits);
  }
}

Type real_type(DataType type) { return Float(type == DataType::f64 ? 64 : 32); }

Expr widen(const Expr &stored, DataType type) {
  if (type == DataType::f16) return cast<float>(reinterpret(Float(16), stored));
  if (type == DataType::bf16) return reinterpret<float>(cast<uint32_t>(stored) << 16);
  return cast(real_type(type), stored);
}

Expr narrow(const Expr &real, DataType type) {
  if (type == DataType::f16) return reinterpret<uint16_t>(cast(Float(16), real));
  if (type != DataType::bf16) return real;
  // Rounding a NaN's bits could carry into its sign, or leave an infinity.
  const Expr bits = reinterpret<uint32_t>(real);
  const Expr rounded = (bits + 0x7fff + ((bits >> 16) & 1)) >> 16;
  const Expr is_number = reinterpret<int32_t>(bits & 0x7fffffff) <= 0x7f800000;
  return cast<uint16_t>(select(is_number, rounded, make_const(UInt(32), 0x7fc0)));
}

Expr to_key(const Expr &stored, DataType type) {
  if (is_quantised(type)) return stored;
  return mirror_negatives(reinterpret(Int(stored.type().bits()), stored), type);
}

Expr from_key(const Expr &key, DataType type) {
  if (is_quantised(type)) return key;
  return reinterpret(storage_type(type), mirror_negatives(key, type));
}

Expr lowest_key(DataType type) {
  return is_quantised(type) ? storage_type(type).min() : Int(8 * element_bytes(type)).min();
}

Expr round_to_code(const Expr &steps, const Op &op) {
  const Type real = steps.type();
  const int zero = op.quantisation.out_zero;
  // Anything beyond saturates, and must not overflow on its way to an integer.
  const Expr bounded = clamp(steps, make_const(real, -512), make_const(real, 512));
  const Expr even = round(bounded);
  Expr code = cast<int32_t>(even) + zero;

  const QuantRound rule = op.quantisation.round;
  if (rule == QuantRound::away || (rule == QuantRound::even_stored && zero % 2 != 0)) {
    // Truncation leaves 1 or -1 at a tie, and 0 elsewhere.
    const Expr other =
        code + cast<int32_t>(2 * exactly(Internal::Call::strict_sub, bounded, even));
    code = rule == QuantRound::away ? select(abs(other) > abs(code), other, code) : other;
  }
  return saturating_cast(storage_type(op.type), saturating_cast<int16_t>(code));
}

Expr requantise(const Expr &total, const Expr &divisor, int64_t largest_divisor, const Op &op) {
  using Internal::Call;
  const Quantisation &scales = op.quantisation;
  if (scales.in_scale != scales.out_scale) {
    const Expr denominator = exactly(Call::strict_mul, make_const(Float(64), scales.out_scale),
                                     cast<double>(divisor));
    const Expr factor =
        exactly(Call::strict_div, make_const(Float(64), scales.in_scale), denominator);
    return round_to_code(exactly(Call::strict_mul, cast<float>(total), cast<float>(factor)), op);
  }
  if (largest_divisor > 1024) {
    return round_to_code(exactly(Call::strict_div, cast<double>(total), cast<double>(divisor)), op);
  }
  // The product is within 2^-14 of any fraction that does not saturate. Rounding it to a grid of
  // 2^-12 restores exact ties, and makes no new ones: other fractions are 2^-11 or more from a tie.
  const Expr grid = 3072.0F;
  const Expr quotient = cast<float>(total) * (1.0F / cast<float>(divisor));
  return round_to_code(
      exactly(Call::strict_sub, exactly(Call::strict_add, quotient, grid), grid), op);
}

}  // namespace poolgen::core
