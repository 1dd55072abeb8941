// What the header and the glue must agree on about a direct entry.

#include <algorithm>
#include <map>

#include "generator/library/c_text.h"
#include "runtime/problem/open_problem.h"

namespace poolgen::core {
namespace {

const char *c_type(DataType type) {
  switch (type) {
    case DataType::f32:
      return "float";
    case DataType::f64:
      return "double";
    case DataType::f16:
    case DataType::bf16:
    case DataType::u16:
      return "uint16_t";
    case DataType::i16:
      return "int16_t";
    case DataType::u8:
      return "uint8_t";
    case DataType::i8:
      return "int8_t";
    case DataType::i32:
      return "int32_t";
    case DataType::u32:
      return "uint32_t";
    case DataType::i64:
      return "int64_t";
  }
  return "void";
}

std::string extent_parameters(const Problem &problem) {
  std::string text;
  for (const Unknown &unknown : unknowns_of(problem))
    text.append(", int64_t ").append(unknown.name.data());
  return problem.op.has(Trait::boxes) ? text + ", int64_t boxes" : text;
}

}  // namespace

std::string c_name(const Operand &operand) {
  return (operand.role == Role::parameter ? "in_" : "") + std::string(operand.name);
}

int64_t DirectEntry::scratch_bytes() const {
  int64_t most = 0;
  for (const TableRow &row : choices) most = std::max(most, row.code->scratch_bytes);
  return most;
}

std::string DirectEntry::signature(const LibraryNames &names) const {
  std::string text = "int " + names.direct_entry(name()) + "(";
  for (const Operand &operand : operands_of(problem())) {
    text.append(operand.is_output ? "" : "const ").append(c_type(operand.type));
    text.append(" *").append(c_name(operand)).append(", ");
  }
  text += "void *scratch" + extent_parameters(problem());
  for (const Operand &operand : operands_of(problem())) {
    if (problem().strided && is_image(operand))
      text.append(", const int64_t *").append(operand.name).append("_strides");
  }
  return text + ")";
}

std::string DirectEntry::shapes_signature(const LibraryNames &names) const {
  std::string shapes;
  for (const Operand &operand : operands_of(problem())) {
    if (!operand.is_output) continue;
    shapes.append(shapes.empty() ? "int64_t " : ", int64_t ").append(operand.name);
    shapes.append("_shape[").append(std::to_string(operand.rank)).append("]");
  }
  return "int " + names.shapes_function(name()) + "(" + shapes + extent_parameters(problem()) + ")";
}

std::string DirectEntry::opening(const LibraryNames &names) const {
  std::string text = signature(names) + " {\n";
  if (scratch_bytes() > 0) text += "  if (!scratch) return POOLGEN_INVALID_ARGUMENT;\n";
  text += "  void *const operands[] = {";
  for (const Operand &operand : operands_of(problem()))
    text.append("(void *)").append(c_name(operand)).append(", ");
  return text + "};\n";
}

std::string DirectEntry::closing(const std::string &extents) const {
  std::string text;
  for (const TableRow &row : choices) {
    text += "  if (poolgen_can_use(" + std::to_string(static_cast<int>(row.request.target)) +
            ")) return ";
    text += row.entrance() + "(operands, scratch, " + extents + ", 0, INT32_MAX);\n";
  }
  return text + "  return POOLGEN_UNSUPPORTED_CPU;\n}\n\n";
}

std::vector<DirectEntry> direct_entries(const std::vector<TableRow> &table) {
  std::vector<DirectEntry> entries;
  std::map<std::string, size_t> positions;
  for (const TableRow &row : table) {
    if (is_gpu(row.request.target)) continue;
    const auto [position, is_new] = positions.emplace(row.request.name, entries.size());
    if (is_new) entries.emplace_back();
    std::vector<TableRow> &choices = entries[position->second].choices;
    const auto is_worse = [&](const TableRow &other) {
      return rank_of(other.request.target) > rank_of(row.request.target);
    };
    choices.insert(std::find_if(choices.begin(), choices.end(), is_worse), row);
  }
  return entries;
}

}  // namespace poolgen::core
