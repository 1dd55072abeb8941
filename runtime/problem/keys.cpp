#include "runtime/problem/keys.h"

#include "runtime/text/names.h"

namespace poolgen::core {
namespace {

void consider_spellings(NearestName &nearest, std::string_view spellings, std::string_view name) {
  while (!spellings.empty()) nearest.consider(take_until(spellings, ','), name);
}

}  // namespace

const KeyInfo *find_key(std::string_view name) {
  for (const KeyInfo &info : key_table) {
    if (same_name(name, info.name)) return &info;
  }
  return nullptr;
}

bool is_problem_key(std::string_view word) {
  return find_key(word) != nullptr;
}

bool is_expression_key(std::string_view word) {
  const KeyInfo *info = find_key(word);
  return info != nullptr && info->takes.numbers == Numbers::expression;
}

std::string_view nearest_problem_key(std::string_view word) {
  NearestName nearest(word);
  for (const KeyInfo &info : key_table) nearest.consider(info.name);
  for (const KeyInfo &info : key_table) consider_spellings(nearest, info.foreign_names, info.name);
  return nearest.best();
}

std::string_view nearest_operator(std::string_view word) {
  NearestName nearest(word);
  for (const OperatorInfo &info : operator_table) {
    nearest.consider(info.name);
    consider_spellings(nearest, info.foreign_names, info.name);
  }
  return nearest.best();
}

std::optional<int> find_choice(Choices choices, std::string_view word) {
  for (int index = 0; !choices.empty(); ++index) {
    for (std::string_view spellings = take_until(choices, '|'); !spellings.empty();) {
      if (same_name(word, take_until(spellings, ','))) return index;
    }
  }
  return std::nullopt;
}

std::string_view choice_name(Choices choices, int index) {
  for (; index > 0; --index) take_until(choices, '|');
  std::string_view spellings = take_until(choices, '|');
  return take_until(spellings, ',');
}

std::string_view nearest_choice(Choices choices, std::string_view word) {
  NearestName nearest(word);
  while (!choices.empty()) {
    const std::string_view spellings = take_until(choices, '|');
    consider_spellings(nearest, spellings, choice_name(spellings, 0));
  }
  return nearest.best();
}

void write_choices(TextWriter &out, Choices choices) {
  for (bool first = true; !choices.empty(); first = false) {
    const std::string_view name = choice_name(take_until(choices, '|'), 0);
    if (!first) out << (choices.empty() ? " or " : ", ");
    out << name;
  }
}

Refusal::Refusal(ProblemError &error, std::string_view key, std::string_view value)
    : out_(error.message) {
  TextWriter(error.key).quote(key);
  if (key.empty()) return;
  out_.quote(key);
  if (!value.empty()) (out_ << "=").quote(value);
  out_ << ": ";
}

const char *layout_name(Layout layout, int spatial_rank) {
  for (const LayoutChoice &choice : layout_choices) {
    if (choice.layout == layout && choice.rank == spatial_rank) return choice.name;
  }
  return "unknown";
}

}  // namespace poolgen::core
