#include "generator/lowering/operand_binding.h"

#include <map>
#include <set>
#include <sstream>
#include <stdexcept>

#include "generator/lowering/ranged_loops.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

Stmt nothing() {
  return Evaluate::make(0);
}

class ReplaceBufferFields : public IRMutator {
 public:
  explicit ReplaceBufferFields(const KernelInterface &kernel) {
    for (const auto &binding : kernel.bindings()) add(binding);
    if (kernel.status().defined()) add({kernel.status().output_buffer().parameter(), 0, {}});
  }

 protected:
  using IRMutator::visit;

  Expr visit(const Call *call) override {
    const auto *descriptor = call->args.empty() ? nullptr : call->args[0].as<Variable>();
    const auto found = descriptor == nullptr ? buffers_.end() : buffers_.find(descriptor->name);
    if (found == buffers_.end()) return IRMutator::visit(call);
    const Halide::Parameter &buffer = found->second.buffer;
    const auto axis = [&] { return static_cast<int>(as_const_int(call->args[1]).value_or(0)); };
    if (call->name == Call::buffer_get_host) {
      return Variable::make(call->type, buffer.name() + ".pointer");
    }
    if (call->name == Call::buffer_get_min) return 0;
    if (call->name == Call::buffer_get_extent) return found->second.view[axis()];
    if (call->name == Call::buffer_get_stride) return buffer.stride_constraint(axis());
    if (call->name == Call::buffer_get_dimensions) return buffer.dimensions();
    if (call->name == Call::buffer_get_device_dirty || call->name == Call::buffer_is_bounds_query) {
      return const_false();
    }
    if (call->name == Call::buffer_get_type) {
      return make_const(call->type, static_cast<halide_type_t>(buffer.type()).as_u32());
    }
    return IRMutator::visit(call);
  }

 private:
  void add(const KernelInterface::Binding &binding) {
    buffers_[binding.buffer.name() + ".buffer"] = binding;
  }

  std::map<std::string, KernelInterface::Binding> buffers_;
};

class Outline : public IRMutator {
 public:
  explicit Outline(std::function<Stmt(const Stmt &)> replace) : replace_(std::move(replace)) {}

 protected:
  using IRMutator::visit;

  Stmt visit(const For *loop) override { return replace_(loop); }
  Stmt visit(const AssertStmt *check) override { return replace_(check); }
  Stmt visit(const Allocate *allocation) override { return mutate(allocation->body); }
  Stmt visit(const Free *) override { return nothing(); }
  Stmt visit(const Store *) override { return nothing(); }
  Stmt visit(const Evaluate *) override { return nothing(); }

 private:
  std::function<Stmt(const Stmt &)> replace_;
};

class ThrowOnFailedCheck : public IRVisitor {
 protected:
  using IRVisitor::visit;

  void visit(const AssertStmt *check) override {
    if (!is_const_zero(check->condition)) return;
    std::ostringstream text;
    text << "the schedule breaks a bound: " << check->message;
    throw std::logic_error(text.str());
  }
};

// The limits see to sizes, and the caller to pointers.
bool is_about_bounds(const AssertStmt &check) {
  static const std::set<std::string> others = {
      "halide_error_buffer_argument_is_null", "halide_error_host_is_null",
      "halide_error_buffer_allocation_too_large", "halide_error_buffer_extents_too_large",
      "halide_error_buffer_extents_negative"};
  const auto *error = check.message.as<Call>();
  return error != nullptr && starts_with(error->name, "halide_error_") &&
         others.count(error->name) == 0;
}

class KeepBoundsChecks : public IRMutator {
 public:
  explicit KeepBoundsChecks(const KernelInterface &kernel) {
    // A run with no boxes accesses nothing, whatever the checks say.
    if (kernel.whole_problem().op.has(Trait::boxes)) is_excused_ = Expr(kernel.boxes()) == 0;
  }

 protected:
  using IRMutator::visit;

  Stmt visit(const AssertStmt *check) override {
    if (!is_about_bounds(*check)) return nothing();
    return AssertStmt::make(is_excused_ || check->condition, int{POOLGEN_DEVICE_ERROR});
  }

 private:
  Expr is_excused_ = const_false();
};

// Whether an outline of nothing but checks passes.
Expr passes(const Stmt &checks) {
  if (const auto *check = checks.as<AssertStmt>()) {
    return is_about_bounds(*check) ? check->condition : const_true();
  }
  if (const auto *let = checks.as<LetStmt>()) {
    const Expr rest = passes(let->body);
    return expr_uses_var(rest, let->name) ? Let::make(let->name, let->value, rest) : rest;
  }
  if (const auto *both = checks.as<Block>()) return passes(both->first) && passes(both->rest);
  if (const auto *stage = checks.as<ProducerConsumer>()) return passes(stage->body);
  if (const auto *choice = checks.as<IfThenElse>()) {
    return simplify(
        select(choice->condition, passes(choice->then_case), passes(choice->else_case)));
  }
  return const_true();
}

}  // namespace

Halide::Target halide_target(Target target, const Problem &problem) {
  Halide::Target result(info_of(target).halide_target);
  result.set_features({Halide::Target::NoRuntime, Halide::Target::NoBoundsQuery});
  for (const Operand &operand : operands_of(problem)) {
    if (element_count(operand, most_checked_boxes) >= max_count / element_bytes(operand.type))
      result.set_feature(Halide::Target::LargeBuffers);
  }
  return result;
}

std::vector<Argument> arguments_of(Pipeline &pipeline, const KernelInterface &kernel) {
  std::vector<Argument> arguments = {kernel.boxes(), image_parameter(), any_length()};
  for (int slot = batch_slot; slot < slot_count; ++slot)
    arguments.emplace_back(slot_parameter(slot));
  for (const Argument &inferred : pipeline.infer_arguments()) {
    if (inferred.is_buffer()) arguments.push_back(inferred);
  }
  return arguments;
}

Stmt outline(const Stmt &body, const std::function<Stmt(const Stmt &)> &replace) {
  return Outline(replace).mutate(body);
}

BoundStatement bind_operands(const Stmt &body, const KernelInterface &kernel, bool keeps_checks) {
  const Stmt bound = ReplaceBufferFields(kernel).mutate(body);
  const auto if_check = [](const Stmt &part) {
    return part.as<AssertStmt>() != nullptr ? part : nothing();
  };
  // The checks are made before the loop over images, and are the same for each.
  const Stmt checks = substitute(image_parameter().name(), 0, outline(bound, if_check));
  for (const int boxes : {1, most_checked_boxes}) {
    ThrowOnFailedCheck failures;
    simplify(substitute(kernel.boxes().name(), boxes, checks)).accept(&failures);
  }
  const Stmt result = keeps_checks ? KeepBoundsChecks(kernel).mutate(bound) : strip_asserts(bound);
  if (!has_open_images(kernel.this_case().problem)) return {result, const_true()};
  // With no boxes there is nothing to do, whatever the checks say.
  const Expr boxes = kernel.boxes();
  return {result, simplify(substitute(kernel.boxes().name(), max(boxes, 1),
                                      passes(simplify(narrow_ranged_loops(checks)))))};
}

}  // namespace poolgen::core
