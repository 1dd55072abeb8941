// What the names in a function's body stand for, scope by scope.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tools/check/simulator/kernel.h"
#include "tools/check/simulator/ptx/syntax.h"

namespace poolgen::simulator {

struct Placement {
  Space space;
  uint64_t address;  // within that space
};

// It adds registers, literals and local memory to the kernel as they are named.
class Names {
 public:
  explicit Names(Kernel &kernel);

  void open_scope() { scopes_.emplace_back(); }
  void close_scope() { scopes_.pop_back(); }

  // A function's parameters, and those of its calls, lie in local memory.
  void declare(const Variable &variable);
  void place(std::string_view name, Placement placement);

  std::optional<int32_t> find_register(std::string_view name) const;
  std::optional<Placement> find_variable(std::string_view name) const;

  int32_t new_register(int bits);
  int32_t literal(uint64_t bits);
  int32_t carry() const { return carry_; }  // the flag that add.cc sets

 private:
  struct Scope {
    struct Registers {
      int32_t first;
      int count;
    };
    std::unordered_map<std::string_view, int32_t> registers;
    std::unordered_map<std::string_view, Registers> numbered_registers;
    std::unordered_map<std::string_view, Placement> variables;
  };

  Kernel &kernel_;
  std::vector<Scope> scopes_;
  std::map<uint64_t, int32_t> literals_;
  int32_t carry_;
};

// Sets `bytes` aside at the end of a space that has `used` so many, and returns where they start.
int set_aside(int &used, const Variable &variable);

}  // namespace poolgen::simulator
