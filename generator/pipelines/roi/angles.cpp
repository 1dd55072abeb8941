// A *fraction* here is a u64 that counts units of 2^-64.
#include "generator/pipelines/roi/angles.h"

#include <array>
#include <cstdint>

#include "generator/pipelines/ranged_loop.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// The turns in one unit of angle, times 2^200, with the lowest word first. The largest f32 is 2^104
// times a whole number, so even that leaves 96 bits behind the point.
using TurnsPerUnit = std::array<uint32_t, 7>;
constexpr TurnsPerUnit turns_per_radian{0x10e4107f, 0xd8a5664f, 0x4d377036, 0x09d5f47d,
                                        0x91054a7f, 0xbe60db93, 0x00000028};
constexpr TurnsPerUnit turns_per_degree{0x60b60b60, 0x0b60b60b, 0xb60b60b6, 0x60b60b60,
                                        0x0b60b60b, 0xb60b60b6, 0x00000000};

constexpr uint64_t quarter_pi = 0xc90fdaa22168c234;

Expr wide(const Expr &value) {
  return cast<uint64_t>(value);
}

Expr constant(uint64_t value) {
  return Internal::make_const(UInt(64), value);
}

// Of two fractions, less than three units too low.
Expr product(const Expr &a, const Expr &b) {
  const auto high = [](const Expr &value) { return wide(cast<uint32_t>(value >> 32)); };
  const auto low = [](const Expr &value) { return wide(cast<uint32_t>(value)); };
  return high(a) * high(b) + (high(a) * low(b) >> 32) + (low(a) * high(b) >> 32);
}

// The fraction of a turn that is left of an f32's magnitude once the whole turns are taken out. The
// exponent picks the 96 bits of `per_unit` that matter, and the higher ones give only whole turns.
Expr part_of_turn(const Expr &bits, const TurnsPerUnit &per_unit) {
  const Expr exponent = cast<int32_t>(bits >> 23 & 0xff);
  const Expr digits = wide((bits & 0x7fffff) | cast<uint32_t>(min(exponent, 1)) << 23);
  const Expr dropped = 254 - clamp(exponent, 1, 254);
  const auto word = [&](int place) {
    Expr found = cast<uint32_t>(0);
    for (int i = place; i < static_cast<int>(per_unit.size()); ++i) {
      found = select(dropped / 32 == i - place, Expr(per_unit[i]), found);
    }
    return wide(found);
  };
  const auto times_word = [&](int place) {
    const Expr pair = word(place + 1) << 32 | word(place);
    return digits * wide(cast<uint32_t>(pair >> wide(dropped % 32)));
  };
  return (times_word(0) >> 32) + times_word(1) + (times_word(2) << 32);
}

// 1/first! - square/(first + 2)! + ..., to within 2^-49 for an angle of up to 45 degrees.
Expr taylor_tail(const Expr &square, int first) {
  const auto reciprocal_factorial = [](int n) {
    uint64_t value = UINT64_MAX;
    for (int factor = 2; factor <= n; ++factor) value /= factor;
    return constant(value);
  };
  Expr sum = reciprocal_factorial(first + 12);
  for (int n = first + 10; n >= first; n -= 2) sum = reciprocal_factorial(n) - product(square, sum);
  return sum;
}

// In units of 2^-24.
Expr rounded(const Expr &fraction) {
  return cast<int32_t>((fraction + constant(uint64_t{1} << 39)) >> 40);
}

}  // namespace

Direction direction_of(const Expr &angle, const RoiOptions &roi) {
  const Expr bits = reinterpret<uint32_t>(angle);
  const bool is_in_degrees = roi.angle_unit == AngleUnit::degrees;
  const Expr turn = part_of_turn(bits, is_in_degrees ? turns_per_degree : turns_per_radian);

  // The nearest number of right angles, and the radians by which the angle is short of it or past
  // it.
  const Expr right_angles = cast<int32_t>((turn + constant(uint64_t{1} << 61)) >> 62);
  const Expr is_short = (turn >> 61 & 1) != 0;
  const Expr rest = product(select(is_short, ~(turn << 2), turn << 2), constant(quarter_pi)) << 1;

  const Expr square = product(rest, rest);
  const Expr along = (1 << 24) - rounded(product(square, taylor_tail(square, 2)));
  const Expr aside = select(is_short, -1, 1) *
                     rounded(rest - product(product(rest, square), taylor_tail(square, 3)));

  const Expr is_upright = right_angles % 2 == 1;
  const Expr half_turn = select(right_angles >= 2, -1, 1);
  const Expr sense = select(bits >> 31 == (roi.clockwise ? 1 : 0), 1, -1);
  const auto real = [](const Expr &units) { return cast<float>(unbounded(units)) * 0x1p-24F; };
  return {real(half_turn * select(is_upright, -aside, along)),
          real(half_turn * sense * select(is_upright, along, aside))};
}

}  // namespace poolgen::core
