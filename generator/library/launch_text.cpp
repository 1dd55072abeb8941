// Writes a GPU kernel's device code and launch table as C data.

#include <sstream>

#include "generator/library/c_text.h"
#include "schedules/gpu/limits.h"

namespace poolgen::core {
namespace {

// One literal for each line. A question mark could start a trigraph.
std::string quoted(const std::string &text) {
  std::string literal = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '?') literal += '\\';
    literal += letter == '\n' ? "\\n\"\n\"" : std::string(1, letter);
  }
  return literal + '"';
}

std::string formula_field(const std::string &field, const std::string &formula) {
  return formula.empty() ? "" : ", ." + field + " = " + quoted(formula);
}

void define_launch(std::ostream &out, const std::string &name, const Launch &launch) {
  out << "static const poolgen_argument " << name << "_arguments[] = {";
  for (const auto &[kind, value] : launch.arguments) out << '{' << kind << ", " << value << "}, ";
  out << "};\nstatic const poolgen_launch " << name
      << " = {.struct_size = sizeof(poolgen_launch), .entry = \"" << launch.entry
      << "\", .grid = {{" << launch.blocks.fixed << ", " << launch.blocks.per_box << ", "
      << launch.blocks.divisor << "}, {1, 0, 1}, {1, 0, 1}}, .block = {" << launch.threads
      << ", 1, 1}, .shared_bytes = " << launch.shared_bytes
      << ", .status_only = " << launch.status_only
      << ", .argument_count = " << launch.arguments.size() << ", .arguments = " << name
      << "_arguments" << formula_field("blocks_formula", launch.blocks_formula) << "};\n";
}

}  // namespace

std::string device_definitions(const TableRow &row) {
  std::ostringstream out;
  out << "static const char " << row.symbol << "_text[] =\n" << quoted(row.code->text) << ";\n";
  std::string list;
  for (const Launch &launch : row.code->launches) {
    const std::string name = row.symbol + "_" + launch.entry;
    define_launch(out, name, launch);
    list += "&" + name + ", ";
  }
  out << "static const poolgen_launch *const " << row.symbol << "_launches[] = {" << list
      << "NULL};\n";
  return out.str();
}

std::string device_fields(const TableRow &row) {
  return ".device_code = " + row.symbol + "_text, .launches = " + row.symbol +
         "_launches, .launch_count = " + std::to_string(row.code->launches.size()) +
         ", .pointer_alignment = " + std::to_string(gpu_access_bytes) +
         formula_field("scratch_formula", row.code->scratch_formula);
}

}  // namespace poolgen::core
