// The keys of the problem line, and a line's values before they are given a meaning. One table
// drives parsing, suggestions and formatting, so a new key is a row here plus its meaning in
// problem_builder.cpp and problem_format.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/problem.h"
#include "runtime/problem_text.h"
#include "runtime/text_writer.h"

namespace poolgen::core {

// In the order of the canonical line.
// clang-format off
enum class Key : uint8_t {
  shape, layout, dtype, levels, level_heights, level_widths,
  kernel, stride, dilation, pad, pad_end, same, rounding, ceil_mode, output,
  p, lp_abs, lp_scale, divisor, count_include_pad,
  scale, samples, aligned, roi_offset, roi_min_size, roi_border, roi_reduce,
  indices, index_scope, index_order, nan,
  in_scale, in_zero, out_scale, out_zero, quant_round,
  pass, max_grad, strided,
};
// clang-format on
constexpr int key_count = static_cast<int>(Key::strided) + 1;

// The numbers that a key takes, besides its words.
enum class Numbers : uint8_t { none, integer, list, real, positive_float, positive_double };

// Choices are written `first|second,alias,alias|third`, in the order of their enumeration.
using Choices = std::string_view;

struct KeyInfo {
  Key key;
  std::string_view name;
  unsigned kinds;  // 1 << Kind, for each operator that takes it
  Choices words;
  Numbers numbers;
  int64_t lowest;
  int64_t highest;
  std::string_view foreign_names;  // what other libraries call it; only for suggestions

  bool serves(Kind kind) const { return ((kinds >> static_cast<int>(kind)) & 1) != 0; }
};

const std::array<KeyInfo, key_count> &key_table();
inline const KeyInfo &info_of(Key key) {
  return key_table()[static_cast<int>(key)];
}
const KeyInfo *find_key(std::string_view name);

constexpr Choices operator_names = "max|avg|lp|subsample|unpool|roi_align|roi_pool";
constexpr int kind_count = static_cast<int>(Kind::roi_pool) + 1;
std::string_view nearest_operator(std::string_view word);

// What the words of `layout` and `indices` stand for.
struct LayoutChoice {
  const char *name;
  Layout layout;
  int rank;
};
constexpr std::array<LayoutChoice, 8> layout_choices{{
    {"nchw", Layout::channels_first, 2},
    {"nhwc", Layout::channels_last, 2},
    {"ncw", Layout::channels_first, 1},
    {"nwc", Layout::channels_last, 1},
    {"ncdhw", Layout::channels_first, 3},
    {"ndhwc", Layout::channels_last, 3},
    {"nchw8c", Layout::blocked8, 2},
    {"nchw16c", Layout::blocked16, 2},
}};
constexpr std::array<DataType, 4> index_types{DataType::i32, DataType::i64, DataType::u32,
                                              DataType::u8};

std::optional<int> find_choice(Choices choices, std::string_view word);
std::string_view choice_name(Choices choices, int index);
std::string_view nearest_choice(Choices choices, std::string_view word);
void write_choices(TextWriter &out, Choices choices);

// A word, a list of integers or a real number.
struct Value {
  bool given = false;
  std::string_view text;  // as the user wrote it
  int word = -1;          // its place among the key's words
  int count = 0;
  std::array<int64_t, max_levels> list{};
  unsigned open = 0;  // a bit for each place in the list that is `?`, where the list holds 1
  double real = 0;

  bool is_word() const { return word >= 0; }
  bool is_open(int place) const { return ((open >> (count == 1 ? 0 : place)) & 1) != 0; }
};

struct Settings {
  Kind kind = Kind::max;
  std::array<Value, key_count> values{};

  Value &operator[](Key key) { return values[static_cast<int>(key)]; }
  const Value &operator[](Key key) const { return values[static_cast<int>(key)]; }
};

// The message for a key at fault. It opens with `key=value: ` and converts to false, so that a
// check can end in `return Refusal(...) << "the rule; the fix"`.
class Refusal {
 public:
  Refusal(ProblemError &error, std::string_view key, std::string_view value);
  Refusal(ProblemError &error, const Settings &settings, Key key)
      : Refusal(error, info_of(key).name, settings[key].text) {}

  template <typename Part>
  Refusal &operator<<(const Part &part) {
    out_ << part;
    return *this;
  }
  TextWriter &out() { return out_; }
  operator bool() const { return false; }

 private:
  TextWriter out_;
};

}  // namespace poolgen::core
