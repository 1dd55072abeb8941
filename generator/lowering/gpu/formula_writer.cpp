#include "generator/lowering/gpu/formula_writer.h"

#include <map>
#include <sstream>
#include <stdexcept>

#include "generator/lowering/gpu/unfit_case.h"
#include "generator/pipelines/run_time.h"
#include "runtime/gpu/formula.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Each call returns the number of the step that has the value. Equal steps are written once.
class FormulaWriter {
 public:
  int step(char operation, std::initializer_list<int64_t> numbers) {
    std::string text(1, operation);
    for (const int64_t number : numbers) text += std::to_string(number) + ",";
    text.pop_back();
    const auto [known, is_new] = steps_.try_emplace(text, static_cast<int>(steps_.size()));
    if (is_new) text_ += (text_.empty() ? "" : " ") + text;
    return known->second;
  }

  int number(int64_t value) { return step('#', {value}); }

  int write(const Expr &value) {
    if (const auto known = as_const_int(value)) return number(*known);
    if (const auto known = as_const_uint(value)) return number(static_cast<int64_t>(*known));
    if (const auto *name = value.as<Variable>()) return variable(name->name);
    if (const auto *let = value.as<Let>()) {
      const ScopedBinding<int> binding(lets_, let->name, write(let->value));
      return write(let->body);
    }
    if (const auto *cast = value.as<Cast>(); cast != nullptr && !cast->type.is_float()) {
      return write(cast->value);
    }
    if (const auto *choice = value.as<Select>()) {
      return step(
          ':', {write(choice->condition), write(choice->true_value), write(choice->false_value)});
    }
    if (const auto *call = value.as<Call>()) return intrinsic(*call);
    return operation(value);
  }

  // Each part that fails saves working out the rest.
  void require(const Expr &condition, int otherwise) {
    std::vector<Expr> parts;
    split_into_ands(condition, parts);
    for (const Expr &part : parts) {
      if (!is_const_one(part)) step('!', {write(!part), number(otherwise)});
    }
  }

  int size() const { return static_cast<int>(steps_.size()); }

  // The last step is the result, so it is written even if it is known.
  std::string finish(int result) const {
    const std::string last = std::to_string(result);
    std::string formula = text_ + " m" + last + "," + last;
    if (!is_formula(formula.c_str())) throw UnfitCase("a launch's formula is too long");
    return formula;
  }

 private:
  int variable(const std::string &name) {
    if (const int *known = lets_.find(name)) return *known;
    for (int slot = 0; slot < slot_count; ++slot) {
      if (slot_parameter(slot).name() == name) return step('$', {slot});
    }
    throw std::logic_error("a launch's size depends on " + name);
  }

  int intrinsic(const Call &call) {
    if (Call::as_tag(&call) != nullptr ||
        call.is_intrinsic({Call::promise_clamped, Call::unsafe_promise_clamped})) {
      return write(call.args[0]);
    }
    if (call.is_intrinsic(Call::abs)) return write(max(call.args[0], -call.args[0]));
    const auto shift =
        call.is_intrinsic(Call::shift_right) ? as_const_uint(call.args[1]) : std::nullopt;
    if (!shift) throw std::logic_error("a launch's size depends on " + call.name);
    return step('/', {write(call.args[0]), number(int64_t{1} << *shift)});
  }

  template <typename Node>
  bool binary(const Expr &value, char operation, int &result) {
    const auto *node = value.as<Node>();
    if (node != nullptr) result = step(operation, {write(node->a), write(node->b)});
    return node != nullptr;
  }

  int operation(const Expr &value) {
    int result = 0;
    if (binary<Add>(value, '+', result) || binary<Sub>(value, '-', result) ||
        binary<Mul>(value, '*', result) || binary<Div>(value, '/', result) ||
        binary<Mod>(value, '%', result) || binary<Min>(value, 'm', result) ||
        binary<Max>(value, 'M', result) || binary<And>(value, 'm', result) ||
        binary<Or>(value, 'M', result) || binary<LT>(value, '<', result) ||
        binary<EQ>(value, '=', result)) {
      return result;
    }
    if (const auto *node = value.as<Not>()) return step('=', {write(node->a), number(0)});
    if (const auto *node = value.as<NE>()) return write(!(node->a == node->b));
    if (const auto *node = value.as<LE>()) return write(!(node->b < node->a));
    if (const auto *node = value.as<GE>()) return write(!(node->a < node->b));
    if (const auto *node = value.as<GT>()) return write(node->b < node->a);
    std::ostringstream text;
    text << "a launch's size depends on " << value;
    throw std::logic_error(text.str());
  }

  std::map<std::string, int> steps_;
  std::string text_;
  Scope<int> lets_;
};

}  // namespace

std::string write_formula(const Expr &result, const Expr &condition, int otherwise) {
  FormulaWriter writer;
  writer.require(condition, otherwise);
  return writer.finish(writer.write(result));
}

bool fits_in_formula(const Expr &condition) {
  constexpr int steps_for_blocks = 128;
  FormulaWriter writer;
  writer.require(condition, 0);
  return writer.size() + steps_for_blocks <= max_formula_steps;
}

}  // namespace poolgen::core
