// Just enough of a relocatable 64-bit ELF file to list and rename its symbols. Doing this here
// spares users the binutils of every target.
#pragma once

#include <elf.h>

#include <functional>
#include <string>
#include <vector>

namespace poolgen::core {

class ElfObject {
 public:
  // Throws std::runtime_error, here or later, if the bytes are not such a file.
  explicit ElfObject(std::string bytes);

  const std::string &bytes() const { return bytes_; }
  int machine() const { return header_.e_machine; }

  std::vector<std::string> defined_globals() const { return globals(true); }
  std::vector<std::string> undefined_globals() const { return globals(false); }

  // Without a note that says otherwise, linkers give the whole program an executable stack.
  bool wants_executable_stack() const;

  // Renames every global that the object defines, and keeps it out of shared objects' exports.
  void hide_globals_as(const std::function<std::string(const std::string &)> &new_name);

 private:
  template <typename Record>
  Record read(size_t offset) const;
  template <typename Record>
  void write(size_t offset, const Record &record);

  size_t section_offset(size_t index) const;
  Elf64_Shdr section(size_t index) const;
  std::string name_in(size_t string_section, size_t offset) const;
  std::vector<size_t> global_symbol_offsets() const;
  std::vector<std::string> globals(bool defined) const;

  std::string bytes_;
  Elf64_Ehdr header_{};
  Elf64_Shdr symbols_{};
};

}  // namespace poolgen::core
