// The one-line form of a problem, `OP key=value ...`. Generated libraries store their kernels'
// problems in this form, so it lives in the runtime and serves the tools as well.
#pragma once

#include <array>
#include <string_view>

#include "runtime/problem/problem.h"

namespace poolgen::core {

// Why a problem was refused.
struct ProblemError {
  std::array<char, 32> key{};       // the key at fault, so that a manifest can give its line
  std::array<char, 480> message{};  // the key, the value, the rule and the fix
};

// Parses, validates and normalises. On failure `problem` is untouched.
bool parse_problem(std::string_view text, Problem &problem, ProblemError &error);

// The canonical line, zero-terminated: it parses back to the same problem, and two spellings of
// one layer give the same line.
using ProblemLine = std::array<char, 896 + 2 * max_expression_chars>;
ProblemLine format_problem(const Problem &problem);

// Whether a word is a key of the line, in any letter case.
bool is_problem_key(std::string_view word);

// The key that a word most likely meant, or an empty view if none is close.
std::string_view nearest_problem_key(std::string_view word);

// Whether a line, which may be incomplete, gives a value for a key.
bool line_sets_key(std::string_view text, std::string_view key);

// Whether a key's value is an expression in braces.
bool is_expression_key(std::string_view word);

// The first `=` of a line that is not inside braces, where it would belong to an expression.
size_t find_key_sign(std::string_view text);

const char *layout_name(Layout layout, int spatial_rank);

}  // namespace poolgen::core
