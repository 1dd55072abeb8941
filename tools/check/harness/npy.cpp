// The .npy format: a magic string, a version, a Python dictionary as text, then the elements.
#include "tools/check/harness/npy.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <iterator>
#include <optional>
#include <regex>
#include <sstream>
#include <system_error>

#include "generator/support/files.h"

namespace poolgen::core {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr size_t max_header_bytes = 1 << 16;

struct TypeCode {
  std::string_view code;
  DataType type;
  const char *numpy_name;
};

// A file is read by the first row of its code, and written by the first row of its type.
constexpr std::array<TypeCode, 12> type_codes{{{"f4", DataType::f32, "float32"},
                                               {"f2", DataType::f16, "float16"},
                                               {"f8", DataType::f64, "float64"},
                                               {"u1", DataType::u8, "uint8"},
                                               {"i1", DataType::i8, "int8"},
                                               {"i4", DataType::i32, "int32"},
                                               {"i8", DataType::i64, "int64"},
                                               {"u4", DataType::u32, "uint32"},
                                               {"u2", DataType::u16, "uint16"},
                                               {"i2", DataType::i16, "int16"},
                                               {"u2", DataType::bf16, "uint16"},
                                               {"V2", DataType::bf16, "void"}}};

const TypeCode &code_of(DataType type) {
  return *std::find_if(type_codes.begin(), type_codes.end(),
                       [&](const TypeCode &row) { return row.type == type; });
}

struct Header {
  DataType type = DataType::f32;
  bool big_endian = false;
  bool fortran_order = false;
  std::vector<int64_t> shape;
};

[[noreturn]] void refuse_header(const std::string &file_name, const std::string &why) {
  throw NpyError(file_name + " has a damaged .npy header: " + why);
}

Header parse_header(std::string text, const std::string &file_name) {
  // std::regex recurses for each letter, so the text must be short.
  std::replace_if(text.begin(), text.end(), [](unsigned char c) { return std::isspace(c); }, ' ');
  const auto are_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  text.erase(std::unique(text.begin(), text.end(), are_spaces), text.end());
  if (text.size() > 2000) refuse_header(file_name, "it is too long");
  const auto take = [&](const std::string &key, const std::string &value) {
    std::smatch found;
    if (!std::regex_search(text, found, std::regex("['\"]" + key + "['\"] ?: ?" + value)))
      refuse_header(file_name, "it has no valid " + key);
    std::string taken = found.str(1);
    text = found.prefix().str() + found.suffix().str();
    return taken;
  };
  const std::string descr = take("descr", R"((?:['"]([ -&(-~]{0,16}?)['"]|\[))");
  const std::string code = descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0);
  const auto *const row = std::find_if(type_codes.begin(), type_codes.end(),
                                       [&](const TypeCode &known) { return known.code == code; });
  if (row == type_codes.end()) {
    throw NpyError(file_name + " has elements of type '" + (descr.empty() ? "structured" : descr) +
                   "', which poolgen does not use; convert them, as with .astype('float32')");
  }
  Header header{row->type, descr[0] == '>', take("fortran_order", "(True|False)") == "True", {}};
  // Python 2 wrote an L after each number.
  std::string shape = take("shape", R"(\(((?: ?\d{1,18} ?L? ?(?:,|(?=\)))){0,64}) ?\))");
  std::replace_if(shape.begin(), shape.end(), [](char c) { return c == ',' || c == 'L'; }, ' ');
  std::istringstream extents(shape);
  header.shape.assign(std::istream_iterator<int64_t>(extents), {});
  if (!std::regex_match(text, std::regex(R"( ?\{[ ,]*\} ?)")))
    refuse_header(file_name, "it holds more than descr, fortran_order and shape");
  return header;
}

Header read_header(std::istream &in, const std::string &file_name) {
  const auto take = [&](size_t size) {
    std::string taken;
    append_from(in, std::min(size, max_header_bytes + 1), taken);
    if (taken.size() > max_header_bytes) {
      throw NpyError(file_name + " has a header of over " + std::to_string(max_header_bytes) +
                     " bytes; save it again with numpy.save");
    }
    if (taken.size() < size) throw NpyError(file_name + " is cut short within its header");
    return taken;
  };
  std::string start;
  append_from(in, magic.size(), start);
  if (start != magic) {
    throw NpyError(file_name +
                   (start.substr(0, 2) == "PK"
                        ? " is a zip archive, such as .npz or .pt; save one array"
                        : " is not a .npy file; save the array") +
                   " with numpy.save");
  }
  const int version = static_cast<unsigned char>(take(2).front());
  if (version < 1 || version > 3) {
    throw NpyError(file_name + " has .npy version " + std::to_string(version) +
                   ", and poolgen reads versions 1 to 3");
  }
  uint32_t length = 0;
  take(version == 1 ? 2 : 4).copy(reinterpret_cast<char *>(&length), sizeof length);
  return parse_header(take(length), file_name);
}

// Nothing if even the extents other than 0 are too many to count.
std::optional<int64_t> bytes_of(const Header &header) {
  int64_t bytes = element_bytes(header.type);
  for (const int64_t extent : header.shape) {
    if (extent > 0 && __builtin_mul_overflow(bytes, extent, &bytes)) return std::nullopt;
  }
  return std::count(header.shape.begin(), header.shape.end(), 0) > 0 ? 0 : bytes;
}

std::string from_fortran_order(std::string_view data, const Header &header) {
  const size_t width = element_bytes(header.type);
  std::string ordered(data.size(), '\0');
  for (size_t from = 0; from < data.size() / width; ++from) {
    size_t rest = from;
    size_t to = 0;
    for (const int64_t extent : header.shape) {
      to = to * extent + rest % extent;
      rest /= extent;
    }
    data.copy(&ordered[to * width], width, from * width);
  }
  return ordered;
}

}  // namespace

Tensor read_npy(std::istream &in, const std::string &file_name) {
  const Header header = read_header(in, file_name);
  const std::optional<int64_t> bytes = bytes_of(header);
  const auto refuse_size = [&](const std::string &held) {
    throw NpyError(file_name + " holds " + held + " bytes of data, but its shape " +
                   format_shape(header.shape) + " of " + name_of(header.type) + " needs " +
                   (bytes ? std::to_string(*bytes) : "more than a file can hold") +
                   "; save it again");
  };
  if (!bytes) refuse_size("some");
  const size_t needed = *bytes;
  Tensor tensor{header.type, header.shape, {}};
  // Unless it is a pipe, a large file of the wrong size is refused unread.
  if (const std::streampos start = in.tellg(); start >= 0) {
    const int64_t held = in.seekg(0, std::ios::end).tellg() - start;
    if (held != *bytes) refuse_size(std::to_string(held));
    in.seekg(start);
    tensor.bytes.reserve(needed);
  }
  append_from(in, needed, tensor.bytes);
  if (tensor.bytes.size() < needed) refuse_size(std::to_string(tensor.bytes.size()));
  if (in.peek() != EOF) refuse_size("over " + std::to_string(needed));
  if (header.fortran_order) tensor.bytes = from_fortran_order(tensor.bytes, header);
  if (header.big_endian) {
    const int width = element_bytes(header.type);
    for (auto at = tensor.bytes.begin(); at != tensor.bytes.end(); at += width) {
      std::reverse(at, at + width);
    }
  }
  return tensor;
}

Tensor read_npy(const fs::path &path) {
  std::ifstream file(path);
  if (file.peek(); file.fail())
    throw NpyError("cannot read " + path.string() + ": " + std::generic_category().message(errno));
  return read_npy(file, path);
}

std::string npy_header(const Tensor &tensor) {
  std::string extents;
  for (const int64_t extent : tensor.shape) {
    extents += (extents.empty() ? "" : ", ") + std::to_string(extent);
  }
  std::string header = std::string("{'descr': '") + (element_bytes(tensor.type) == 1 ? '|' : '<') +
                       std::string(code_of(tensor.type).code) +
                       "', 'fortran_order': False, 'shape': (" + extents +
                       (tensor.shape.size() == 1 ? "," : "") + "), }";
  // The elements start at a multiple of 64 bytes, so that the file can be mapped.
  const size_t preamble = magic.size() + 4;
  header.resize((preamble + header.size() + 64) / 64 * 64 - preamble, ' ');
  header.back() = '\n';
  return std::string(magic) + '\1' + '\0' + static_cast<char>(header.size() & 0xff) +
         static_cast<char>(header.size() >> 8) + header;
}

Tensor as_operand(Tensor tensor, const Operand &operand) {
  if (operand.type == DataType::bf16 && is_quantised(tensor.type) &&
      element_bytes(tensor.type) == 2)
    tensor.type = DataType::bf16;
  if (operand.rank == 0 && tensor.shape == std::vector<int64_t>{1}) tensor.shape.clear();
  return tensor;
}

void check_operand(const Tensor &tensor, const Operand &operand, int64_t boxes,
                   const std::string &file_name) {
  const std::string need = std::string(", but the problem needs ") + operand.name;
  if (tensor.type != operand.type) {
    throw NpyError(file_name + " holds " + name_of(tensor.type) + need + " in " +
                   name_of(operand.type) + "; save it " +
                   (operand.type == DataType::bf16 ? "as bit patterns in " : "as ") +
                   code_of(operand.type).numpy_name);
  }
  const std::vector<int64_t> shape = shape_of(operand, boxes);
  if (tensor.shape != shape) {
    const bool is_reordered =
        std::is_permutation(shape.begin(), shape.end(), tensor.shape.begin(), tensor.shape.end());
    throw NpyError(file_name + " has shape " + format_shape(tensor.shape) + need + " with shape " +
                   format_shape(shape) + (is_reordered ? "; check the layout" : ""));
  }
}

}  // namespace poolgen::core
