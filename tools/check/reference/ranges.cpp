#include "tools/check/reference/ranges.h"

#include <cfloat>
#include <cmath>
#include <stdexcept>

#include "tools/check/reference/evaluation.h"

namespace poolgen::core::reference {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Value nothing(double likeliest) {
  return {{infinity, -infinity, false}, likeliest};
}

Value anything(double likeliest) {
  return {{-infinity, infinity, true}, likeliest};
}

void include(Range &range, double number) {
  range.may_be_nan = range.may_be_nan || std::isnan(number);
  range.low = std::fmin(range.low, number);
  range.high = std::fmax(range.high, number);
}

// Every function here is monotonic between these. The sign of a zero is unspecified.
struct Samples {
  std::array<double, 7> items{};
  int count = 0;

  explicit Samples(const Range &range) {
    if (range.may_be_nan) items[count++] = NAN;
    if (range.low > range.high) return;
    items[count++] = range.low;
    if (range.high > range.low) items[count++] = range.high;
    for (const double turn : {-1.0, -0.0, 0.0, 1.0}) {
      if (turn >= range.low && turn <= range.high) items[count++] = turn;
    }
  }

  const double *begin() const { return items.data(); }
  const double *end() const { return items.data() + count; }
};

template <typename Function>
Value over(const Value &left, const Value &right, const Function &function) {
  Value result = nothing(function(left.likeliest, right.likeliest));
  const Samples rights(right);
  for (const double a : Samples(left)) {
    for (const double b : rights) include(result, function(a, b));
  }
  return result;
}

template <typename Function>
Value over(const Value &argument, const Function &function) {
  return over(argument, exactly(2), [&](double a, double) { return function(a); });
}

template <typename Test>
Value compare(const Value &left, const Value &right, const Test &test) {
  const auto number = [&](double a, double b) { return test(a, b) ? 1.0 : 0.0; };
  if (left.source >= 0 && left.source == right.source)
    return over(left, [&](double a) { return number(a, a); });
  Value result = over(left, right, number);
  if (std::max(left.low, right.low) <= std::min(left.high, right.high))
    include(result, number(0, 0));
  return result;
}

Value choose(const Value &test, const Value &if_true, const Value &if_false) {
  const Value holds = compare(test, exactly(0), std::not_equal_to());
  if (holds.low == holds.high) return holds.low != 0 ? if_true : if_false;
  return {{std::min(if_true.low, if_false.low), std::max(if_true.high, if_false.high),
           if_true.may_be_nan || if_false.may_be_nan},
          holds.likeliest != 0 ? if_true.likeliest : if_false.likeliest};
}

Value smaller(const Value &left, const Value &right) {
  return over(left, right, [](double a, double b) { return a < b || std::isnan(a) ? a : b; });
}

Value larger(const Value &left, const Value &right) {
  return over(left, right, [](double a, double b) { return a > b || std::isnan(a) ? a : b; });
}

}  // namespace

Value exactly(double number) {
  Value value = nothing(number);
  include(value, number);
  return value;
}

double RangeArithmetic::rounded(double number) const {
  return type_ == DataType::f64 ? number : static_cast<float>(number);
}

// Rounding keeps the order of numbers, so the ends' roundings bound all the others.
Value RangeArithmetic::within(Value exact, double error) const {
  const auto moved = [&](double end, double direction) {
    return rounded(std::isfinite(end) ? end + direction * error * std::abs(end) : end);
  };
  exact.low = moved(exact.low, -1);
  exact.high = moved(exact.high, 1);
  return exact;
}

// A result below the normal numbers may be any of that sign which is as small.
Value RangeArithmetic::approximate(const Value &exact) const {
  Value result = within(exact, type_ == DataType::f64 ? 1e-12 : 1e-5);
  const double tiny = type_ == DataType::f64 ? DBL_MIN : FLT_MIN;
  if (exact.low != 0 && std::abs(result.low) < tiny) result.low = exact.low > 0 ? 0 : -tiny;
  if (exact.high != 0 && std::abs(result.high) < tiny) result.high = exact.high < 0 ? 0 : tiny;
  return result;
}

