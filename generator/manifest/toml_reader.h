// Reads the TOML that people edit, manifests and tuning files, so that both forgive the same
// things. Every complaint is a BadInput with the file and the line.
#pragma once

// Bad input can fail toml++'s assertions just before it is reported, so they must neither abort
// nor, as they do with NDEBUG, become the compiler's assumptions.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include <algorithm>
#include <charconv>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "generator/manifest/toml_text.h"
#include "generator/support/bad_input.h"
#include "runtime/text/names.h"

namespace poolgen::core::toml_reader {

using KeyNames = std::vector<std::string_view>;

inline std::string place_of(const toml::source_region &source) {
  return (source.path ? *source.path : "file") + ":" + std::to_string(source.begin.line) + ": ";
}

[[noreturn]] inline void refuse(const toml::source_region &source, const std::string &message) {
  throw BadInput(place_of(source) + message);
}

// Item by item, because toml++ 3.3 has undefined behaviour where it lays out a list of fractions.
inline void show(std::ostream &out, const toml::node &value) {
  if (value.is_table()) {
    out << "{...}";
  } else if (const toml::array *list = value.as_array()) {
    constexpr size_t max_items = 100;
    out << '[';
    for (size_t i = 0; i < std::min(list->size(), max_items); ++i) {
      show(out << (i > 0 ? ", " : ""), (*list)[i]);
    }
    out << ']';
  } else {
    out << toml::node_view(&value);
  }
}

// One `key = value` of a table.
struct Entry {
  std::string key;
  const toml::node *value = nullptr;

  [[noreturn]] void refuse_value(const std::string &reason) const {
    constexpr size_t max_shown = 200;
    std::ostringstream shown;
    shown << key.substr(0, max_shown);
    if (value->is_string()) {
      shown << " = \"" << value->as_string()->get().substr(0, max_shown) << '"';
    } else if (!value->is_table() && !value->is_array_of_tables()) {
      show(shown << " = ", *value);
    }
    refuse(value->source(), shown.str().substr(0, 2 * max_shown) + ": " + reason);
  }

  const std::string &text() const {
    if (!value->is_string()) refuse_value("write this as text, in quotes");
    return value->as_string()->get();
  }

  bool flag() const {
    if (!value->is_boolean()) refuse_value("write true or false");
    return value->as_boolean()->get();
  }

  // Programs that write TOML often put numbers in quotes.
  template <typename Number>
  std::optional<Number> number() const {
    if (value->is_number()) return value->value<Number>();
    const std::string_view digits = value->value_or(std::string_view());
    Number read{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), read);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return read;
  }

  int64_t whole_number() const {
    const std::optional<int64_t> whole =
        value->is_floating_point() ? std::nullopt : number<int64_t>();
    if (!whole) refuse_value("write this as a whole number, in digits alone");
    return *whole;
  }

  // Gives this entry's line to a complaint from code that knows nothing of files.
  template <typename Action>
  auto blame_for(const Action &action) const {
    try {
      return action();
    } catch (const BadInput &error) {
      refuse(value->source(), error.what());
    }
  }
};

// A table's entries in the file's order. Keys match in any letter case, as in a problem line.
class Entries {
 public:
  explicit Entries(const toml::table &table) {
    for (const auto &[key, value] : table) entries_.push_back({std::string(key.str()), &value});
    std::sort(entries_.begin(), entries_.end(), [](const Entry &a, const Entry &b) {
      return a.value->source().begin < b.value->source().begin;
    });
  }

  const std::vector<Entry> &all() const { return entries_; }

  const Entry *find(std::string_view key) const {
    const Entry *found = nullptr;
    for (const Entry &entry : entries_) {
      if (!same_name(entry.key, key)) continue;
      if (found) entry.refuse_value("repeats the key " + found->key + "; keep one");
      found = &entry;
    }
    return found;
  }

 private:
  std::vector<Entry> entries_;
};

inline bool is_among(const std::string &key, const KeyNames &names) {
  return std::any_of(names.begin(), names.end(),
                     [&](std::string_view name) { return same_name(key, name); });
}

[[noreturn]] inline void refuse_unknown(const Entry &entry, std::string_view nearest,
                                        const std::string &otherwise) {
  entry.refuse_value("unknown key; " +
                     (nearest.empty() ? otherwise : "did you mean " + std::string(nearest) + "?"));
}

inline void check_keys(const Entries &entries, const KeyNames &known, const std::string &advice) {
  for (const Entry &entry : entries.all()) {
    if (!is_among(entry.key, known)) refuse_unknown(entry, nearest_name(entry.key, known), advice);
  }
}

// Comes before the other checks, since a newer file may have keys that are unknown here.
inline void check_version(const Entries &entries, int newest, const std::string &kind_of_file) {
  const Entry *version = entries.find("version");
  if (!version) return;
  const std::string supported = std::to_string(newest);
  if (version->whole_number() > newest) {
    version->refuse_value("this poolgen reads " + kind_of_file + "s up to version " + supported +
                          "; install a newer poolgen");
  }
  if (version->whole_number() < 1) version->refuse_value("write version = " + supported);
}

inline std::string line_of(std::string_view text, size_t number) {
  for (size_t line = 1; line < number; ++line) take_until(text, '\n');
  return std::string(take_until(text, '\n').substr(0, 200));
}

inline toml::table parse_toml(std::string_view typed, const std::string &file_name,
                              const TomlFormat &format) {
  const std::string text = strict_toml(typed, file_name, format);
  try {
    return toml::parse(text, file_name);
  } catch (const toml::parse_error &error) {
    refuse(error.source(), "not valid TOML: " + std::string(error.description()) +
                               "\n  in: " + line_of(text, error.source().begin.line));
  }
}

}  // namespace poolgen::core::toml_reader
