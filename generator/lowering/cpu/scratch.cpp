#include "generator/lowering/cpu/scratch.h"

#include <algorithm>
#include <optional>
#include <set>
#include <stdexcept>
#include <vector>

#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Halide itself moves anything larger to the heap.
constexpr int64_t largest_stack_buffer = 16 << 10;
constexpr int64_t stack_budget = 32 << 10;
// Only on the stack can a buffer this small become registers.
constexpr int64_t register_bytes = 1 << 10;

class PlaceIntermediates : public IRMutator {
 public:
  explicit PlaceIntermediates(int64_t room) : room_(room) {}

  int64_t peak_scratch() const { return peak_scratch_; }
  const Expr &fits() const { return fits_; }

 protected:
  using IRMutator::visit;

  Stmt visit(const LetStmt *let) override {
    const bool is_index = let->value.type() == Int(32);
    const ScopedBinding<Interval> binding(is_index, ranges_, let->name,
                                          is_index ? range_of(let->value) : Interval());
    enclosing_.emplace_back(let);
    const Stmt body = mutate(let->body);
    enclosing_.pop_back();
    return LetStmt::make(let->name, let->value, body);
  }

  Stmt visit(const For *loop) override {
    const Interval range(find_constant_bounds(loop->min, ranges_).min,
                         find_constant_bounds(loop->min + loop->extent - 1, ranges_).max);
    const ScopedBinding<Interval> binding(ranges_, loop->name, range);
    enclosing_.emplace_back(loop);
    Stmt placed = IRMutator::visit(loop);
    enclosing_.pop_back();
    return placed;
  }

  Stmt visit(const Allocate *buffer) override {
    const int64_t elements = largest_element_count(*buffer);
    const int64_t bytes =
        round_up((elements + buffer->padding) * buffer->type.bytes(), cache_line_bytes);
    if (const std::optional<Slot> slot = take_stack_slot({buffer->type, bytes})) {
      const Stmt body = mutate(buffer->body);
      free_slots_.push_back(*slot);
      return Allocate::make(buffer->name, buffer->type, MemoryType::Stack,
                            {static_cast<int>(elements)}, const_true(), body, {}, {},
                            buffer->padding);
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
  struct Slot {
    Type type;
    int64_t bytes;
  };

  // A frame never shrinks. Halide gives a buffer an earlier one's place only if their types agree.
  std::optional<Slot> take_stack_slot(const Slot &wanted) {
    const auto found = std::find_if(free_slots_.begin(), free_slots_.end(), [&](const Slot &slot) {
      return slot.type == wanted.type && slot.bytes >= wanted.bytes;
    });
    if (found != free_slots_.end()) {
      const Slot slot = *found;
      free_slots_.erase(found);
      return slot;
    }
    const bool fits = wanted.bytes <= largest_stack_buffer && stack_ + wanted.bytes <= stack_budget;
    if (!fits && wanted.bytes > register_bytes) return std::nullopt;
    stack_ += wanted.bytes;
    return wanted;
  }

  // Halide's search gives up on some differences that plain interval arithmetic bounds.
  Interval range_of(const Expr &value) const {
    Interval range = find_constant_bounds(value, ranges_);
    if (range.is_bounded()) return range;
    const Interval plain = bounds_of_expr_in_scope(substitute_in_all_lets(value), ranges_);
    if (!plain.is_bounded()) return range;
    const Interval folded(simplify(plain.min), simplify(plain.max));
    return is_const(folded.min) && is_const(folded.max) ? folded : range;
  }

  // An upper bound in terms of the run-time numbers alone.
  Expr open_bound(Expr extent) const {
    for (auto part = enclosing_.rbegin(); part != enclosing_.rend() && extent.defined(); ++part) {
      if (const auto *let = part->as<LetStmt>()) {
        extent = graph_substitute(let->name, let->value, extent);
      } else if (const auto *loop = part->as<For>(); expr_uses_var(extent, loop->name)) {
        Scope<Interval> range;
        range.push(loop->name, {loop->min, loop->min + loop->extent - 1});
        const Interval bounds = bounds_of_expr_in_scope(simplify(extent), range);
        extent = bounds.has_upper_bound() ? substitute_in_all_lets(bounds.max) : Expr();
      }
    }
    return extent;
  }

  int64_t largest_element_count(const Allocate &buffer) {
    int64_t count = 1;
    Expr open_count;
    for (const Expr &extent : buffer.extents) {
      if (const Expr bound = find_constant_bound(extent, Direction::Upper, ranges_);
          bound.defined()) {
        count *= std::max<int64_t>(as_const_int(bound).value_or(1), 1);
      } else if (const Expr open = room_ > 0 ? open_bound(extent) : Expr(); open.defined()) {
        // Doubles cannot overflow, and are exact at any size that fits.
        open_count = cast<double>(open) * (open_count.defined() ? open_count : Expr(1.0));
      } else {
        throw std::logic_error("the schedule leaves the size of " + buffer.name + " unbounded");
      }
    }
    if (!open_count.defined()) return count;
    const int64_t most = std::max(room_ / buffer.type.bytes() / count, int64_t{1});
    fits_ = fits_ && open_count <= make_const(Float(64), most);
    return most * count;
  }

  int64_t room_;
  Expr fits_ = const_true();
  std::vector<Stmt> enclosing_;  // lets and loops, outermost first
  Scope<Interval> ranges_;
  Scope<> in_scratch_;
  int64_t stack_ = 0;  // the frame so far
  std::vector<Slot> free_slots_;
  int64_t scratch_ = 0;
  int64_t peak_scratch_ = 0;
};

}  // namespace

PlacedStatement place_intermediates(const Stmt &body, int64_t room) {
  PlaceIntermediates placer(room);
  const Stmt placed = placer.mutate(body);
  if (placer.peak_scratch() == 0) return {placed, 0, placer.fits()};
  const int slack = cache_line_bytes - 1;
  const Expr address = reinterpret<uint64_t>(Variable::make(Handle(), "scratch"));
  return {
      LetStmt::make("scratch.aligned", (address + slack) & ~make_const(UInt(64), slack), placed),
      placer.peak_scratch() + slack, placer.fits()};
}

}  // namespace poolgen::core
