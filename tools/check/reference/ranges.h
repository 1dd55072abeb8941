// Arithmetic on ranges. An expression can turn a small error into any difference, as a comparison
// does, so no one tolerance suits them all. The reference follows every value that a right kernel
// may hold instead.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/problem/problem.h"
#include "tools/check/reference/reference.h"

namespace poolgen::core::reference {

struct Value : Range {
  double likeliest = 0;  // what exact arithmetic gives
  // The element of x that it is a copy of, if that is certain. Such copies are equal.
  int64_t source = -1;
};

Value exactly(double number);

// The arithmetic of a problem's expressions, in f32 or f64.
class RangeArithmetic {
 public:
  explicit RangeArithmetic(DataType type) : type_(type) {}

  double rounded(double number) const;

  // Of any operation that has arguments.
  Value apply(Operation operation, const std::array<Value, 3> &arguments) const;

  // The sum of the terms, times a positive factor.
  Value sum(const std::vector<Value> &terms, double factor) const;

  // The smallest or the largest. It has no number if there are no terms.
  static Value extreme(const std::vector<Value> &terms, bool is_least);

 private:
  Value within(Value exact, double error) const;
  Value approximate(const Value &exact) const;

  DataType type_;
};

}  // namespace poolgen::core::reference
