// A sum that takes its terms one by one, as the values of a stage. The first value is the sum.
#pragma once

#include <Halide.h>

#include <vector>

namespace poolgen::core {

using RunningSum = std::vector<Halide::Expr>;

// A plain sum may round by one unit with each term. One that `is_compensated` also keeps what it
// last rounded off (Kahan), and stays within two units at any length.
RunningSum empty_sum(Halide::Type real, bool is_compensated);

RunningSum plus_term(const RunningSum &sum, const Halide::Expr &term);

}  // namespace poolgen::core
