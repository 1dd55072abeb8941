// The figures here come from comparing poolgen's PTX with the SASS that ptxas makes of it for
// sm_90.
#include "tools/check/simulator/estimate/costs.h"

#include <algorithm>
#include <initializer_list>

#include "tools/check/simulator/estimate/h100.h"

namespace poolgen::simulator {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool has(const Instruction &instruction, std::string_view modifier) {
  return instruction.opcode.find(modifier) != std::string_view::npos;
}

// A chain of instructions, of which `special` need the special function unit.
Cost chain(float issue, float special = 0) {
  return {issue, special, issue * h100::arithmetic_cycles + special * h100::special_latency_cycles};
}

class Assessor {
 public:
  explicit Assessor(Kernel &kernel) : kernel_(kernel), values_(kernel.register_bits.size()) {
    for (const Kernel::Literal &literal : kernel.literals)
      values_[literal.place].is_constant = true;
    for (BasicBlock &block : kernel.blocks) {
      if (block.selector >= 0) ++values_[block.selector].reads;
      for (Instruction &instruction : block.instructions) {
        for_each_input(instruction, [&](int32_t place) { ++values_[place].reads; });
        for (int i = 0; i < instruction.output_count; ++i) {
          Value &value = values_[instruction.outputs[i]];
          ++value.writes;
          value.writer = &instruction;
        }
      }
    }
  }

  void assign_costs() {
    for (BasicBlock &block : kernel_.blocks) {
      for (Instruction &instruction : block.instructions) {
        note_constants(instruction);
        instruction.cost = cost_of(instruction);
        absorb_an_input(instruction, block);
        if (instruction.output_count > 0) values_[instruction.outputs[0]].block = &block;
      }
      // Most plain jumps become the fall from one block into the next.
      if (block.end != BasicBlock::End::jump) block.end_cost = {1, 0, h100::branch_cycles};
      if (block.end == BasicBlock::End::barrier) block.end_cost.latency = h100::barrier_cycles;
    }
  }

  // The most that are alive at once, and some for what ptxas adds.
  int count_registers(const std::vector<Lifetime> &lifetimes) const {
    std::vector<int> changes;
    for (size_t i = 0; i < lifetimes.size(); ++i) {
      if (lifetimes[i].first < 0 || values_[i].is_constant || kernel_.register_bits[i] < 8)
        continue;
      changes.resize(std::max<size_t>(changes.size(), lifetimes[i].last + 1));
      const int words = kernel_.register_bits[i] > 32 ? 2 : 1;
      for (const auto &[block, steps] : lifetimes[i].in_blocks) {
        changes[steps.first] += words;
        changes[steps.second] -= words;
      }
    }
    int alive = 0;
    int most = 0;
    for (const int change : changes) most = std::max(most, alive += change);
    return std::clamp(most + 10, 16, 255);
  }

 private:
  struct Value {
    Instruction *writer = nullptr;
    const BasicBlock *block = nullptr;  // the writer's, once it has its cost
    int writes = 0, reads = 0;
    bool is_constant = false;   // a literal or a parameter, which instructions can name directly
    bool has_absorbed = false;  // whether its writer has no room left for another operand
  };

  const Instruction *only_writer(int32_t place) const {
    return values_[place].writes == 1 ? values_[place].writer : nullptr;
  }

  void note_constants(const Instruction &instruction) {
    if (instruction.output_count != 1 || only_writer(instruction.outputs[0]) == nullptr) return;
    values_[instruction.outputs[0]].is_constant =
        instruction.form.space == Space::parameter ||
        (is_one_of(instruction.operation(), {"mov", "cvta"}) &&
         values_[instruction.inputs[0]].is_constant && instruction.form.source.bits == 0);
  }

  Cost cost_of_move(const Instruction &move) const {
    const bool packs_halves = move.form.source.bits != 0 && move.form.source.bits < 32;
    if (packs_halves) return chain(move.input_count > 1 ? move.input_count - 1 : 0.5F);
    if (move.inputs[0] < special_registers) return {1, 0, h100::special_latency_cycles};
    // Only a variable's first value needs an instruction.
    const bool starts = values_[move.inputs[0]].is_constant && values_[move.outputs[0]].writes > 1;
    return chain(starts ? 1 : 0);
  }

