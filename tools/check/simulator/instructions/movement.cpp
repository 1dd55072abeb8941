// Copies, comparisons and selections, in any type.
#include "tools/check/simulator/fault.h"
#include "tools/check/simulator/instructions/decoder.h"
#include "tools/check/simulator/instructions/reals.h"

namespace poolgen::simulator {
namespace {

using Word = uint64_t;

// The first of a list's registers has the lowest bits.
void pack(Warp &warp, const Instruction &instruction) {
  const Type part = instruction.form.source;
  Row results{};
  for (int j = 0; j < instruction.input_count; ++j) {
    const Row &row = warp.input(instruction, j);
    for (int i = 0; i < warp_threads; ++i) results[i] |= (row[i] & part.mask()) << (j * part.bits);
  }
  warp.set(instruction, 0, results);
}

void unpack(Warp &warp, const Instruction &instruction) {
  Row rest = warp.input(instruction, 0);
  for (int j = 0; j < instruction.output_count; ++j) {
    warp.set(instruction, j, rest);
    for (Word &bits : rest) bits >>= instruction.form.source.bits;
  }
}

Execute decode_move(Decoder &decoder) {
  const Type type = decoder.form().type = decoder.take_type();
  const Operand &to = decoder.take_operand();
  const Operand &from = decoder.take_operand();
  const size_t parts = to.items.size() + from.items.size();
  if (parts == 0) {
    decoder.add_output(to);
    decoder.add_input(from, type);
    return [](Warp &warp, const Instruction &copy) { warp.set(copy, 0, warp.input(copy, 0)); };
  }
  decoder.require(type.kind == Type::Kind::bits && (parts == 2 || parts == 4));
  const Type part = decoder.form().source = {type.kind, static_cast<uint8_t>(type.bits / parts)};
  if (to.items.empty()) {
    decoder.add_output(to);
    for (const Operand &item : from.items) decoder.add_input(item, part);
    return pack;
  }
  for (const Operand &item : to.items) decoder.add_output(item);
  decoder.add_input(from, type);
  return unpack;
}

// Global and constant addresses are generic ones as they are.
Execute decode_address_conversion(Decoder &decoder) {
  const bool leaves_generic = decoder.take("to");
  decoder.take_space();
  const Space space = decoder.form().space;
  decoder.form().type = decoder.take_type();
  decoder.require(decoder.form().type.bits == 64 && space != Space::generic &&
                  space != Space::parameter);
  decoder.take_operands(1);
  const Word window = space == Space::shared  ? shared_window
                      : space == Space::local ? local_window
                                              : 0;
  decoder.add_input(decoder.names().literal(leaves_generic ? 0 - window : window));
  return lanewise([](Form, Word address, Word shift) { return address + shift; });
}

template <typename Number>
Word holds(Form form, Number a, Number b) {
  const int order = a < b ? less : a == b ? equal : a > b ? greater : unordered;
  return (form.mode & order) != 0 ? 1 : 0;
}

Execute decode_comparison(Decoder &decoder) {
  constexpr std::array<int, 6> orders{equal,        less | greater, less,
                                      less | equal, greater,        greater | equal};
  Form &form = decoder.form();
  const Type type = form.type = decoder.take_type();
  decoder.require(type.bits >= 16 && type.count == 1);
  if (const std::optional<int> test = decoder.take_one_of({"eq", "ne", "lt", "le", "gt", "ge"})) {
    decoder.require(*test < 2 || type.kind != Type::Kind::bits);
    form.mode = orders[*test];
  } else if (!type.is_float()) {
    const std::optional<int> unsigned_test = decoder.take_one_of({"lo", "ls", "hi", "hs"});
    decoder.require(unsigned_test && type.kind == Type::Kind::unsigned_integer);
    form.mode = orders[2 + *unsigned_test];
  } else if (const std::optional<int> is_nan = decoder.take_one_of({"num", "nan"})) {
    form.mode = *is_nan != 0 ? unordered : less | equal | greater;
  } else {
    const std::optional<int> or_nan =
        decoder.take_one_of({"equ", "neu", "ltu", "leu", "gtu", "geu"});
    decoder.require(or_nan.has_value());
    form.mode = orders[*or_nan] | unordered;
  }
  decoder.take_operands(2);

  if (!type.is_float()) {
    return lanewise([](Form own, Word a, Word b) {
      const Word sign = own.type.sign_bit();
      return holds(own, (a & own.type.mask()) ^ sign, (b & own.type.mask()) ^ sign);
    });
  }
  if (type.bits != 32) {
    return lanewise([](Form own, Word a, Word b) {
      return holds(own, real_of_bits(a, own.type), real_of_bits(b, own.type));
    });
  }
  if (decoder.take("ftz")) {
    return lanewise([](Form own, Word a, Word b) {
      return holds(own, flushed(as_real<float>(a)), flushed(as_real<float>(b)));
    });
  }
  return lanewise(
      [](Form own, Word a, Word b) { return holds(own, as_real<float>(a), as_real<float>(b)); });
}

Execute decode_selection(Decoder &decoder) {
  const Type type = decoder.form().type = decoder.take_type();
  decoder.take_operands({type, type, predicate_type});
  return lanewise([](Form, Word a, Word b, Word test) { return b ^ ((a ^ b) & (0 - (test & 1))); });
}

Execute decode_trap(Decoder & /*decoder*/) {
  return [](Warp &warp, const Instruction &) {
    warp.lane = __builtin_ctz(warp.active);
    throw Fault(Error::launch_failed, "a trap");
  };
}

}  // namespace

const Opcodes &movement_opcodes() {
  static const Opcodes opcodes = {{"mov", decode_move},       {"cvta", decode_address_conversion},
                                  {"cvt", decode_conversion}, {"setp", decode_comparison},
                                  {"selp", decode_selection}, {"trap", decode_trap}};
  return opcodes;
}

}  // namespace poolgen::simulator
