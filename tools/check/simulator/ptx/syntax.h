// A PTX module as it is written. Nothing here knows what an instruction does.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/check/simulator/ptx/type.h"

namespace poolgen::simulator {

// An array in memory, a parameter, or one or more registers.
struct Variable {
  std::string_view name;
  Space space = Space::generic;
  Type type;
  int64_t bytes = 0;  // 0 for shared memory whose size the launch gives
  int alignment = 1;
  std::string initial;  // the first bytes; the rest are zeros
  bool is_register = false;
  int numbered = 0;  // `%r<7>` declares the seven registers %r0 to %r6
};

struct Operand {
  enum class Kind { name, number, address, list };

  Kind kind = Kind::name;
  std::string_view name;  // of a register, a variable or a label; an address may have none
  int64_t number = 0;     // a literal's bits, or what is added to the name
  int real_bits = 0;      // 32 or 64, if the literal is a float
  bool is_negated = false;
  std::vector<Operand> items{};  // between braces or parentheses
};

struct Statement {
  enum class Kind { open_scope, close_scope, label, declaration, branch_targets, instruction };

  Kind kind = Kind::instruction;
  int line = 0;
  std::string_view name;  // of a label, or an opcode with its modifiers, as in `ld.global.b32`
  Operand guard{};        // without a name if there is none
  std::vector<Operand> operands{};
  Variable variable{};
};

struct Function {
  std::string_view name;
  bool is_entry = false;
  std::vector<Variable> results, parameters;
  std::vector<Statement> body;
};

struct Source {
  int target = 0;  // 80 for sm_80
  std::vector<Variable> variables;
  std::vector<Function> functions;
};

// The result points into `text`. Throws a Fault that names the line.
Source parse_ptx(std::string_view text);

[[noreturn]] void refuse_ptx(int line, const std::string &reason);

}  // namespace poolgen::simulator
