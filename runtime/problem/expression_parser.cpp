// Reads the text of `pre` or `post` into a tree. Every refusal gives the column, counted from 1
// inside the braces.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "runtime/problem/stages.h"
#include "runtime/text/names.h"
#include "runtime/text/numbers.h"

namespace poolgen::core {
namespace {

using std::string_view;

constexpr bool starts_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

// Each function that reads a term adds it to the expression, of which it is then the root.
class ExpressionParser {
 public:
  ExpressionParser(const Settings &settings, Key key, Problem &problem, ProblemError &error)
      : settings_(settings),
        key_(key),
        text_(settings[key].text.data() + 1, settings[key].text.size() - 2),
        expression_(key == Key::pre ? problem.op.pre : problem.op.post),
        parameters_(problem.op.parameters),
        rank_(problem.shape.rank),
        is_f64_(problem.op.type == DataType::f64),
        error_(error) {}

  bool parse() {
    if (!read_binary(Syntax::comparison)) return false;
    if (!at_end()) return refuse_next("an operator");
    std::array<char, max_expression_chars + 2> printed{};
    TextWriter out(printed);
    write_expression(out, expression_, parameters_, is_f64_);
    if (std::strlen(printed.data()) <= max_expression_chars) return true;
    return refuse(0) << "without its spaces it has over " << max_expression_chars
                     << " characters; shorten its names or numbers";
  }

 private:
  Refusal refuse(size_t place) {
    Refusal refusal(error_, settings_, key_);
    refusal << "column " << place + 1 << ": ";
    return refusal;
  }

  bool refuse_next(const char *expected) {
    Refusal refusal = refuse(place_);
    refusal << "expected " << expected;
    if (at_end()) return refusal << ", but the expression ends";
    const string_view rest(text_.data() + place_, text_.size() - place_);
    (refusal << " before ").out().quote(rest);
    if (rest[0] == '^' || rest[0] == '*') refusal << "; write a power as pow(a, b)";
    if (rest[0] == '=') refusal << "; compare with ==";
    if (rest[0] == '&' || rest[0] == '|') refusal << "; join tests with * or max";
    if (rest[0] == '?') refusal << "; choose with where(test, a, b)";
    return false;
  }

  void skip_spaces() {
    while (place_ < text_.size() && text_[place_] == ' ') ++place_;
  }

  bool at_end() {
    skip_spaces();
    return place_ == text_.size();
  }

  bool take(string_view sign) {
    if (at_end() || first_chars({&text_[place_], text_.size() - place_}, sign.size()) != sign)
      return false;
    place_ += sign.size();
    return true;
  }

  const OperationInfo *take_sign(Syntax syntax) {
    const auto *const found = std::find_if(
        operation_table.begin(), operation_table.end(),
        [&](const OperationInfo &info) { return info.syntax == syntax && take(info.name); });
    return found == operation_table.end() ? nullptr : found;
  }

  string_view take_name() {
    skip_spaces();
    const size_t start = place_;
    while (place_ < text_.size() && (starts_name(text_[place_]) || is_digit(text_[place_])))
      ++place_;
    return {text_.data() + start, place_ - start};
  }

  uint8_t root() const { return static_cast<uint8_t>(expression_.root()); }

  bool add(const Term &term) {
    if (expression_.count == max_terms) {
      return refuse(place_ - 1) << "an expression has at most " << max_terms
                                << " numbers, names, operators and functions; shorten it";
    }
    expression_.terms[expression_.count++] = term;
    return true;
  }

  bool read_binary(Syntax syntax) {
    const auto read_side = [&] {
      return syntax == Syntax::product
                 ? read_signed()
                 : read_binary(static_cast<Syntax>(static_cast<int>(syntax) + 1));
    };
    if (!read_side()) return false;
    for (bool is_first = true; !at_end(); is_first = false) {
      const size_t start = place_;
      const OperationInfo *sign = take_sign(syntax);
      if (sign == nullptr) break;
      if (syntax == Syntax::comparison && !is_first)
        return refuse(start) << "comparisons do not chain; write a < b < c as (a < b) * (b < c)";
      const uint8_t left = root();
      if (!read_side() || !add({sign->operation, 0, {left, root()}})) return false;
    }
    return true;
  }

