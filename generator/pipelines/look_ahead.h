// Prefetches of places that only a pipeline can foresee. Halide's own directive fetches all that a
// stage might read, which for a box is the whole map.
#pragma once

#include <Halide.h>

namespace poolgen::core {

constexpr const char *look_ahead_marker = "poolgen_look_ahead";

// 0, and on a CPU a prefetch `bytes` beyond one element of an operand, which may be past its end.
inline Halide::Expr look_ahead(const Halide::Expr &element, const Halide::Expr &bytes) {
  return Halide::Internal::Call::make(Halide::Int(32), look_ahead_marker,
                                      {element, Halide::cast<int64_t>(bytes)},
                                      Halide::Internal::Call::Extern);
}

// `value`, for a stage that should have `fetches`, a sum of such markers, evaluated first.
inline Halide::Expr after(const Halide::Expr &fetches, const Halide::Expr &value) {
  return Halide::select(fetches == 0, value, Halide::Internal::make_zero(value.type()));
}

}  // namespace poolgen::core
