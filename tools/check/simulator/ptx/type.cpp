#include "tools/check/simulator/ptx/type.h"

#include <map>

namespace poolgen::simulator {

std::optional<Type> parse_type(std::string_view name) {
  using Kind = Type::Kind;
  constexpr Kind u = Kind::unsigned_integer;
  constexpr Kind s = Kind::signed_integer;
  // clang-format off
  static const std::map<std::string_view, Type> types = {
      {"b8", {Kind::bits, 8}},    {"b16", {Kind::bits, 16}},    {"b32", {Kind::bits, 32}},
      {"b64", {Kind::bits, 64}},  {"pred", {Kind::predicate, 1}},
      {"u8", {u, 8}},             {"u16", {u, 16}},             {"u32", {u, 32}},  {"u64", {u, 64}},
      {"s8", {s, 8}},             {"s16", {s, 16}},             {"s32", {s, 32}},  {"s64", {s, 64}},
      {"f16", {Kind::real, 16}},  {"f16x2", {Kind::real, 16, 2}},
      {"f32", {Kind::real, 32}},  {"f64", {Kind::real, 64}},
      {"bf16", {Kind::bfloat, 16}}, {"bf16x2", {Kind::bfloat, 16, 2}}};
  // clang-format on
  const auto found = types.find(name);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Space> parse_space(std::string_view name) {
  if (name == "global") return Space::global;
  if (name == "const") return Space::constant;
  if (name == "shared") return Space::shared;
  if (name == "local") return Space::local;
  if (name == "param") return Space::parameter;
  return std::nullopt;
}

}  // namespace poolgen::simulator
