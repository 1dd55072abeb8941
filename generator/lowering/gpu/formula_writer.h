// Writes expressions over the run-time numbers in the notation of runtime/gpu/formula.h.
#pragma once

#include <Halide.h>

#include <string>

namespace poolgen::core {

// Gives `result` if `condition` holds. Throws if either uses anything but integer arithmetic on
// slots.
std::string write_formula(const Halide::Expr &result, const Halide::Expr &condition, int otherwise);

// Whether a formula has room for this condition, and for a count of blocks after it.
bool fits_in_formula(const Halide::Expr &condition);

}  // namespace poolgen::core
