// The runtime's problem text, for code that has strings and exceptions.
#pragma once

#include <string>
#include <string_view>

#include "runtime/problem/operands.h"
#include "runtime/problem/problem.h"

namespace poolgen::core {

// Throws BadInput with the parser's message and the line.
Problem problem_from_text(std::string_view text);

// The canonical line.
std::string text_of(const Problem &problem);

// A table's row, such as `y  out  f32  Kx?x7x7`, with K for the number of boxes.
std::string text_of(const Problem &problem, const Operand &operand);

}  // namespace poolgen::core
