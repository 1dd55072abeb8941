#include "generator/lowering/gpu/module.h"

#include <algorithm>
#include <map>
#include <sstream>
#include <stdexcept>

#include "generator/builders/builders.h"
#include "generator/lowering/case_condition.h"
#include "generator/lowering/gpu/accesses.h"
#include "generator/lowering/gpu/arithmetic.h"
#include "generator/lowering/gpu/back_end.h"
#include "generator/lowering/gpu/formula_writer.h"
#include "generator/lowering/gpu/images.h"
#include "generator/lowering/gpu/launches.h"
#include "generator/lowering/gpu/private_loops.h"
#include "generator/lowering/gpu/unfit_case.h"
#include "generator/lowering/operand_binding.h"
#include "generator/lowering/ranged_loops.h"
#include "generator/lowering/wide_indices.h"
#include "generator/lowering/workarounds/float_pairs.h"
#include "generator/pipelines/run_time.h"
#include "runtime/gpu/formula.h"
#include "schedules/gpu/limits.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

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

// Halide lets a block skip a stage whose values it will discard, and still loads them. Computing
// them anyway keeps a kernel from reading shared memory that nothing has written.
class ComputeEveryStage : public IRMutator {
 protected:
  using IRMutator::visit;

  Stmt visit(const LetStmt *let) override {
    if (!ends_with(let->name, ".used")) return IRMutator::visit(let);
    return LetStmt::make(let->name, const_true(), mutate(let->body));
  }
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

// What a launch reads and writes, as the back end and as the launcher see it.
struct Signature {
  std::vector<DeviceArgument> parameters;
  std::vector<poolgen_argument> arguments;
  std::map<std::string, int64_t> elements;  // a divisor of each operand's
  bool status_only = true;
};

Signature signature_of(const Stmt &body, const KernelInterface &kernel, const Multiples &multiples,
                       Target target) {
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
    signature.elements[name] = multiples.divisor_of(*binding);
  }
  for (int slot = 0; slot < slot_count; ++slot) {
    const auto pass = [&](const Expr &number, poolgen_argument_kind kind) {
      const std::string &name = number.as<Variable>()->name;
      if (closure.vars.count(name) == 0) return;
      signature.parameters.emplace_back(name, false, MemoryType::Auto, number.type(), 0);
      signature.arguments.push_back({kind, slot});
    };
    pass(slot_parameter(slot),
         slot == boxes_slot ? POOLGEN_ARGUMENT_BOXES : POOLGEN_ARGUMENT_EXTENT);
    pass(wide_slot(slot), POOLGEN_ARGUMENT_WIDE_EXTENT);
  }
  if (target == Target::opencl) signature.arguments.push_back({POOLGEN_ARGUMENT_LOCAL_MEMORY, 0});
  return signature;
}

Stmt lower(const KernelInterface &kernel, const Halide::Target &target) {
  describe_private_loops(kernel.outputs());
  Pipeline pipeline(kernel.outputs());
  TakeStatement lowered;
  pipeline.add_custom_lowering_pass(&lowered, nullptr);
  pipeline.compile_to_module(arguments_of(pipeline, kernel), "kernel", target);
  for (const int percent : {0, 37, 61, 100}) {
    TryChecks checks(percent);
    lowered.statement.accept(&checks);
  }
  return ComputeEveryStage().mutate(lowered.statement);
}

poolgen_grid_extent linear_in_boxes(const Expr &blocks) {
  const auto with = [&](int boxes) {
    const Expr count = substitute(slot_parameter(boxes_slot).name(), boxes, blocks);
    return as_const_int(simplify(count)).value_or(-1);
  };
  const poolgen_grid_extent linear{with(0), with(1) - with(0), 1};
  if (linear.fixed < 0 || with(37) != linear.fixed + 37 * linear.per_box) {
    throw std::logic_error("the GPU schedule has a grid that is not linear");
  }
  return linear;
}

// Halide allows for extents of any sign, which makes its checks several times as long.
Expr with_positive_extents(const Expr &condition, const Problem &problem) {
  Scope<Interval> ranges;
  const auto is_positive = [&](int slot) {
    ranges.push(slot_parameter(slot).name(), {1, Interval::pos_inf()});
  };
  is_positive(channels_slot);
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    is_positive(axis_slot(axis, AxisField::input));
    is_positive(axis_slot(axis, AxisField::output));
  }
  return simplify(condition, true, ranges);
}

