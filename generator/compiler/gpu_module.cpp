#include "generator/compiler/gpu_module.h"

#include <algorithm>
#include <map>
#include <sstream>
#include <stdexcept>

#include "generator/compiler/gpu_accesses.h"
#include "generator/compiler/gpu_arithmetic.h"
#include "generator/compiler/gpu_back_end.h"
#include "generator/compiler/gpu_launches.h"
#include "generator/compiler/operand_binding.h"
#include "generator/compiler/ranged_loops.h"
#include "generator/compiler/wide_indices.h"
#include "schedules/gpu/limits.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

Halide::Target halide_target(const KernelSpec &spec) {
  using T = Halide::Target;
  T target(spec.target == Target::cuda ? "x86-64-linux-cuda-cuda_capability_80"
                                       : "x86-64-linux-opencl-cl_doubles");
  target.set_features({T::NoRuntime, T::NoBoundsQuery});
  if (needs_large_buffers(spec.problem)) target.set_feature(T::LargeBuffers);
  return target;
}

// Runs as Halide's last pass, and leaves it nothing to offload through its own runtime.
class TakeStatement : public IRMutator {
 public:
  using IRMutator::mutate;

  Stmt mutate(const Stmt &lowered) override {
    statement = lowered;
    return Evaluate::make(0);
  }

  Stmt statement;
};

// A schedule promises that each tile is large enough, which Halide would check inside the launch.
// This tries those checks at one iteration of every loop, `percent` of the way through it.
class TryChecks : public IRVisitor {
 public:
  explicit TryChecks(int percent) : percent_(percent) {}

 protected:
  using IRVisitor::visit;

  void visit(const LetStmt *let) override { visit_with(let->name, let->value, let->body); }

  void visit(const For *loop) override {
    const ScopedValue<bool> inside(is_in_launch_, true);
    const Expr step = cast<int32_t>(cast<int64_t>(loop->extent - 1) * percent_ / 100);
    visit_with(loop->name, loop->min + step, loop->body);
  }

  void visit(const AssertStmt *check) override {
    if (!is_in_launch_) return;
    Expr holds = check->condition;
    for (auto let = lets_.rbegin(); let != lets_.rend(); ++let) {
      if (expr_uses_var(holds, let->first)) holds = Let::make(let->first, let->second, holds);
    }
    if (!is_const_zero(simplify(holds))) return;
    std::ostringstream text;
    text << "the GPU schedule breaks a bound: " << check->message;
    throw std::logic_error(text.str());
  }

 private:
  void visit_with(const std::string &name, const Expr &value, const Stmt &body) {
    lets_.emplace_back(name, value);
    body.accept(this);
    lets_.pop_back();
  }

  int percent_;
  bool is_in_launch_ = false;
  std::vector<std::pair<std::string, Expr>> lets_;
};

// The elements of a view, or those of one box.
int64_t element_count(const View &view, const KernelInterface &kernel) {
  int64_t count = 1;
  for (const Expr &extent : view) {
    count *= as_const_int(simplify(substitute(kernel.boxes().name(), 1, extent))).value_or(1);
  }
  return count;
}

// What a launch reads and writes, as the back end and as the launcher see it.
struct Signature {
  std::vector<DeviceArgument> parameters;
  std::vector<poolgen_argument> arguments;
  std::map<std::string, int64_t> elements;  // of each operand's view
  bool status_only = true;
};

Signature signature_of(const Stmt &body, const KernelInterface &kernel, Target target) {
  Closure closure;
  closure.include(body);
  Signature signature;
  for (const auto &used : closure.buffers) {
    const std::string &name = used.first;
    const Closure::Buffer &buffer = used.second;
    DeviceArgument &parameter =
        signature.parameters.emplace_back(name, true, MemoryType::Auto, buffer.type, 0);
    parameter.write = buffer.write;
    if (kernel.status().defined() && name == kernel.status().name()) {
      signature.arguments.push_back({POOLGEN_ARGUMENT_STATUS, 0});
      continue;
    }
    signature.status_only = signature.status_only && !buffer.write;
    if (name == scratch_name) {
      signature.arguments.push_back({POOLGEN_ARGUMENT_SCRATCH, 0});
      signature.elements[name] = gpu_access_bytes;
      continue;
    }
    const auto &bindings = kernel.bindings();
    const auto binding = std::find_if(bindings.begin(), bindings.end(), [&](const auto &candidate) {
      return candidate.buffer.name() == name;
    });
    if (binding == bindings.end()) throw std::logic_error("a launch cannot reach " + name);
    signature.arguments.push_back({POOLGEN_ARGUMENT_OPERAND, binding->operand});
    signature.elements[name] = element_count(binding->view, kernel);
  }
  if (closure.vars.count(kernel.boxes().name()) != 0) {
    signature.parameters.emplace_back(kernel.boxes().name(), false, MemoryType::Auto, Int(32), 0);
    signature.arguments.push_back({POOLGEN_ARGUMENT_BOXES, 0});
  }
  if (target == Target::opencl) signature.arguments.push_back({POOLGEN_ARGUMENT_LOCAL_MEMORY, 0});
  return signature;
}

}  // namespace

GpuModule lower_for_gpu(const KernelSpec &spec, const KernelInterface &kernel) {
  const Halide::Target target = halide_target(spec);
  Pipeline pipeline(kernel.outputs());
  TakeStatement lowered;
  pipeline.add_custom_lowering_pass(&lowered, nullptr);
  pipeline.compile_to_module(arguments_of(pipeline, kernel), spec.symbol, target);

  for (const int percent : {0, 37, 61, 100}) {
    TryChecks checks(percent);
    lowered.statement.accept(&checks);
  }

  const LaunchList list =
      find_launches(narrow_ranged_loops(bind_operands(lowered.statement, kernel).body), kernel);
  GpuModule module{{{}, list.scratch_bytes, {}}, Evaluate::make(0)};
  std::vector<DeviceEntry> entries;
  for (auto [launch, body] : list.launches) {
    body = simplify(split_into_lanes(body));
    if (is_no_op(body)) continue;
    const Signature signature = signature_of(body, kernel, spec.target);
    launch.entry = "launch" + std::to_string(entries.size());
    launch.arguments = signature.arguments;
    launch.status_only = signature.status_only;
    entries.push_back({launch.entry, launch.threads, signature.parameters,
                       cheapen_arithmetic(widen_accesses(widen_indices(body, kernel),
                                                         signature.elements, spec.target))});
    module.compiled.launches.push_back(launch);
    module.statement = Block::make(module.statement, entries.back().body);
  }
  module.compiled.object =
      spec.target == Target::cuda ? emit_ptx(entries, target) : emit_opencl(entries, target);
  return module;
}

}  // namespace poolgen::core
