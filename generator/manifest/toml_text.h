// Prepares the text of a manifest or a tuning file for the TOML parser: mends what people type that
// TOML forbids but that has one meaning, and bounds the time, memory and stack that parsing takes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace poolgen::core {

struct TomlFormat {
  const char *name;   // such as "manifest"
  size_t max_values;  // counting tables and the items of lists
};

// Of lists within lists; and of the dots in keys and the names of tables, in a whole file.
constexpr size_t max_toml_nesting = 100;

// Drops comments, puts bare values such as 3x3 in quotes, and keeps every line's number. Throws
// BadInput, with the line, past a limit or for a character that can only stand in quotes.
std::string strict_toml(std::string_view text, const std::string &file_name,
                        const TomlFormat &format);

}  // namespace poolgen::core
