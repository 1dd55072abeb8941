// The .npy format: a magic string, a version, a Python dictionary as text, then the elements.
#include "tools/check/harness/npy.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <functional>
#include <optional>
#include <system_error>

#include "generator/support/files.h"
#include "runtime/problem/text.h"

namespace poolgen::core {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr size_t max_axes = 64;  // NumPy's own limit
constexpr size_t max_header_bytes = 1 << 16;

struct TypeCode {
  std::string_view code;
  DataType type;
  const char *numpy_name;
};

// The first row of a type is the one that is written.
constexpr std::array<TypeCode, 11> type_codes{{{"f4", DataType::f32, "float32"},
                                               {"f2", DataType::f16, "float16"},
                                               {"f8", DataType::f64, "float64"},
                                               {"u1", DataType::u8, "uint8"},
                                               {"i1", DataType::i8, "int8"},
                                               {"i4", DataType::i32, "int32"},
                                               {"i8", DataType::i64, "int64"},
                                               {"u4", DataType::u32, "uint32"},
                                               {"u2", DataType::bf16, "uint16"},
                                               {"i2", DataType::bf16, "int16"},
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

class HeaderParser {
 public:
  HeaderParser(std::string_view text, const std::string &file_name)
      : rest_(text), file_name_(file_name) {}

  Header parse() {
    std::vector<std::string_view> keys;
    expect("{");
    while (!accept("}")) {
      const std::string_view key = quoted();
      if (std::count(keys.begin(), keys.end(), key) > 0) fail("a key is repeated");
      keys.push_back(key);
      expect(":");
      read_value(key);
      if (!accept(",") && !next_is("}")) fail("expected , or }");
    }
    skip_spaces();
    if (!rest_.empty()) fail("text follows the dictionary");
    if (keys.size() != 3) fail("it needs descr, fortran_order and shape");
    return header_;
  }

 private:
  void read_value(std::string_view key) {
    if (key == "descr") {
      read_type();
    } else if (key == "shape") {
      read_shape();
    } else if (key == "fortran_order") {
      header_.fortran_order = accept("True");
      if (!header_.fortran_order) expect("False");
    } else {
      fail("it has a key other than descr, fortran_order and shape");
    }
  }

  void read_type() {
    const std::string_view descr = next_is("[") ? "structured" : quoted();
    std::string_view code = descr;
    header_.big_endian = code.substr(0, 1) == ">";
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    for (const TypeCode &row : type_codes) {
      if (row.code != code) continue;
      header_.type = row.type;
      return;
    }
    std::string shown(descr.substr(0, 16));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return std::isprint(c) == 0; }, '?');
    throw NpyError(file_name_ + " has elements of type '" + shown +
                   "', which poolgen does not use; convert them, as with .astype('float32')");
  }

  void read_shape() {
    expect("(");
    while (!accept(")")) {
      int64_t extent = -1;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), extent);
      if (error != std::errc() || extent < 0) fail("the shape must list whole numbers from 0");
      rest_.remove_prefix(end - rest_.data());
      accept("L");  // as Python 2 wrote them
      header_.shape.push_back(extent);
      if (header_.shape.size() > max_axes) fail("the shape has too many axes");
      if (!accept(",") && !next_is(")")) fail("expected , or ) in the shape");
    }
  }

  std::string_view quoted() {
    const std::string_view quote = next_is("\"") ? "\"" : "'";
    expect(quote);
    const size_t end = rest_.find(quote);
    if (end == std::string_view::npos) fail("a quote is left open");
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text;
  }

  void skip_spaces() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n")));
  }
  bool next_is(std::string_view token) {
    skip_spaces();
    return rest_.substr(0, token.size()) == token;
  }
  bool accept(std::string_view token) {
    if (!next_is(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }
  void expect(std::string_view token) {
    if (!accept(token)) fail("expected " + std::string(token));
  }
  [[noreturn]] void fail(const std::string &why) const {
    throw NpyError(file_name_ + " has a damaged .npy header: " + why);
  }

  std::string_view rest_;
  const std::string &file_name_;
  Header header_;
};

// Gives the next bytes of a file, or as many as are left.
using Source = std::function<std::string(size_t count)>;

Header read_header(const Source &source, const std::string &file_name) {
  const std::string start = source(magic.size());
  if (start != magic) {
    throw NpyError(file_name +
                   (start.substr(0, 2) == "PK"
                        ? " is a zip archive, such as .npz or .pt; save one array"
                        : " is not a .npy file; save the array") +
                   " with numpy.save");
  }
  const auto take = [&](size_t size) {
    std::string taken = source(std::min(size, max_header_bytes + 1));
    if (taken.size() > max_header_bytes) {
      throw NpyError(file_name + " has a header of over " + std::to_string(max_header_bytes) +
                     " bytes; save it again with numpy.save");
    }
    if (taken.size() < size) throw NpyError(file_name + " is cut short within its header");
    return taken;
  };
  const int version = static_cast<unsigned char>(take(2).front());
  if (version < 1 || version > 3) {
    throw NpyError(file_name + " has .npy version " + std::to_string(version) +
                   ", and poolgen reads versions 1 to 3");
  }
  size_t length = 0;
  const std::string digits = take(version == 1 ? 2 : 4);
  for (size_t i = digits.size(); i-- > 0;) length = length << 8 | static_cast<uint8_t>(digits[i]);
  return HeaderParser(take(length), file_name).parse();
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

// `left` tells how many bytes the source has left, if it knows, so that a large file with the wrong
// size is refused unread.
Tensor read_tensor(const Source &source, const std::function<std::optional<size_t>()> &left,
                   const std::string &file_name) {
  const Header header = read_header(source, file_name);
  const std::optional<int64_t> bytes = bytes_of(header);
  const auto refuse_size = [&](const std::string &held) {
    throw NpyError(file_name + " holds " + held + " bytes of data, but its shape " +
                   format_shape(header.shape) + " of " + name_of(header.type) + " needs " +
                   (bytes ? std::to_string(*bytes) : "more than a file can hold") +
                   "; save it again");
  };
  const std::optional<size_t> held = left();
  const size_t needed = bytes.value_or(0);
  if (!bytes || held.value_or(needed) != needed) refuse_size(held ? std::to_string(*held) : "some");

  Tensor tensor{header.type, header.shape, source(needed)};
  if (tensor.bytes.size() < needed) refuse_size(std::to_string(tensor.bytes.size()));
  if (!source(1).empty()) refuse_size("over " + std::to_string(needed));
  if (header.fortran_order) tensor.bytes = from_fortran_order(tensor.bytes, header);
  if (header.big_endian) {
    const int width = element_bytes(header.type);
    for (auto at = tensor.bytes.begin(); at != tensor.bytes.end(); at += width) {
      std::reverse(at, at + width);
    }
  }
  return tensor;
}

}  // namespace

Tensor decode_npy(std::string_view contents, const std::string &file_name) {
  const auto source = [&](size_t count) {
    std::string taken(contents.substr(0, count));
    contents.remove_prefix(taken.size());
    return taken;
  };
  return read_tensor(source, [&] { return contents.size(); }, file_name);
}

Tensor read_npy(const fs::path &path) {
  try {
    InputFile file(path);
    return read_tensor([&](size_t count) { return file.read(count); },
                       [&] { return file.remaining(); }, path.string());
  } catch (const std::system_error &error) {
    throw NpyError(error.what());
  }
}

std::string encode_npy(const Tensor &tensor) {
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
         static_cast<char>(header.size() >> 8) + header + tensor.bytes;
}

void write_npy(const fs::path &path, const Tensor &tensor) {
  write_file_atomically(path, encode_npy(tensor));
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
