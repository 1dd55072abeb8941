#include "generator/support/problem_strings.h"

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

std::string text_of(const Problem &problem) { return format_problem(problem).data(); }

std::string shape_text(const Operand &operand) {
  std::string text;
  for (int axis = 0; axis < operand.rank; ++axis) {
    if (axis > 0) text += 'x';
    const int64_t extent = operand.extents[axis];
    text += extent == box_count_extent ? "K" : std::to_string(extent);
  }
  return text;
}

}  // namespace poolgen::core
