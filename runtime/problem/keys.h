// A line's values before they are given a meaning, and the lookups in key_table.h that read them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/problem/key_table.h"
#include "runtime/problem/problem.h"
#include "runtime/problem/text.h"
#include "runtime/text/text_writer.h"

namespace poolgen::core {

const KeyInfo *find_key(std::string_view name);

std::string_view nearest_operator(std::string_view word);

// What the words of `layout`, `dtype` and `indices` stand for.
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
constexpr std::array<DataType, 8> tensor_types{DataType::f32, DataType::f16, DataType::bf16,
                                               DataType::u8,  DataType::i8,  DataType::f64,
                                               DataType::u16, DataType::i16};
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
  // What a Field holds for it.
  double number() const {
    return is_word() ? word : count > 0 ? static_cast<double>(list[0]) : real;
  }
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