  // Every level of nesting passes through here, which bounds the stack.
  bool read_signed() {
    if (depth_ > max_nesting) {
      return refuse(place_) << "brackets, functions and signs nest at most " << max_nesting
                            << " deep; flatten the expression";
    }
    ++depth_;
    const bool is_read = take("-")   ? read_signed() && add({Operation::negate, 0, {root()}})
                         : take("+") ? read_signed()
                                     : read_single();
    --depth_;
    return is_read;
  }

  bool read_single() {
    if (take("(")) return read_binary(Syntax::comparison) && (take(")") || refuse_next("a )"));
    if (!at_end() && (is_digit(text_[place_]) || text_[place_] == '.')) return read_number();
    if (at_end() || !starts_name(text_[place_])) return refuse_next("a number, a name or a (");
    const size_t start = place_;
    const string_view name = take_name();
    if (take("(")) return read_call(name, start);
    if (take("[")) return read_parameter(name, start);
    if (same_name(name, "x")) return add({Operation::x});
    if (same_name(name, "inf")) return add({Operation::number, 0, {}, HUGE_VAL});
    if (!same_name(name, "y")) return refuse_name(name, start);
    if (key_ == Key::post) return add({Operation::y});
    return refuse(start) << "y is the window's result, which only post has; use x";
  }

  bool read_number() {
    const size_t start = place_;
    const auto follows_exponent_mark = [&] { return (text_[place_ - 1] | ' ') == 'e'; };
    for (; place_ < text_.size(); ++place_) {
      const char next = text_[place_];
      const bool is_sign = (next == '-' || next == '+') && follows_exponent_mark();
      if (!is_digit(next) && !starts_name(next) && next != '.' && !is_sign) break;
    }
    const string_view digits(text_.data() + start, place_ - start);
    const std::optional<double> number = parse_real(digits);
    const double rounded = is_f64_ ? number.value_or(0) : static_cast<float>(number.value_or(0));
    if (number && std::isfinite(rounded)) return add({Operation::number, 0, {}, rounded});
    Refusal refusal = refuse(start);
    refusal.out().quote(digits);
    if (!number)
      return refusal << " is not a number; write one such as 2, 0.5 or 1e-6, and * to multiply";
    return refusal << " is too large for an " << (is_f64_ ? "f64" : "f32") << "; write inf";
  }

  static void suggest_functions(NearestName &nearest) {
    for (const OperationInfo &info : operation_table) {
      if (info.syntax == Syntax::call) nearest.consider(info.name);
    }
    for (const auto &[foreign, own] : {std::pair("clip", "clamp"),
                                       {"select", "where"},
                                       {"if", "where"},
                                       {"ln", "log"},
                                       {"logistic", "sigmoid"}})
      nearest.consider(foreign, own);
  }

  bool refuse_name(string_view name, size_t start) {
    NearestName nearest(name);
    suggest_functions(nearest);
    for (const Parameter &parameter : parameters_) nearest.consider(parameter.name.data());
    nearest.consider("x");
    if (key_ == Key::post) nearest.consider("y");
    Refusal refusal = refuse(start);
    (refusal << "unknown name ").out().quote(name);
    refusal << "; a function takes (), and an operand its axes, as in gain[c] or p[]";
    if (nearest.best().empty() || nearest.best() == name) return false;
    return refusal << "; did you mean " << nearest.best() << "?";
  }

  bool refuse_function(string_view name, size_t start) {
    Refusal refusal = refuse(start);
    (refusal << "unknown function ").out().quote(name);
    NearestName nearest(name);
    suggest_functions(nearest);
    if (!nearest.best().empty()) return refusal << "; did you mean " << nearest.best() << "?";
    refusal << "; use one of:";
    for (const OperationInfo &info : operation_table) {
      if (info.syntax == Syntax::call) refusal << " " << info.name;
    }
    return false;
  }

