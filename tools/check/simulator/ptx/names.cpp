#include "tools/check/simulator/ptx/names.h"

#include <charconv>

#include "tools/check/simulator/fault.h"

namespace poolgen::simulator {

int set_aside(int &used, const Variable &variable) {
  constexpr int64_t most_bytes = 512 << 10;  // of any space but the global one
  const int64_t alignment = variable.alignment;
  const int64_t start = (used + alignment - 1) / alignment * alignment;
  if (start + variable.bytes > most_bytes) {
    throw Fault(Error::invalid_ptx, "there is no room for " + std::string(variable.name));
  }
  used = static_cast<int>(start + variable.bytes);
  return static_cast<int>(start);
}

Names::Names(Kernel &kernel) : kernel_(kernel), scopes_(1) {
  for (const char *name :
       {"%tid.x", "%tid.y", "%tid.z", "%ntid.x", "%ntid.y", "%ntid.z", "%ctaid.x", "%ctaid.y",
        "%ctaid.z", "%nctaid.x", "%nctaid.y", "%nctaid.z", "%laneid"}) {
    scopes_[0].registers[name] = new_register(32);
  }
  carry_ = new_register(1);
}

void Names::declare(const Variable &variable) {
  Scope &scope = scopes_.back();
  const int bits = variable.type.bits * variable.type.count;
  if (variable.is_register && variable.numbered > 0) {
    const auto first = static_cast<int32_t>(kernel_.register_bits.size());
    scope.numbered_registers[variable.name] = {first, variable.numbered};
    kernel_.register_bits.resize(first + size_t{1} * variable.numbered, bits);
  } else if (variable.is_register) {
    scope.registers[variable.name] = new_register(bits);
  } else if (variable.space == Space::shared) {
    const uint64_t offset = set_aside(kernel_.static_shared_bytes, variable);
    place(variable.name, {Space::shared, first_shared_address + offset});
  } else {
    const uint64_t offset = set_aside(kernel_.local_bytes, variable);
    place(variable.name, {Space::local, offset});
  }
}

void Names::place(std::string_view name, Placement placement) {
  scopes_.back().variables.insert_or_assign(name, placement);
}

std::optional<int32_t> Names::find_register(std::string_view name) const {
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  int number = INT32_MAX;
  std::from_chars(name.data() + stem.size(), name.data() + name.size(), number);
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    const auto many = scope->numbered_registers.find(stem);
    if (many != scope->numbered_registers.end() && number < many->second.count) {
      return many->second.first + number;
    }
    const auto one = scope->registers.find(name);
    if (one != scope->registers.end()) return one->second;
  }
  return std::nullopt;
}

std::optional<Placement> Names::find_variable(std::string_view name) const {
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    const auto found = scope->variables.find(name);
    if (found != scope->variables.end()) return found->second;
  }
  return std::nullopt;
}

int32_t Names::new_register(int bits) {
  kernel_.register_bits.push_back(bits);
  return static_cast<int32_t>(kernel_.register_bits.size()) - 1;
}

int32_t Names::literal(uint64_t bits) {
  const auto [entry, is_new] = literals_.try_emplace(bits);
  if (is_new) {
    entry->second = new_register(0);
    kernel_.literals.push_back({entry->second, bits});
  }
  return entry->second;
}

}  // namespace poolgen::simulator
