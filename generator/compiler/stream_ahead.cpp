#include "generator/compiler/stream_ahead.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "generator/compiler/read_ahead.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// Keeps a constant term outside, where it becomes part of an address.
Expr widened(const Expr &index) {
  const auto *sum = index.as<Add>();
  if (sum == nullptr || !is_const(sum->b)) return cast<int64_t>(index);
  return cast<int64_t>(sum->a) + cast<int64_t>(sum->b);
}

class StreamAhead : public IRMutator {
 public:
  StreamAhead(const KernelInterface &kernel, int input_lines, int output_lines)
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

}  // namespace

Stmt stream_ahead(const Stmt &body, const KernelInterface &kernel, int input_lines,
                  int output_lines) {
  if (input_lines == 0 && output_lines == 0) return body;
  return StreamAhead(kernel, input_lines, output_lines).mutate(body);
}

}  // namespace poolgen::core
