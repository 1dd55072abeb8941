// Integer arithmetic, logic and shifts.
#include <algorithm>

#include "tools/check/simulator/instructions/decoder.h"

namespace poolgen::simulator {
namespace {

using Word = uint64_t;
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

Wide value_of(Type type, Word bits) {
  return type.is_signed() ? Wide{static_cast<int64_t>(type.extend(bits))} : Wide{type.extend(bits)};
}

// Unsigned numbers in the order of the type's values.
Word rank_of(Type type, Word bits) {
  return (bits & type.mask()) ^ type.sign_bit();
}

Word high_half(Type type, Word a, Word b) {
  if (type.bits < 64) return type.extend(a) * type.extend(b) >> type.bits;
  const auto product =
      static_cast<UnsignedWide>(value_of(type, a)) * static_cast<UnsignedWide>(value_of(type, b));
  return static_cast<Word>(product >> 64);
}

Word saturated_to_s32(Wide value) {
  return static_cast<Word>(std::clamp<Wide>(value, INT32_MIN, INT32_MAX));
}

// Takes the type, which must be a signed or an unsigned integer of 16 bits or more.
Type take_integer(Decoder &decoder) {
  const Type type = decoder.form().type = decoder.take_type();
  decoder.require(type.bits >= 16 && type.kind != Type::Kind::bits);
  return type;
}

Type take_bits(Decoder &decoder, int least_bits) {
  const Type type = decoder.form().type = decoder.take_type();
  decoder.require(type.bits >= least_bits && type.kind == Type::Kind::bits);
  return type;
}

template <int count, typename Operation>
Execute arithmetic(Decoder &decoder, Operation operation) {
  take_integer(decoder);
  decoder.take_operands(count);
  return lanewise(operation);
}

template <int count, typename Operation>
Execute logic(Decoder &decoder, Operation operation) {
  const Type type = decoder.form().type = decoder.take_type();
  decoder.require(type.kind == Type::Kind::predicate ||
                  (type.kind == Type::Kind::bits && type.bits >= 16));
  decoder.take_operands(count);
  return lanewise(operation);
}

// What the instructions with a carry add.
enum CarriedTerm { sum, difference, low_product, high_product };

void execute_with_carry(Warp &warp, const Instruction &instruction) {
  const Type type = instruction.form.type;
  const int term = instruction.form.mode;
  const int last = instruction.input_count - 1;
  Row results, carries;
  for (int i = 0; i < warp_threads; ++i) {
    Word a = warp.input(instruction, 0)[i];
    if (term == low_product) a *= warp.input(instruction, 1)[i];
    if (term == high_product) a = high_half(type, a, warp.input(instruction, 1)[i]);
    const Wide rest = Wide{warp.input(instruction, last - 1)[i] & type.mask()} +
                      (warp.input(instruction, last)[i] & 1);
    const Wide total = Wide{a & type.mask()} + (term == difference ? -rest : rest);
    results[i] = static_cast<Word>(total);
    carries[i] = static_cast<Word>(total >> type.bits) & 1;  // or the borrow
  }
  warp.set(instruction, 0, results);
  if (instruction.output_count == 2) warp.set(instruction, 1, carries);
}

// add.cc, addc, sub.cc, subc, mad.cc and madc. The operands have been taken.
Execute with_carry(Decoder &decoder, CarriedTerm term, bool sets_carry) {
  decoder.require(decoder.form().type.bits >= 32);
  decoder.form().mode = term;
  const bool takes_carry = decoder.instruction.operation().back() == 'c';
  decoder.add_input(takes_carry ? decoder.names().carry() : decoder.names().literal(0));
  if (sets_carry) decoder.add_output(decoder.names().carry());
  return execute_with_carry;
}

Execute decode_sum(Decoder &decoder) {
  const std::string_view name = decoder.instruction.operation();
  const bool adds = name[0] == 'a';
  const Type type = take_integer(decoder);
  decoder.take_operands(2);
  if (const bool sets_carry = decoder.take("cc"); sets_carry || name.back() == 'c') {
    return with_carry(decoder, adds ? sum : difference, sets_carry);
  }
  if (type.is_signed() && type.bits == 32 && decoder.take("sat")) {
    decoder.form().mode = adds ? 1 : -1;
    return lanewise([](Form form, Word a, Word b) {
      return saturated_to_s32(value_of(form.type, a) + form.mode * value_of(form.type, b));
    });
  }
  if (adds) return lanewise([](Form, Word a, Word b) { return a + b; });
  return lanewise([](Form, Word a, Word b) { return a - b; });
}

// mul is mad with nothing to add.
Execute decode_product(Decoder &decoder) {
  enum Part { low, high, wide };
  const std::string_view name = decoder.instruction.operation();
  const Type type = take_integer(decoder);
  const std::optional<int> part = decoder.take_one_of({"lo", "hi", "wide"});
  decoder.require(part && (part != wide || type.bits < 64));
  decoder.take_operands(name == "mul" ? 2 : 3);
  if (name == "mul") decoder.add_input(decoder.names().literal(0));
  if (const bool sets_carry = name != "mul" && decoder.take("cc"); sets_carry || name == "madc") {
    decoder.require(part != wide);
    return with_carry(decoder, part == low ? low_product : high_product, sets_carry);
  }
  if (part == low) return lanewise([](Form, Word a, Word b, Word c) { return a * b + c; });
  if (part == high) {
    return lanewise(
        [](Form form, Word a, Word b, Word c) { return high_half(form.type, a, b) + c; });
  }
  return lanewise([](Form form, Word a, Word b, Word c) {
    return form.type.extend(a) * form.type.extend(b) + c;
  });
}

// Dividing by zero gives an unspecified value.
Word divide(Type type, Word a, Word b, bool wants_remainder) {
  a = type.extend(a);
  b = type.extend(b);
  if (b == 0) return ~Word{0};
  if (!type.is_signed()) return wants_remainder ? a % b : a / b;
  if (b == ~Word{0}) return wants_remainder ? 0 : 0 - a;
  const auto top = static_cast<int64_t>(a);
  const auto bottom = static_cast<int64_t>(b);
  return static_cast<Word>(wants_remainder ? top % bottom : top / bottom);
}

// dp4a multiplies four bytes by four. dp2a multiplies two halves by the low or the high two bytes.
Execute decode_dot_product(Decoder &decoder) {
  Form &form = decoder.form();
  const bool has_four = decoder.instruction.operation() == "dp4a";
  const std::optional<int> half = has_four ? 0 : decoder.take_one_of({"lo", "hi"});
  take_integer(decoder);
  form.source = decoder.take_type();
  decoder.require(half && form.type.bits == 32 && form.source.bits == 32);
  decoder.take_operands(3);
  form.mode = 16 * *half;
  form.type.bits = has_four ? 8 : 16;
  form.source.bits = 8;
  return lanewise([](Form own, Word a, Word b, Word total) {
    for (int i = 0; i * own.type.bits < 32; ++i) {
      total +=
          own.type.extend(a >> (i * own.type.bits)) * own.source.extend(b >> (own.mode + 8 * i));
    }
    return total;
  });
}

// A distance beyond the width counts as the width.
Execute decode_shift(Decoder &decoder) {
  const Type type = decoder.form().type = decoder.take_type();
  const bool is_left = decoder.instruction.operation() == "shl";
  decoder.require(type.bits >= 16 && (!is_left || type.kind == Type::Kind::bits));
  decoder.take_operands({type, u32_type});
  if (is_left) {
    return lanewise([](Form, Word a, Word b) { return uint32_t(b) < 64 ? a << (b & 63) : 0; });
  }
  if (!type.is_signed()) {
    return lanewise([](Form form, Word a, Word b) {
      return uint32_t(b) < 64 ? (a & form.type.mask()) >> (b & 63) : 0;
    });
  }
  return lanewise([](Form form, Word a, Word b) {
    return static_cast<Word>(static_cast<int64_t>(form.type.extend(a)) >>
                             std::min<uint32_t>(b, 63));
  });
}

// Shifts the 64 bits of b and a, and keeps the half that they move towards.
Execute decode_funnel_shift(Decoder &decoder) {
  const std::optional<int> is_left = decoder.take_one_of({"r", "l"});
  const std::optional<int> clamps = decoder.take_one_of({"wrap", "clamp"});
  decoder.require(is_left && clamps && take_bits(decoder, 32).bits == 32);
  decoder.take_operands(3);
  decoder.form().mode = *is_left;
  decoder.form().saturates = *clamps != 0;
  return lanewise([](Form form, Word a, Word b, Word c) {
    const uint32_t distance = form.saturates ? std::min<uint32_t>(c, 32) : c & 31;
    const Word both = b << 32 | uint32_t(a);
    return form.mode != 0 ? both << distance >> 32 : both >> distance;
  });
}

// The bits of a field that lie within the type, at the low end.
Word field_mask(Type type, Word position, Word length) {
  if (position >= type.bits || length == 0) return 0;
  return ~Word{0} >> (64 - std::min<Word>(length, type.bits - position));
}

Word extract_field(Form form, Word a, Word position, Word length) {
  position &= 0xff;
  length &= 0xff;
  const Word mask = field_mask(form.type, position, length);
  const bool is_negative =
      form.type.is_signed() && length > 0 &&
      (a >> std::min<Word>(position + length - 1, form.type.bits - 1) & 1) != 0;
  return (a >> (position & 63) & mask) | (is_negative ? ~mask : 0);
}

Word insert_field(Form form, Word a, Word b, Word position, Word length) {
  const Word mask = field_mask(form.type, position & 0xff, length & 0xff) << (position & 63);
  return (b & ~mask) | (a << (position & 63) & mask);
}

// The place of the highest bit that is not a sign bit, or with .shiftamt its distance from the top.
Word find_highest_bit(Form form, Word a) {
  a = form.type.extend(a);
  if (form.type.is_signed() && static_cast<int64_t>(a) < 0) a = ~a;
  if (a == 0) return 0xffffffff;
  const int place = 63 - __builtin_clzll(a);
  return form.mode != 0 ? form.type.bits - 1 - place : place;
}

Word reverse_bits(Form form, Word a) {
  Word result = 0;
  for (int i = 0; i < form.type.bits; ++i) result = result << 1 | (a >> i & 1);
  return result;
}

// Each of four digits picks one of the eight bytes, or with its top bit that byte's sign.
Word permute_bytes(Form, Word a, Word b, Word digits) {
  const Word bytes = b << 32 | uint32_t(a);
  Word result = 0;
  for (int i = 0; i < 4; ++i, digits >>= 4) {
    const Word byte = bytes >> (8 * (digits & 7)) & 0xff;
    result |= ((digits & 8) != 0 ? (byte >> 7) * 0xff : byte) << (8 * i);
  }
  return result;
}

Word look_up_logic(Form, Word a, Word b, Word c, Word table) {
  Word result = 0;
  for (int row = 0; row < 8; ++row) {
    if ((table >> row & 1) == 0) continue;
    result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
  }
  return result;
}

template <int count, typename Operation>
Execute on_bits(Decoder &decoder, int most_bits, Operation operation) {
  decoder.require(take_bits(decoder, 32).bits <= most_bits);
  decoder.take_operands(count);
  return lanewise(operation);
}

}  // namespace

// clang-format off
const Opcodes &integer_opcodes() {
  static const Opcodes opcodes = {
      {"add", decode_sum}, {"addc", decode_sum}, {"sub", decode_sum}, {"subc", decode_sum},
      {"mul", decode_product}, {"mad", decode_product}, {"madc", decode_product},
      {"dp4a", decode_dot_product}, {"dp2a", decode_dot_product},
      {"shl", decode_shift}, {"shr", decode_shift}, {"shf", decode_funnel_shift},
      {"div", [](Decoder &d) {
         return arithmetic<2>(d, [](Form f, Word a, Word b) { return divide(f.type, a, b, false); });
       }},
      {"rem", [](Decoder &d) {
         return arithmetic<2>(d, [](Form f, Word a, Word b) { return divide(f.type, a, b, true); });
       }},
      {"neg", [](Decoder &d) { return arithmetic<1>(d, [](Form, Word a) { return 0 - a; }); }},
      {"abs", [](Decoder &d) {
         return arithmetic<1>(d, [](Form f, Word a) {
           return (a & f.type.sign_bit()) != 0 ? 0 - a : a;
         });
       }},
      {"min", [](Decoder &d) {
         return arithmetic<2>(d, [](Form f, Word a, Word b) {
           return rank_of(f.type, a) < rank_of(f.type, b) ? a : b;
         });
       }},
      {"max", [](Decoder &d) {
         return arithmetic<2>(d, [](Form f, Word a, Word b) {
           return rank_of(f.type, a) > rank_of(f.type, b) ? a : b;
         });
       }},
      {"sad", [](Decoder &d) {
         return arithmetic<3>(d, [](Form f, Word a, Word b, Word c) {
           return c + (rank_of(f.type, a) < rank_of(f.type, b) ? b - a : a - b);
         });
       }},
      {"and", [](Decoder &d) { return logic<2>(d, [](Form, Word a, Word b) { return a & b; }); }},
      {"or", [](Decoder &d) { return logic<2>(d, [](Form, Word a, Word b) { return a | b; }); }},
      {"xor", [](Decoder &d) { return logic<2>(d, [](Form, Word a, Word b) { return a ^ b; }); }},
      {"not", [](Decoder &d) { return logic<1>(d, [](Form, Word a) { return ~a; }); }},
      {"lop3", [](Decoder &d) {
         return on_bits<4>(d, 32, [](Form f, Word a, Word b, Word c, Word table) {
           return look_up_logic(f, a, b, c, table);
         });
       }},
      {"prmt", [](Decoder &d) {
         return on_bits<3>(d, 32, [](Form f, Word a, Word b, Word c) {
           return permute_bytes(f, a, b, c);
         });
       }},
      {"popc", [](Decoder &d) {
         return on_bits<1>(d, 64, [](Form f, Word a) -> Word {
           return __builtin_popcountll(a & f.type.mask());
         });
       }},
      {"clz", [](Decoder &d) {
         return on_bits<1>(d, 64, [](Form f, Word a) -> Word {
           a &= f.type.mask();
           return a == 0 ? f.type.bits : __builtin_clzll(a) - (64 - f.type.bits);
         });
       }},
      {"brev", [](Decoder &d) {
         return on_bits<1>(d, 64, [](Form f, Word a) { return reverse_bits(f, a); });
       }},
      {"bfi", [](Decoder &d) {
         return on_bits<4>(d, 64, [](Form f, Word a, Word b, Word position, Word length) {
           return insert_field(f, a, b, position, length);
         });
       }},
      {"bfe", [](Decoder &d) {
         return arithmetic<3>(d, [](Form f, Word a, Word position, Word length) {
           return extract_field(f, a, position, length);
         });
       }},
      {"bfind", [](Decoder &d) {
         d.form().mode = d.take("shiftamt") ? 1 : 0;
         return arithmetic<1>(d, [](Form f, Word a) { return find_highest_bit(f, a); });
       }},
  };
  return opcodes;
}
// clang-format on

}  // namespace poolgen::simulator
