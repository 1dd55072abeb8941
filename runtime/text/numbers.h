// Reads and writes decimal numbers the same way in every locale. The runtime lives in other
// people's programs, where strtod and printf may use a decimal comma, and std::from_chars would
// bring in the C++ library.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/text/text_writer.h"

namespace poolgen::core {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// Stops at INT64_MAX, so that a limit's check sees any overflow. Neither factor may be negative.
constexpr int64_t saturating_product(int64_t a, int64_t b) {
  return b != 0 && a > INT64_MAX / b ? INT64_MAX : a * b;
}

// Takes the whole text. A magnitude beyond 10^18 reads as 10^18.
std::optional<int64_t> parse_integer(std::string_view text);

// Takes the whole text, such as `2`, `-.5` or `6.25e-2`. A huge magnitude reads as infinity.
std::optional<double> parse_real(std::string_view text);

// Writes the fewest digits that parse_real reads back to this finite value; with `as_float`, to
// the same float.
void write_real(TextWriter &out, double value, bool as_float);

}  // namespace poolgen::core
