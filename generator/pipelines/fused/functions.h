// The functions that an expression may call, on f32 or f64. Each is made of exact operations, so
// one argument gives the same bits wherever it is used. NaN and infinities behave as they do in C.
#pragma once

#include <Halide.h>

#include <optional>

namespace poolgen::core {

// These two give NaN if either argument is NaN. A `bound` that is known not to be is cheaper.
Halide::Expr smaller_of(const Halide::Expr &value, const Halide::Expr &bound);
Halide::Expr larger_of(const Halide::Expr &value, const Halide::Expr &bound);

Halide::Expr negated(const Halide::Expr &real);
Halide::Expr magnitude_of(const Halide::Expr &real);

Halide::Expr exponential(const Halide::Expr &real);
Halide::Expr logarithm(const Halide::Expr &real);
Halide::Expr sigmoid(const Halide::Expr &real);

// `known` is the exponent's value, if that is a constant.
Halide::Expr raised(const Halide::Expr &base, const Halide::Expr &exponent,
                    std::optional<double> known);

}  // namespace poolgen::core
