#include "generator/lowering/workarounds/float_pairs.h"

#include "generator/lowering/workarounds/workarounds.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

class KeepFloatPairs : public IRMutator {
 protected:
  using IRMutator::visit;

  Expr visit(const Let *let) override { return visit_let(let); }
  Stmt visit(const LetStmt *let) override { return visit_let(let); }

  Expr visit(const Ramp *ramp) override {
    if (!ramp->type.is_float() || ramp->type.lanes() != 2) return IRMutator::visit(ramp);
    const auto *name = ramp->stride.as<Variable>();
    const Expr *named = name != nullptr ? differences_.find(name->name) : nullptr;
    const Expr step = named != nullptr ? *named : ramp->stride;
    const auto *difference = step.as<Sub>();
    // Otherwise the difference has been rearranged, by the same algebra that now undoes it.
    const Expr second = difference != nullptr && equal(difference->b, ramp->base)
                            ? difference->a
                            : simplify(ramp->base + step);
    // A shuffle would become a ramp again.
    return Select::make(Ramp::make(0, 1, 2) < Broadcast::make(1, 2),
                        Broadcast::make(mutate(ramp->base), 2), Broadcast::make(mutate(second), 2));
  }

 private:
  template <typename LetOrLetStmt>
  decltype(LetOrLetStmt::body) visit_let(const LetOrLetStmt *let) {
    const Expr value = mutate(let->value);
    const bool is_difference = value.type().is_float() && value.as<Sub>() != nullptr;
    const ScopedBinding<Expr> binding(is_difference, differences_, let->name, value);
    return LetOrLetStmt::make(let->name, value, mutate(let->body));
  }

  Scope<Expr> differences_;
};

}  // namespace

Stmt keep_float_pairs(const Stmt &body) {
  return uses_workaround(workaround::float_pairs) ? KeepFloatPairs().mutate(body) : body;
}

}  // namespace poolgen::core
