// Floating-point numbers as a GPU keeps them in registers.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "tools/check/simulator/kernel.h"

namespace poolgen::simulator {

// Reads the low bits of a register as a float or a double.
template <typename Real>
Real as_real(uint64_t bits) {
  using Bits = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;
  const auto low = static_cast<Bits>(bits);
  Real value;
  std::memcpy(&value, &low, sizeof value);
  return value;
}

// Arithmetic in f32 does not keep a NaN's payload, and gives the canonical one.
inline uint64_t as_bits(float value) {
  uint32_t bits;
  std::memcpy(&bits, &value, sizeof bits);
  return std::isnan(value) ? 0x7fffffff : bits;
}

inline uint64_t as_bits(double value) {
  uint64_t bits;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

// These serve every floating-point type. The second rounds as a RoundingScope says.
double real_of_bits(uint64_t bits, Type type);
uint64_t bits_of_real(double value, Type type);

// What .ftz makes of an operand or a result: a subnormal number becomes a zero of its sign.
template <typename Real>
Real flushed(Real value) {
  return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(Real{0}, value) : value;
}

// What .sat makes of a result.
template <typename Real>
Real saturated(Real value) {
  return value > 1 ? 1 : value > 0 ? value : 0;
}

// Makes the host round in one way while it lives.
class RoundingScope {
 public:
  explicit RoundingScope(Rounding rounding);
  RoundingScope(const RoundingScope &) = delete;
  RoundingScope &operator=(const RoundingScope &) = delete;
  ~RoundingScope();

 private:
  Rounding rounding_;
};

// Where a comparison's operands stand, as one bit. A comparison is the set for which it holds.
enum Order : int { less = 1, equal = 2, greater = 4, unordered = 8 };

}  // namespace poolgen::simulator