Value RangeArithmetic::apply(Operation operation, const std::array<Value, 3> &arguments) const {
  const auto &[a, b, c] = arguments;
  // OpenCL allows a quotient or a root to be a few units off.
  const double units = type_ == DataType::f64 ? 0x1p-51 : 0x1p-22;
  switch (operation) {
    case Operation::number:
    case Operation::x:
    case Operation::y:
    case Operation::parameter:
      break;
    case Operation::negate:
      return over(a, std::negate());
    case Operation::add:
      return within(over(a, b, std::plus()), 0);
    case Operation::subtract:
      return within(over(a, b, std::minus()), 0);
    case Operation::multiply:
      return within(over(a, b, std::multiplies()), 0);
    case Operation::divide:
      return within(over(a, b, std::divides()), units);
    case Operation::less:
      return compare(a, b, std::less());
    case Operation::less_equal:
      return compare(a, b, std::less_equal());
    case Operation::greater:
      return compare(a, b, std::greater());
    case Operation::greater_equal:
      return compare(a, b, std::greater_equal());
    case Operation::equal:
      return compare(a, b, std::equal_to());
    case Operation::not_equal:
      return compare(a, b, std::not_equal_to());
    case Operation::min:
      return smaller(a, b);
    case Operation::max:
      return larger(a, b);
    case Operation::abs:
      return over(a, [](double v) { return std::abs(v); });
    case Operation::sqrt:
      return within(over(a, [](double v) { return std::sqrt(v); }), units);
    case Operation::exp:
      return approximate(over(a, [](double v) { return std::exp(v); }));
    case Operation::log:
      return approximate(over(a, [](double v) { return std::log(v); }));
    case Operation::pow: {
      const Value power = over(a, b, [](double base, double p) { return std::pow(base, p); });
      // A negative base has a power only at the whole exponents, which the samples may miss.
      return a.low <= 0 && b.low < b.high && (a.low < 0 || b.low < 0) ? anything(power.likeliest)
                                                                      : approximate(power);
    }
    case Operation::sigmoid:
      return approximate(over(a, [](double v) { return 1 / (1 + std::exp(-v)); }));
    case Operation::relu:
      return larger(a, exactly(0));
    case Operation::clamp:
      return smaller(larger(a, b), c);
    case Operation::where:
      return choose(a, b, c);
  }
  throw std::logic_error("this operation has no arguments");
}

Value RangeArithmetic::sum(const std::vector<Value> &terms, double factor) const {
  Sum lows, highs, likeliest;
  Range spread{0, 0, false};                // which infinities some term may be
  Range bound{-infinity, infinity, false};  // and which one must be, if it is a number
  for (const Value &term : terms) {
    likeliest.add(term.likeliest);
    lows.add(std::isfinite(term.low) ? term.low : 0);
    highs.add(std::isfinite(term.high) ? term.high : 0);
    spread = {std::min(spread.low, term.low), std::max(spread.high, term.high),
              spread.may_be_nan || term.may_be_nan};
    if (term.low == infinity) bound.low = infinity;
    if (term.high == -infinity) bound.high = -infinity;
  }
  const Sum largest{0, lows.magnitude + highs.magnitude, lows.terms};
  if (std::isinf(rounded(largest.magnitude * std::max(factor, 1.0))))
    return anything(likeliest.value * factor);

  const double tiny = type_ == DataType::f64 ? DBL_MIN : FLT_MIN;
  const auto end = [&](const Sum &sum, double direction) {
    const double error = error_of(sum.times(factor), type_) + (sum.magnitude > 0 ? tiny : 0);
    return sum.value * factor + direction * error;
  };
  return {{std::max(spread.low == -infinity ? -infinity : end(lows, -1), bound.low),
           std::min(spread.high == infinity ? infinity : end(highs, 1), bound.high),
           spread.may_be_nan || (spread.low == -infinity && spread.high == infinity)},
          likeliest.value * factor};
}

Value RangeArithmetic::extreme(const std::vector<Value> &terms, bool is_least) {
  Value best = exactly(is_least ? infinity : -infinity);
  for (const Value &term : terms) {
    const auto beats = [&](const Value &one, const Value &other) {
      return !one.may_be_nan && !other.may_be_nan &&
             (is_least ? one.high < other.low : one.low > other.high);
    };
    if (beats(best, term) || (term.source >= 0 && term.source == best.source)) continue;
    best = beats(term, best) ? term : is_least ? smaller(best, term) : larger(best, term);
  }
  return best;
}

}  // namespace poolgen::core::reference
