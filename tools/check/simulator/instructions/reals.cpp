#include "tools/check/simulator/instructions/reals.h"

#include <algorithm>
#include <array>
#include <cfenv>

namespace poolgen::simulator {
namespace {

// f16 or bf16.
struct HalfFormat {
  explicit HalfFormat(Type type)
      : fraction_bits(type.kind == Type::Kind::bfloat ? 7 : 10),
        least_exponent(type.kind == Type::Kind::bfloat ? -126 : -14),
        infinity(0x7fff >> fraction_bits << fraction_bits) {}

  int fraction_bits, least_exponent;
  uint64_t infinity;
};

double power_of_two(int exponent) {
  return as_real<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

}  // namespace

double real_of_bits(uint64_t bits, Type type) {
  if (type.bits == 64) return as_real<double>(bits);
  if (type.bits == 32) return as_real<float>(bits);
  const HalfFormat format(type);
  const uint64_t magnitude = bits & 0x7fff;
  if (magnitude > format.infinity) return NAN;
  // A subnormal number has the exponent of the least normal one, and no leading 1.
  const int steps = std::max(static_cast<int>(magnitude >> format.fraction_bits) - 1, 0);
  const auto units = static_cast<int>(magnitude) - (steps << format.fraction_bits);
  const double value =
      magnitude == format.infinity
          ? INFINITY
          : units * power_of_two(format.least_exponent + steps - format.fraction_bits);
  return (bits & 0x8000) != 0 ? -value : value;
}

uint64_t bits_of_real(double value, Type type) {
  if (type.bits == 64) return as_bits(value);
  if (type.bits == 32) return as_bits(static_cast<float>(value));
  if (std::isnan(value)) return 0x7fff;
  const HalfFormat format(type);
  const uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isinf(value)) return sign | format.infinity;
  // Anything from the largest exponent's next power of two on rounds as a number just below that.
  const int most_exponent = 1 - format.least_exponent;
  const double beyond = std::nextafter(power_of_two(most_exponent + 1), 0.0);
  value = std::clamp(value, -beyond, beyond);
  const int exponent =
      std::max(static_cast<int>(as_bits(value) >> 52 & 0x7ff) - 1023, format.least_exponent);
  const double units = std::nearbyint(value * power_of_two(format.fraction_bits - exponent));
  // Rounding up to a power of two carries into the exponent, as far as infinity.
  const uint64_t steps = exponent - format.least_exponent;
  return sign | ((steps << format.fraction_bits) + static_cast<uint64_t>(std::abs(units)));
}

RoundingScope::RoundingScope(Rounding rounding) : rounding_(rounding) {
  constexpr std::array modes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  if (rounding != Rounding::nearest) std::fesetround(modes[static_cast<int>(rounding)]);
}

RoundingScope::~RoundingScope() {
  if (rounding_ != Rounding::nearest) std::fesetround(FE_TONEAREST);
}

}  // namespace poolgen::simulator
