// Builds messages and problem lines in a fixed buffer, since the runtime has no std::string.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace poolgen::core {

// The text is always zero-terminated, and what does not fit is dropped.
class TextWriter {
 public:
  // Starts the buffer afresh. It may be null if its capacity is 0.
  TextWriter(char *buffer, size_t capacity);
  template <size_t Capacity>
  explicit TextWriter(std::array<char, Capacity> &buffer) : TextWriter(buffer.data(), Capacity) {}

  TextWriter &operator<<(std::string_view text);
  TextWriter &operator<<(int64_t number);

  // Adds text that a user wrote, cut short and with control characters made visible.
  TextWriter &quote(std::string_view text);

 private:
  char *buffer_;
  size_t capacity_;
  size_t length_ = 0;
};

}  // namespace poolgen::core
