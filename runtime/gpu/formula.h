// The formulas in a kernel table, which give a launch's blocks or a run's scratch from the slots of
// runtime/problem/extents.h. Generated libraries hold them, so the notation only ever gains
// operators.
//
// A formula is a list of steps with a space between them. Each step gives an int64, and the last
// gives the result. Operands are the numbers of earlier steps, from 0.
//
//   #N  the number N        $N  slot N          +A,B  -A,B  *A,B
//   /A,B  %A,B              Euclidean, and 0 if B is 0
//   mA,B  MA,B              the lesser and the greater
//   <A,B  =A,B              1 or 0
//   :A,B,C                  B if A is not 0, and otherwise C
//   !A,B                    0, but if A is not 0 the formula ends at once, with B as its result
//
// For example, "$1 #7 *0,1" is seven times the batch.
//
// A launch whose formula starts with "| " is the first of another case. If an earlier launch has
// blocks, it and all after it are skipped.
#pragma once

#include <cstdint>
#include <string_view>

namespace poolgen::core {

constexpr int max_formula_steps = 1024;

constexpr std::string_view next_case_mark = "| ";

bool starts_next_case(const char *formula);

// Whether the text is a formula. Only such a one may be evaluated.
bool is_formula(const char *text);

// Negative if the kernel refuses these extents, as it does when a step overflows.
int64_t evaluate_formula(const char *formula, const int64_t *extents);

}  // namespace poolgen::core
