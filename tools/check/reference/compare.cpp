// Holds a kernel's output against the reference's values and bounds.
#include <cmath>
#include <iomanip>
#include <sstream>

#include "tools/check/reference/reference.h"

namespace poolgen::core {
namespace {

double bound_at(const ExpectedOutput &expected, int64_t offset) {
  return expected.bounds.empty() ? 0 : expected.bounds[offset];
}

bool is_right(const ExpectedOutput &expected, int64_t offset, double actual) {
  const double value = expected.values[offset];
  const double bound = bound_at(expected, offset);
  if (bound == unspecified) return true;
  if (!expected.ranges.empty()) {
    const Range &range = expected.ranges[offset];
    return std::isnan(actual) ? range.may_be_nan : actual >= range.low && actual <= range.high;
  }
  if (actual == value) return true;
  if (!std::isfinite(value)) return std::isnan(value) && std::isnan(actual);
  if (std::isinf(actual)) {  // a finite sum may be too large for its type
    return tensor_of(expected.type, {}, {value + std::copysign(bound, actual)}).get(0) == actual;
  }
  return std::abs(actual - value) <= bound || expected.alternatives.count({offset, actual}) > 0;
}

}  // namespace

std::string format_element(const std::string &name, const std::vector<int64_t> &shape,
                           int64_t offset) {
  std::string coordinates;
  for (auto extent = shape.rbegin(); extent != shape.rend(); ++extent) {
    coordinates.insert(0, std::to_string(offset % *extent) + (coordinates.empty() ? "" : ", "));
    offset /= *extent;
  }
  return name + "[" + coordinates + "]";
}

std::optional<std::string> find_mismatch(const ExpectedOutput &expected, const Tensor &actual) {
  if (actual.type != expected.type) return expected.name + " has the wrong type";
  if (actual.shape != expected.shape) {
    return expected.name + " has shape " + format_shape(actual.shape) + " instead of " +
           format_shape(expected.shape);
  }
  const int64_t size = actual.size();
  int64_t first = 0;
  int64_t wrong = 0;
  for (int64_t offset = 0; offset < size; ++offset) {
    if (!is_right(expected, offset, actual.get(offset)) && wrong++ == 0) first = offset;
  }
  if (wrong == 0) return std::nullopt;

  std::ostringstream text;
  text << std::setprecision(expected.type == DataType::f64 ? 17 : 10)
       << format_element(expected.name, expected.shape, first) << " is " << actual.get(first)
       << " but should be " << expected.values[first];
  if (!expected.ranges.empty() && expected.ranges[first].low < expected.ranges[first].high) {
    text << ", from " << expected.ranges[first].low << " to " << expected.ranges[first].high;
  } else if (bound_at(expected, first) > 0) {
    text << " within " << std::setprecision(2) << bound_at(expected, first);
  }
  text << " (" << wrong << " of " << size << " wrong)";
  return text.str();
}

}  // namespace poolgen::core
