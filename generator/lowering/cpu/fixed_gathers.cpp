#include "generator/lowering/cpu/fixed_gathers.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Beyond this many elements for each lane, single loads cost less than the shuffles.
constexpr int sparsest_pattern = 4;

// A vector of indices: one scalar, plus a constant for each lane.
struct Pattern {
  Expr base;
  std::vector<int64_t> offsets;
};

// A sum is taken apart term by term. Anything else must be a constant in every lane.
std::optional<Pattern> pattern_of(const Expr &index) {
  const int lanes = index.type().lanes();
  if (lanes == 1) return Pattern{index, {0}};
  if (const auto *same = index.as<Broadcast>(); same != nullptr && same->value.type().is_scalar()) {
    return Pattern{same->value, std::vector<int64_t>(lanes)};
  }
  if (const auto *sum = index.as<Add>()) {
    auto left = pattern_of(sum->a);
    const auto right = left ? pattern_of(sum->b) : std::nullopt;
    if (!left || !right) return std::nullopt;
    for (int i = 0; i < lanes; ++i) left->offsets[i] += right->offsets[i];
    return Pattern{left->base + right->base, left->offsets};
  }
  const Expr first = simplify(extract_lane(index, 0));
  Pattern pattern{first, {0}};
  for (int i = 1; i < lanes; ++i) {
    const auto offset = as_const_int(simplify(extract_lane(index, i) - first));
    if (!offset) return std::nullopt;
    pattern.offsets.push_back(*offset);
  }
  return pattern;
}

class ShuffleFixedGathers : public IRMutator {
 public:
  explicit ShuffleFixedGathers(int vector_bytes) : vector_bytes_(vector_bytes) {}

 protected:
  using IRMutator::visit;

  Expr visit(const Let *let) override { return visit_let(let); }
  Stmt visit(const LetStmt *let) override { return visit_let(let); }

  Stmt visit(const Allocate *buffer) override {
    const ScopedBinding<> own(intermediates_, buffer->name);
    return IRMutator::visit(buffer);
  }

  // The ends of a split loop may take a few iterations, and only then are their positions fixed.
  Stmt visit(const For *loop) override {
    const ScopedValue<bool> outer(has_gather_, false);
    Stmt kept = IRMutator::visit(loop);
    const auto first = as_const_int(loop->min);
    const auto count = as_const_int(loop->extent);
    if (!has_gather_ || !first || !count || *count > 3 || loop->is_parallel()) return kept;
    has_gather_ = false;
    std::vector<Stmt> iterations;
    for (int64_t i = *first; i < *first + *count; ++i) {
      iterations.push_back(
          mutate(simplify(substitute(loop->name, static_cast<int>(i), loop->body))));
    }
    return has_gather_ ? kept : Block::make(iterations);
  }

  Expr visit(const Load *load) override {
    const int lanes = load->type.lanes();
    const auto *ramp = load->index.as<Ramp>();
    const bool is_dense = ramp != nullptr && is_const_one(ramp->stride);
    if (!is_const_one(load->predicate) || lanes == 1 ||
        (is_dense && ((lanes & (lanes - 1)) == 0 || intermediates_.contains(load->name)))) {
      return IRMutator::visit(load);
    }
    if (!is_pure_arithmetic(load->index)) return IRMutator::visit(load);
    const std::optional<Pattern> pattern = pattern_of(expanded(load->index));
    has_gather_ = has_gather_ || !pattern;
    return pattern ? shuffled(load, *pattern) : IRMutator::visit(load);
  }

