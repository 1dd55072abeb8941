// Turns a statement into an Instruction. Each opcode has a function that takes the modifiers and
// operands which it understands. Whatever is left over makes the instruction unknown.
//
// The instructions do what NVIDIA's "Parallel Thread Execution ISA" says, in its chapter 9.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "tools/check/simulator/ptx/names.h"
#include "tools/check/simulator/warp.h"

namespace poolgen::simulator {

class Decoder {
 public:
  Decoder(const Statement &statement, Names &names, int target);

  Form &form() { return instruction.form; }
  Names &names() { return names_; }

  // Each takes a modifier, if the instruction has it.
  bool take(std::string_view modifier);
  // The place in `choices` of the one that it has.
  std::optional<int> take_one_of(std::initializer_list<std::string_view> choices);
  void take_space();
  // The first type that is left. Throws if there is none.
  Type take_type();
  // Whether that one is floating-point.
  bool has_float_type() const;

  // Throws unless the module is for this compute capability or a later one.
  void needs(int capability) const;
  [[noreturn]] void refuse() const;
  void require(bool holds) const {
    if (!holds) refuse();
  }

  // Operands are taken in their order.
  const Operand &take_operand();
  void add_output(const Operand &operand);
  void add_input(const Operand &operand, Type type);
  void add_output(int32_t place);
  void add_input(int32_t place);
  // Takes one output, and then an input of each of these types.
  void take_operands(std::initializer_list<Type> inputs);
  // The same, with `count` inputs of the instruction's type.
  void take_operands(int count);

  // Throws if a modifier or an operand was not taken.
  void finish() const;

  Instruction instruction;

 private:
  const Statement &statement_;
  Names &names_;
  int target_;
  std::vector<std::string_view> modifiers_;
  size_t operands_taken_ = 0;
};

constexpr Type predicate_type{Type::Kind::predicate, 1};
constexpr Type u32_type{Type::Kind::unsigned_integer, 32};

using Opcodes = std::map<std::string_view, Execute (*)(Decoder &)>;

// An opcode that is in both of the first two is looked up by its type.
const Opcodes &integer_opcodes();
const Opcodes &float_opcodes();
const Opcodes &movement_opcodes();
const Opcodes &memory_opcodes();
Execute decode_conversion(Decoder &decoder);

// `target` is the module's compute capability.
Instruction decode(const Statement &statement, Names &names, int target);

// The Execute that calls `operation(form, inputs...)` for each thread, with one to four uint64_t.
// Inactive threads are computed too, so it must be safe on any bits.
template <typename Operation>
Execute lanewise(Operation operation) {
  static const Operation kept = operation;  // it has no state, but C++17 cannot make another
  return [](Warp &warp, const Instruction &instruction) {
    using Word = uint64_t;
    const Form form = instruction.form;
    const Row &a = warp.input(instruction, 0);
    Row results;
    for (int i = 0; i < warp_threads; ++i) {
      const auto in = [&](int number) { return warp.input(instruction, number)[i]; };
      if constexpr (std::is_invocable_v<Operation, Form, Word>) {
        results[i] = kept(form, a[i]);
      } else if constexpr (std::is_invocable_v<Operation, Form, Word, Word>) {
        results[i] = kept(form, a[i], in(1));
      } else if constexpr (std::is_invocable_v<Operation, Form, Word, Word, Word>) {
        results[i] = kept(form, a[i], in(1), in(2));
      } else {
        results[i] = kept(form, a[i], in(1), in(2), in(3));
      }
    }
    warp.set(instruction, 0, results);
  };
}

}  // namespace poolgen::simulator
