#include "generator/lowering/cpu/lane_order.h"

#include <vector>

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

constexpr int vector_bits = 256;

bool is_whole_vector(Type type) {
  return type.bits() * type.lanes() == vector_bits;
}

// The order in which shuffles inside each half of a vector deliver every `stride`th element.
std::vector<int> natural_order(int lanes, int stride) {
  std::vector<int> order;
  for (const int half : {0, 1}) {
    for (int lane = 0; lane < lanes; ++lane) {
      if (lane * stride % lanes / (lanes / 2) == half) order.push_back(lane);
    }
  }
  return order;
}

std::vector<int> inverse_of(const std::vector<int> &order) {
  std::vector<int> inverse(order.size());
  for (size_t i = 0; i < order.size(); ++i) inverse[order[i]] = static_cast<int>(i);
  return inverse;
}

// Rewrites an expression to give its lanes in the natural order of a stride.
class ReorderLanes : public IRGraphMutator {
 public:
  ReorderLanes(int lanes, int stride, Scope<Expr> &definitions)
      : stride_(stride), order_(natural_order(lanes, stride)), definitions_(definitions) {}

  using IRGraphMutator::mutate;

  Expr mutate(const Expr &value) override {
    if (value.type().is_scalar() || value.as<Broadcast>() != nullptr) return value;
    if (!is_lane_by_lane(value)) {
      ++swaps_added;
      return Shuffle::make({value}, order_);
    }
    return IRGraphMutator::mutate(value);
  }

  int swaps_saved = 0;
  int swaps_added = 1;

 protected:
  using IRGraphMutator::visit;

  Expr visit(const Variable *variable) override { return mutate(definitions_.get(variable->name)); }

  // Its variable stays defined for whatever is left in the usual order.
  Expr visit(const Let *let) override {
    const ScopedBinding<Expr> binding(definitions_, let->name, let->value);
    return Let::make(let->name, let->value, mutate(let->body));
  }

  Expr visit(const Shuffle *shuffle) override {
    const std::vector<int> &from = shuffle->indices;
    ++(from[2] - from[1] == stride_ && is_whole_vector(shuffle->type) ? swaps_saved : swaps_added);
    std::vector<int> indices;
    for (const int lane : order_) indices.push_back(from[lane]);
    return Shuffle::make(shuffle->vectors, indices);
  }

 private:
  bool is_lane_by_lane(const Expr &value) const {
    if (const auto *variable = value.as<Variable>()) return definitions_.contains(variable->name);
    if (const auto *call = value.as<Call>()) {
      return call->is_strict_float_intrinsic() || call->call_type == Call::PureExtern ||
             call->is_intrinsic({Call::bitwise_or, Call::bitwise_and, Call::abs});
    }
    if (const auto *bits = value.as<Reinterpret>()) {
      return bits->type.lanes() == bits->value.type().lanes();
    }
    return value.as<Load>() == nullptr && value.as<Ramp>() == nullptr &&
           value.as<VectorReduce>() == nullptr;
  }

  int stride_;
  std::vector<int> order_;
  Scope<Expr> &definitions_;
};

class DeferLaneSwaps : public IRMutator {
 protected:
  using IRMutator::visit;

  // A definition that reads a stage in the making must stay before the stores that follow it.
  Stmt visit(const LetStmt *let) override {
    const bool is_movable = let->value.type().is_vector() && !reads_stored(let->value);
    const ScopedBinding<Expr> binding(is_movable, definitions_, let->name, let->value);
    return LetStmt::make(let->name, let->value, mutate(let->body));
  }

  Stmt visit(const ProducerConsumer *stage) override {
    const ScopedBinding<> binding(stage->is_producer, being_stored_, stage->name);
    return IRMutator::visit(stage);
  }

  Stmt visit(const Store *store) override {
    const Type type = store->value.type();
    if (!is_whole_vector(type)) return store;
    for (const int stride : {2, 4}) {
      ReorderLanes swapper(type.lanes(), stride, definitions_);
      const Expr swapped = swapper.mutate(store->value);
      if (swapper.swaps_saved <= swapper.swaps_added) continue;
      const Expr value = Shuffle::make({swapped}, inverse_of(natural_order(type.lanes(), stride)));
      return Store::make(store->name, common_subexpression_elimination(value), store->index,
                         store->param, store->predicate, store->alignment);
    }
    return store;
  }

 private:
  bool reads_stored(const Expr &value) const {
    struct Finder : IRGraphVisitor {
      using IRGraphVisitor::visit;
      void visit(const Load *load) override {
        // A stage with several values keeps them in NAME.0, NAME.1 and so on.
        found = found || stored->contains(load->name.substr(0, load->name.find('.')));
        IRGraphVisitor::visit(load);
      }
      const Scope<> *stored = nullptr;
      bool found = false;
    } finder;
    finder.stored = &being_stored_;
    value.accept(&finder);
    return finder.found;
  }

  Scope<Expr> definitions_;
  Scope<> being_stored_;
};

}  // namespace

Stmt defer_lane_swaps(const Stmt &body) {
  return DeferLaneSwaps().mutate(body);
}

}  // namespace poolgen::core
