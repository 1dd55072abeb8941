#include "runtime/gpu/formula.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "runtime/problem/extents.h"

namespace poolgen::core {
namespace {

struct Step {
  char operation = 0;
  int count = 0;
  std::array<int64_t, 3> numbers{};
};

int operand_count(char operation) {
  if (operation == '#' || operation == '$') return 1;
  if (operation == ':') return 3;
  return std::strchr("+-*/%mM<=!", operation) != nullptr ? 2 : 0;
}

// Reads one step and the space after it. The count is 0 if it is malformed.
Step read_step(const char *&text, const char *end) {
  Step step{*text};
  do {
    if (step.count == 3) return {};
    const auto [rest, error] = std::from_chars(text + 1, end, step.numbers[step.count++]);
    if (error != std::errc()) return {};
    text = rest;
  } while (*text == ',');
  if (text == end) return step;
  return *text++ == ' ' ? step : Step{};
}

bool divide(int64_t a, int64_t b, bool wants_remainder, int64_t &result) {
  if (a == INT64_MIN || b == INT64_MIN) return false;
  result = 0;
  if (b == 0) return true;
  const int64_t remainder = a % b < 0 ? a % b + (b < 0 ? -b : b) : a % b;
  result = wants_remainder ? remainder : a / b - (a % b >= 0 ? 0 : b < 0 ? -1 : 1);
  return true;
}

// False on overflow.
bool combine(char operation, int64_t a, int64_t b, int64_t &result) {
  switch (operation) {
    case '+':
      return !__builtin_add_overflow(a, b, &result);
    case '-':
      return !__builtin_sub_overflow(a, b, &result);
    case '*':
      return !__builtin_mul_overflow(a, b, &result);
    case '/':
    case '%':
      return divide(a, b, operation == '%', result);
    case 'm':
    case 'M':
      result = operation == 'm' ? std::min(a, b) : std::max(a, b);
      return true;
    default:
      result = (operation == '<' && a < b) || (operation == '=' && a == b) ? 1 : 0;
      return true;
  }
}

}  // namespace

bool starts_next_case(const char *formula) {
  return std::strncmp(formula, next_case_mark.data(), next_case_mark.size()) == 0;
}

bool is_formula(const char *text) {
  if (starts_next_case(text)) text += next_case_mark.size();
  const char *end = text + std::strlen(text);
  int steps = 0;
  for (; text != end; ++steps) {
    const Step step = read_step(text, end);
    if (step.count == 0 || step.count != operand_count(step.operation)) return false;
    const int64_t limit = step.operation == '$' ? slot_count : steps;
    for (int i = 0; i < step.count && step.operation != '#'; ++i) {
      if (step.numbers[i] < 0 || step.numbers[i] >= limit) return false;
    }
  }
  return steps >= 1 && steps <= max_formula_steps;
}

int64_t evaluate_formula(const char *formula, const int64_t *extents) {
  if (starts_next_case(formula)) formula += next_case_mark.size();
  const char *end = formula + std::strlen(formula);
  std::array<int64_t, max_formula_steps> values;
  int64_t value = -1;
  for (size_t steps = 0; formula != end; values[steps++] = value) {
    const auto [operation, count, at] = read_step(formula, end);
    if (operation == '#') {
      value = at[0];
    } else if (operation == '$') {
      value = extents[at[0]];
    } else if (operation == ':') {
      value = values[at[values[at[0]] != 0 ? 1 : 2]];
    } else if (operation == '!' && values[at[0]] != 0) {
      return values[at[1]];
    } else if (!combine(operation, values[at[0]], values[at[1]], value)) {
      return -1;
    }
  }
  return value;
}

}  // namespace poolgen::core