  // Halide turns a load that repeats each element into a row of broadcasts.
  Expr visit(const Shuffle *row) override {
    const Load *first = nullptr;
    std::vector<int64_t> offsets;
    for (const Expr &part : row->vectors) {
      const auto *same = row->is_concat() ? part.as<Broadcast>() : nullptr;
      const auto *load = same != nullptr ? same->value.as<Load>() : nullptr;
      if (load == nullptr || load->type.is_vector()) return IRMutator::visit(row);
      if (first == nullptr) first = load;
      const auto offset = as_const_int(simplify(load->index - first->index));
      if (!offset || load->name != first->name) return IRMutator::visit(row);
      offsets.insert(offsets.end(), same->lanes, *offset);
    }
    const int lanes = row->type.lanes();
    const Expr whole = Load::make(row->type, first->name, Broadcast::make(first->index, lanes),
                                  first->image, first->param, const_true(lanes), {});
    const Expr result = shuffled(whole.as<Load>(), {first->index, offsets});
    return result.same_as(whole) ? row : result;
  }

 private:
  template <typename LetOrLetStmt>
  decltype(LetOrLetStmt::body) visit_let(const LetOrLetStmt *let) {
    const Type type = let->value.type();
    const bool is_index = type.is_vector() && !type.is_float() && is_pure_arithmetic(let->value);
    const ScopedBinding<Expr> binding(is_index, vectors_, let->name,
                                      is_index ? expanded(let->value) : Expr());
    return LetOrLetStmt::make(let->name, mutate(let->value), mutate(let->body));
  }

  // Whether the vector parts of `value` come from coordinates alone, and not from memory.
  bool is_pure_arithmetic(const Expr &value) const {
    struct Finder : IRGraphVisitor {
      using IRGraphVisitor::visit;
      void visit(const Load *) override { is_pure = false; }
      void visit(const Variable *variable) override {
        is_pure = is_pure && (variable->type.is_scalar() || known->contains(variable->name));
      }
      const Scope<Expr> *known = nullptr;
      bool is_pure = true;
    } finder;
    finder.known = &vectors_;
    value.accept(&finder);
    return finder.is_pure;
  }

  Expr expanded(const Expr &value) const {
    struct Expander : IRGraphMutator {
      using IRGraphMutator::visit;
      Expr visit(const Variable *variable) override {
        const Expr *definition = known->find(variable->name);
        return definition != nullptr ? *definition : variable;
      }
      const Scope<Expr> *known = nullptr;
    } expander;
    expander.known = &vectors_;
    return expander.mutate(value);
  }

  Expr shuffled(const Load *load, const Pattern &pattern) const {
    const auto [lowest, highest] =
        std::minmax_element(pattern.offsets.begin(), pattern.offsets.end());
    const int64_t span = *highest - *lowest + 1;
    if (span > int64_t{sparsest_pattern} * load->type.lanes()) return load;
    const int width = fitting_lanes(span, vector_bytes_ / load->type.bytes());
    if (width == 1) return load;

    // The last piece ends with the span, and so may overlap the one before it.
    const auto start_of = [&](int64_t piece) { return std::min(piece * width, span - width); };
    std::vector<Expr> pieces;
    for (int64_t piece = 0; piece < ceil_div(span, width); ++piece) {
      const Type type = pattern.base.type();
      const Expr start = pattern.base + make_const(type, *lowest + start_of(piece));
      pieces.push_back(Load::make(load->type.with_lanes(width), load->name,
                                  Ramp::make(start, make_one(type), width), load->image,
                                  load->param, const_true(width), {}));
    }
    std::vector<int> lanes;
    for (const int64_t offset : pattern.offsets) {
      const int64_t piece = (offset - *lowest) / width;
      lanes.push_back(static_cast<int>(piece * width + offset - *lowest - start_of(piece)));
    }
    return Shuffle::make({Shuffle::make_concat(pieces)}, lanes);
  }

  int vector_bytes_;
  Scope<Expr> vectors_;
  Scope<> intermediates_;
  bool has_gather_ = false;
};

}  // namespace

Stmt shuffle_fixed_gathers(const Stmt &body, int vector_bytes) {
  return ShuffleFixedGathers(vector_bytes).mutate(body);
}

}  // namespace poolgen::core
