#include "tools/check/simulator/instructions/decoder.h"

#include <algorithm>

#include "tools/check/simulator/instructions/reals.h"

namespace poolgen::simulator {

Decoder::Decoder(const Statement &statement, Names &names, int target)
    : statement_(statement), names_(names), target_(target) {
  instruction.opcode = statement.name;
  instruction.line = statement.line;
  for (std::string_view rest = statement.name; rest.find('.') != std::string_view::npos;) {
    rest.remove_prefix(rest.find('.') + 1);
    modifiers_.push_back(rest.substr(0, rest.find('.')));
  }
  if (statement.guard.name.empty()) return;
  const std::optional<int32_t> guard = names.find_register(statement.guard.name);
  if (!guard) refuse_ptx(statement.line, "the guard is no register");
  instruction.guard = *guard;
  instruction.guard_is_negated = statement.guard.is_negated;
}

bool Decoder::take(std::string_view modifier) {
  const auto found = std::find(modifiers_.begin(), modifiers_.end(), modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<int> Decoder::take_one_of(std::initializer_list<std::string_view> choices) {
  for (const auto *choice = choices.begin(); choice != choices.end(); ++choice) {
    if (take(*choice)) return static_cast<int>(choice - choices.begin());
  }
  return std::nullopt;
}

void Decoder::take_space() {
  const auto found = std::find_if(modifiers_.begin(), modifiers_.end(), parse_space);
  if (found == modifiers_.end()) return;
  form().space = *parse_space(*found);
  modifiers_.erase(found);
}

Type Decoder::take_type() {
  const auto found = std::find_if(modifiers_.begin(), modifiers_.end(), parse_type);
  require(found != modifiers_.end());
  const Type type = *parse_type(*found);
  modifiers_.erase(found);
  if (type.kind == Type::Kind::bfloat) needs(80);
  return type;
}

bool Decoder::has_float_type() const {
  const auto found = std::find_if(modifiers_.begin(), modifiers_.end(), parse_type);
  return found != modifiers_.end() && parse_type(*found)->is_float();
}

void Decoder::needs(int capability) const {
  if (target_ >= capability) return;
  refuse_ptx(statement_.line, std::string(statement_.name) + " needs .target sm_" +
                                  std::to_string(capability) + " or later");
}

void Decoder::refuse() const {
  refuse_ptx(statement_.line, "unknown instruction " + std::string(statement_.name) + " with " +
                                  std::to_string(statement_.operands.size()) + " operands");
}

const Operand &Decoder::take_operand() {
  require(operands_taken_ < statement_.operands.size());
  return statement_.operands[operands_taken_++];
}

void Decoder::add_output(int32_t place) {
  require(instruction.output_count < instruction.outputs.size() && place >= special_registers);
  instruction.outputs[instruction.output_count++] = place;
}

void Decoder::add_input(int32_t place) {
  require(instruction.input_count < instruction.inputs.size());
  instruction.inputs[instruction.input_count++] = place;
}

void Decoder::add_output(const Operand &operand) {
  require(operand.kind == Operand::Kind::name && !operand.is_negated && operand.number == 0);
  const std::optional<int32_t> place =
      operand.name == "_" ? names_.new_register(0) : names_.find_register(operand.name);
  if (!place) refuse_ptx(statement_.line, "there is no register " + std::string(operand.name));
  add_output(*place);
}

void Decoder::add_input(const Operand &operand, Type type) {
  require(!operand.is_negated);
  if (operand.kind == Operand::Kind::number) {
    auto bits = static_cast<uint64_t>(operand.number);
    if (type.kind == Type::Kind::predicate) bits = bits != 0 ? 1 : 0;
    // A literal float takes the width of its use, and an integer cannot stand for one.
    require(!type.is_float() || operand.real_bits != 0);
    if (type.is_float() && operand.real_bits != type.bits) {
      const Type written{Type::Kind::real, static_cast<uint8_t>(operand.real_bits)};
      bits = bits_of_real(real_of_bits(bits, written), type);
    }
    return add_input(names_.literal(bits));
  }
  require(operand.kind == Operand::Kind::name);
  if (const std::optional<int32_t> place = names_.find_register(operand.name)) {
    require(operand.number == 0);
    return add_input(*place);
  }
  const std::optional<Placement> variable = names_.find_variable(operand.name);
  if (!variable) refuse_ptx(statement_.line, "nothing is named " + std::string(operand.name));
  add_input(names_.literal(variable->address + operand.number));
}

void Decoder::take_operands(std::initializer_list<Type> inputs) {
  add_output(take_operand());
  for (const Type type : inputs) add_input(take_operand(), type);
}

void Decoder::take_operands(int count) {
  add_output(take_operand());
  while (count-- > 0) add_input(take_operand(), form().type);
}

void Decoder::finish() const {
  require(modifiers_.empty() && operands_taken_ == statement_.operands.size());
}

Instruction decode(const Statement &statement, Names &names, int target) {
  Decoder decoder(statement, names, target);
  for (const Opcodes *opcodes : {decoder.has_float_type() ? &float_opcodes() : &integer_opcodes(),
                                 &movement_opcodes(), &memory_opcodes()}) {
    const auto found = opcodes->find(decoder.instruction.operation());
    if (found == opcodes->end()) continue;
    decoder.instruction.execute = found->second(decoder);
    decoder.finish();
    return decoder.instruction;
  }
  decoder.refuse();
}

}  // namespace poolgen::simulator
