#include "generator/support/problem_strings.h"

#include <iomanip>
#include <sstream>

#include "generator/support/bad_input.h"
#include "runtime/problem/open_problem.h"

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

std::string text_of(const Problem &problem, const Operand &operand) {
  std::ostringstream row;
  row << std::left << std::setw(8) << operand.name << ' ' << std::setw(5)
      << (operand.is_output ? "out" : "in") << std::setw(6) << name_of(operand.type);
  std::array<char, 64> shape{};
  TextWriter out(shape);
  write_shape(out, problem, operand);
  row << shape.data();
  return row.str();
}

}  // namespace poolgen::core
