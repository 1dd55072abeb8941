// Builds messages and problem lines in a fixed buffer, since the runtime has no std::string.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace poolgen::core {

// The text is always zero-terminated, and what does not fit is dropped.
class TextWriter {
 public:
  // Starts the buffer afresh. It may be null if its capacity is 0.
  TextWriter(char *buffer, size_t capacity);
  template <size_t Capacity>
  explicit TextWriter(std::array<char, Capacity> &buffer) : TextWriter(buffer.data(), Capacity) {}

  TextWriter &operator<<(std::string_view text);
  template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
  TextWriter &operator<<(Integer number) {
    return write_integer(static_cast<int64_t>(number));
  }

  // Adds text that a user wrote, cut short and with control characters made visible.
  TextWriter &quote(std::string_view text);

 private:
  TextWriter &write_integer(int64_t number);

  char *buffer_;
  size_t capacity_;
  size_t length_ = 0;
};

}  // namespace poolgen::core
