#include "generator/lowering/gpu/accesses.h"

#include <numeric>
#include <stdexcept>

#include "generator/lowering/workarounds/guarded_reads.h"
#include "schedules/gpu/limits.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

std::string lane_name(const std::string &vector, int lane) {
  return vector + ".lane" + std::to_string(lane);
}

// One lane of an expression that has no lets. A scalar stays itself, but loses any vectors inside.
class OneLane : public IRGraphMutator {
 public:
  explicit OneLane(int lane) : lane_(lane) {}

 protected:
  using IRGraphMutator::visit;

  Expr visit(const Variable *variable) override {
    if (variable->type.is_scalar()) return variable;
    return Variable::make(variable->type.element_of(), lane_name(variable->name, lane_));
  }

  Expr visit(const Ramp *ramp) override {
    const int inner = ramp->base.type().lanes();
    const Expr step = make_const(ramp->type.element_of(), lane_ / inner);
    return of(ramp->base, lane_ % inner) + of(ramp->stride, lane_ % inner) * step;
  }

  Expr visit(const Broadcast *copies) override {
    return of(copies->value, lane_ % copies->value.type().lanes());
  }

  Expr visit(const Shuffle *shuffle) override {
    const auto [vector, lane] =
        shuffle->vector_and_lane_indices()[shuffle->type.is_scalar() ? 0 : lane_];
    return of(shuffle->vectors[vector], lane);
  }

  Expr visit(const Cast *cast) override {
    return Cast::make(cast->type.element_of(), mutate(cast->value));
  }

  Expr visit(const Reinterpret *bits) override {
    return Reinterpret::make(bits->type.element_of(), mutate(bits->value));
  }

  Expr visit(const Call *call) override {
    return Call::make(call->type.element_of(), call->name, mutate(call->args), call->call_type);
  }

  Expr visit(const Load *load) override {
    // Halide moves buffers about in shared memory, so the alignment that it noted may be stale.
    Expr value = Load::make(load->type.element_of(), load->name, mutate(load->index), load->image,
                            load->param, const_true(), {});
    if (is_const_one(load->predicate)) return value;
    return Call::make(value.type(), Call::if_then_else,
                      {mutate(load->predicate), value, make_zero(value.type())},
                      Call::PureIntrinsic);
  }

  Expr visit(const VectorReduce *) override {
    throw std::logic_error("the GPU schedule reduces across a vector");
  }

 private:
  Expr of(const Expr &value, int lane) {
    return lane == lane_ || value.type().is_scalar() ? mutate(value) : OneLane(lane).mutate(value);
  }

  int lane_;
};

Expr lane_of(const Expr &value, int lane) {
  return common_subexpression_elimination(OneLane(lane).mutate(substitute_in_all_lets(value)));
}

// Stands for the lanes of a stored vector until the accesses are widened. Halide would simplify a
// concatenation of two floats, a and b, to the ramp from a by b - a.
constexpr const char *lanes_marker = "poolgen_lanes";

class SplitIntoLanes : public IRMutator {
 public:
  using IRMutator::mutate;

  Expr mutate(const Expr &value) override { return value.defined() ? lane_of(value, 0) : value; }

 protected:
  using IRMutator::visit;

  Stmt visit(const LetStmt *let) override {
    if (let->value.type().is_scalar()) return IRMutator::visit(let);
    Stmt body = mutate(let->body);
    for (int i = 0; i < let->value.type().lanes(); ++i) {
      body = LetStmt::make(lane_name(let->name, i), lane_of(let->value, i), body);
    }
    return body;
  }

  Stmt visit(const Store *store) override {
    const int lanes = store->index.type().lanes();
    const auto *ramp = store->index.as<Ramp>();
    if (ramp != nullptr && is_const_one(ramp->stride) && ramp->lanes == lanes &&
        is_const_one(store->predicate)) {
      const Expr graph = substitute_in_all_lets(store->value);
      std::vector<Expr> values(lanes);
      for (int i = 0; i < lanes; ++i) values[i] = OneLane(i).mutate(graph);
      const Expr vector = Call::make(graph.type(), lanes_marker, values, Call::PureExtern);
      return Store::make(store->name, common_subexpression_elimination(vector),
                         Ramp::make(mutate(ramp->base), ramp->stride, lanes), store->param,
                         store->predicate, {});
    }
    std::vector<Stmt> stores(lanes);
    for (int i = 0; i < lanes; ++i) {
      stores[i] = Store::make(store->name, lane_of(store->value, i), lane_of(store->index, i),
                              store->param, const_true(), {});
      if (is_const_one(store->predicate)) continue;
      stores[i] = IfThenElse::make(lane_of(store->predicate, i), stores[i]);
    }
    return Block::make(stores);
  }
};

class WidenAccesses : public IRMutator {
 public:
  WidenAccesses(std::map<std::string, int64_t> elements, Target target)
      : elements_(std::move(elements)), as_integers_(target == Target::cuda) {}

 protected:
  using IRMutator::visit;

  // No word reaches past a buffer's end, where nothing has been written. Halide packs several
  // buffers into a group, whose size says nothing about theirs.
  Stmt visit(const Allocate *buffer) override {
    if (buffer->memory_type == MemoryType::GPUShared) {
      const bool is_group = starts_with(buffer->name, "allocgroup");
      elements_[buffer->name] = is_group ? gpu_access_bytes : buffer->constant_allocation_size();
      const int bytes = buffer->constant_allocation_size() * buffer->type.bytes();
      if (is_group && bytes % gpu_access_bytes != 0) ragged_ends_[buffer->name] = bytes;
    }
    return IRMutator::visit(buffer);
  }

