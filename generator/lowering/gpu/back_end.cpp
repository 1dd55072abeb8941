#include "generator/lowering/gpu/back_end.h"

#include <regex>
#include <stdexcept>

#include "generator/lowering/gpu/launches.h"
#include "generator/lowering/workarounds/workarounds.h"
#include "schedules/gpu/limits.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

Expr call(Type type, const std::string &name, const std::vector<Expr> &arguments) {
  return Call::make(type, name, arguments, Call::PureExtern);
}

// The only atomic update is an integer maximum, for which Halide would emit a retry loop. It has an
// instruction for sums, so the update goes through as a sum and is renamed in the text.
class MaximaAsSums : public IRMutator {
 public:
  bool found = false;

 protected:
  using IRMutator::visit;

  Stmt visit(const Atomic *update) override {
    found = true;
    if (const auto *let = update->body.as<LetStmt>()) {
      const Stmt inner = Atomic::make(update->producer_name, update->mutex_name, let->body);
      return LetStmt::make(let->name, let->value, mutate(inner));
    }
    const Stmt body = substitute_in_all_lets(update->body);
    const auto *store = body.as<Store>();
    const auto *larger = store == nullptr ? nullptr : store->value.as<Max>();
    if (larger == nullptr) throw std::logic_error("an atomic update is no maximum");
    const Expr candidate = expr_uses_var(larger->a, store->name) ? larger->b : larger->a;
    const Expr index = Variable::make(store->index.type(), unique_name("place"));
    const Expr value = Variable::make(candidate.type(), unique_name("candidate"));
    const Expr old = Load::make(value.type(), store->name, index, {}, {}, const_true(), {});
    const Stmt sum =
        Atomic::make(update->producer_name, "",
                     Store::make(store->name, old + value, index, {}, const_true(), {}));
    return LetStmt::make(index.as<Variable>()->name, store->index,
                         LetStmt::make(value.as<Variable>()->name, candidate, sum));
  }
};

// What a back end wrote. Each change to it states whether it should find anything, so a Halide that
// spells things differently stops the build instead of giving a wrong kernel.
class DeviceText {
 public:
  DeviceText(CodeGen_GPU_Dev &back_end, const std::vector<DeviceEntry> &entries,
             IRMutator &adapter) {
    back_end.init_module();
    for (const DeviceEntry &entry : entries) {
      back_end.add_kernel(adapter.mutate(maxima_.mutate(entry.body)), entry.name, entry.parameters);
    }
    text_ = back_end.compile_to_src().data();
  }

  const std::string &text() const { return text_; }
  bool has_atomics() const { return maxima_.found; }
  bool has(const std::string &pattern) const {
    return std::regex_search(text_, std::regex(pattern));
  }

  void expect(const std::string &pattern, bool is_expected) const {
    if (has(pattern) == is_expected) return;
    throw std::logic_error(std::string("the device code ") + (is_expected ? "lacks " : "has ") +
                           pattern);
  }

  void replace(const std::string &pattern, const std::string &with, bool is_expected = true) {
    expect(pattern, is_expected);
    if (is_expected) text_ = std::regex_replace(text_, std::regex(pattern), with);
  }

 private:
  MaximaAsSums maxima_;
  std::string text_;
};

// LLVM and ptxas fuse or approximate any operation that does not name its rounding.
class AdaptToPtx : public IRMutator {
 public:
  // Accesses to shared memory are offset by this register, for which the text then substitutes a
  // declared array. See workaround::ptx_shared_address.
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
    if (op->is_intrinsic(Call::strict_min)) {
      return call(op->type, "llvm.minimum.f" + std::to_string(op->type.bits()), args);
    }
    if (starts_with(op->name, "sqrt_f")) return rounded("sqrt", args);
    return Call::make(op->type, op->name, args, op->call_type);
  }

  Expr visit(const Div *op) override {
    if (!op->type.is_float()) return IRMutator::visit(op);
    const Expr divisor = mutate(op->b);
    const auto *whole = divisor.as<Cast>();
    if (op->type.bits() != 32 || !is_const_one(op->a) || whole == nullptr ||
        whole->value.type().is_float()) {
      return rounded("div", {mutate(op->a), divisor});
    }
    // A count's reciprocal needs none of division's special cases, only one step of refinement.
    const Expr estimate = call(op->type, "llvm.nvvm.rcp.approx.ftz.f", {divisor});
    return rounded("fma", {rounded("fma", {-divisor, estimate, op->a}), estimate, estimate});
  }

  Stmt visit(const Allocate *buffer) override {
    if (buffer->memory_type == MemoryType::GPUShared &&
        uses_workaround(workaround::ptx_shared_address))
      shared_ = buffer->name;
    return IRMutator::visit(buffer);
  }

  Expr visit(const Load *load) override {
    if (load->name != shared_) return IRMutator::visit(load);
    return Load::make(load->type, shared_, in_shared(load->index, load->type), {}, {},
                      load->predicate, load->alignment);
  }

  Stmt visit(const Store *store) override {
    if (store->name != shared_) return IRMutator::visit(store);
    return Store::make(shared_, mutate(store->value), in_shared(store->index, store->value.type()),
                       {}, store->predicate, store->alignment);
  }

 private:
  static Expr rounded(const std::string &operation, const std::vector<Expr> &args) {
    const Type type = args[0].type();
    return call(type, "llvm.nvvm." + operation + (type.bits() == 64 ? ".rn.d" : ".rn.f"), args);
  }

  Expr in_shared(const Expr &index, Type type) {
    if (const auto *ramp = index.as<Ramp>()) {
      return Ramp::make(in_shared(ramp->base, type), cast<int32_t>(ramp->stride), ramp->lanes);
    }
    // A constant stays outside, where it becomes part of the instruction and needs no register.
    if (const auto *sum = index.as<Add>(); sum != nullptr && is_const(sum->b)) {
      return in_shared(sum->a, type) + cast<int32_t>(sum->b);
    }
    const Expr start = call(Int(32), std::string("llvm.nvvm.read.ptx.sreg.") + shared_start, {});
    return cast<int32_t>(mutate(index)) +
           start / gpu_access_bytes * (gpu_access_bytes / type.bytes());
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

// Under PoCL, a store that no optimiser may remove stands on either side of each barrier.
constexpr const char *pocl_prelude = R"(#ifdef POCL_DEVICE_ADDRESS_BITS
#define set_apart(statement) { volatile int unused = 0; statement; unused = 1; }
#else
#define set_apart(statement) statement
#endif
)";

