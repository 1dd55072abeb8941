// An entry of a PTX module, ready to execute: its calls are inlined, and its names are numbers.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tools/check/simulator/ptx/type.h"

namespace poolgen::simulator {

class Warp;
struct Instruction;

// Carries an instruction out for the warp's active threads.
using Execute = void (*)(Warp &, const Instruction &);

enum class Rounding : uint8_t { nearest, zero, down, up };

// An instruction's modifiers. Each opcode reads those that it has.
struct Form {
  Type type;
  Type source;  // of a conversion's operand
  Space space = Space::generic;
  Rounding rounding = Rounding::nearest;
  bool flushes = false;    // .ftz
  bool saturates = false;  // .sat
  int mode = 0;            // what else the opcode's decoder tells its Execute
};

enum class Access : uint8_t { none, load, noncoherent_load, store, atomic };

// What an instruction takes of a multiprocessor. Only the estimate reads it.
struct Cost {
  float issue = 0;    // the machine instructions that it becomes
  float special = 0;  // those of them that need the special function unit
  float latency = 0;  // cycles until its result can be used, apart from memory's
};

struct Instruction {
  Execute execute = nullptr;
  Form form;
  // Registers. A literal is a register that nothing writes. An address is the first input.
  std::array<int32_t, 4> outputs{};
  std::array<int32_t, 5> inputs{};
  uint8_t output_count = 0;
  uint8_t input_count = 0;
  int32_t guard = -1;  // a predicate, if the instruction has one
  bool guard_is_negated = false;

  Access access = Access::none;
  int64_t offset = 0;        // added to the address
  uint8_t used_outputs = 0;  // a bit for each element of a load that something reads
  bool steers = false;       // whether a branch or an address depends on what it loads

  Cost cost;
  int line = 0;
  std::string_view opcode;  // with its modifiers

  // Without them.
  std::string_view operation() const { return opcode.substr(0, opcode.find('.')); }
  int elements() const { return access == Access::store ? input_count - 1 : output_count; }
};

// Instructions that run one after another, and where the threads go then.
struct BasicBlock {
  enum class End : uint8_t {
    jump,     // to the one target
    branch,   // to targets[1] where the selector, a predicate, holds, and otherwise to targets[0]
    table,    // to targets[selector]
    barrier,  // to the one target, once the whole block of threads has arrived
    exit,
  };

  std::vector<Instruction> instructions;
  End end = End::exit;
  int32_t selector = -1;
  std::vector<int> targets;
  int line = 0;  // of the end
  Cost end_cost;
};

// The registers that a launch sets: three of each, for x, y and z. Literals come after them.
enum SpecialRegister : int32_t {
  tid_register = 0,
  ntid_register = 3,
  ctaid_register = 6,
  nctaid_register = 9,
  laneid_register = 12,
  special_registers = 13,
};

struct Kernel {
  struct Parameter {
    int offset, bytes;
  };
  struct Literal {
    int32_t place;  // its register
    uint64_t bits;
  };

  std::string_view name;
  std::vector<Parameter> parameters;
  // The entry comes first. Threads that have parted meet again soonest if those in the earliest
  // basic block always run first.
  std::vector<BasicBlock> blocks;
  std::vector<Literal> literals;
  std::vector<uint8_t> register_bits;  // of each register; 0 for a literal
  int local_bytes = 0;                 // for each thread
  int static_shared_bytes = 0;         // before those that the launch asks for
  int machine_registers = 0;           // an estimate of what ptxas gives each thread
};

// Where the state spaces lie among generic addresses. Global memory is all above them.
constexpr uint64_t shared_window = uint64_t{1} << 32;
constexpr uint64_t local_window = uint64_t{2} << 32;
// An H100 keeps the first kibibyte of a block's shared memory for itself.
constexpr uint64_t first_shared_address = 1024;

}  // namespace poolgen::simulator
