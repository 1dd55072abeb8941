#include "generator/library/names.h"

#include <algorithm>
#include <cctype>
#include <string_view>
#include <utility>

#include "generator/support/bad_input.h"
#include "runtime/problem/open_problem.h"

namespace poolgen::core {
namespace {

constexpr size_t max_name_length = 200;

// A direct entry's name has an underscore, so few can collide with it: keywords, and what the
// generated code's own includes define.
constexpr std::string_view language_names =
    " and_eq not_eq or_eq xor_eq const_cast dynamic_cast reinterpret_cast static_cast co_await"
    " co_return co_yield static_assert thread_local typeof_unqual aligned_alloc quick_exit"
    " at_quick_exit on_exit posix_memalign fd_set fd_mask u_char u_short u_int u_long ";

// With _t after them, these are types of those includes.
constexpr std::string_view type_stems =
    " char8 char16 char32 wchar size ssize ptrdiff nullptr max_align intptr uintptr intmax uintmax"
    " int8 int16 int32 int64 uint8 uint16 uint32 uint64 div ldiv lldiv pid uid gid off mode dev id"
    " key clock timer ";

// NAME.h or libNAME.a would hide the system's file from a program that uses the library.
constexpr std::string_view system_files =
    " c m dl pthread features math stddef stdint stdio stdlib string alloca assert complex ctype"
    " endian errno fenv float inttypes limits locale memory sched setjmp signal stdarg stdbool"
    " strings threads time unistd wchar ";

bool is_listed(std::string_view list, const std::string &word) {
  return list.find(" " + word + " ") != std::string_view::npos;
}

std::string upper_case(std::string text) {
  for (char &letter : text) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  return text;
}

// Whether the name is WORD or starts with WORD_, in any letter case.
bool starts_with_word(const std::string &name, const std::string &upper_word) {
  return upper_case(name + "_").rfind(upper_word + "_", 0) == 0;
}

[[noreturn]] void refuse(const char *what, const std::string &name, const std::string &reason) {
  throw BadInput(std::string(what) + " name \"" + name.substr(0, max_name_length) + "\" " + reason);
}

void check_identifier(const char *what, const std::string &name) {
  const bool plain = std::all_of(name.begin(), name.end(), [](unsigned char letter) {
    return letter < 128 && (std::isalnum(letter) || letter == '_');
  });
  if (name.empty() || !plain || std::isdigit(name[0])) {
    refuse(what, name,
           "is not a C identifier: use ASCII letters, digits and _, and do not start with a digit");
  }
  if (name.size() > max_name_length) {
    refuse(what, name, "is longer than " + std::to_string(max_name_length) + " characters");
  }
}

}  // namespace

LibraryNames::LibraryNames(std::string library) : library_(std::move(library)) {
  check_identifier("library", library_);
  if (library_[0] == '_') refuse("library", library_, "starts with _, which C reserves");
  if (starts_with_word(library_, "POOLGEN") || starts_with_word(library_, "HALIDE")) {
    refuse("library", library_, "is reserved: choose one that starts with another word");
  }
  if (is_listed(system_files, library_)) {
    refuse("library", library_, "would hide a system header or library: choose another");
  }
}

void LibraryNames::check_kernel(const std::string &kernel) {
  check_identifier("kernel", kernel);
}

void LibraryNames::add_kernel(const std::string &kernel) {
  check_kernel(kernel);
  const std::string entry = direct_entry(kernel);
  if (entry == table_function() || kernel.rfind("poolgen_", 0) == 0) {
    refuse("kernel", kernel, "gives " + entry + ", which poolgen reserves: choose another");
  }
  const bool is_type = entry.substr(entry.size() - 2) == "_t" &&
                       is_listed(type_stems, entry.substr(0, entry.size() - 2));
  if (is_type || is_listed(language_names, entry)) {
    refuse("kernel", kernel, "gives " + entry + ", which C or C++ reserves: choose another");
  }
  reserve(entry, kernel);
  reserve(scratch_macro(kernel), kernel);
}

void LibraryNames::add_problem(const std::string &kernel, const Problem &problem) {
  if (is_open(problem)) reserve(shapes_function(kernel), kernel);
  for (const auto &macro : extent_macros(kernel, problem)) reserve(macro.first, kernel);
}

void LibraryNames::refuse_macros(const std::function<bool(const std::string &)> &is_macro) const {
  for (const auto &[c_name, kernel] : owners_) {
    if (!is_macro(c_name)) continue;
    refuse("kernel", kernel,
           "gives " + c_name + ", a macro of C's headers: rename it or the library");
  }
}

void LibraryNames::reserve(const std::string &c_name, const std::string &kernel) {
  const auto [owner, is_new] = owners_.emplace(c_name, kernel);
  if (is_new) return;
  if (owner->second == kernel) refuse("kernel", kernel, "is used twice: rename one");
  refuse("kernel", kernel, "gives " + c_name + ", as \"" + owner->second + "\" does: rename one");
}

std::string LibraryNames::scratch_macro(const std::string &kernel) const {
  return upper_case(direct_entry(kernel)) + "_SCRATCH_BYTES";
}

std::vector<std::pair<std::string, int64_t>> LibraryNames::extent_macros(
    const std::string &kernel, const Problem &problem) const {
  std::vector<std::pair<std::string, int64_t>> macros;
  for (const Operand &operand : operands_of(problem)) {
    const std::string start = upper_case(direct_entry(kernel) + "_" + operand.name);
    int fixed = 0;
    for (int axis = 0; axis < operand.rank; ++axis) {
      if (operand.extents[axis] == box_count_extent || is_open_extent(problem, operand, axis))
        continue;
      macros.emplace_back(start + "_DIM" + std::to_string(axis), operand.extents[axis]);
      ++fixed;
    }
    if (fixed == operand.rank) macros.emplace_back(start + "_ELEMENTS", element_count(operand, 0));
  }
  return macros;
}

std::string LibraryNames::code_symbol(const std::string &kernel, std::string target) const {
  std::replace(target.begin(), target.end(), '-', '_');
  return library_ + "_poolgen_" + kernel + "_" + target;
}

}  // namespace poolgen::core