// Halves travel as their bits.
class AdaptToOpenCl : public IRMutator {
 protected:
  using IRMutator::visit;

  Stmt visit(const For *loop) override {
    if (loop->for_type == ForType::GPUBlock) uses_scratch_ = stmt_uses_var(loop, scratch_name);
    return IRMutator::visit(loop);
  }

  // Halide gives a barrier no fence where it sees no write before it and read after it. That leaves
  // out a loop's next step, and memory that two stages take turns to use.
  Expr fenced_barrier(const Call *barrier) const {
    const int fences = CodeGen_GPU_Dev::MemoryFenceType::Shared |
                       (uses_scratch_ ? CodeGen_GPU_Dev::MemoryFenceType::Device : 0);
    return Call::make(barrier->type, barrier->name, {fences}, barrier->call_type);
  }

  Expr visit(const Call *op) override {
    if (op->is_intrinsic(Call::gpu_thread_barrier)) return fenced_barrier(op);
    if (op->is_intrinsic(Call::popcount)) return call(op->type, "popcount", mutate(op->args));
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

  Expr visit(const FloatImm *op) override {
    if (op->type == Float(16)) return make_const(UInt(16), float16_t(op->value).to_bits());
    if (op->type != Float(64) || !uses_workaround(workaround::opencl_doubles)) return op;
    return Reinterpret::make(op->type, make_const(UInt(64), reinterpret_bits<uint64_t>(op->value)));
  }

 private:
  bool uses_scratch_ = false;
};

}  // namespace

std::string emit_ptx(const std::vector<DeviceEntry> &entries, const Halide::Target &target) {
  AdaptToPtx adapter;
  DeviceText ptx(*new_CodeGen_PTX_Dev(target), entries, adapter);
  if (uses_workaround(workaround::ptx_subnormals) && ptx.has(R"(\.ftz\.f32)")) {
    ptx.replace(R"(\.ftz\.f32)", ".f32");
  }
  if (uses_workaround(workaround::ptx_shared_address)) {
    ptx.replace(std::string("%") + AdaptToPtx::shared_start, "shared_memory",
                ptx.has(R"(\.shared\.)"));
  }
  ptx.replace(R"((atom|red)(\.\S*)?\.add\.[su]32)", "$1$2.max.s32", ptx.has_atomics());
  ptx.expect(R"(\s(atom|red)(?!\S*\.max\.s32)\.)", false);
  ptx.replace(R"(\.address_size 64\n)", "$&.extern .shared .align 16 .b8 shared_memory[];\n");
  return ptx.text();
}

std::string emit_opencl(const std::vector<DeviceEntry> &entries, const Halide::Target &target) {
  AdaptToOpenCl adapter;
  DeviceText source(*new_CodeGen_OpenCL_Dev(target), entries, adapter);
  const char *barrier = R"(\bbarrier\([^)]*\))";
  const bool sets_apart = uses_workaround(workaround::pocl_barriers) && source.has(barrier);
  if (sets_apart) source.replace(barrier, "set_apart($&)");
  source.replace("#pragma OPENCL FP_CONTRACT ON\n",
                 std::string(opencl_prelude) + (sets_apart ? pocl_prelude : ""));
  source.replace(R"(atomic_add\()", "atomic_max(", source.has_atomics());
  if (!source.has(R"(\bdouble\d*\b)")) {
    source.replace("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", "");
  }
  for (int lane = 0; lane < 6 && uses_workaround(workaround::opencl_lanes); ++lane) {
    const std::string decimal = R"(\.s1)" + std::to_string(lane);
    if (source.has(decimal)) source.replace(decimal, std::string(".s") + "ABCDEF"[lane]);
  }
  // A compiler that knows the block's size leaves enough registers for it.
  for (const DeviceEntry &entry : entries) {
    source.replace(
        "void " + entry.name + R"(\()",
        "__attribute__((reqd_work_group_size(" + std::to_string(entry.threads) + ", 1, 1))) $&");
  }
  return source.text();
}

}  // namespace poolgen::core
