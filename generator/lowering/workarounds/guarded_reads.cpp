#include "generator/lowering/workarounds/guarded_reads.h"

#include "generator/lowering/workarounds/workarounds.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

class FindLoad : public IRGraphVisitor {
 public:
  bool found = false;

 protected:
  using IRGraphVisitor::visit;

  void visit(const Load *) override { found = true; }
};

class GuardReads : public IRMutator {
 protected:
  using IRMutator::visit;

  Stmt visit(const IfThenElse *branch) override {
    if (branch->else_case.defined()) return IRMutator::visit(branch);
    Expr guard = const_true(), test = const_true();
    std::vector<Expr> terms;
    split_into_ands(substitute_in_all_lets(branch->condition), terms);
    for (const Expr &term : terms) {
      FindLoad loads;
      term.accept(&loads);
      Expr &part = loads.found ? test : guard;
      part = is_const_one(part) ? term : part && term;
    }
    if (is_const_one(guard) || is_const_one(test)) return IRMutator::visit(branch);
    return IfThenElse::make(
        common_subexpression_elimination(guard),
        IfThenElse::make(common_subexpression_elimination(test), mutate(branch->then_case)));
  }
};

}  // namespace

Stmt guard_reads(const Stmt &body) {
  return uses_workaround(workaround::guarded_reads) ? GuardReads().mutate(body) : body;
}

}  // namespace poolgen::core
