#include "generator/compiler/gpu_back_end.h"

#include <regex>

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

Expr call(Type type, const std::string &name, const std::vector<Expr> &arguments) {
  return Call::make(type, name, arguments, Call::PureExtern);
}

// Does exact operations on constants now, so that a constant scale needs no f64 on the device. It
// also divides indices as unsigned numbers where it can, which takes half the instructions.
class Cheapen : public IRMutator {
 protected:
  using IRMutator::visit;

  Expr visit(const Call *op) override {
    Expr result = IRMutator::visit(op);
    const auto *exact = result.as<Call>();
    if (!exact->is_strict_float_intrinsic()) return result;
    for (const Expr &argument : exact->args) {
      if (!is_const(argument)) return result;
    }
    return simplify(unstrictify_float(exact));
  }

  Expr visit(const Cast *op) override {
    const Expr value = mutate(op->value);
    return is_const(value) ? simplify(Cast::make(op->type, value)) : Cast::make(op->type, value);
  }

  Stmt visit(const For *loop) override {
    const ScopedBinding<ConstantInterval> range(
        ranges_, loop->name,
        ConstantInterval::make_union(
            constant_integer_bounds(loop->min, ranges_),
            constant_integer_bounds(loop->min + max(loop->extent, 1) - 1, ranges_)));
    return IRMutator::visit(loop);
  }

  Stmt visit(const LetStmt *let) override { return visit_let(let); }
  Expr visit(const Let *let) override { return visit_let(let); }
  Expr visit(const Div *op) override { return visit_division(op); }
  Expr visit(const Mod *op) override { return visit_division(op); }

 private:
  template <typename Node>
  auto visit_let(const Node *let) -> decltype(let->body) {
    const Expr value = mutate(let->value);
    const ScopedBinding<ConstantInterval> range(ranges_, let->name,
                                                constant_integer_bounds(let->value, ranges_));
    return Node::make(let->name, value, mutate(let->body));
  }

  template <typename Node>
  Expr visit_division(const Node *op) {
    const bool is_natural = op->type == Int(32) && is_positive_const(op->b) &&
                            !is_const_power_of_two_integer(op->b) &&
                            constant_integer_bounds(op->a, ranges_) >= 0;
    if (!is_natural) return IRMutator::visit(op);
    return cast<int32_t>(Node::make(cast<uint32_t>(mutate(op->a)), cast<uint32_t>(op->b)));
  }

  Scope<ConstantInterval> ranges_;
};

std::string emit(CodeGen_GPU_Dev &back_end, const std::vector<DeviceEntry> &entries,
                 IRMutator &adapter) {
  back_end.init_module();
  for (const DeviceEntry &entry : entries) {
    back_end.add_kernel(adapter.mutate(Cheapen().mutate(entry.body)), entry.name, entry.parameters);
  }
  return back_end.compile_to_src().data();
}

// LLVM and ptxas fuse or approximate any operation that does not name its rounding.
class AdaptToPtx : public IRMutator {
 public:
  // Halide puts shared memory at address 0, which newer GPUs reserve. Its accesses are offset by
  // this register instead, for which the text then substitutes a declared array.
  static constexpr const char *shared_start = "envreg31";

 protected:
  using IRMutator::visit;

  Expr visit(const Call *op) override {
    const std::vector<Expr> args = mutate(op->args);
    if (op->is_intrinsic(Call::strict_add)) return rounded("add", args);
    if (op->is_intrinsic(Call::strict_mul)) return rounded("mul", args);
    if (op->is_intrinsic(Call::strict_div)) return rounded("div", args);
    if (op->is_intrinsic(Call::strict_sub)) {
      return rounded("fma", {args[1], make_const(op->type, -1), args[0]});
    }
    if (op->is_intrinsic(Call::strict_max)) {
      return call(op->type, "llvm.maximum.f" + std::to_string(op->type.bits()), args);
    }
    if (starts_with(op->name, "sqrt_f")) return rounded("sqrt", args);
    return Call::make(op->type, op->name, args, op->call_type);
  }

  Expr visit(const Div *op) override {
    if (!op->type.is_float()) return IRMutator::visit(op);
    return rounded("div", {mutate(op->a), mutate(op->b)});
  }

  Stmt visit(const Allocate *buffer) override {
    if (buffer->memory_type == MemoryType::GPUShared) shared_ = buffer->name;
    return IRMutator::visit(buffer);
  }

  Expr visit(const Load *load) override {
    if (load->name != shared_) return IRMutator::visit(load);
    return Load::make(load->type, shared_, in_shared(load->index, load->type), {}, {},
                      load->predicate, {});
  }

