#include "generator/compiler/gpu_accesses.h"

#include <numeric>
#include <stdexcept>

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
    const Expr value = Load::make(load->type.element_of(), load->name, mutate(load->index),
                                  load->image, load->param, const_true(), {});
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
  return OneLane(lane).mutate(value);
}

// Stands for a concatenation until the accesses are widened. Halide would simplify that of two
// floats, a and b, to the ramp from a by b - a.
constexpr const char *lanes_marker = "poolgen_lanes";

Expr in_lanes(const Expr &value) {
  if (value.type().is_scalar()) return lane_of(value, 0);
  std::vector<Expr> lanes(value.type().lanes());
  for (int i = 0; i < value.type().lanes(); ++i) lanes[i] = lane_of(value, i);
  return Call::make(value.type(), lanes_marker, lanes, Call::PureExtern);
}

// The distance between an index's lanes, if it is constant.
std::optional<int64_t> stride_of(const Expr &index) {
  if (index.type().is_scalar()) return 0;
  const auto *ramp = index.as<Ramp>();
  return ramp != nullptr && ramp->base.type().is_scalar() ? as_const_int(ramp->stride)
                                                          : std::nullopt;
}

class SplitGathers : public IRGraphMutator {
 protected:
  using IRGraphMutator::visit;

  Expr visit(const Load *load) override {
    if (stride_of(load->index) && is_const_one(load->predicate)) {
      return IRGraphMutator::visit(load);
    }
    return in_lanes(load);
  }
};

class SplitIntoLanes : public IRMutator {
 public:
  explicit SplitIntoLanes(bool keeps_arithmetic) : keeps_arithmetic_(keeps_arithmetic) {}

  using IRMutator::mutate;

  Expr mutate(const Expr &value) override {
    if (!value.defined()) return value;
    const Expr graph = substitute_in_all_lets(value);
    return common_subexpression_elimination(keeps_arithmetic_ ? SplitGathers().mutate(graph)
                                                              : in_lanes(graph));
  }

 protected:
  using IRMutator::visit;

  // Defines the vector and each of its lanes. Simplifying drops those that are not used.
  Stmt visit(const LetStmt *let) override {
    if (let->value.type().is_scalar()) return IRMutator::visit(let);
    Stmt body = mutate(let->body);
    if (keeps_arithmetic_) body = LetStmt::make(let->name, mutate(let->value), body);
    for (int i = 0; i < let->value.type().lanes(); ++i) {
      const std::string name = lane_name(let->name, i);
      body = LetStmt::make(name, lane(let->value, i), body);
    }
    return body;
  }

  Stmt visit(const Store *store) override {
    if (stride_of(store->index) && is_const_one(store->predicate)) {
      const auto *ramp = store->index.as<Ramp>();
      const Expr index = ramp == nullptr
                             ? mutate(store->index)
                             : Ramp::make(mutate(ramp->base), ramp->stride, ramp->lanes);
      return Store::make(store->name, mutate(store->value), index, store->param, store->predicate,
                         {});
    }
    std::vector<Stmt> stores(store->index.type().lanes());
    for (int i = 0; i < store->index.type().lanes(); ++i) {
      stores[i] =
          IfThenElse::make(lane(store->predicate, i),
                           Store::make(store->name, lane(store->value, i), lane(store->index, i),
                                       store->param, const_true(), {}));
    }
    return Block::make(stores);
  }

 private:
  static Expr lane(const Expr &value, int number) {
    return common_subexpression_elimination(lane_of(substitute_in_all_lets(value), number));
  }

  bool keeps_arithmetic_;
};

class WidenAccesses : public IRMutator {
 public:
  WidenAccesses(std::map<std::string, int64_t> elements, Target target)
      : elements_(std::move(elements)), as_integers_(target == Target::cuda) {}

 protected:
  using IRMutator::visit;

  Stmt visit(const Allocate *buffer) override {
    if (buffer->memory_type == MemoryType::GPUShared) elements_[buffer->name] = gpu_access_bytes;
    return IRMutator::visit(buffer);
  }