Stmt with_image(const Stmt &grid, const Expr &image) {
  const auto *loop = grid.as<For>();
  if (!image.defined()) return grid;
  if (loop == nullptr) throw std::logic_error("a launch is not one loop over blocks");
  return For::make(loop->name, loop->min, loop->extent, loop->for_type, loop->partition_policy,
                   loop->device_api, LetStmt::make(image_parameter().name(), image, loop->body));
}

// Collects the launches of every case. Those of a case that does not run get no blocks.
class GpuKernel {
 public:
  GpuKernel(const KernelSpec &spec, const Halide::Target &target) : spec_(spec), target_(target) {}

  void add(const Case &part, bool is_last) {
    KernelInterface kernel(spec_.problem, part);
    build_pipeline({part.problem, spec_.target, part.schedule, spec_.symbol}, kernel);
    const BoundStatement bound = bind_operands(lower(kernel, target_), kernel, false);
    LaunchList list = find_launches(narrow_ranged_loops(bound.body), kernel);
    const Multiples multiples(kernel);
    const Expr suits =
        multiples.hold() && case_applies(kernel) && list.scratch_bytes <= Expr(max_count);
    Expr applies = with_positive_extents(suits && bound.stays_in_bounds, spec_.problem);
    // The last resort is scheduled to serve every extent, so Halide's checks only confirm that.
    if (is_last && !fits_in_formula(applies)) applies = simplify(suits);

    // Before any launch is added, since a formula may show the case to be unfit.
    const bool is_only_case = is_last && entries_.empty();
    const bool has_formulas = is_open(spec_.problem) || spec_.problem.strided || !is_only_case;
    for (auto &item : list.launches) {
      if (has_formulas) {
        item.launch.blocks_formula = write_formula(item.blocks, applies, is_last ? -1 : 0);
      } else {
        item.launch.blocks = linear_in_boxes(item.blocks);
      }
    }
    const size_t earlier_launches = entries_.size();
    for (auto &item : list.launches) {
      if (has_formulas && entries_.size() == earlier_launches) {
        item.launch.blocks_formula.insert(0, next_case_mark);
      }
      add_launch(item, kernel, multiples);
    }
    scratch_bytes_ = simplify(max(scratch_bytes_, list.scratch_bytes));
  }

  GpuModule finish() {
    CompiledKernel &compiled = module_.compiled;
    compiled.scratch_bytes = as_const_int(scratch_bytes_).value_or(0);
    if (!is_const(scratch_bytes_))
      compiled.scratch_formula = write_formula(scratch_bytes_, const_true(), 0);
    compiled.text =
        spec_.target == Target::cuda ? emit_ptx(entries_, target_) : emit_opencl(entries_, target_);
    return module_;
  }

 private:
  void add_launch(const LaunchList::Item &item, const KernelInterface &kernel,
                  const Multiples &multiples) {
    Stmt body = simplify(multiples.made_plain(split_into_lanes(keep_float_pairs(item.body))));
    if (is_no_op(body)) return;
    if (const Stmt looped = expand_private_loops(body); !equal(looped, body))
      body = simplify(looped);
    body = with_image(offset_to_image(widen_indices(body, kernel), kernel), item.image);
    const Signature signature = signature_of(body, kernel, multiples, spec_.target);
    Launch launch = item.launch;
    launch.entry = "launch" + std::to_string(entries_.size());
    launch.arguments = signature.arguments;
    launch.status_only = signature.status_only;
    entries_.push_back(
        {launch.entry, launch.threads, signature.parameters,
         cheapen_arithmetic(widen_accesses(body, signature.elements, spec_.target))});
    module_.compiled.launches.push_back(launch);
    module_.statement = Block::make(module_.statement, entries_.back().body);
  }

  const KernelSpec &spec_;
  Halide::Target target_;
  GpuModule module_{{}, Evaluate::make(0)};
  std::vector<DeviceEntry> entries_;
  Expr scratch_bytes_ = make_zero(Int(64));
};

}  // namespace

GpuModule lower_for_gpu(const KernelSpec &spec) {
  const std::vector<Case> planned = cases_of(spec.problem, spec.target, spec.schedule);
  std::vector<LoweredCase> cases(planned.begin(), planned.end());
  GpuKernel kernel(spec, halide_target(spec.target, cases.front().problem));
  for (LoweredCase &part : cases) {
    part.schedule.changes = &part.changes;
    const bool is_last = &part == &cases.back();
    try {
      kernel.add(part, is_last);
    } catch (const UnfitCase &reason) {
      if (is_last) throw;
      part.left_out_because = reason.what();  // the later cases serve this one's extents too
    }
  }
  GpuModule lowered = kernel.finish();
  lowered.cases = std::move(cases);
  return lowered;
}

}  // namespace poolgen::core
