// PTX's data types and state spaces.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace poolgen::simulator {

struct Type {
  enum class Kind : uint8_t { bits, unsigned_integer, signed_integer, real, bfloat, predicate };

  Kind kind = Kind::bits;
  uint8_t bits = 0;   // of one element
  uint8_t count = 1;  // 2 for a packed pair, such as f16x2

  bool is_signed() const { return kind == Kind::signed_integer; }
  bool is_float() const { return kind == Kind::real || kind == Kind::bfloat; }
  int bytes() const { return bits * count / 8; }

  uint64_t mask() const { return ~uint64_t{0} >> (64 - bits); }
  uint64_t sign_bit() const { return is_signed() ? uint64_t{1} << (bits - 1) : 0; }
  // The low bits of a register, extended to 64 as the type's sign says.
  uint64_t extend(uint64_t value) const { return ((value & mask()) ^ sign_bit()) - sign_bit(); }
};

// From a name without its dot, such as `u32`.
std::optional<Type> parse_type(std::string_view name);

enum class Space : uint8_t { generic, global, constant, shared, local, parameter };

std::optional<Space> parse_space(std::string_view name);

}  // namespace poolgen::simulator
