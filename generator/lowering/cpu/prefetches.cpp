#include "generator/lowering/cpu/prefetches.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "generator/pipelines/look_ahead.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Prefetches the line at an i64 offset in bytes. Halide's own prefetch marks its line as used once,
// which throws it out of the outer caches.
Expr prefetch_line(const std::string &buffer, const Expr &offset) {
  const Expr address = reinterpret<int64_t>(Variable::make(Handle(), buffer)) + offset;
  const int for_reading = 0, keep_everywhere = 3, as_data = 1;
  return Call::make(Int(32), "llvm.prefetch.p0",
                    {reinterpret(Handle(), address), for_reading, keep_everywhere, as_data},
                    Call::Extern);
}

class AtMarkers : public IRMutator {
 protected:
  using IRMutator::visit;

  Expr visit(const Call *call) override {
    if (call->name != look_ahead_marker) return IRMutator::visit(call);
    const auto *element = call->args[0].as<Load>();
    if (element == nullptr) throw std::logic_error("look_ahead needs an element of its own");
    const Expr offset = cast<int64_t>(element->index) * element->type.bytes() + call->args[1];
    return Let::make(unique_name('t'), prefetch_line(element->name, offset), 0);
  }
};

// Keeps a constant term outside, where it becomes part of an address.
Expr widened(const Expr &index) {
  const auto *sum = index.as<Add>();
  if (sum == nullptr || !is_const(sum->b)) return cast<int64_t>(index);
  return cast<int64_t>(sum->a) + cast<int64_t>(sum->b);
}

class AheadOfAccesses : public IRMutator {
 public:
  AheadOfAccesses(const KernelInterface &kernel, int input_lines, int output_lines)
      : input_lines_(input_lines), output_lines_(output_lines) {
    for (const auto &binding : kernel.bindings()) operands_.insert(binding.buffer.name());
  }

 protected:
  using IRMutator::visit;

  Stmt visit(const For *loop) override {
    const ScopedValue<std::vector<Line>> in_this_loop(fetched_, {});
    return IRMutator::visit(loop);
  }

  Expr visit(const Load *load) override {
    Expr value = IRMutator::visit(load);
    for (const Expr &call : prefetches(load->name, load->type, load->index, input_lines_)) {
      value = Call::make(value.type(), Call::return_second, {call, value}, Call::Intrinsic);
    }
    return value;
  }

  Stmt visit(const Store *store) override {
    std::vector<Stmt> steps;
    for (const Expr &call :
         prefetches(store->name, store->value.type(), store->index, output_lines_)) {
      steps.push_back(Evaluate::make(call));
    }
    steps.push_back(IRMutator::visit(store));
    return Block::make(steps);
  }

 private:
  struct Line {
    std::string operand;
    Expr offset;
  };

  // Leaves out the lines that an earlier access in the same iteration asks for.
  std::vector<Expr> prefetches(const std::string &operand, Type type, const Expr &index,
                               int lines) {
    const auto *ramp = index.as<Ramp>();
    if (lines == 0 || operands_.count(operand) == 0 || ramp == nullptr ||
        !is_const_one(ramp->stride)) {
      return {};
    }
    std::vector<Expr> calls;
    for (int byte = 0; byte < type.bytes() * type.lanes(); byte += cache_line_bytes) {
      const Expr offset = widened(ramp->base) * type.bytes() + byte;
      const auto is_near = [&](const Line &line) {
        if (line.operand != operand) return false;
        const auto gap = as_const_int(simplify(offset - line.offset));
        return gap && std::abs(*gap) < cache_line_bytes;
      };
      if (std::any_of(fetched_.begin(), fetched_.end(), is_near)) continue;
      fetched_.push_back({operand, offset});
      calls.push_back(prefetch_line(operand, offset + lines * cache_line_bytes));
    }
    return calls;
  }

  int input_lines_;
  int output_lines_;
  std::set<std::string> operands_;
  std::vector<Line> fetched_;
};

// More at once would only queue up behind each other.
constexpr int most_lines_per_store = 16;
constexpr int fraction_bits = 20;

Expr elements_of(const KernelInterface::Binding &binding) {
  Expr count = make_one(Int(64));
  for (const Expr &extent : binding.view) count *= extent;
  return count;
}

class InStepWithOutput : public IRMutator {
 public:
  InStepWithOutput(const KernelInterface::Binding &input, const KernelInterface::Binding &output,
                   const Operands &operands, int lines)
      : input_(input.buffer.name() + ".pointer"),
        output_(output.buffer.name()),
        typical_scale_(static_cast<double>(element_count(operands.items[input.operand], 1)) *
                       input.buffer.type().bytes() /
                       static_cast<double>(element_count(operands.items[output.operand], 1))),
        scale_(simplify(cast<int64_t>(cast<double>(elements_of(input)) *
                                      (input.buffer.type().bytes() << fraction_bits) /
                                      cast<double>(elements_of(output))))),
        lines_(lines) {}

 protected:
  using IRMutator::visit;

  Stmt visit(const Store *store) override {
    if (store->name != output_) return store;
    const int lanes = store->index.type().lanes();
    const Expr element = cast<int64_t>(simplify(extract_lane(store->index, 0)));
    const auto whole = as_const_int(scale_);
    const Expr position = whole && *whole % (1 << fraction_bits) == 0
                              ? element * make_const(Int(64), *whole >> fraction_bits)
                              : (element * scale_) >> fraction_bits;
    const int count = static_cast<int>(std::min<double>(
        std::ceil(typical_scale_ * lanes / cache_line_bytes - 0.25), most_lines_per_store));
    std::vector<Stmt> steps;
    for (int line = 0; line < std::max(count, 1); ++line) {
      const Expr offset = position + (lines_ + line) * cache_line_bytes;
      steps.push_back(Evaluate::make(prefetch_line(input_, offset)));
    }
    steps.emplace_back(store);
    return Block::make(steps);
  }

 private:
  std::string input_;  // its own name is undefined where every window lies in the padding
  std::string output_;
  double typical_scale_;  // bytes of input for each element of output
  Expr scale_;            // the same at run time, in fixed point
  int lines_;
};

}  // namespace

Stmt prefetch_at_markers(const Stmt &body) {
  return AtMarkers().mutate(body);
}

Stmt prefetch_ahead_of_accesses(const Stmt &body, const KernelInterface &kernel, int input_lines,
                                int output_lines) {
  if (input_lines == 0 && output_lines == 0) return body;
  return AheadOfAccesses(kernel, input_lines, output_lines).mutate(body);
}

Stmt prefetch_in_step_with_output(const Stmt &body, const KernelInterface &kernel, int lines) {
  const Problem &problem = kernel.this_case().problem;
  if (lines == 0 || problem.strided) return body;
  const auto &bindings = kernel.bindings();
  const auto input = std::find_if(bindings.begin(), bindings.end(),
                                  [](const auto &binding) { return binding.operand == 0; });
  const std::string first_output = kernel.outputs()[0].output_buffers()[0].name();
  const auto output = std::find_if(bindings.begin(), bindings.end(), [&](const auto &binding) {
    return binding.buffer.name() == first_output;
  });
  return InStepWithOutput(*input, *output, operands_of(problem), lines).mutate(body);
}

}  // namespace poolgen::core
