// What every kernel is held to: each operator as plain scalar loops that sum in double precision.
// It takes the operands' shapes from the runtime, and shares nothing with the pipelines.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/problem/problem.h"
#include "tools/check/reference/tensor.h"

namespace poolgen::core {

// The bound of an element that may hold anything.
constexpr double unspecified = std::numeric_limits<double>::infinity();

// The numbers from `low` to `high`, of which there may be none, and perhaps NaN.
struct Range {
  double low = 0, high = 0;
  bool may_be_nan = false;
};

struct ExpectedOutput {
  std::string name;
  DataType type = DataType::f32;
  std::vector<int64_t> shape;
  std::vector<double> values;  // before rounding to the type
  std::vector<double> bounds;  // on each element's error; empty if all must be exact
  // Offsets and values that are right too: the indices of samples too close to the largest to tell.
  std::set<std::pair<int64_t, double>> alternatives;
  // If there are any, they say what each stored element may be, in place of the bounds.
  std::vector<Range> ranges{};

  Tensor rounded() const { return tensor_of(type, shape, values); }
};

struct Expected {
  int32_t status = 0;                   // a poolgen_status
  std::vector<ExpectedOutput> outputs;  // in operands_of's order
};

// `inputs` are in operands_of's order. Throws std::invalid_argument if they do not fit the problem.
Expected compute_reference(const Problem &problem, const std::vector<Tensor> &inputs);

// The element at an offset, as in "y[0, 3, 1, 2]".
std::string format_element(const std::string &name, const std::vector<int64_t> &shape,
                           int64_t offset);

// Describes the first element that is out of bounds, with its coordinates, and counts the others.
std::optional<std::string> find_mismatch(const ExpectedOutput &expected, const Tensor &actual);

}  // namespace poolgen::core
