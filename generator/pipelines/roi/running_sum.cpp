#include "generator/pipelines/roi/running_sum.h"

#include "generator/pipelines/numbers.h"

namespace poolgen::core {

using namespace Halide;

RunningSum empty_sum(Type real, bool is_compensated) {
  return RunningSum(is_compensated ? 2 : 1, Internal::make_zero(real));
}

RunningSum plus_term(const RunningSum &sum, const Expr &term) {
  if (sum.size() == 1) return {exact_add(sum[0], term)};
  const Type real = term.type();
  const Expr owed = exact_subtract(term, sum[1]);
  // Named, the old sum is a read that Halide sees, and so makes before it stores the new one.
  const std::string name = Internal::unique_name("old_sum");
  const Expr before = Internal::Variable::make(real, name);
  const Expr after = exact_add(before, owed);
  const Expr excess = exact_subtract(exact_subtract(after, before), owed);
  // Beside an infinite sum the excess is NaN, and must not spread to it.
  const Expr kept = select(magnitude_bits(excess) < infinity_bits(real), excess, cast(real, 0));
  return {exact_add(sum[0], owed), Internal::Let::make(name, sum[0], kept)};
}

}  // namespace poolgen::core