  Stmt visit(const Store *store) override {
    if (store->name != shared_) return IRMutator::visit(store);
    return Store::make(shared_, mutate(store->value), in_shared(store->index, store->value.type()),
                       {}, store->predicate, {});
  }

 private:
  static Expr rounded(const std::string &operation, const std::vector<Expr> &args) {
    const Type type = args[0].type();
    return call(type, "llvm.nvvm." + operation + (type.bits() == 64 ? ".rn.d" : ".rn.f"), args);
  }

  Expr in_shared(const Expr &index, Type type) {
    const Expr start = call(Int(32), std::string("llvm.nvvm.read.ptx.sreg.") + shared_start, {});
    return cast<int32_t>(mutate(index)) + start / type.bytes();
  }

  std::string shared_;
};

// Conversions of halves are in core OpenCL, through memory only. Division may be 2.5 units off on a
// device that has no better, which one step on the residual repairs.
constexpr const char *opencl_prelude = R"(#pragma OPENCL FP_CONTRACT OFF
inline float widen_half(ushort bits) { return vload_half(0, (const half *)&bits); }
inline ushort narrow_half(float x) { ushort bits; vstore_half_rte(x, 0, (half *)&bits); return bits; }
inline float divide(float a, float b) {
  float q = a / b, step = fma(-q, b, a) / b;
  return isfinite(step) && step != 0 ? q + step : q;
}
)";

// Halves travel as their bits.
class AdaptToOpenCl : public IRMutator {
 protected:
  using IRMutator::visit;

  Expr visit(const Call *op) override {
    if (!op->is_intrinsic(Call::strict_div)) return IRMutator::visit(op);
    return mutate(Div::make(op->args[0], op->args[1]));
  }

  Expr visit(const Div *op) override {
    if (op->type != Float(32)) return IRMutator::visit(op);
    return call(op->type, "divide", {mutate(op->a), mutate(op->b)});
  }

  Expr visit(const Cast *op) override {
    if (op->type == Float(16)) return call(UInt(16), "narrow_half", {mutate(op->value)});
    if (op->value.type() != Float(16)) return IRMutator::visit(op);
    return cast(op->type, call(Float(32), "widen_half", {mutate(op->value)}));
  }

  // C promotes narrow operands, and as_type() refuses a value of another size.
  Expr visit(const Reinterpret *op) override {
    const Type type = op->type == Float(16) ? UInt(16) : op->type;
    const Expr value = mutate(op->value);
    return type.is_float() || value.type().is_float() ? reinterpret(type, value)
                                                      : cast(type, value);
  }

  Expr visit(const Variable *op) override {
    return op->type == Float(16) ? Variable::make(UInt(16), op->name) : op;
  }

  // Halide would print an f64 constant as an f32.
  Expr visit(const FloatImm *op) override {
    if (op->type == Float(16)) return make_const(UInt(16), float16_t(op->value).to_bits());
    if (op->type != Float(64)) return op;
    return Reinterpret::make(op->type, make_const(UInt(64), reinterpret_bits<uint64_t>(op->value)));
  }
};

}  // namespace

std::string emit_ptx(const std::vector<DeviceEntry> &entries, const Halide::Target &target) {
  AdaptToPtx adapter;
  std::string text = emit(*new_CodeGen_PTX_Dev(target), entries, adapter);
  text = replace_all(replace_all(text, ".ftz.f32", ".f32"),
                     std::string("%") + AdaptToPtx::shared_start, "shared_memory");
  const std::string header_end = ".address_size 64\n";
  return replace_all(text, header_end,
                     header_end + ".extern .shared .align 16 .b8 shared_memory[];\n");
}

std::string emit_opencl(const std::vector<DeviceEntry> &entries, const Halide::Target &target) {
  AdaptToOpenCl adapter;
  std::string text = emit(*new_CodeGen_OpenCL_Dev(target), entries, adapter);
  text = replace_all(text, "#pragma OPENCL FP_CONTRACT ON\n", opencl_prelude);
  if (!std::regex_search(text, std::regex(R"(\bdouble\d*\b)"))) {
    text = replace_all(text, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", "");
  }
  // Halide numbers a vector's lanes in decimal, and OpenCL in hexadecimal.
  for (int lane = 0; lane < 6; ++lane) {
    text = replace_all(text, ".s1" + std::to_string(lane), std::string(".s") + "ABCDEF"[lane]);
  }
  // A compiler that knows the block's size leaves enough registers for it.
  for (const DeviceEntry &entry : entries) {
    const std::string start = "void " + entry.name + "(";
    text = replace_all(text, start,
                       "__attribute__((reqd_work_group_size(" + std::to_string(entry.threads) +
                           ", 1, 1))) " + start);
  }
  return text;
}

}  // namespace poolgen::core