  bool read_call(string_view name, size_t start) {
    const auto *const info =
        std::find_if(operation_table.begin(), operation_table.end(), [&](const OperationInfo &row) {
          return row.syntax == Syntax::call && same_name(name, row.name);
        });
    if (info == operation_table.end()) return refuse_function(name, start);
    Term call{info->operation};
    int count = 0;
    for (bool has_more = !take(")"); has_more; ++count) {
      if (!read_binary(Syntax::comparison)) return false;
      if (count < info->arguments) call.arguments[count] = root();
      has_more = take(",");
      if (!has_more && !take(")")) return refuse_next("a comma or a )");
    }
    if (count == info->arguments) return add(call);
    return refuse(start) << info->name << " takes " << info->arguments
                         << (info->arguments == 1 ? " argument" : " arguments") << ", not "
                         << count;
  }

  bool read_axes(Parameter &parameter) {
    constexpr std::array<const char *, 3> choices{"n, c or w", "n, c, h or w", "n, c, d, h or w"};
    for (bool has_more = !take("]"); has_more;) {
      const string_view name = take_name();
      const size_t start = place_ - name.size();
      if (name.empty()) return refuse_next("an axis");
      const size_t number =
          string_view(parameter_axis_letters).find(static_cast<char>(name[0] | ' '));
      const auto axis = static_cast<ParameterAxis>(number);
      if (name.size() > 1 || number == string_view::npos ||
          (axis >= ParameterAxis::depth && spatial_axis(axis, rank_) < 0)) {
        Refusal refusal = refuse(start);
        (refusal << "this shape has no axis ").out().quote(name);
        return refusal << "; use " << choices[rank_ - 1] << ", with commas between them";
      }
      if (parameter.has(axis))
        return refuse(start) << "the axis " << name << " is repeated; keep one";
      parameter.axes[parameter.rank++] = axis;
      has_more = take(",");
      if (!has_more && !take("]")) return refuse_next("a comma or a ]");
    }
    return true;
  }

  bool read_parameter(string_view name, size_t start) {
    if (same_name(name, "x") || same_name(name, "y"))
      return refuse(start) << name << " is always the element here, and takes no axes; remove them";
    if (name.size() > max_parameter_chars)
      return refuse(start) << "a name has at most " << max_parameter_chars << " characters";
    Parameter written;
    TextWriter(written.name) << name;
    if (!read_axes(written)) return false;

    // Generated headers spell a name in capitals too, so letter case alone cannot tell two apart.
    uint8_t place = 0;
    while (place < parameters_.count && !same_name(name, parameters_.items[place].name.data()))
      ++place;
    if (place == max_parameters)
      return refuse(start) << "pre and post name at most " << max_parameters << " operands in all";
    if (place == parameters_.count) parameters_.items[parameters_.count++] = written;
    Parameter &parameter = parameters_.items[place];
    if (parameter.name != written.name || parameter.rank != written.rank ||
        parameter.axes != written.axes) {
      return refuse(start) << parameter.name.data() << " was first written with other axes or "
                           << "capitals; write it the same way each time, or rename one";
    }
    (key_ == Key::pre ? parameter.is_in_pre : parameter.is_in_post) = true;
    return add({Operation::parameter, place});
  }

  const Settings &settings_;
  Key key_;
  string_view text_;
  size_t place_ = 0;
  int depth_ = 0;
  Expression &expression_;
  Parameters &parameters_;
  int rank_;
  bool is_f64_;
  ProblemError &error_;
};

}  // namespace

bool parse_expression(const Settings &settings, Key key, Problem &problem, ProblemError &error) {
  return ExpressionParser(settings, key, problem, error).parse();
}

}  // namespace poolgen::core