  Stmt visit(const For *loop) override {
    const Interval range(find_constant_bounds(loop->min, ranges_).min,
                         find_constant_bounds(loop->min + loop->extent - 1, ranges_).max);
    const ScopedBinding<Interval> binding(ranges_, loop->name, range);
    return IRMutator::visit(loop);
  }

  Stmt visit(const Atomic *update) override { return update; }

  Expr visit(const Load *load) override {
    const int width = word_lanes(load->name, load->type, load->alignment);
    if (width == 1 || is_near_ragged_end(*load)) return IRMutator::visit(load);
    const int place = static_cast<int>(mod_imp<int64_t>(load->alignment.remainder, width));
    const Type word = word_type(load->type, width);
    return element_of(
        Load::make(word, load->name, word_index(load->index - place, width, word), load->image,
                   load->param, const_true(word.lanes()), {word.lanes(), 0}),
        place, load->type);
  }

  Stmt visit(const Store *store) override {
    const auto *ramp = store->index.as<Ramp>();
    if (ramp == nullptr) return IRMutator::visit(store);
    if (const auto *let = store->value.as<Let>()) {
      return mutate(LetStmt::make(let->name, let->value,
                                  Store::make(store->name, let->body, store->index, store->param,
                                              store->predicate, store->alignment)));
    }
    const Type type = store->value.type().element_of();
    const int width = dividing_lanes(std::gcd<int64_t>(store->alignment.remainder, ramp->lanes),
                                     word_lanes(store->name, type, store->alignment));
    const Type word = word_type(type, width);
    const std::vector<Expr> values = mutate(store->value.as<Call>()->args);
    std::vector<Stmt> stores;
    for (int i = 0; i < ramp->lanes; i += width) {
      stores.push_back(Store::make(store->name,
                                   packed({values.begin() + i, values.begin() + i + width}, word),
                                   word_index(ramp->base + i, width, word), store->param,
                                   const_true(word.lanes()), {word.lanes(), 0}));
    }
    return Block::make(stores);
  }

 private:
  static Expr lane_in(const Expr &word, int lane) {
    return word.type().is_scalar() ? word : Shuffle::make_extract_element(word, lane);
  }

  // Whether a load is known to come as far as a group's last word, and that word is not whole.
  bool is_near_ragged_end(const Load &load) const {
    const auto end = ragged_ends_.find(load.name);
    if (end == ragged_ends_.end()) return false;
    const auto last = as_const_int(find_constant_bound(load.index, Direction::Upper, ranges_));
    return last && *last * load.type.bytes() / gpu_access_bytes >= end->second / gpu_access_bytes;
  }

  int word_lanes(const std::string &buffer, Type type, const ModulusRemainder &alignment) const {
    const auto size = elements_.find(buffer);
    if (size == elements_.end() || type.is_bool()) return 1;
    return dividing_lanes(std::gcd(alignment.modulus, size->second),
                          gpu_access_bytes / type.bytes());
  }

  // Halide's PTX back end knows a vector's alignment only if it is four lanes of 32 bits, so other
  // words are single integers.
  Type word_type(Type type, int width) const {
    if (!as_integers_ || width == 1) return type.with_lanes(width);
    const int bits = type.bits() * width;
    return bits == 8 * gpu_access_bytes ? UInt(32, 4) : UInt(bits);
  }

  // Nothing may simplify an expression whose loads are already words: it would narrow them again.
  Expr word_index(const Expr &first, int width, Type word) {
    const Expr start = mutate(simplify(first / width * word.lanes()));
    return word.is_scalar() ? start : Ramp::make(start, make_one(start.type()), word.lanes());
  }

  static Expr element_of(const Expr &word, int number, Type type) {
    if (word.type().bits() == type.bits()) return reinterpret(type, lane_in(word, number));
    if (type.bits() == 64) {
      const auto half = [&](int i) { return cast<uint64_t>(lane_in(word, 2 * number + i)); };
      return reinterpret(type, half(0) | half(1) << 32);
    }
    const int per_lane = word.type().bits() / type.bits();
    const Expr bits = lane_in(word, number / per_lane) >> (number % per_lane * type.bits());
    return reinterpret(type, cast(UInt(type.bits()), bits));
  }

  static Expr packed(const std::vector<Expr> &elements, Type word) {
    const Type lane = word.element_of();
    const int bits = elements[0].type().bits();
    if (lane == elements[0].type()) return Shuffle::make_concat(elements);
    std::vector<Expr> lanes(word.lanes(), make_zero(lane));
    for (int at = 0; at < word.bits() * word.lanes(); at += std::min(bits, lane.bits())) {
      const Expr piece = cast(lane, reinterpret(UInt(bits), elements[at / bits]) >> (at % bits));
      lanes[at / lane.bits()] = lanes[at / lane.bits()] | piece << (at % lane.bits());
    }
    return Shuffle::make_concat(lanes);
  }

  std::map<std::string, int64_t> elements_;
  std::map<std::string, int64_t> ragged_ends_;  // in bytes
  Scope<Interval> ranges_;
  bool as_integers_;
};

}  // namespace

Stmt split_into_lanes(const Stmt &body) {
  return SplitIntoLanes().mutate(body);
}

Stmt widen_accesses(const Stmt &body, const std::map<std::string, int64_t> &elements,
                    Target target) {
  return WidenAccesses(elements, target).mutate(guard_reads(body));
}

}  // namespace poolgen::core