  Cost cost_of_conversion(const Instruction &conversion) const {
    const Type to = conversion.form.type;
    const Type from = conversion.form.source;
    if (to.is_float() || from.is_float()) {
      const bool is_plain = to.is_float() && to.bits <= 32 && from.bits <= 32 &&
                            (from.is_float() ? to.bits != from.bits : from.bits == 32);
      return chain(1, is_plain ? 0 : 1);
    }
    if (conversion.form.saturates) return chain(1);
    // A load extends what it reads, and the upper half of an unsigned number is the zero register.
    const Instruction *source = only_writer(conversion.inputs[0]);
    const bool is_loaded = source != nullptr && source->access != Access::none;
    if (to.bits <= from.bits || (from.bits < 32 ? is_loaded : !from.is_signed())) return {};
    return chain(1);
  }

  static Cost cost_of_float(const Instruction &instruction) {
    const std::string_view name = instruction.operation();
    const bool is_double = instruction.form.type.bits == 64;
    if (has(instruction, ".approx") || has(instruction, ".full")) {
      return chain(instruction.form.flushes || is_double ? 1 : 5, 1);  // subnormals are scaled
    }
    if (is_one_of(name, {"div", "rcp", "sqrt"})) return chain(is_double ? 18 : 11, 1);
    if (is_one_of(name, {"abs", "neg"})) return {};  // a modifier of the next instruction
    return chain(is_double && is_one_of(name, {"min", "max"}) ? 4
                 : is_double && name == "selp"                ? 2
                                                              : 1);
  }

  Cost cost_of_integer(const Instruction &instruction) const {
    const std::string_view name = instruction.operation();
    const int bits = instruction.form.type.bits;
    if (is_one_of(name, {"div", "rem"})) {
      return chain((bits == 64 ? 30 : 17) + (instruction.form.type.is_signed() ? 6 : 0), 3);
    }
    if (is_one_of(name, {"clz", "popc", "bfind", "brev"})) return chain(name == "clz" ? 2 : 1, 1);
    if (bits == 64) {
      return chain(is_one_of(name, {"mul", "mad"})   ? (has(instruction, ".hi") ? 8 : 3)
                   : is_one_of(name, {"min", "max"}) ? 4
                                                     : 2);
    }
    // Registers have 32 bits, so the upper half must be cleared before it can matter.
    const bool needs_clean_inputs =
        bits == 16 &&
        (is_one_of(name, {"shr", "setp"}) || has(instruction, ".hi") || has(instruction, ".wide"));
    return chain(needs_clean_inputs ? 2 : 1);
  }

  Cost cost_of(const Instruction &instruction) const {
    const std::string_view name = instruction.operation();
    if (name == "cvta") return {};
    if (name == "mov") return cost_of_move(instruction);
    if (name == "cvt") return cost_of_conversion(instruction);
    if (instruction.access != Access::none) return {1, 0, h100::arithmetic_cycles};
    return instruction.form.type.is_float() ? cost_of_float(instruction)
                                            : cost_of_integer(instruction);
  }

  // Whether one machine instruction does both: IADD3, IMAD, LEA, LOP3, FFMA, a comparison that
  // takes a predicate, or an access at a scaled index.
  static bool can_absorb(const Instruction &user, const Instruction &source) {
    const std::string_view outer = user.operation();
    const std::string_view inner = source.operation();
    if (user.access != Access::none)
      return user.form.space == Space::shared && has(source, ".wide");
    if (user.form.type.is_float()) {
      return is_one_of(outer, {"add", "sub"}) && inner == "mul" && !has(user, ".r") &&
             !has(source, ".r");
    }
    if (is_one_of(outer, {"and", "or", "xor", "not"})) {
      return is_one_of(inner, {"and", "or", "xor", "not", "setp"});
    }
    return is_one_of(outer, {"add", "sub"}) && is_one_of(inner, {"add", "sub", "mul", "shl"}) &&
           !source.form.type.is_float();
  }

  void absorb_an_input(Instruction &user, const BasicBlock &block) {
    for (int i = 0; i < (user.access == Access::none ? user.input_count : 1); ++i) {
      Value &value = values_[user.inputs[i]];
      if (value.writes != 1 || value.block != &block || value.has_absorbed ||
          !can_absorb(user, *value.writer))
        continue;
      if (value.reads != 1 && user.access == Access::none) continue;
      if (has(*value.writer, ".wide")) user.cost = chain(1);
      value.writer->cost = {};
      if (user.access == Access::none) values_[user.outputs[0]].has_absorbed = true;
      return;
    }
  }

  Kernel &kernel_;
  std::vector<Value> values_;
};

}  // namespace

void assign_costs(Kernel &kernel, const std::vector<Lifetime> &lifetimes) {
  Assessor assessor(kernel);
  assessor.assign_costs();
  kernel.machine_registers = assessor.count_registers(lifetimes);
}

}  // namespace poolgen::simulator
