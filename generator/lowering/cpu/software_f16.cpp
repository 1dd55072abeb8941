// No step here meets a subnormal f32, so the results hold when the caller flushes those to zero.
#include "generator/lowering/cpu/software_f16.h"

#include "generator/pipelines/numbers.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

constexpr int extra_bits = 13;  // that an f32's fraction has
constexpr int exponent_one = 1 << 23;
constexpr int rebias = (127 - 15) * exponent_one;
constexpr int f32_infinity = 0x7f800000;
constexpr int f16_infinity = 0x7c00;

// The bits of a sum, from those of one term.
Expr add_as_floats(const Expr &bits, double term) {
  const Type real = Float(32, bits.type().lanes());
  return reinterpret(bits.type(), exact_add(reinterpret(real, bits), make_const(real, term)));
}

// A subnormal number is found by giving it the leading 1 of the least normal one, and subtracting
// that again. Of the two readings, the right one is always the smaller.
Expr widened(const Expr &half) {
  const int lanes = half.type().lanes();
  const Expr bits = cast(Int(32, lanes), reinterpret(Int(16, lanes), half));
  const Expr magnitude = (bits & 0x7fff) << extra_bits;
  const Expr finite =
      min(magnitude + rebias, add_as_floats(magnitude + (rebias + exponent_one), -0x1p-14));
  const Expr beyond = select(magnitude >= f16_infinity << extra_bits,
                             make_const(bits.type(), f32_infinity), make_zero(bits.type()));
  return reinterpret(Float(32, lanes),
                     finite | beyond | (bits & make_const(bits.type(), INT32_MIN)));
}

// Adding a half leaves a subnormal result, rounded, in the lowest bits.
Expr narrowed(const Expr &real) {
  constexpr int bits_of_a_half = 0x3f000000;
  const int lanes = real.type().lanes();
  const Expr bits = reinterpret(Int(32, lanes), real);
  const Expr magnitude = bits & INT32_MAX;
  const Expr to_even = ((magnitude >> extra_bits) & 1) + ((1 << (extra_bits - 1)) - 1 - rebias);
  const Expr rounded = select(
      magnitude<rebias + exponent_one, add_as_floats(magnitude, 0.5) - bits_of_a_half, magnitude>
          f32_infinity,
      make_const(bits.type(), 0x7e00), min((magnitude + to_even) >> extra_bits, f16_infinity));
  return reinterpret(Float(16, lanes), cast(UInt(16, lanes), rounded | ((bits >> 16) & 0x8000)));
}

class ConvertInSoftware : public IRMutator {
 protected:
  using IRMutator::visit;

  Expr visit(const Cast *conversion) override {
    const Type from = conversion->value.type();
    const bool widens = from.element_of() == Float(16);
    if (widens == (conversion->type.element_of() == Float(16))) return IRMutator::visit(conversion);
    const Type real = Float(32, from.lanes());
    const std::string name = unique_name("converted");
    const Expr value = mutate(conversion->value);
    const Expr result =
        widens ? Let::make(name, reinterpret(UInt(16, from.lanes()), value),
                           widened(Variable::make(UInt(16, from.lanes()), name)))
               : Let::make(name, cast(real, value), narrowed(Variable::make(real, name)));
    return cast(conversion->type, result);
  }
};

}  // namespace

Stmt convert_f16_in_software(const Stmt &body) {
  return ConvertInSoftware().mutate(body);
}

}  // namespace poolgen::core
