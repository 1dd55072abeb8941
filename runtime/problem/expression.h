// The arithmetic of `pre` and `post`, as plain data. Each operation is one row of a table here,
// which the parser, the printer and the rules all read.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "runtime/problem/operators.h"
#include "runtime/text/text_writer.h"

namespace poolgen::core {

// Limits on one expression. They let a problem be copied without allocating.
constexpr int max_terms = 100;
constexpr int max_nesting = 32;
constexpr int max_expression_chars = 1000;  // in the canonical line
// Limits on the operands that the two expressions name.
constexpr int max_parameters = 8;
constexpr int max_parameter_chars = 24;

// clang-format off
enum class Operation : uint8_t {
  number, x, y, parameter,
  negate, add, subtract, multiply, divide,
  less_equal, less, greater_equal, greater, equal, not_equal,
  min, max, abs, sqrt, exp, log, pow, sigmoid, relu, clamp, where,
};
// clang-format on

// How an operation is written, from the one that binds most loosely.
enum class Syntax : uint8_t { comparison, sum, product, prefix, call, leaf };

struct OperationInfo {
  Operation operation;
  const char *name;
  Syntax syntax;
  int arguments;
  int cost;  // roughly, in vector instructions
};

// A sign comes before any other that it starts with.
constexpr std::array<OperationInfo, 26> operation_table{{
    {Operation::number, "", Syntax::leaf, 0, 0},
    {Operation::x, "x", Syntax::leaf, 0, 0},
    {Operation::y, "y", Syntax::leaf, 0, 0},
    {Operation::parameter, "", Syntax::leaf, 0, 0},
    {Operation::negate, "-", Syntax::prefix, 1, 1},
    {Operation::add, "+", Syntax::sum, 2, 1},
    {Operation::subtract, "-", Syntax::sum, 2, 1},
    {Operation::multiply, "*", Syntax::product, 2, 1},
    {Operation::divide, "/", Syntax::product, 2, 6},
    {Operation::less_equal, "<=", Syntax::comparison, 2, 1},
    {Operation::less, "<", Syntax::comparison, 2, 1},
    {Operation::greater_equal, ">=", Syntax::comparison, 2, 1},
    {Operation::greater, ">", Syntax::comparison, 2, 1},
    {Operation::equal, "==", Syntax::comparison, 2, 1},
    {Operation::not_equal, "!=", Syntax::comparison, 2, 1},
    {Operation::min, "min", Syntax::call, 2, 1},
    {Operation::max, "max", Syntax::call, 2, 1},
    {Operation::abs, "abs", Syntax::call, 1, 1},
    {Operation::sqrt, "sqrt", Syntax::call, 1, 8},
    {Operation::exp, "exp", Syntax::call, 1, 24},
    {Operation::log, "log", Syntax::call, 1, 32},
    {Operation::pow, "pow", Syntax::call, 2, 64},
    {Operation::sigmoid, "sigmoid", Syntax::call, 1, 30},
    {Operation::relu, "relu", Syntax::call, 1, 1},
    {Operation::clamp, "clamp", Syntax::call, 3, 2},
    {Operation::where, "where", Syntax::call, 3, 1},
}};
static_assert(is_in_order(operation_table, &OperationInfo::operation));

constexpr const OperationInfo &info_of(Operation operation) {
  return operation_table[static_cast<size_t>(operation)];
}

struct Term {
  Operation operation = Operation::number;
  uint8_t parameter = 0;               // its place among the Parameters
  std::array<uint8_t, 3> arguments{};  // the places of earlier terms
  double number = 0;                   // never negative, and already rounded to the problem's type
};

// A tree whose root is its last term. With no terms, there is no expression.
struct Expression {
  std::array<Term, max_terms> terms{};
  int count = 0;

  constexpr bool is_given() const { return count > 0; }
  constexpr int root() const { return count - 1; }
  const Term *begin() const { return terms.data(); }
  const Term *end() const { return terms.data() + count; }
};

// In the order of the letters that name them.
enum class ParameterAxis : uint8_t { batch, channels, depth, height, width };
constexpr const char *parameter_axis_letters = "ncdhw";

// Which of a shape's spatial axes it is. Negative if a shape of this rank lacks it.
constexpr int spatial_axis(ParameterAxis axis, int rank) {
  return rank - 1 - (static_cast<int>(ParameterAxis::width) - static_cast<int>(axis));
}

// A further input, which an expression names as `name[axes]`.
struct Parameter {
  std::array<char, max_parameter_chars + 1> name{};
  int rank = 0;
  std::array<ParameterAxis, 5> axes{};
  bool is_in_pre = false;  // it then has x's extents, and otherwise y's
  bool is_in_post = false;

  constexpr bool has(ParameterAxis wanted) const {
    for (int axis = 0; axis < rank; ++axis) {
      if (axes[axis] == wanted) return true;
    }
    return false;
  }
  constexpr bool is_spatial() const {
    return has(ParameterAxis::depth) || has(ParameterAxis::height) || has(ParameterAxis::width);
  }
};

struct Parameters {
  std::array<Parameter, max_parameters> items{};
  int count = 0;

  const Parameter *begin() const { return items.data(); }
  const Parameter *end() const { return items.data() + count; }
};

// Whether the part of the tree below `term`, or else all of it, has this operation.
bool uses(const Expression &expression, Operation operation, int term);
bool uses(const Expression &expression, Operation operation);

// The value of a term that is plain arithmetic on numbers, which is in f32 unless `is_f64`.
std::optional<double> constant_of(const Expression &expression, int term, bool is_f64);

// Whether a power is cheap: a few products, or a square root.
bool is_simple_exponent(double exponent);

// The sum of its operations' costs.
int cost_of(const Expression &expression);

// Whether it is y, held between bounds that depend on neither x nor y.
bool only_clamps(const Expression &post);

// Without spaces, so that a canonical line can still be split into its keys at each space.
void write_expression(TextWriter &out, const Expression &expression, const Parameters &parameters,
                      bool is_f64);

}  // namespace poolgen::core
