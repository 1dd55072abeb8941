// A kernel with run-time extents or strides is checked and timed at a *size*: keys of the problem
// line that give a number for each `?`, and strides, as in `shape=2x3x8x8 y_strides=96x16x4`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/problem/extents.h"
#include "runtime/problem/problem.h"

namespace poolgen::core {

// In elements, for every axis of an operand but its innermost. Empty for a dense operand.
using Strides = std::vector<int64_t>;
using OperandStrides = std::array<Strides, max_operands>;

struct SizedProblem {
  Problem problem;  // fixed and dense, as the reference takes it
  OperandStrides strides;
  std::string size;     // with nothing left to defaults; empty for a kernel that has one size
  std::string assumed;  // the keys for whose `?` a typical number was taken
  // A number for each `?`, as a run takes them. A ceiling or `same` that the problem lacks cannot
  // be said so; only a plan for the fixed problem can do that.
  std::optional<std::vector<int64_t>> unknowns;
  ExtentValues extents{};  // what the kernel is told, but for the boxes
};

// A size that is sound, but makes a problem other than the kernel's.
class SizeNotServed : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

bool has_sizes(const Problem &problem);

// What `text` leaves out is typical of real layers, or dense. Throws std::invalid_argument if it is
// malformed, or is no size of this problem.
SizedProblem at_size(const Problem &problem, std::string_view text);

// The numbers of a size, before they are text.
struct SizeNumbers {
  Shape shape;
  std::array<WindowAxis, max_spatial_rank> window;
  Extents output;             // of unpool
  const char *ends = "";      // a ceiling or `same`, as a key with its value
  bool lists_levels = false;  // or else each is half of the one before

  explicit SizeNumbers(const Problem &problem)
      : shape(problem.shape), window(problem.op.window), output(problem.op.output) {}
};

// The keys in which the problem has a `?`. Its fixed numbers stay, whatever `numbers` says.
std::string format_size(const Problem &problem, const SizeNumbers &numbers);
std::string format_shape_keys(const Problem &problem, const SizeNumbers &numbers);  // those alone

}  // namespace poolgen::core
