#include "generator/library/archive.h"

#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "generator/library/elf_object.h"

namespace poolgen::core {
namespace {

constexpr std::string_view signature = "!<arch>\n";

std::string field(const std::string &text, size_t width) {
  if (text.size() > width) throw std::length_error("too long for an archive's header: " + text);
  return text + std::string(width - text.size(), ' ');
}

// The header's fields are the name, date, owner, group, mode and size. Members start at even bytes.
std::string member(const std::string &name, const std::string &contents) {
  return field(name + "/", 16) + field("0", 12) + field("0", 6) + field("0", 6) + field("644", 8) +
         field(std::to_string(contents.size()), 10) + "`\n" + contents +
         std::string(contents.size() % 2, '\n');
}

std::string big_endian(size_t value) {
  if (value > UINT32_MAX) throw std::length_error("an archive holds at most 4 GB");
  std::string bytes;
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}

}  // namespace

std::string archive_of(const std::vector<ObjectFile> &objects) {
  std::string members;
  std::string symbol_names;
  std::vector<size_t> symbol_homes;  // where in `members` each is defined
  for (const ObjectFile &object : objects) {
    for (const std::string &symbol : ElfObject(object.bytes).defined_globals()) {
      symbol_names.append(symbol).push_back('\0');
      symbol_homes.push_back(members.size());
    }
    members += member(object.name, object.bytes);
  }
  symbol_names.append(symbol_names.size() % 2, '\0');

  const auto index_for = [&](size_t members_start) {
    std::string index = big_endian(symbol_homes.size());
    for (const size_t home : symbol_homes) index += big_endian(members_start + home);
    return member("", index + symbol_names);
  };
  return std::string(signature) + index_for(signature.size() + index_for(0).size()) + members;
}

}  // namespace poolgen::core