  Expr visit(const Call *call) override {
    return call->name == lanes_marker ? Shuffle::make_concat(mutate(call->args))
                                      : IRMutator::visit(call);
  }

  Expr visit(const Load *load) override {
    const std::optional<int64_t> stride = stride_of(load->index);
    if (!stride) return IRMutator::visit(load);
    const int width = word_lanes(load->name, load->type, load->alignment);
    const Expr base = mutate(base_of(load->index));
    const int64_t phase = mod_imp<int64_t>(load->alignment.remainder, width);
    const auto word = [&](int64_t number) {
      return load_word(*load, base + make_const(base.type(), number * width - phase), width);
    };
    std::vector<Expr> parts;
    const bool is_whole_words = *stride == 1 && phase == 0 && load->type.lanes() % width == 0;
    for (int i = 0; i < load->type.lanes(); i += is_whole_words ? width : 1) {
      const int64_t place = phase + i * *stride;
      const Expr holder = word(div_imp<int64_t>(place, width));
      const int lane = static_cast<int>(mod_imp<int64_t>(place, width));
      parts.push_back(is_whole_words ? holder : slice(holder, lane, 1));
    }
    return Shuffle::make_concat(parts);
  }

  Stmt visit(const Store *store) override {
    const std::optional<int64_t> stride = stride_of(store->index);
    if (!stride || store->value.type().is_scalar()) return IRMutator::visit(store);
    const Type type = store->value.type();
    const int64_t aligned = std::gcd<int64_t>(store->alignment.remainder, type.lanes());
    const int width =
        dividing_lanes(aligned, *stride == 1 ? word_lanes(store->name, type, store->alignment) : 1);
    const Expr base = mutate(base_of(store->index));
    const std::string name = unique_name("stored");
    std::vector<Stmt> stores;
    for (int i = 0; i < type.lanes(); i += width) {
      const Expr part = slice(Variable::make(type, name), i, width);
      const Type word = word_type(type, width);
      stores.push_back(Store::make(store->name, reinterpret(word, part),
                                   word_index(base + make_const(base.type(), i * *stride), width),
                                   store->param, const_true(word.lanes()), {word.lanes(), 0}));
    }
    return LetStmt::make(name, mutate(store->value), Block::make(stores));
  }

 private:
  static Expr base_of(const Expr &index) {
    return index.type().is_scalar() ? index : index.as<Ramp>()->base;
  }

  static Expr slice(const Expr &vector, int first, int lanes) {
    return vector.type().lanes() == lanes ? vector : Shuffle::make_slice(vector, first, 1, lanes);
  }

  int word_lanes(const std::string &buffer, Type type, const ModulusRemainder &alignment) const {
    const auto size = elements_.find(buffer);
    if (size == elements_.end() || type.is_bool()) return 1;
    return dividing_lanes(std::gcd(alignment.modulus, size->second),
                          gpu_access_bytes / type.bytes());
  }

  // Halide tells LLVM that a vector is aligned only as its element is, so for CUDA a word is one
  // wide integer.
  Type word_type(Type type, int width) const {
    return as_integers_ && width > 1 ? UInt(type.bits() * width) : type.with_lanes(width);
  }

  Expr word_index(const Expr &first, int width) const {
    if (as_integers_ || width == 1) return simplify(first / width);
    return Ramp::make(simplify(first), make_one(first.type()), width);
  }

  Expr load_word(const Load &load, const Expr &first, int width) const {
    const Type word = word_type(load.type, width);
    return reinterpret(load.type.with_lanes(width),
                       Load::make(word, load.name, word_index(first, width), load.image, load.param,
                                  const_true(word.lanes()), {word.lanes(), 0}));
  }

  std::map<std::string, int64_t> elements_;
  bool as_integers_;
};

}  // namespace

Stmt split_into_lanes(const Stmt &body, Target target) {
  return SplitIntoLanes(target == Target::cuda).mutate(body);
}

Stmt widen_accesses(const Stmt &body, const std::map<std::string, int64_t> &elements,
                    Target target) {
  return WidenAccesses(elements, target).mutate(body);
}

}  // namespace poolgen::core
