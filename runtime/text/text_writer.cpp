#include "runtime/text/text_writer.h"

#include <cinttypes>
#include <cstdio>

namespace poolgen::core {

TextWriter::TextWriter(char *buffer, size_t capacity) : buffer_(buffer), capacity_(capacity) {
  if (capacity_ > 0) buffer_[0] = '\0';
}

TextWriter &TextWriter::operator<<(std::string_view text) {
  for (const char c : text) {
    if (length_ + 1 >= capacity_) break;
    buffer_[length_++] = c;
    buffer_[length_] = '\0';
  }
  return *this;
}

TextWriter &TextWriter::write_integer(int64_t number) {
  std::array<char, 24> digits{};
  std::snprintf(digits.data(), digits.size(), "%" PRId64, number);
  return *this << digits.data();
}

TextWriter &TextWriter::quote(std::string_view text) {
  constexpr size_t longest = 60;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool continues_character = (byte & 0xc0) == 0x80;
    if (i >= (continues_character ? longest + 3 : longest)) return *this << "...";
    *this << (byte < ' ' || byte == 0x7f ? "?" : std::string_view(&text[i], 1));
  }
  return *this;
}

}  // namespace poolgen::core
