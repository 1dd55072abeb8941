// Floating-point arithmetic.
#include "tools/check/simulator/instructions/decoder.h"
#include "tools/check/simulator/instructions/reals.h"

namespace poolgen::simulator {
namespace {

using Word = uint64_t;

// As lanewise(), for an operation on floats or doubles that obeys the rounding, .ftz and .sat.
template <typename Real, int count, typename Operation>
Execute on_reals(Operation operation) {
  static const Operation kept = operation;
  return [](Warp &warp, const Instruction &instruction) {
    const Form form = instruction.form;
    std::array<std::array<Real, warp_threads>, 3> in;
    for (int j = 0; j < count; ++j) {
      const Row &row = warp.input(instruction, j);
      for (int i = 0; i < warp_threads; ++i) in[j][i] = as_real<Real>(row[i]);
      for (int i = 0; i < warp_threads && form.flushes; ++i) in[j][i] = flushed(in[j][i]);
    }
    const RoundingScope scope(form.rounding);
    std::array<Real, warp_threads> out;
    for (int i = 0; i < warp_threads; ++i) {
      if constexpr (count == 1) out[i] = kept(in[0][i]);
      if constexpr (count == 2) out[i] = kept(in[0][i], in[1][i]);
      if constexpr (count == 3) out[i] = kept(in[0][i], in[1][i], in[2][i]);
    }
    for (int i = 0; i < warp_threads && form.flushes; ++i) out[i] = flushed(out[i]);
    for (int i = 0; i < warp_threads && form.saturates; ++i) out[i] = saturated(out[i]);
    Row results;
    for (int i = 0; i < warp_threads; ++i) results[i] = as_bits(out[i]);
    warp.set(instruction, 0, results);
  };
}

// Takes the type, which must be f32 or f64, and `count` operands.
bool take_single_or_double(Decoder &decoder, int count) {
  Form &form = decoder.form();
  form.type = decoder.take_type();
  decoder.require(form.type.bits >= 32);
  form.flushes = form.type.bits == 32 && decoder.take("ftz");
  decoder.take_operands(count);
  return form.type.bits == 32;
}

template <int count, typename Operation>
Execute exact(Decoder &decoder, Operation operation) {
  return take_single_or_double(decoder, count) ? on_reals<float, count>(operation)
                                               : on_reals<double, count>(operation);
}

// ptxas may fuse a product and a sum that name no rounding. Here each rounds to nearest.
template <int count, typename Operation>
Execute rounded(Decoder &decoder, bool must_say_how, Operation operation) {
  const std::optional<int> rounding = decoder.take_one_of({"rn", "rz", "rm", "rp"});
  decoder.require(rounding || !must_say_how);
  decoder.form().rounding = static_cast<Rounding>(rounding.value_or(0));
  const Execute execute = exact<count>(decoder, operation);
  decoder.form().saturates = decoder.form().type.bits == 32 && decoder.take("sat");
  return execute;
}

// The manual gives only a bound on an approximation's error, of one unit or more. So that no kernel
// can rely on better, this takes the farther of the two floats around the true value.
float approximation(double truth) {
  const auto nearest = static_cast<float>(truth);
  if (nearest == truth || !std::isfinite(nearest) || nearest == 0) return nearest;
  const float other = std::nextafter(nearest, truth > nearest ? INFINITY : -INFINITY);
  return std::isfinite(other) ? other : nearest;
}

// `Function` is a lambda of a double.
template <typename Function>
Execute approximated(Decoder &decoder, Function function) {
  static const Function kept = function;
  decoder.require(take_single_or_double(decoder, 1));
  return on_reals<float, 1>([](float a) { return approximation(kept(a)); });
}

// rcp.approx.ftz.f64 and rsqrt.approx.ftz.f64 read and write only the upper 32 bits.
Execute upper_half_estimate(Decoder &decoder, bool takes_root) {
  decoder.require(decoder.take("ftz"));
  take_single_or_double(decoder, 1);
  decoder.form().mode = takes_root ? 1 : 0;
  return lanewise([](Form form, Word bits) {
    constexpr Word upper = 0xffffffff00000000;
    const double a = flushed(as_real<double>(bits & upper));
    const double result = flushed(1 / (form.mode != 0 ? std::sqrt(a) : a));
    return std::isnan(result) ? 0x7fffffff00000000 : as_bits(result) & upper;
  });
}

bool is_double(const Decoder &decoder) {
  return decoder.instruction.opcode.find(".f64") != std::string_view::npos;
}

Execute decode_reciprocal(Decoder &decoder) {
  if (!decoder.take("approx")) return rounded<1>(decoder, true, [](auto a) { return 1 / a; });
  if (is_double(decoder)) return upper_half_estimate(decoder, false);
  return approximated(decoder, [](double a) { return 1 / a; });
}

Execute decode_root(Decoder &decoder) {
  if (decoder.take("approx")) return approximated(decoder, [](double a) { return std::sqrt(a); });
  return rounded<1>(decoder, true, [](auto a) { return std::sqrt(a); });
}

Execute decode_reciprocal_root(Decoder &decoder) {
  decoder.require(decoder.take("approx"));
  if (!is_double(decoder)) return approximated(decoder, [](double a) { return 1 / std::sqrt(a); });
  if (decoder.instruction.opcode.find(".ftz") != std::string_view::npos) {
    return upper_half_estimate(decoder, true);
  }
  return exact<1>(decoder, [](auto a) { return 1 / std::sqrt(a); });
}

Execute decode_quotient(Decoder &decoder) {
  const std::optional<int> is_full = decoder.take_one_of({"approx", "full"});
  if (!is_full) return rounded<2>(decoder, true, [](auto a, auto b) { return a / b; });
  decoder.require(take_single_or_double(decoder, 2));
  if (*is_full != 0) {
    return on_reals<float, 2>([](float a, float b) { return approximation(double{a} / b); });
  }
  // It multiplies by the reciprocal, which is 0 for a divisor over 2^126.
  return on_reals<float, 2>([](float a, float b) {
    return std::abs(b) > 0x1p126F ? a * std::copysign(0.0F, b) : approximation(double{a} / b);
  });
}

Execute decode_fused(Decoder &decoder) {
  return rounded<3>(decoder, true, [](auto a, auto b, auto c) { return std::fma(a, b, c); });
}

// abs and neg change only the sign bit, of each half if the operand is a pair.
Execute decode_sign_change(Decoder &decoder) {
  Form &form = decoder.form();
  form.type = decoder.take_type();
  form.flushes = form.type.bits == 32 && decoder.take("ftz");
  form.mode = decoder.instruction.operation() == "neg" ? 1 : 0;
  if (form.type.kind == Type::Kind::bfloat) decoder.needs(80);
  decoder.take_operands(1);
  return lanewise([](Form own, Word a) {
    const Word signs = own.type.count == 2 ? 0x80008000 : Word{1} << (own.type.bits - 1);
    if (own.flushes) a = as_bits(flushed(as_real<float>(a)));
    return own.mode != 0 ? a ^ signs : a & ~signs;
  });
}

enum ExtremeMode { is_maximum = 1, keeps_nan = 2 };

// Without .NaN, a NaN loses to a number. -0 is less than +0.
Word extreme(Form form, Word a, Word b) {
  const Word sign = Word{1} << (form.type.bits - 1);
  const Word infinity = form.type.bits == 64                   ? 0x7ff0000000000000
                        : form.type.bits == 32                 ? 0x7f800000
                        : form.type.kind == Type::Kind::bfloat ? 0x7f80
                                                               : 0x7c00;
  if (form.flushes && (a & infinity) == 0) a &= sign;
  if (form.flushes && (b & infinity) == 0) b &= sign;
  const bool a_is_nan = (a & (sign - 1)) > infinity;
  const bool b_is_nan = (b & (sign - 1)) > infinity;
  if ((a_is_nan && b_is_nan) || ((a_is_nan || b_is_nan) && (form.mode & keeps_nan) != 0)) {
    return sign - 1;
  }
  if (a_is_nan || b_is_nan) return a_is_nan ? b : a;
  const auto rank = [&](Word bits) {
    return ((bits & sign) != 0 ? ~bits : bits | sign) & form.type.mask();
  };
  return (rank(a) > rank(b)) == ((form.mode & is_maximum) != 0) ? a : b;
}

Execute decode_extreme(Decoder &decoder) {
  Form &form = decoder.form();
  form.type = decoder.take_type();
  form.flushes = form.type.bits < 64 && form.type.kind == Type::Kind::real && decoder.take("ftz");
  form.mode = (decoder.instruction.operation() == "max" ? is_maximum : 0) |
              (form.type.bits < 64 && decoder.take("NaN") ? keeps_nan : 0);
  if ((form.mode & keeps_nan) != 0 || form.type.bits == 16) decoder.needs(80);
  decoder.take_operands(2);
  if (form.type.count == 1) {
    return lanewise([](Form own, Word a, Word b) { return extreme(own, a, b); });
  }
  return lanewise([](Form own, Word a, Word b) {
    return extreme(own, a >> 16, b >> 16) << 16 | (extreme(own, a, b) & 0xffff);
  });
}

// The classes for which each test holds, as bits from FP_NAN to FP_NORMAL.
Execute decode_class_test(Decoder &decoder) {
  constexpr int nan = 1 << FP_NAN, infinite = 1 << FP_INFINITE, subnormal = 1 << FP_SUBNORMAL;
  constexpr int normal = 1 << FP_NORMAL | 1 << FP_ZERO;
  constexpr std::array classes{normal | subnormal, infinite, ~nan, nan, normal, subnormal};
  const std::optional<int> test =
      decoder.take_one_of({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  decoder.require(test.has_value());
  decoder.form().mode = classes[*test];
  take_single_or_double(decoder, 1);
  return lanewise([](Form form, Word a) -> Word {
    return form.mode >> (form.type.bits == 32 ? std::fpclassify(as_real<float>(a))
                                              : std::fpclassify(as_real<double>(a)));
  });
}

// lg2, sin and cos promise only an absolute error, which near their zeros is many units. They are
// given a part of it, so a kernel that needs a small relative error there fails.
double with_absolute_error(double truth) {
  return truth != 0 && std::abs(truth) < 1 ? truth + 0x1p-23 : truth;
}

template <typename Function>
Execute only_approximated(Decoder &decoder, Function function) {
  decoder.require(decoder.take("approx"));
  return approximated(decoder, function);
}

}  // namespace

// clang-format off
const Opcodes &float_opcodes() {
  static const Opcodes opcodes = {
      {"add", [](Decoder &d) { return rounded<2>(d, false, [](auto a, auto b) { return a + b; }); }},
      {"sub", [](Decoder &d) { return rounded<2>(d, false, [](auto a, auto b) { return a - b; }); }},
      {"mul", [](Decoder &d) { return rounded<2>(d, false, [](auto a, auto b) { return a * b; }); }},
      {"fma", decode_fused}, {"mad", decode_fused}, {"div", decode_quotient},
      {"rcp", decode_reciprocal}, {"sqrt", decode_root}, {"rsqrt", decode_reciprocal_root},
      {"min", decode_extreme}, {"max", decode_extreme}, {"testp", decode_class_test},
      {"abs", decode_sign_change}, {"neg", decode_sign_change},
      {"copysign", [](Decoder &d) {
         take_single_or_double(d, 2);
         return lanewise([](Form form, Word sign, Word value) {
           const Word sign_bit = Word{1} << (form.type.bits - 1);
           return (sign & sign_bit) | (value & ~sign_bit);
         });
       }},
      {"ex2", [](Decoder &d) { return only_approximated(d, [](double a) { return std::exp2(a); }); }},
      {"lg2", [](Decoder &d) {
         return only_approximated(d, [](double a) { return with_absolute_error(std::log2(a)); });
       }},
      {"sin", [](Decoder &d) {
         return only_approximated(d, [](double a) { return with_absolute_error(std::sin(a)); });
       }},
      {"cos", [](Decoder &d) {
         return only_approximated(d, [](double a) { return with_absolute_error(std::cos(a)); });
       }},
      {"tanh", [](Decoder &d) {
         d.needs(75);
         return only_approximated(d, [](double a) { return std::tanh(a); });
       }},
  };
  return opcodes;
}
// clang-format on

}  // namespace poolgen::simulator
