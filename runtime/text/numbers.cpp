#include "runtime/text/numbers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace poolgen::core {
namespace {

// Removes a leading sign, and returns whether it was a minus.
bool take_sign(std::string_view &text) {
  const bool negative = !text.empty() && text[0] == '-';
  if (negative || (!text.empty() && text[0] == '+')) text.remove_prefix(1);
  return negative;
}

// digits * 10^exponent. Written with no decimal point, it means the same to strtod everywhere.
double value_of(std::string_view digits, int64_t exponent) {
  std::array<char, 128> text{};
  TextWriter(text) << digits << "e" << exponent;
  return std::strtod(text.data(), nullptr);
}

void write_decimal(TextWriter &out, std::string_view digits, int64_t exponent) {
  const auto count = static_cast<int64_t>(digits.size());
  const bool scientific = exponent < -5 || exponent > 9;
  const int64_t point = scientific ? 1 : exponent + 1;  // the digits that come before it
  for (int64_t i = std::min<int64_t>(0, point - 1); i < std::max(count, point); ++i) {
    if (i == point) out << ".";
    out << (i >= 0 && i < count ? std::string_view(&digits[i], 1) : "0");
  }
  if (scientific) out << "e" << exponent;
}

}  // namespace

std::optional<int64_t> parse_integer(std::string_view text) {
  constexpr int64_t largest = 1'000'000'000'000'000'000;
  const bool negative = take_sign(text);
  if (text.empty()) return std::nullopt;
  int64_t value = 0;
  for (const char c : text) {
    if (!is_digit(c)) return std::nullopt;
    value = value >= largest / 10 ? largest : value * 10 + (c - '0');
  }
  return negative ? -value : value;
}

std::optional<double> parse_real(std::string_view text) {
  const bool negative = take_sign(text);
  std::array<char, 96> digits{};
  size_t count = 0;
  int64_t exponent = 0;
  bool after_point = false;
  for (; !text.empty() && text[0] != 'e' && text[0] != 'E'; text.remove_prefix(1)) {
    if (text[0] == '.' && !after_point) {
      after_point = true;
      continue;
    }
    if (!is_digit(text[0]) || count == digits.size()) return std::nullopt;
    digits[count++] = text[0];
    if (after_point) --exponent;
  }
  if (count == 0) return std::nullopt;
  if (!text.empty()) {
    text.remove_prefix(1);
    const std::optional<int64_t> written = parse_integer(text);
    if (!written) return std::nullopt;
    exponent += *written;
  }
  const double magnitude = value_of({digits.data(), count}, exponent);
  return negative ? -magnitude : magnitude;
}

void write_real(TextWriter &out, double value, bool as_float) {
  constexpr int enough_digits = 17;
  if (value < 0) out << "-";
  const double magnitude = std::fabs(value);
  for (int count = 1; count <= enough_digits; ++count) {
    std::array<char, 48> printed{};
    std::snprintf(printed.data(), printed.size(), "%.*e", count - 1, magnitude);
    char *mark = std::strrchr(printed.data(), 'e');
    const int64_t exponent = parse_integer(mark + 1).value_or(0);
    const char *end = std::remove_if(printed.data(), mark, [](char c) { return !is_digit(c); });
    const std::string_view digits(printed.data(), end - printed.data());
    const double read = value_of(digits, exponent - (count - 1));
    if (as_float ? static_cast<float>(read) == static_cast<float>(magnitude) : read == magnitude) {
      write_decimal(out, digits, exponent);
      return;
    }
  }
}

}  // namespace poolgen::core
