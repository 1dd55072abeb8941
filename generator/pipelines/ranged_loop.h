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

// Makes a loop take one step if `condition` holds, and otherwise none. Its RDom must have two
// steps, or Halide would drop the loop.
inline Halide::Expr once_if(const Halide::RVar &gate, const Halide::Expr &condition) {
  return in_range(gate, 0, Halide::select(condition, 1, 0));
}

}  // namespace poolgen::core
