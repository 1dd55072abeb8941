#include "generator/compiler/cpu_module.h"

#include <set>

#include "generator/compiler/fixed_gathers.h"
#include "generator/compiler/half_nans.h"
#include "generator/compiler/lane_order.h"
#include "generator/compiler/operand_binding.h"
#include "generator/compiler/prefetches.h"
#include "generator/compiler/ranged_loops.h"
#include "generator/compiler/scratch.h"
#include "generator/compiler/transposes.h"
#include "generator/compiler/whole_vectors.h"
#include "generator/compiler/wide_indices.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

Halide::Target halide_target(const KernelSpec &spec) {
  using T = Halide::Target;
  T target(spec.target == Target::arm_neon     ? "arm-64-linux"
           : spec.target == Target::x86_avx512 ? "x86-64-linux-sse41-avx-avx2-fma-f16c-avx512-"
                                                 "avx512_skylake"
                                               : "x86-64-linux-sse41-avx-avx2-fma-f16c");
  target.set_features({T::NoRuntime, T::NoBoundsQuery});
  if (needs_large_buffers(spec.problem)) target.set_feature(T::LargeBuffers);
  return target;
}

Expr load(Type type, const std::string &array, int index) {
  return Load::make(type, array, index, {}, {}, const_true(), {});
}

Stmt store(const std::string &array, const Expr &value) {
  return Store::make(array, value, 0, {}, const_true(), {});
}

LoweredArgument argument(const std::string &name, Type type) {
  return {name, Argument::InputScalar, type, 0, {}};
}

LoweredFunc c_function(const std::string &name, const std::vector<LoweredArgument> &arguments,
                       const Stmt &body) {
  return {name, arguments, body, LinkageType::External, NameMangling::C};
}

// Makes each parallel loop run only the iterations in [begin, end).
class SelectTasks : public IRMutator {
 public:
  explicit SelectTasks(const KernelInterface &kernel) {
    for (const Func &output : kernel.outputs()) outputs_.insert(output.name());
  }

 protected:
  using IRMutator::visit;

  Stmt visit(const For *loop) override {
    if (loop->for_type != ForType::Parallel) return loop;
    return For::make(loop->name, loop->min + begin_, min(end_, loop->extent) - begin_,
                     ForType::Serial, loop->partition_policy, loop->device_api, loop->body);
  }

  // A stage and its update share a loop, so that a task's data is still cached for the second.
  Stmt visit(const Block *both) override {
    const auto *first = both->first.as<For>();
    const auto *second = both->rest.as<For>();
    if (first == nullptr || second == nullptr || !first->is_parallel() || !second->is_parallel() ||
        !equal(first->min, second->min) || !equal(first->extent, second->extent)) {
      return IRMutator::visit(both);
    }
    const Stmt rest =
        LetStmt::make(second->name, Variable::make(Int(32), first->name), second->body);
    return mutate(For::make(first->name, first->min, first->extent, first->for_type,
                            first->partition_policy, first->device_api,
                            Block::make(first->body, rest)));
  }

  Stmt visit(const ProducerConsumer *stage) override {
    const Stmt selected = IRMutator::visit(stage);
    const bool is_first_tasks =
        stage->is_producer && outputs_.count(stage->name) != 0 && selected.same_as(Stmt(stage));
    return is_first_tasks ? IfThenElse::make(begin_ == 0 && end_ > 0, selected) : selected;
  }

 private:
  std::set<std::string> outputs_;
  Expr begin_ = Variable::make(Int(32), "begin");
  Expr end_ = Variable::make(Int(32), "end");
};

// Runs as Halide's last pass, before it would turn parallel loops into calls to its own pool.
class MakeFreeStanding : public IRMutator {
 public:
  MakeFreeStanding(const KernelSpec &spec, const KernelInterface &kernel)
      : spec_(spec), kernel_(kernel) {}

  using IRMutator::mutate;

