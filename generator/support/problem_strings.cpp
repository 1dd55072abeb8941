#include "generator/support/problem_strings.h"

#include <iomanip>
#include <sstream>

#include "generator/support/bad_input.h"
#include "runtime/problem_text.h"

namespace poolgen::core {

Problem problem_from_text(std::string_view text) {
  Problem problem;
  ProblemError error;
  if (!parse_problem(text, problem, error)) {
    throw BadInput(std::string(error.message.data()) + "\n  in: " + std::string(text));
  }
  return problem;
}

std::string text_of(const Problem &problem) {
  return format_problem(problem).data();
}

std::string text_of(const Operand &operand) {
  std::ostringstream row;
  row << std::left << std::setw(9) << operand.name << std::setw(5)
      << (operand.is_output ? "out" : "in") << std::setw(6) << name_of(operand.type);
  for (int axis = 0; axis < operand.rank; ++axis) {
    const int64_t extent = operand.extents[axis];
    row << (axis > 0 ? "x" : "") << (extent == box_count_extent ? "K" : std::to_string(extent));
  }
  return row.str();
}

}  // namespace poolgen::core
