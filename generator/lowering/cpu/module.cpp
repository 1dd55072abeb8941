#include "generator/lowering/cpu/module.h"

#include <algorithm>
#include <set>

#include "generator/builders/builders.h"
#include "generator/lowering/case_condition.h"
#include "generator/lowering/cpu/abi.h"
#include "generator/lowering/cpu/fixed_gathers.h"
#include "generator/lowering/cpu/image_loop.h"
#include "generator/lowering/cpu/lane_order.h"
#include "generator/lowering/cpu/prefetches.h"
#include "generator/lowering/cpu/scratch.h"
#include "generator/lowering/cpu/software_f16.h"
#include "generator/lowering/cpu/streaming_stores.h"
#include "generator/lowering/cpu/transposes.h"
#include "generator/lowering/cpu/whole_vectors.h"
#include "generator/lowering/operand_binding.h"
#include "generator/lowering/ranged_loops.h"
#include "generator/lowering/wide_indices.h"
#include "generator/lowering/workarounds/float_pairs.h"
#include "generator/lowering/workarounds/odd_interleaves.h"
#include "generator/pipelines/run_time.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// The kernel then returns POOLGEN_DEVICE_ERROR where one of Halide's bounds checks fails.
bool keeps_checks() {
  const char *setting = std::getenv("POOLGEN_KEEP_CHECKS");
  return setting != nullptr && std::string_view(setting) == "1";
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
                       const Stmt &body, LinkageType linkage = LinkageType::External) {
  return {name, arguments, body, linkage, NameMangling::C};
}

std::vector<LoweredArgument> run_arguments() {
  return {argument("operands", Handle()), argument("scratch", Handle()),
          argument("extents", Handle()), argument("begin", Int(32)), argument("end", Int(32))};
}

// A failed assertion is how a Halide function returns a value.
Stmt return_if_nonzero(const Expr &status) {
  const Expr result = Variable::make(Int(32), "result");
  return LetStmt::make("result", status, AssertStmt::make(result == 0, result));
}

Stmt call_case(const std::string &name) {
  std::vector<Expr> arguments;
  for (const LoweredArgument &passed : run_arguments()) {
    arguments.push_back(Variable::make(passed.type, passed.name));
  }
  return return_if_nonzero(Call::make(Int(32), name, arguments, Call::Extern));
}

Stmt with_extents(Stmt body) {
  for (int slot = 0; slot < slot_count; ++slot) {
    for (const Expr &number : {Expr(slot_parameter(slot)), wide_slot(slot)}) {
      const std::string &name = number.as<Variable>()->name;
      if (!stmt_uses_var(body, name)) continue;
      body = LetStmt::make(name, cast(number.type(), load(Int(64), "extents", slot)), body);
    }
  }
  return body;
}

