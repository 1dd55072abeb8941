#include "generator/lowering/workarounds/half_nans.h"

#include "generator/lowering/workarounds/workarounds.h"

#include "generator/pipelines/numbers.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

class KeepHalfNans : public IRMutator {
 protected:
  using IRMutator::visit;

  Expr visit(const Cast *conversion) override {
    const Type half = conversion->type;
    const Type real = Float(32, half.lanes());
    if (half.element_of() != Float(16) || conversion->value.type() != real) {
      return IRMutator::visit(conversion);
    }
    const std::string name = unique_name("real");
    const Expr value = Variable::make(real, name);
    const Type bits = Int(32, half.lanes());
    const Type half_bits = UInt(16, half.lanes());
    const Expr is_number =
        (reinterpret(bits, value) & bits.max()) <= make_const(bits, infinity_bits(DataType::f32));
    const Expr rounded = select(is_number, reinterpret(half_bits, Cast::make(half, value)),
                                make_const(half_bits, 0x7e00));
    return Let::make(name, mutate(conversion->value), reinterpret(half, rounded));
  }
};

}  // namespace

Stmt keep_half_nans(const Stmt &body) {
  return uses_workaround(workaround::half_nans) ? KeepHalfNans().mutate(body) : body;
}

}  // namespace poolgen::core
