#include "generator/lowering/ranged_loops.h"

#include <string>
#include <utility>
#include <vector>

#include "generator/pipelines/ranged_loop.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Takes the markers of one loop out of its body, and keeps the range that they state.
class TakeRange : public IRMutator {
 public:
  explicit TakeRange(std::string loop) : loop_(std::move(loop)) { inner_.push(loop_); }

  Expr begin, end;

 protected:
  using IRMutator::visit;

  Expr visit(const Let *let) override { return visit_let(let); }
  Stmt visit(const LetStmt *let) override { return visit_let(let); }

  Stmt visit(const For *loop) override {
    const ScopedBinding<> binding(inner_, loop->name);
    return IRMutator::visit(loop);
  }

  Stmt visit(const Allocate *buffer) override {
    const ScopedBinding<> binding(inner_, buffer->name);
    return IRMutator::visit(buffer);
  }

  Expr visit(const Call *call) override {
    if (call->name != in_range_marker) return IRMutator::visit(call);
    const auto *step = call->args[0].as<Variable>();
    if (step == nullptr || step->name != loop_) return call;
    const Expr first = outside_loop(call->args[1]);
    const Expr last = outside_loop(call->args[2]);
    if (expr_uses_vars(first, inner_) || expr_uses_vars(last, inner_)) return call;
    begin = first;
    end = last;
    return const_true();
  }

 private:
  template <typename Node>
  auto visit_let(const Node *let) -> decltype(let->body) {
    const Expr value = mutate(let->value);
    lets_.emplace_back(let->name, value);
    const auto body = mutate(let->body);
    lets_.pop_back();
    return Node::make(let->name, value, body);
  }

  Expr outside_loop(Expr value) const {
    for (auto let = lets_.rbegin(); let != lets_.rend(); ++let) {
      value = substitute(let->first, let->second, value);
    }
    return value;
  }

  std::string loop_;
  Scope<> inner_;
  std::vector<std::pair<std::string, Expr>> lets_;
};

class NarrowLoops : public IRMutator {
 protected:
  using IRMutator::visit;

  Stmt visit(const For *loop) override {
    TakeRange range(loop->name);
    const Stmt body = range.mutate(loop->body);
    if (!range.begin.defined()) return IRMutator::visit(loop);
    // Halide may have cut the loop into pieces, of which the later ones keep their predicates.
    if (loop->partition_policy != Partition::Never) {
      range.end = simplify(min(range.end, loop->min + loop->extent));
    }
    return For::make(loop->name, range.begin, range.end - range.begin, loop->for_type,
                     loop->partition_policy, loop->device_api, mutate(body));
  }

  Expr visit(const Call *call) override {
    if (call->name == unbounded_marker) return mutate(call->args[0]);
    if (call->name != in_range_marker) return IRMutator::visit(call);
    return call->args[1] <= call->args[0] && call->args[0] < call->args[2];
  }
};

}  // namespace

Stmt narrow_ranged_loops(const Stmt &body) {
  Stmt narrowed = NarrowLoops().mutate(body);
  if (!stmt_uses_var(narrowed, any_length().name())) return narrowed;
  return LetStmt::make(any_length().name(), Int(32).max(), narrowed);
}

}  // namespace poolgen::core
