#include "generator/library/elf_object.h"

#include <cstring>
#include <stdexcept>
#include <utility>

namespace poolgen::core {
namespace {

void require(bool condition) {
  if (!condition) throw std::runtime_error("the compiler's output is not a 64-bit ELF object");
}

}  // namespace

template <typename Record>
Record ElfObject::read(size_t offset) const {
  require(offset <= bytes_.size() && sizeof(Record) <= bytes_.size() - offset);
  Record record;
  std::memcpy(&record, bytes_.data() + offset, sizeof record);
  return record;
}

template <typename Record>
void ElfObject::write(size_t offset, const Record &record) {
  std::memcpy(bytes_.data() + offset, &record, sizeof record);
}

ElfObject::ElfObject(std::string bytes) : bytes_(std::move(bytes)), header_(read<Elf64_Ehdr>(0)) {
  require(bytes_.compare(0, SELFMAG, ELFMAG) == 0 && header_.e_ident[EI_CLASS] == ELFCLASS64 &&
          header_.e_ident[EI_DATA] == ELFDATA2LSB && header_.e_type == ET_REL);
  for (size_t index = 0; index < header_.e_shnum; ++index) {
    if (section(index).sh_type == SHT_SYMTAB) symbols_ = section(index);
  }
  require(symbols_.sh_type == SHT_SYMTAB);
}

size_t ElfObject::section_offset(size_t index) const {
  require(index < header_.e_shnum);
  return header_.e_shoff + index * sizeof(Elf64_Shdr);
}

Elf64_Shdr ElfObject::section(size_t index) const {
  return read<Elf64_Shdr>(section_offset(index));
}

std::string ElfObject::name_in(size_t string_section, size_t offset) const {
  const size_t start = section(string_section).sh_offset + offset;
  require(start < bytes_.size());
  return bytes_.c_str() + start;
}

// The symbol table lists local symbols first, and sh_info counts them.
std::vector<size_t> ElfObject::global_symbol_offsets() const {
  require(symbols_.sh_size <= bytes_.size());
  std::vector<size_t> offsets;
  for (size_t index = symbols_.sh_info; index < symbols_.sh_size / sizeof(Elf64_Sym); ++index) {
    offsets.push_back(symbols_.sh_offset + index * sizeof(Elf64_Sym));
  }
  return offsets;
}

std::vector<std::string> ElfObject::globals(bool defined) const {
  std::vector<std::string> names;
  for (const size_t offset : global_symbol_offsets()) {
    const auto symbol = read<Elf64_Sym>(offset);
    if ((symbol.st_shndx != SHN_UNDEF) == defined) {
      names.push_back(name_in(symbols_.sh_link, symbol.st_name));
    }
  }
  return names;
}

bool ElfObject::wants_executable_stack() const {
  for (size_t index = 0; index < header_.e_shnum; ++index) {
    const Elf64_Shdr candidate = section(index);
    if (name_in(header_.e_shstrndx, candidate.sh_name) == ".note.GNU-stack") {
      return (candidate.sh_flags & SHF_EXECINSTR) != 0;
    }
  }
  return true;
}

// A longer copy of the string table goes at the end of the file, so that nothing else has to move.
void ElfObject::hide_globals_as(const std::function<std::string(const std::string &)> &new_name) {
  Elf64_Shdr string_section = section(symbols_.sh_link);
  require(string_section.sh_offset < bytes_.size());
  std::string strings = bytes_.substr(string_section.sh_offset, string_section.sh_size);
  for (const size_t offset : global_symbol_offsets()) {
    auto symbol = read<Elf64_Sym>(offset);
    if (symbol.st_shndx == SHN_UNDEF) continue;
    const std::string name = new_name(name_in(symbols_.sh_link, symbol.st_name));
    symbol.st_name = static_cast<Elf64_Word>(strings.size());
    symbol.st_other = (symbol.st_other & ~ELF64_ST_VISIBILITY(0xff)) | STV_HIDDEN;
    strings.append(name).push_back('\0');
    write(offset, symbol);
  }
  string_section.sh_offset = bytes_.size();
  string_section.sh_size = strings.size();
  write(section_offset(symbols_.sh_link), string_section);
  bytes_ += strings;
}

}  // namespace poolgen::core
