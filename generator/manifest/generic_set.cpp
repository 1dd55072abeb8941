#include "generator/manifest/generic_set.h"

#include "generator/support/bad_input.h"
#include "runtime/problem/text.h"

namespace poolgen::core {
namespace {

constexpr int least_window = 2;
constexpr int largest_window = 13;

// The line with a `?` for each extent, of which the layout decides the number.
std::string with_shape(const std::string &line) {
  if (line_sets_key(line, "shape")) return line;
  for (const char *shape : {" shape=?x?x?", " shape=?x?x?x?x?"}) {
    Problem problem;
    ProblemError error;
    const bool is_valid = parse_problem(line + shape + " kernel=?", problem, error);
    const bool has_other_fault = std::string_view(error.key.data()) != "shape";
    if (line_sets_key(line, "layout") && (is_valid || has_other_fault)) return line + shape;
  }
  return line + " shape=?x?x?x?";
}

}  // namespace

std::vector<GenericMember> generic_set(const std::string &line) {
  for (const char *key : {"kernel", "stride", "dilation", "pad", "pad_end", "same", "output"}) {
    if (!line_sets_key(line, key)) continue;
    throw BadInput(std::string("a generic set serves every window, so remove ") + key +
                   "; or remove generic, and write ? for what varies");
  }
  const std::string start = with_shape(line);
  std::vector<GenericMember> members;
  for (int window = least_window; window <= largest_window; ++window) {
    const std::string size = std::to_string(window);
    members.push_back({"_" + size + "x" + size, start + " kernel=" + size + " stride=? pad=?"});
  }
  members.push_back({"_any", start + " kernel=? stride=? dilation=? pad=?"});
  return members;
}

}  // namespace poolgen::core
