#include "generator/pipelines/explicit_loops.h"

#include <algorithm>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"

namespace poolgen::core {

using namespace Halide;

// LLVM rebuilds addresses and loop limits inside a loop when it reduces their strength, and never
// moves an integer division back out. It cannot see through one in f64, which is exact here.
Expr quotient(const Expr &a, const Expr &b) {
  const Expr divisor = Internal::simplify(b);
  if (Internal::is_const_one(divisor)) return a;
  if (Internal::is_const(divisor)) return cast<int32_t>(cast<uint32_t>(a) / cast<uint32_t>(b));
  return cast<int32_t>(exact_divide(cast<double>(a), cast<double>(max(b, 1))));
}

Expr remainder(const Expr &a, const Expr &b) {
  if (!Internal::is_const(Internal::simplify(b))) return a - quotient(a, b) * b;
  return cast<int32_t>(cast<uint32_t>(a) % cast<uint32_t>(b));
}

Expr parts_in(const Expr &whole, const Expr &part) {
  return quotient(whole + part - 1, part);
}

Expr inside(const Expr &room, const Expr &start, const Expr &offset, int reach) {
  const Expr promised = unsafe_promise_clamped(unbounded(start), 0, room - reach);
  return Internal::is_const_zero(offset) ? promised : promised + offset;
}

Loops::Loops(int lanes, const std::vector<std::string> &names, int variants, const Expr &tasks)
    : names_(names), has_variants_(variants > 0) {
  Region region(names.size() + 1, {0, any_length()});
  region[0].extent = lanes;
  if (has_variants_) region[2].extent = variants;
  if (tasks.defined()) region.back().extent = tasks;
  domain_ = RDom(region, Internal::unique_name(names.back()));
}

RVar Loops::operator[](const std::string &name) const {
  return domain_[static_cast<int>(std::find(names_.begin(), names_.end(), name) - names_.begin()) +
                 1];
}

RVar Loops::range(const std::string &name, const Expr &begin, const Expr &end) {
  RVar loop = (*this)[name];
  domain_.where(in_range(loop, begin, end));
  return loop;
}

void Loops::note_update(const Func &func, VectorUpdates &updates) const {
  updates.push_back({Func(func).update(func.num_update_definitions() - 1), lane(), {}});
  if (has_variants_) updates.back().variants = domain_[2];
}

}  // namespace poolgen::core
