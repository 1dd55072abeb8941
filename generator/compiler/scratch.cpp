#include "generator/compiler/scratch.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Halide itself moves anything larger to the heap.
constexpr int64_t largest_stack_buffer = 16 << 10;
constexpr int64_t stack_budget = 32 << 10;

class PlaceIntermediates : public IRMutator {
 public:
  int64_t peak_scratch() const { return peak_scratch_; }

 protected:
  using IRMutator::visit;

  Stmt visit(const LetStmt *let) override {
    const bool is_index = let->value.type() == Int(32);
    const ScopedBinding<Interval> binding(is_index, ranges_, let->name,
                                          is_index ? range_of(let->value) : Interval());
    return LetStmt::make(let->name, let->value, mutate(let->body));
  }

  Stmt visit(const For *loop) override {
    const Interval range(find_constant_bounds(loop->min, ranges_).min,
                         find_constant_bounds(loop->min + loop->extent - 1, ranges_).max);
    const ScopedBinding<Interval> binding(ranges_, loop->name, range);
    return IRMutator::visit(loop);
  }

  Stmt visit(const Allocate *buffer) override {
    const int64_t elements = largest_element_count(*buffer);
    const int64_t bytes =
        round_up((elements + buffer->padding) * buffer->type.bytes(), cache_line_bytes);
    if (bytes <= largest_stack_buffer && stack_ + bytes <= stack_budget) {
      const ScopedValue<int64_t> stack(stack_, stack_ + bytes);
      return Allocate::make(buffer->name, buffer->type, MemoryType::Stack,
                            {static_cast<int>(elements)}, const_true(), mutate(buffer->body), {},
                            {}, buffer->padding);
    }
    const Expr start = Variable::make(UInt(64), "scratch.aligned") + make_const(UInt(64), scratch_);
    const ScopedValue<int64_t> scratch(scratch_, scratch_ + bytes);
    peak_scratch_ = std::max(peak_scratch_, scratch_);
    const ScopedBinding<> moved(in_scratch_, buffer->name);
    return LetStmt::make(buffer->name, reinterpret(Handle(), start), mutate(buffer->body));
  }

  Stmt visit(const Free *release) override {
    return in_scratch_.contains(release->name) ? Evaluate::make(0) : Stmt(release);
  }

 private:
  // Halide's search gives up on some differences that plain interval arithmetic bounds.
  Interval range_of(const Expr &value) const {
    Interval range = find_constant_bounds(value, ranges_);
    if (range.is_bounded()) return range;
    const Interval plain = bounds_of_expr_in_scope(substitute_in_all_lets(value), ranges_);
    if (!plain.is_bounded()) return range;
    const Interval folded(simplify(plain.min), simplify(plain.max));
    return is_const(folded.min) && is_const(folded.max) ? folded : range;
  }

  int64_t largest_element_count(const Allocate &buffer) const {
    int64_t count = 1;
    for (const Expr &extent : buffer.extents) {
      const Expr bound = find_constant_bound(extent, Direction::Upper, ranges_);
      if (!bound.defined()) {
        throw std::logic_error("the schedule leaves the size of " + buffer.name + " unbounded");
      }
      count *= std::max<int64_t>(as_const_int(bound).value_or(1), 1);
    }
    return count;
  }

  Scope<Interval> ranges_;
  Scope<> in_scratch_;
  int64_t stack_ = 0;
  int64_t scratch_ = 0;
  int64_t peak_scratch_ = 0;
};

}  // namespace

PlacedStatement place_intermediates(const Stmt &body) {
  PlaceIntermediates placer;
  const Stmt placed = placer.mutate(body);
  if (placer.peak_scratch() == 0) return {placed, 0};
  const int slack = cache_line_bytes - 1;
  const Expr address = reinterpret<uint64_t>(Variable::make(Handle(), "scratch"));
  return {
      LetStmt::make("scratch.aligned", (address + slack) & ~make_const(UInt(64), slack), placed),
      placer.peak_scratch() + slack};
}

}  // namespace poolgen::core
