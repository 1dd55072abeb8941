// Loops whose bounds come from data. An RDom's own bounds cannot, and Halide does not reliably turn
// a predicate into bounds, so the compiler does that (generator/lowering/ranged_loops.h).
#pragma once

#include <Halide.h>

namespace poolgen::core {

constexpr const char *in_range_marker = "poolgen_in_range";

// A predicate for RDom::where: begin <= step < end. A range that is not empty must lie within the
// RDom's bounds. If it depends only on loops outside that of `step`, and that loop is not split, it
// visits nothing else, and so neither do the stages computed in it.
inline Halide::Expr in_range(const Halide::RVar &step, const Halide::Expr &begin,
                             const Halide::Expr &end) {
  return Halide::Internal::Call::make(Halide::Bool(), in_range_marker, {step, begin, end},
                                      Halide::Internal::Call::PureExtern);
}

constexpr const char *unbounded_marker = "poolgen_unbounded";

// `index` itself, but Halide does not try to bound it. On an intricate index that would take
// seconds, or overflow. The caller promises bounds instead.
inline Halide::Expr unbounded(const Halide::Expr &index) {
  return Halide::Internal::Call::make(index.type(), unbounded_marker, {index},
                                      Halide::Internal::Call::PureExtern);
}

// The extent for an RDom's loop that always has a range, of which no bound is known. With a large
// constant instead, Halide would overflow as it reasoned about the loop's last step.
inline const Halide::Param<int32_t> &any_length() {
  static const Halide::Param<int32_t> length("any_length");
  return length;
}

// Makes a loop take one step if `condition` holds, and otherwise none. Its RDom must have two
// steps, or Halide would drop the loop.
inline Halide::Expr once_if(const Halide::RVar &gate, const Halide::Expr &condition) {
  return in_range(gate, 0, Halide::select(condition, 1, 0));
}

}  // namespace poolgen::core
