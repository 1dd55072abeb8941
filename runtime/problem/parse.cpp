// Splits a problem line into its operator and values, and checks each value by itself. What the
// values mean together is builder.cpp's job.
#include <algorithm>
#include <cfloat>

#include "runtime/problem/stages.h"
#include "runtime/problem/text.h"
#include "runtime/text/names.h"
#include "runtime/text/numbers.h"

namespace poolgen::core {
namespace {

using std::string_view;
using LineBuffer = std::array<char, 4096>;

string_view trimmed(string_view text, string_view junk = " ") {
  while (!text.empty() && text.front() == ' ') text.remove_prefix(1);
  while (!text.empty() && junk.find(text.back()) != string_view::npos) text.remove_suffix(1);
  return text;
}

// Removes one pair of enclosing marks, from a list of such pairs.
string_view unwrapped(string_view text, string_view pairs) {
  for (size_t i = 0; i < pairs.size() && text.size() >= 2; i += 2) {
    if (text.front() == pairs[i] && text.back() == pairs[i + 1]) {
      return trimmed({text.data() + 1, text.size() - 2});
    }
  }
  return text;
}

// Copies a line, with plain characters for those that come from editors and web pages.
string_view plain_copy(string_view text, LineBuffer &buffer) {
  constexpr std::array<std::array<string_view, 2>, 6> replacements{
      {{"\t", " "}, {"\r", " "}, {"\n", " "}, {"\u00a0", " "}, {"\ufeff", " "}, {"\u00d7", "x"}}};
  size_t length = 0;
  bool is_in_braces = false;
  while (!text.empty() && length < buffer.size()) {
    std::array<string_view, 2> step{first_chars(text, 1), first_chars(text, 1)};
    for (const auto &replacement : replacements) {
      if (first_chars(text, replacement[0].size()) == replacement[0]) step = replacement;
    }
    if (text[0] == '{' || text[0] == '}') is_in_braces = text[0] == '{';
    if (is_in_braces && step[0] == "\u00d7") step[1] = "*";
    text.remove_prefix(step[0].size());
    buffer[length++] = step[1][0];
  }
  return trimmed({buffer.data(), length});
}

// Removes and returns the text before the next key. A key is the word before an `=`, which lets
// values hold spaces.
string_view take_until_key(string_view &text) {
  size_t end = text.size();
  if (const size_t equals = find_key_sign(text); equals != string_view::npos) {
    const size_t last_letter = first_chars(text, equals).find_last_not_of(' ');
    end = last_letter == string_view::npos ? 0 : text.find_last_of(" ,;", last_letter) + 1;
  }
  const string_view taken = first_chars(text, end);
  text.remove_prefix(end);
  return trimmed(taken, " ,;");
}

struct Pair {
  string_view key;
  string_view value;
};

Pair take_pair(string_view &text) {
  const size_t equals = find_key_sign(text);
  const string_view key = trimmed(first_chars(text, equals));
  text.remove_prefix(equals + 1);
  return {key, unwrapped(take_until_key(text), "\"\"''")};
}

// Reads `3`, `3x2`, `3,2`, `[3, 2]`, `(3,)` or `[3 2]`. One list has one kind of separator.
bool read_list(string_view text, Value &value) {
  const string_view inner = unwrapped(text, "[](){}");
  const bool bracketed = inner.size() != text.size();
  string_view separators = bracketed && text[0] == '{' ? "xX*" : "xX";
  text = bracketed ? trimmed(inner, " ,") : inner;
  if (text.find_first_of(separators) == string_view::npos) {
    separators = bracketed && text.find(',') == string_view::npos ? " " : ",";
  }
  while (value.count < static_cast<int>(value.list.size())) {
    const size_t end = text.find_first_of(separators);
    const string_view item = trimmed(first_chars(text, end));
    const std::optional<int64_t> number = item == "?" ? 1 : parse_integer(item);
    if (!number) return false;
    if (item == "?") value.open |= 1U << value.count;
    value.list[value.count++] = *number;
    if (end == string_view::npos) return true;
    text.remove_prefix(end + 1);
    text = trimmed(text);
  }
  return false;
}

bool read_numbers(const KeyInfo &info, Value &value) {
  if (info.takes.numbers == Numbers::none) return false;
  if (info.takes.numbers == Numbers::expression)
    return value.text.size() >= 2 && value.text.front() == '{' && value.text.back() == '}';
  if (info.takes.numbers == Numbers::integer || info.takes.numbers == Numbers::list) {
    const auto fits = [&](int64_t n) { return n >= info.takes.lowest && n <= info.takes.highest; };
    return read_list(value.text, value) &&
           (info.takes.numbers == Numbers::list || value.count == 1) &&
           std::all_of(value.list.begin(), value.list.begin() + value.count, fits);
  }
  const std::optional<double> real = parse_real(value.text);
  if (!real) return false;
  value.real = *real;
  if (info.takes.numbers == Numbers::element) return true;
  if (info.takes.numbers == Numbers::real) {
    return *real >= static_cast<double>(info.takes.lowest) &&
           *real <= static_cast<double>(info.takes.highest);
  }
  const auto rounded = static_cast<float>(*real);
  return rounded > 0 && rounded <= FLT_MAX;
}

void write_rule(TextWriter &out, const KeyInfo &info) {
  out << "write ";
  write_choices(out, info.takes.words);
  if (info.takes.numbers == Numbers::none) return;
  if (!info.takes.words.empty()) out << ", or ";
  if (info.takes.numbers == Numbers::expression || info.takes.numbers == Numbers::element) {
    out << (info.takes.numbers == Numbers::element
                ? "a number"
                : "an expression between { and }, such as {max(x, 0)}");
    return;
  }
  if (info.takes.numbers == Numbers::positive_float ||
      info.takes.numbers == Numbers::positive_double) {
    out << "a number above 0 that is finite as an f32, such as 0.25";
    return;
  }
  if (info.takes.numbers == Numbers::list) {
    out << "whole numbers";
  } else {
    out << (info.takes.numbers == Numbers::integer ? "a whole number" : "a number");
  }
  out << " from " << info.takes.lowest << " to " << info.takes.highest;
  if (info.takes.numbers == Numbers::list) {
    out << ", such as " << (info.key == Key::shape ? "1x64x112x112" : "3x2");
  }
  if (info.key == Key::shape) out << ", with ? for an extent that is known only at run time";
  if (info.key == Key::samples) out << "; 0 suits the count to each box";
}

void write_suggestion(TextWriter &out, string_view suggestion) {
  if (!suggestion.empty()) out << "; did you mean " << suggestion << "?";
}

bool read_value(const KeyInfo &info, Value &value, ProblemError &error) {
  value.word = find_choice(info.takes.words, value.text).value_or(-1);
  const bool is_valid = value.is_word() || read_numbers(info, value);
  const bool is_wrongly_open =
      value.open != 0 && (info.takes.numbers != Numbers::list || info.key == Key::samples);
  if (is_valid && !is_wrongly_open) return true;

  Refusal refusal(error, info.name, value.text);
  if (is_wrongly_open)
    return refusal << "this cannot be left to run time; give a number for each ?";
  if (info.key == Key::pad && same_name(value.text, "same")) {
    return refusal << "pad takes numbers; write same=upper or same=lower instead";
  }
  refusal << (value.text.empty() ? "the value is missing; " : "invalid value; ");
  write_rule(refusal.out(), info);
  write_suggestion(refusal.out(), nearest_choice(info.takes.words, value.text));
  return false;
}

bool refuse_unknown_key(Kind kind, const Pair &pair, ProblemError &error) {
  Refusal refusal(error, pair.key, pair.value);
  if (pair.key.empty()) return refusal << "an = has no key before it; write key=value";
  if (same_name(pair.key, "boxes")) {
    return refusal << "the number of boxes is given to each run, not to the problem; remove it";
  }
  refusal << "unknown key";
  const string_view nearest = nearest_problem_key(pair.key);
  write_suggestion(refusal.out(), nearest);
  if (!nearest.empty()) return false;
  refusal << "; " << name_of(kind) << " takes";
  for (const KeyInfo &info : key_table) {
    if (info.serves(kind)) refusal << (info.key == Key::shape ? " " : ", ") << info.name;
  }
  return false;
}

bool read_pair(const Pair &pair, Settings &settings, ProblemError &error) {
  const KeyInfo *info = find_key(pair.key);
  if (info == nullptr) return refuse_unknown_key(settings.kind, pair, error);
  if (!info->serves(settings.kind)) {
    Refusal refusal(error, info->name, pair.value);
    refusal << name_of(settings.kind) << " does not use this key; remove it, or choose one of:";
    for (const OperatorInfo &other : operator_table) {
      if (info->serves(other.kind)) refusal << " " << other.name;
    }
    return false;
  }
  Value &value = settings[info->key];
  if (value.given) {
    Refusal refusal(error, info->name, pair.value);
    (refusal << "the key is repeated, after " << info->name << "=").out().quote(value.text);
    return refusal << "; keep one";
  }
  value.given = true;
  value.text = pair.value;
  return read_value(*info, value, error);
}

bool read_operator(string_view text, Kind &kind, ProblemError &error) {
  const string_view word = first_chars(text, text.find(' '));
  const auto *const found =
      std::find_if(operator_table.begin(), operator_table.end(),
                   [&](const OperatorInfo &info) { return same_name(word, info.name); });
  if (found == operator_table.end()) {
    Refusal refusal(error, "op", word);
    refusal << (word.empty() ? "the operator is missing" : "unknown operator")
            << "; start the line with ";
    for (const OperatorInfo &info : operator_table) {
      const bool is_first = &info == operator_table.begin();
      refusal << (is_first ? "" : &info == &operator_table.back() ? " or " : ", ") << info.name;
    }
    write_suggestion(refusal.out(), nearest_operator(word));
    return false;
  }
  kind = found->kind;
  text.remove_prefix(word.size());
  if (text.empty()) return true;
  return Refusal(error, trimmed(text), "") << "expected key=value, such as shape=1x64x112x112";
}

}  // namespace

size_t find_key_sign(string_view text) {
  size_t place = text.find_first_of("={");
  while (place != string_view::npos && text[place] == '{')
    place = text.find_first_of("={", text.find('}', place));
  return place;
}

bool parse_problem(string_view text, Problem &problem, ProblemError &error) {
  LineBuffer buffer;
  if (text.size() > buffer.size()) {
    return Refusal(error, "", "") << "the line has " << text.size() << " bytes, over the limit of "
                                  << buffer.size();
  }
  text = plain_copy(text, buffer);

  Settings settings;
  if (!read_operator(take_until_key(text), settings.kind, error)) return false;
  while (!text.empty()) {
    if (!read_pair(take_pair(text), settings, error)) return false;
  }

  Problem built;
  if (!build_problem(settings, built, error) || !check_limits(settings, built, error)) return false;
  normalise(built);
  problem = built;
  return true;
}

bool line_sets_key(string_view text, string_view key) {
  LineBuffer buffer;
  text = plain_copy(text, buffer);
  for (take_until_key(text); !text.empty();) {
    if (same_name(take_pair(text).key, key)) return true;
  }
  return false;
}

}  // namespace poolgen::core
