#include "runtime/problem/expression.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "runtime/text/numbers.h"

namespace poolgen::core {
namespace {

bool clamps_y(const Expression &post, int place) {
  const Term &term = post.terms[place];
  const auto is_bound = [&](int argument) {
    return !uses(post, Operation::x, term.arguments[argument]) &&
           !uses(post, Operation::y, term.arguments[argument]);
  };
  const auto is_clamped = [&](int argument) { return clamps_y(post, term.arguments[argument]); };
  switch (term.operation) {
    case Operation::relu:
      return is_clamped(0);
    case Operation::clamp:
      return is_clamped(0) && is_bound(1) && is_bound(2);
    case Operation::min:
    case Operation::max:
      return (is_bound(1) && is_clamped(0)) || (is_bound(0) && is_clamped(1));
    default:
      return term.operation == Operation::y;
  }
}

struct Printer {
  TextWriter &out;
  const Expression &expression;
  const Parameters &parameters;
  bool is_f64;

  void write_parameter(const Parameter &parameter) const {
    out << parameter.name.data() << "[";
    for (int axis = 0; axis < parameter.rank; ++axis) {
      const char *letter = &parameter_axis_letters[static_cast<int>(parameter.axes[axis])];
      out << (axis > 0 ? "," : "") << std::string_view(letter, 1);
    }
    out << "]";
  }

  // Sums and products group from the left, so only there may an equal go without brackets.
  void write_argument(const Term &term, int argument) const {
    const Syntax outer = info_of(term.operation).syntax;
    const Syntax inner = info_of(expression.terms[term.arguments[argument]].operation).syntax;
    const bool groups = argument == 0 && outer != Syntax::comparison;
    const bool has_brackets = inner < outer || (inner == outer && !groups);
    out << (has_brackets ? "(" : "");
    write(term.arguments[argument]);
    out << (has_brackets ? ")" : "");
  }

  void write(int place) const {
    const Term &term = expression.terms[place];
    const OperationInfo &info = info_of(term.operation);
    if (term.operation == Operation::parameter)
      return write_parameter(parameters.items[term.parameter]);
    if (term.operation == Operation::number) {
      if (std::isfinite(term.number)) return write_real(out, term.number, !is_f64);
      out << "inf";
    } else if (info.syntax == Syntax::call) {
      for (int i = 0; i < info.arguments; ++i) {
        i == 0 ? out << info.name << "(" : out << ",";
        write(term.arguments[i]);
      }
      out << ")";
    } else {
      if (info.arguments == 2) write_argument(term, 0);
      out << info.name;
      if (info.arguments > 0) write_argument(term, info.arguments - 1);
    }
  }
};

}  // namespace

bool uses(const Expression &expression, Operation operation, int term) {
  const Term &own = expression.terms[term];
  return own.operation == operation ||
         std::any_of(own.arguments.begin(),
                     own.arguments.begin() + info_of(own.operation).arguments,
                     [&](int argument) { return uses(expression, operation, argument); });
}

bool uses(const Expression &expression, Operation operation) {
  return expression.is_given() && uses(expression, operation, expression.root());
}

std::optional<double> constant_of(const Expression &expression, int term, bool is_f64) {
  const Term &own = expression.terms[term];
  if (own.operation == Operation::number) return own.number;
  const Syntax syntax = info_of(own.operation).syntax;
  if (syntax != Syntax::prefix && syntax != Syntax::sum && syntax != Syntax::product) return {};
  const std::optional<double> left = constant_of(expression, own.arguments[0], is_f64);
  if (!left || own.operation == Operation::negate) return left ? -*left : left;
  const std::optional<double> right = constant_of(expression, own.arguments[1], is_f64);
  if (!right) return {};
  const double value = own.operation == Operation::add        ? *left + *right
                       : own.operation == Operation::subtract ? *left - *right
                       : own.operation == Operation::multiply ? *left * *right
                                                              : *left / *right;
  return is_f64 ? value : static_cast<float>(value);
}

bool is_simple_exponent(double exponent) {
  return exponent == 0.5 || (exponent == std::floor(exponent) && std::fabs(exponent) <= 32);
}

int cost_of(const Expression &expression) {
  int cost = 0;
  for (const Term &term : expression) {
    const std::optional<double> exponent = term.operation == Operation::pow
                                               ? constant_of(expression, term.arguments[1], false)
                                               : std::nullopt;
    cost += exponent && is_simple_exponent(*exponent) ? 4 : info_of(term.operation).cost;
  }
  return cost;
}

bool only_clamps(const Expression &post) {
  return post.is_given() && clamps_y(post, post.root());
}

void write_expression(TextWriter &out, const Expression &expression, const Parameters &parameters,
                      bool is_f64) {
  Printer{out, expression, parameters, is_f64}.write(expression.root());
}

}  // namespace poolgen::core