// A stage and its updates share a loop, so that a task's data is still cached for the later ones.
Stmt in_one_loop(const Stmt &stages) {
  const auto *both = stages.as<Block>();
  if (both == nullptr) return stages;
  std::vector<std::pair<std::string, Expr>> lets;
  const auto without_lets = [&](Stmt part) {
    for (const LetStmt *let = nullptr; (let = part.as<LetStmt>()) != nullptr;) {
      lets.emplace_back(let->name, let->value);
      part = in_one_loop(let->body);
    }
    return part;
  };
  const Stmt earlier = without_lets(both->first);
  const Stmt later = without_lets(in_one_loop(both->rest));
  const auto *first = earlier.as<For>();
  const auto *second = later.as<For>();
  const auto is_arithmetic = [](const auto &let) { return is_pure(let.second); };
  if (first == nullptr || second == nullptr || !first->is_parallel() || !second->is_parallel() ||
      !equal(first->min, second->min) || !equal(first->extent, second->extent) ||
      !std::all_of(lets.begin(), lets.end(), is_arithmetic)) {
    return stages;
  }
  const Stmt rest = LetStmt::make(second->name, Variable::make(Int(32), first->name), second->body);
  Stmt loop = For::make(first->name, first->min, first->extent, first->for_type,
                        first->partition_policy, first->device_api, Block::make(first->body, rest));
  for (auto let = lets.rbegin(); let != lets.rend(); ++let) {
    loop = LetStmt::make(let->first, let->second, loop);
  }
  return loop;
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

  Stmt visit(const Block *both) override {
    const Stmt shared = in_one_loop(both);
    return shared.same_as(Stmt(both)) ? IRMutator::visit(both) : mutate(shared);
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
      : spec_(spec), kernel_(kernel), streams_(spec.schedule[optional::stream] != 0) {}

  using IRMutator::mutate;

  Stmt mutate(const Stmt &lowered) override {
    const BoundStatement bound = bind_operands(lowered, kernel_, keeps_checks());
    Stmt body = narrow_ranged_loops(bound.body);
    body = transpose_in_blocks(body, machine_of(spec_.target).vector_bytes);
    body = prefetch_at_markers(widen_indices(body, kernel_));
    body = polish(body);
    masks_stores = has_masked_stores(body);
    if (streams_) {
      const Expr operands = Variable::make(Handle(), "operands");
      body = mark_streaming_stores(body, kernel_, operands, spec_.target);
    }
    // After the marks, so that only the plain stores fetch their lines.
    body = prefetch_ahead_of_accesses(body, kernel_, spec_.schedule[optional::read_ahead],
                                      spec_.schedule[optional::write_ahead]);
    const PlacedStatement placed = place_intermediates(body, kernel_.room());
    const Stmt tasks = SelectTasks(kernel_).mutate(placed.body);
    Stmt run = with_status(tasks);
    count_tasks = simplify(task_count(body));
    if (kernel_.repeats_for_images()) {
      const ImageLoop images(kernel_, load(Int(32), "count", 0));
      run = with_int("count", Block::make(count_tasks, images.around(run)));
      count_tasks = Block::make(count_tasks, store("count", images.task_count()));
    }
    if (streams_) run = Block::make(run, drain_streaming_stores());
    run_tasks = with_extents(with_pointers(returning_status(run)));
    applies = simplify(case_applies(kernel_) && bound.stays_in_bounds && placed.fits);
    scratch_bytes = placed.scratch_bytes;
    return tasks;
  }

  Stmt run_tasks;
  Stmt count_tasks;
  Expr applies;
  int64_t scratch_bytes = 0;
  bool masks_stores = false;

  bool streams() const { return streams_; }

 private:
  // What a schedule cannot say in Halide's own terms.
  Stmt polish(Stmt body) const {
    const Machine machine = machine_of(spec_.target);
    body = shuffle_fixed_gathers(body, machine.vector_bytes);
    body = keep_float_pairs(load_whole_vectors(body));
    if (machine.vector_bytes == 32 && !machine.has(Ability::wide_permutes))
      body = defer_lane_swaps(body);
    if (!machine.has(Ability::converts_f16)) body = convert_f16_in_software(body);
    if (info_of(spec_.target).needs.architecture == POOLGEN_AARCH64)
      body = hide_odd_interleaves(body);
    return prefetch_in_step_with_output(body, kernel_, spec_.schedule[optional::prefetch]);
  }

  static Stmt task_count(const Stmt &body) {
    const Stmt largest = outline(body, [](const Stmt &part) {
      const auto *loop = part.as<For>();
      if (loop == nullptr || loop->for_type != ForType::Parallel) return Evaluate::make(0);
      return store("count", max(load(Int(32), "count", 0), loop->extent));
    });
    return Block::make(store("count", 1), largest);
  }

  Stmt with_pointers(Stmt body) const {
    for (const auto &binding : kernel_.bindings()) {
      body = LetStmt::make(binding.buffer.name() + ".pointer",
                           load(Handle(), "operands", binding.operand), body);
    }
    return body;
  }

  static Stmt with_int(const std::string &name, const Stmt &body) {
    return Allocate::make(name, Int(32), MemoryType::Stack, {1}, const_true(),
                          Block::make(store(name, 0), body));
  }

  // A later image must not clear an earlier one's status.
  Stmt with_status(const Stmt &body) const {
    if (!kernel_.status().defined()) return body;
    const std::string name = kernel_.status().name();
    const Stmt keep = store("worst", max(load(Int(32), "worst", 0), load(Int(32), name, 0)));
    return with_int(name, LetStmt::make(name + ".pointer", Variable::make(Handle(), name),
                                        Block::make(body, keep)));
  }

  Stmt returning_status(const Stmt &body) const {
    if (!kernel_.status().defined()) return body;
    return with_int("worst", Block::make(body, return_if_nonzero(load(Int(32), "worst", 0))));
  }

  const KernelSpec &spec_;
  const KernelInterface &kernel_;
  bool streams_;
};

}  // namespace

CpuModule lower_for_cpu(const KernelSpec &spec, bool may_stream) {
  const std::vector<Case> cases = cases_of(spec.problem, spec.target, spec.schedule);
  Halide::Target target = halide_target(spec.target, cases.front().problem);
  target.os = halide_os(spec.system);
  target.set_feature(Halide::Target::EnableBacktraces);
  CpuModule result{Module("kernel", target), {cases.begin(), cases.end()}};
  // Otherwise LLVM assumes that no value anywhere is NaN or infinite.
  result.module.set_any_strict_float(true);

  Stmt run = return_if_nonzero(int{POOLGEN_INVALID_ARGUMENT});
  Stmt count = run;
  bool masks_stores = false;
  for (size_t i = cases.size(); i-- > 0;) {
    KernelSpec part{cases[i].problem, spec.target, cases[i].schedule,
                    spec.symbol + "_case" + std::to_string(i)};
    part.schedule.changes = &result.cases[i].changes;
    if (!may_stream && part.schedule[optional::stream] != 0)
      part.schedule.parameters[optional::stream.name] =
          part.schedule.used_as(optional::stream.name, 0);
    KernelInterface kernel(spec.problem, cases[i]);
    build_pipeline(part, kernel);
    Pipeline pipeline(kernel.outputs());
    MakeFreeStanding pass(part, kernel);
    pipeline.add_custom_lowering_pass(&pass, nullptr);
    const Module lowered =
        pipeline.compile_to_module(arguments_of(pipeline, kernel), part.symbol, target);
    for (const Buffer<> &table : lowered.buffers()) result.module.append(table);
    result.scratch_bytes = std::max(result.scratch_bytes, pass.scratch_bytes);
    result.streams = result.streams || pass.streams();
    masks_stores = masks_stores || pass.masks_stores;

    Stmt run_case = pass.run_tasks;
    // In functions of their own, the cases share one stretch of the stack.
    if (cases.size() > 1) {
      result.module.append(
          c_function(part.symbol, run_arguments(), run_case, LinkageType::Internal));
      run_case = call_case(part.symbol);
    }
    const bool always = is_const_one(pass.applies);
    run = always ? run_case : IfThenElse::make(pass.applies, run_case, run);
    count = always ? pass.count_tasks : IfThenElse::make(pass.applies, pass.count_tasks, count);
  }
  if (result.streams && masks_stores) return lower_for_cpu(spec, false);
  result.module.append(c_function(spec.symbol, run_arguments(), with_extents(run)));
  result.module.append(c_function(spec.symbol + "_tasks",
                                  {argument("extents", Handle()), argument("count", Handle())},
                                  with_extents(count)));
  return result;
}

}  // namespace poolgen::core
