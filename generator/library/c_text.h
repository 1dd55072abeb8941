// The C that goes with a library's compiled kernels: the header that users include, and the glue
// that defines what the header declares.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generator/library/library.h"
#include "generator/library/names.h"
#include "generator/support/kernel.h"
#include "runtime/problem/operands.h"

namespace poolgen::core {

// A row of the kernel table.
struct TableRow {
  KernelRequest request;
  std::string symbol;  // of its compiled code
  const CompiledKernel *code = nullptr;

  // The glue's poolgen_run_tasks, which calls the code in the floating-point mode that it needs.
  std::string entrance() const { return symbol + "_run"; }
};

// A direct entry: the CPU rows that share a name, best instruction set first.
struct DirectEntry {
  std::vector<TableRow> choices;

  const std::string &name() const { return choices.front().request.name; }
  const Problem &problem() const { return choices.front().request.problem; }
  int64_t scratch_bytes() const;
  std::string signature(const LibraryNames &names) const;
  // That of the function which gives an open problem's output shapes.
  std::string shapes_signature(const LibraryNames &names) const;

  // The start of its definition, which lists `operands`, and the end, which calls the best choice.
  std::string opening(const LibraryNames &names) const;
  std::string closing(const std::string &extents) const;
};

// An operand's name as an argument. One that a user chose gets a prefix, since it may be a keyword,
// a macro or the name of another argument.
std::string c_name(const Operand &operand);

std::vector<DirectEntry> direct_entries(const std::vector<TableRow> &table);

// For problems with a `?` or strides: the code that their direct entries share, and each one's own.
std::string open_entry_support();
std::string open_entry_text(const LibraryNames &names, const DirectEntry &entry);

// For a GPU row: its device code and launches, and the fields of its poolgen_kernel that name them.
std::string device_definitions(const TableRow &row);
std::string device_fields(const TableRow &row);

std::string header_text(const LibraryNames &names, const std::vector<TableRow> &table);
std::string glue_text(const LibraryNames &names, const std::vector<TableRow> &table, System system);

}  // namespace poolgen::core
