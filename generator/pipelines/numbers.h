// How each data type is stored, widened, ordered and rounded, the same way in every operator.
#pragma once

#include <Halide.h>

#include <vector>

#include "runtime/problem/problem.h"

namespace poolgen::core {

// f16 and bf16 are stored as their bits, so that no back end touches them unasked.
Halide::Type storage_type(DataType type);

// f64 for f64, and f32 otherwise.
Halide::Type real_type(DataType type);

// The bits of a floating-point type's +infinity.
int64_t infinity_bits(DataType type);
Halide::Expr infinity_bits(Halide::Type real);

// A real_type's bits without the sign. Halide reasons as if no float were NaN or infinite, so those
// are told apart by their bits.
Halide::Expr magnitude_bits(const Halide::Expr &real);

// A stage's one value, or its several.
std::vector<Halide::Expr> values_of(const Halide::FuncRef &stage);

// The pure definition of a stage whose updates set all that is read of it.
Halide::Tuple unset_like(const std::vector<Halide::Expr> &values);

// Single operations that Halide and LLVM may neither reorder nor fuse. strict_float() would also
// freeze the operands' own arithmetic, and copy the subexpressions that they share.
Halide::Expr exact_add(const Halide::Expr &left, const Halide::Expr &right);
Halide::Expr exact_subtract(const Halide::Expr &left, const Halide::Expr &right);
Halide::Expr exact_multiply(const Halide::Expr &left, const Halide::Expr &right);
Halide::Expr exact_max(const Halide::Expr &left, const Halide::Expr &right);
Halide::Expr exact_min(const Halide::Expr &left, const Halide::Expr &right);
Halide::Expr exact_divide(const Halide::Expr &left, const Halide::Expr &right);

// Comparisons that are false for NaN, and a test for it.
Halide::Expr exact_less(const Halide::Expr &left, const Halide::Expr &right);
Halide::Expr exact_equal(const Halide::Expr &left, const Halide::Expr &right);
Halide::Expr exact_is_nan(const Halide::Expr &real);

// As C's pow, for infinities, NaN and negative bases too, and vectorised in f32.
Halide::Expr power(const Halide::Expr &base, double exponent);

// A stored element as a real_type. Integer codes keep their value.
Halide::Expr widen(const Halide::Expr &stored, DataType type);

// Rounds a real_type to a floating-point type's storage, to nearest even.
Halide::Expr narrow(const Halide::Expr &real, DataType type);

// Maps a stored element to an integer of the same width and order, in which every NaN lies above
// +infinity, and -0 just below +0. An integer maximum of keys thus propagates NaN on any target.
// Integer types are their own keys.
// For a minimum, the keys of floating-point numbers are `reversed`, and NaN stays above them all.
Halide::Expr to_key(const Halide::Expr &stored, DataType type, bool reversed);
Halide::Expr from_key(const Halide::Expr &key, DataType type, bool reversed);
// The key of -infinity, or an integer type's lowest code; if `reversed`, of their opposites.
Halide::Expr losing_key(DataType type, bool reversed);

// The real value of so many steps of x's codes.
Halide::Expr real_of_steps(const Halide::Expr &steps, const Op &op);

// The stored code nearest to `steps + out_zero`, with the problem's rule for ties, saturated.
Halide::Expr round_to_code(const Halide::Expr &steps, const Op &op);

// What a sum of codes is divided by.
struct CodeDivisor {
  Halide::Expr count;       // from 1 to `largest`
  Halide::Expr reciprocal;  // of `count`, as an f32 within five roundings
  int64_t largest;
  // Whether `count` is the same in all lanes of nearly every vector, so that dividing by it is
  // cheap.
  bool is_uniform;
};

// The stored code for `total` divided `by` a divisor. `total` is an i32 or i64 sum of codes less
// their zero point.
Halide::Expr requantise(const Halide::Expr &total, const CodeDivisor &by, const Op &op);

}  // namespace poolgen::core
