// cvt, between any two types.
#include <algorithm>

#include "tools/check/simulator/instructions/decoder.h"
#include "tools/check/simulator/instructions/reals.h"

namespace poolgen::simulator {
namespace {

using Word = uint64_t;

Word largest_of(Type type) {
  return type.mask() ^ type.sign_bit();
}

Word saturate_integer(Form form, Word bits) {
  const Word value = form.source.extend(bits);
  if (!form.source.is_signed() || static_cast<int64_t>(value) >= 0) {
    return std::min(value, largest_of(form.type));
  }
  return form.type.is_signed() ? std::max(value, ~largest_of(form.type)) : 0;
}

double read_real(Form form, Word bits) {
  if (form.flushes && form.source.bits == 32) return flushed(as_real<float>(bits));
  return real_of_bits(bits, form.source);
}

Word write_real(Form form, double value) {
  const Word bits = bits_of_real(form.saturates ? saturated(value) : value, form.type);
  return form.flushes && form.type.bits == 32 ? as_bits(flushed(as_real<float>(bits))) : bits;
}

// The result is clamped to the type's range.
Word real_to_integer(Form form, Word bits) {
  const double value = std::nearbyint(read_real(form, bits));
  const Type type = form.type;
  if (std::isnan(value)) {
    const bool is_zero = form.source.bits < 64 && type.bits < 64;
    return is_zero ? 0 : type.extend(Word{1} << (type.bits - 1));
  }
  const double limit = 2 * static_cast<double>((largest_of(type) >> 1) + 1);
  if (value >= limit) return largest_of(type);
  if (value >= 0) return static_cast<Word>(value);
  return type.is_signed() ? static_cast<Word>(static_cast<int64_t>(std::max(value, -limit))) : 0;
}

Word integer_to_real(Form form, Word bits) {
  const Word value = form.source.extend(bits);
  const auto as = [&](auto real) {
    using Real = decltype(real);
    return form.source.is_signed() ? static_cast<Real>(static_cast<int64_t>(value))
                                   : static_cast<Real>(value);
  };
  // An f32 is rounded directly, since a 64-bit integer would be rounded twice through a double.
  return write_real(form, form.type.bits == 32 ? as(0.0F) : as(0.0));
}

Word real_to_real(Form form, Word bits) {
  return write_real(form, read_real(form, bits));
}

Word real_to_whole_real(Form form, Word bits) {
  return write_real(form, std::nearbyint(read_real(form, bits)));
}

// A packed pair takes two operands, of which the first goes to the upper half.
template <Word (*convert)(Form, Word)>
void execute(Warp &warp, const Instruction &instruction) {
  const Form form = instruction.form;
  const RoundingScope scope(form.rounding);
  Row results{};
  for (int j = 0; j < form.type.count; ++j) {
    const Row &row = warp.input(instruction, j);
    for_each_lane(warp.active,
                  [&](int i) { results[i] = results[i] << 16 | convert(form, row[i]); });
  }
  warp.set(instruction, 0, results);
}

}  // namespace

Execute decode_conversion(Decoder &decoder) {
  Form &form = decoder.form();
  const Type to = form.type = decoder.take_type();
  const Type from = form.source = decoder.take_type();
  for (const Type type : {to, from}) {
    decoder.require(type.kind != Type::Kind::bits && type.kind != Type::Kind::predicate);
  }
  decoder.require(from.count == 1 && (to.count == 1 || (from.is_float() && from.bits == 32)));
  if (to.count == 2) decoder.needs(80);
  decoder.take_operands({from});
  if (to.count == 2) decoder.add_input(decoder.take_operand(), from);
  form.saturates = decoder.take("sat");
  if (!to.is_float() && !from.is_float()) {
    if (form.saturates) return lanewise([](Form own, Word a) { return saturate_integer(own, a); });
    return lanewise([](Form own, Word a) { return own.type.extend(own.source.extend(a)); });
  }

  form.flushes = decoder.take("ftz");
  const std::optional<int> to_whole = decoder.take_one_of({"rni", "rzi", "rmi", "rpi"});
  const std::optional<int> to_real = decoder.take_one_of({"rn", "rz", "rm", "rp"});
  form.rounding = static_cast<Rounding>(to_whole.value_or(to_real.value_or(0)));
  const bool may_lose = to.is_float() && (!from.is_float() || to.bits < from.bits);
  decoder.require(to_real.has_value() == may_lose && !(to_whole && may_lose));
  if (!from.is_float()) return execute<integer_to_real>;
  if (to.is_float()) return to_whole ? execute<real_to_whole_real> : execute<real_to_real>;
  decoder.require(to_whole.has_value());
  return execute<real_to_integer>;
}

}  // namespace poolgen::simulator
