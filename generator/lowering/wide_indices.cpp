#include "generator/lowering/wide_indices.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Part of an index may have a name of its own, so such a let gains a wide twin.
class WidenIndices : public IRMutator {
 public:
  explicit WidenIndices(const KernelInterface &kernel) {
    // An open problem's limits keep only a single image within 32 bits.
    const bool sees_open_images =
        has_open_images(kernel.whole_problem()) && !kernel.repeats_for_images();
    for (const auto &binding : kernel.bindings()) {
      const auto grows = [&](const Expr &extent) {
        return expr_uses_var(extent, kernel.boxes().name()) ||
               expr_uses_var(extent, slot_parameter(batch_slot).name());
      };
      if (sees_open_images || std::any_of(binding.view.begin(), binding.view.end(), grows)) {
        growing_.insert(binding.buffer.name());
        const int slot = stride_slot(binding.operand, 0);
        outermost_strides_[slot_parameter(slot).name()] = slot;
      }
    }
  }

 protected:
  using IRMutator::visit;

  Expr visit(const Let *let) override { return visit_let(let); }
  Stmt visit(const LetStmt *let) override { return visit_let(let); }

  Expr visit(const Load *load) override {
    if (growing_.count(load->name) == 0) return IRMutator::visit(load);
    return Load::make(load->type, load->name, wide(load->index), load->image, load->param,
                      mutate(load->predicate), load->alignment);
  }

  Stmt visit(const Store *store) override {
    if (growing_.count(store->name) == 0) return IRMutator::visit(store);
    return Store::make(store->name, mutate(store->value), wide(store->index), store->param,
                       mutate(store->predicate), store->alignment);
  }

 private:
  static std::string twin(const std::string &name) { return name + ".wide"; }

  template <typename Node>
  auto visit_let(const Node *let) -> decltype(let->body) {
    has_twin_.push(let->name, false);
    auto body = mutate(let->body);
    const bool has_twin = has_twin_.get(let->name);
    has_twin_.pop(let->name);
    if (has_twin) body = Node::make(twin(let->name), wide(let->value), body);
    return Node::make(let->name, mutate(let->value), body);
  }

  template <typename Node, typename... Others>
  Expr wide_arithmetic(const Expr &index) {
    if (const auto *node = index.as<Node>()) return Node::make(wide(node->a), wide(node->b));
    if constexpr (sizeof...(Others) > 0) return wide_arithmetic<Others...>(index);
    return cast(index.type().with_bits(64), mutate(index));
  }

  Expr wide(const Expr &index) {
    if (index.type().bits() == 64) return mutate(index);
    if (const auto *name = index.as<Variable>(); name && has_twin_.contains(name->name)) {
      has_twin_.ref(name->name) = true;
      return Variable::make(index.type().with_bits(64), twin(name->name));
    }
    if (const auto *name = index.as<Variable>(); name && outermost_strides_.count(name->name)) {
      return wide_slot(outermost_strides_.at(name->name));
    }
    if (const auto *let = index.as<Let>()) {
      return wide(substitute(let->name, let->value, let->body));
    }
    if (const auto *ramp = index.as<Ramp>()) {
      return Ramp::make(wide(ramp->base), wide(ramp->stride), ramp->lanes);
    }
    if (const auto *copies = index.as<Broadcast>()) {
      return Broadcast::make(wide(copies->value), copies->lanes);
    }
    if (const auto *choice = index.as<Select>()) {
      return Select::make(mutate(choice->condition), wide(choice->true_value),
                          wide(choice->false_value));
    }
    return wide_arithmetic<Add, Sub, Mul, Min, Max>(index);
  }

  std::set<std::string> growing_;
  std::map<std::string, int> outermost_strides_;  // slots that 32 bits may not hold
  Scope<bool> has_twin_;
};

}  // namespace

Stmt widen_indices(const Stmt &body, const KernelInterface &kernel) {
  return WidenIndices(kernel).mutate(body);
}

}  // namespace poolgen::core
