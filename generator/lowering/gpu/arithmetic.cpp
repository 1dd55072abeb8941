#include "generator/lowering/gpu/arithmetic.h"

#include <algorithm>
#include <cmath>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// The integers on which some floating-point arithmetic depends, if on nothing else.
bool find_integers(const Expr &real, std::vector<Expr> &integers) {
  if (const auto *conversion = real.as<Cast>()) {
    if (conversion->value.type().is_float()) return find_integers(conversion->value, integers);
    integers.push_back(conversion->value);
    return true;
  }
  std::vector<Expr> operands;
  if (const auto *exact = real.as<Call>(); exact && exact->is_strict_float_intrinsic()) {
    operands = exact->args;
  }
  for (const Expr &operand : operands) {
    if (!find_integers(operand, integers)) return false;
  }
  return !operands.empty() || is_const(real);
}

class Cheapen : public IRMutator {
 public:
  Cheapen() {
    for (int slot = 0; slot < first_stride_slot; ++slot) {
      ranges_.push(slot_parameter(slot).name(), {0, max_count});
    }
  }

 protected:
  using IRMutator::visit;

  Expr visit(const Call *op) override {
    Expr result = IRMutator::visit(op);
    const auto *exact = result.as<Call>();
    if (!exact->is_strict_float_intrinsic()) return result;
    // Halide compares by subtracting, and so would find an infinity unequal to itself.
    const auto is_finite = [](const Expr &value) {
      return is_const(value) && std::isfinite(as_const_float(value).value_or(0));
    };
    const bool divides_by_zero =
        exact->is_intrinsic(Call::strict_div) && is_const_zero(exact->args[1]);
    if (std::all_of(exact->args.begin(), exact->args.end(), is_finite) && !divides_by_zero) {
      return simplify(unstrictify_float(exact));
    }
    if (exact->is_intrinsic(Call::strict_mul)) {
      if (is_const_one(exact->args[0])) return exact->args[1];
      if (is_const_one(exact->args[1])) return exact->args[0];
    }
    const double divisor =
        exact->is_intrinsic(Call::strict_div) ? as_const_float(exact->args[1]).value_or(0) : 0;
    int exponent = 0;
    if (std::frexp(divisor, &exponent) != 0.5 || std::abs(exponent) > 64) return result;
    return exact_multiply(exact->args[0], make_const(op->type, 1 / divisor));
  }

  Expr visit(const Cast *op) override {
    if (op->value.type().element_of() == Float(64)) {
      if (const Expr table = tabulated(op); table.defined()) return table;
    }
    const Expr value = mutate(op->value);
    return is_const(value) ? simplify(Cast::make(op->type, value)) : Cast::make(op->type, value);
  }

  Stmt visit(const For *loop) override {
    const ScopedBinding<ConstantInterval> range(
        ranges_, loop->name,
        ConstantInterval::make_union(
            constant_integer_bounds(loop->min, ranges_),
            constant_integer_bounds(loop->min + max(loop->extent, 1) - 1, ranges_)));
    return IRMutator::visit(loop);
  }

  Stmt visit(const LetStmt *let) override { return visit_let(let); }
  Expr visit(const Let *let) override { return visit_let(let); }
  Expr visit(const Div *op) override { return visit_division(op); }
  Expr visit(const Mod *op) override { return visit_division(op); }

 private:
  static constexpr int most_scales = 64;

  // A function of one integer with few values, as a choice among constants. Otherwise undefined.
  Expr tabulated(const Expr &real) {
    std::vector<Expr> integers;
    if (!find_integers(real, integers) || integers.size() != 1 || is_const(integers[0])) return {};
    const ConstantInterval range = constant_integer_bounds(integers[0], ranges_);
    if (!range.is_bounded() || range.min < 1 || range.max - range.min >= most_scales) return {};
    const Type type = integers[0].type();
    const std::string name = unique_name("entry");
    Expr choice;
    for (int64_t value = range.min; value <= range.max; ++value) {
      const Expr entry = simplify(mutate(substitute(integers[0], make_const(type, value), real)));
      choice = choice.defined()
                   ? select(Variable::make(type, name) == make_const(type, value), entry, choice)
                   : entry;
    }
    return Let::make(name, mutate(integers[0]), choice);
  }

  template <typename Node>
  auto visit_let(const Node *let) -> decltype(let->body) {
    const Expr value = mutate(let->value);
    const ScopedBinding<ConstantInterval> range(ranges_, let->name,
                                                constant_integer_bounds(let->value, ranges_));
    const auto body = mutate(let->body);
    // Halide's OpenCL back end would take the text of a constant, such as `true`, for a name.
    if (is_const(value) && !value.type().is_float()) return substitute(let->name, value, body);
    return Node::make(let->name, value, body);
  }

  // Unsigned division takes half the instructions.
  template <typename Node>
  Expr visit_division(const Node *op) {
    const bool is_natural = op->type == Int(32) && constant_integer_bounds(op->b, ranges_) >= 0 &&
                            !is_const_power_of_two_integer(op->b) &&
                            constant_integer_bounds(op->a, ranges_) >= 0;
    if (!is_natural) return IRMutator::visit(op);
    return cast<int32_t>(Node::make(cast<uint32_t>(mutate(op->a)), cast<uint32_t>(op->b)));
  }

  Scope<ConstantInterval> ranges_;
};

}  // namespace

Stmt cheapen_arithmetic(const Stmt &body) {
  return Cheapen().mutate(body);
}

}  // namespace poolgen::core