  Stmt mutate(const Stmt &lowered) override {
    Stmt body = narrow_ranged_loops(bind_operands(lowered, kernel_));
    body = prefetch_at_markers(widen_indices(transpose_in_blocks(body), kernel_));
    count_tasks = with_extents(task_count(body));
    const PlacedStatement placed = place_intermediates(polish(body));
    const Stmt tasks = SelectTasks(kernel_).mutate(placed.body);
    scratch_bytes = placed.scratch_bytes;
    run_tasks = with_extents(with_pointers(with_status(tasks)));
    return tasks;
  }

  Stmt run_tasks;
  Stmt count_tasks;
  int64_t scratch_bytes = 0;

 private:
  // What a schedule cannot say in Halide's own terms.
  Stmt polish(Stmt body) const {
    body = shuffle_fixed_gathers(body, machine_of(spec_.target).vector_bytes);
    body = load_whole_vectors(body);
    if (spec_.target == Target::x86_avx2) body = defer_lane_swaps(body);
    if (spec_.target == Target::arm_neon) body = keep_half_nans(body);
    body = prefetch_ahead_of_accesses(body, kernel_, setting("read_ahead"), setting("write_ahead"));
    return prefetch_in_step_with_output(body, kernel_, setting("prefetch"));
  }

  // 0 if the algorithm has no such parameter.
  int setting(const std::string &name) const {
    return spec_.schedule.parameters.count(name) != 0 ? spec_.schedule[name] : 0;
  }

  static Stmt task_count(const Stmt &body) {
    const Stmt largest = outline(body, [](const Stmt &part) {
      const auto *loop = part.as<For>();
      if (loop == nullptr || loop->for_type != ForType::Parallel) return Evaluate::make(0);
      return store("count", max(load(Int(32), "count", 0), loop->extent));
    });
    return simplify(Block::make(store("count", 1), largest));
  }

  Stmt with_extents(const Stmt &body) const {
    const std::string &boxes = kernel_.boxes().name();
    if (!stmt_uses_var(body, boxes)) return body;
    return LetStmt::make(boxes, cast<int32_t>(load(Int(64), "extents", 0)), body);
  }

  Stmt with_pointers(Stmt body) const {
    for (const auto &binding : kernel_.bindings()) {
      body = LetStmt::make(binding.buffer.name() + ".pointer",
                           load(Handle(), "operands", binding.operand), body);
    }
    return body;
  }

  // A failed assertion is how a Halide function returns a value.
  Stmt with_status(const Stmt &body) const {
    if (!kernel_.status().defined()) return body;
    const std::string name = kernel_.status().name();
    const Expr status = load(Int(32), name, 0);
    const Stmt reported = Block::make(
        {store(name, 0), LetStmt::make(name + ".pointer", Variable::make(Handle(), name), body),
         AssertStmt::make(status == 0, status)});
    return Allocate::make(name, Int(32), MemoryType::Stack, {1}, const_true(), reported);
  }

  const KernelSpec &spec_;
  const KernelInterface &kernel_;
};

}  // namespace

CpuModule lower_for_cpu(const KernelSpec &spec, const KernelInterface &kernel) {
  const Halide::Target target = halide_target(spec);
  Pipeline pipeline(kernel.outputs());
  MakeFreeStanding pass(spec, kernel);
  pipeline.add_custom_lowering_pass(&pass, nullptr);
  const Module lowered =
      pipeline.compile_to_module(arguments_of(pipeline, kernel), spec.symbol, target);

  Module module("kernel", target);
  // Otherwise LLVM assumes that no value anywhere is NaN or infinite.
  module.set_any_strict_float(true);
  for (const Buffer<> &table : lowered.buffers()) module.append(table);
  module.append(c_function(
      spec.symbol,
      {argument("operands", Handle()), argument("scratch", Handle()), argument("extents", Handle()),
       argument("begin", Int(32)), argument("end", Int(32))},
      pass.run_tasks));
  module.append(c_function(spec.symbol + "_tasks",
                           {argument("extents", Handle()), argument("count", Handle())},
                           pass.count_tasks));
  return {module, pass.scratch_bytes};
}

}  // namespace poolgen::core
