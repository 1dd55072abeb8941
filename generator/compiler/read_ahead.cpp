#include "generator/compiler/read_ahead.h"

#include <algorithm>
#include <cmath>

#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// More at once would only queue up behind each other.
constexpr int most_lines_per_store = 16;
constexpr int fraction_bits = 20;

double bytes_of(const KernelInterface::Binding &binding) {
  double bytes = binding.buffer.type().bytes();
  for (const Expr &extent : binding.view) {
    bytes *= static_cast<double>(as_const_int(extent).value_or(1));
  }
  return bytes;
}

class ReadAhead : public IRMutator {
 public:
  ReadAhead(const KernelInterface::Binding &input, const KernelInterface::Binding &output,
            int lines)
      : input_(input.buffer.name()),
        output_(output.buffer.name()),
        bytes_per_element_(bytes_of(input) / bytes_of(output) * output.buffer.type().bytes()),
        lines_(lines) {}

 protected:
  using IRMutator::visit;

  Stmt visit(const Store *store) override {
    if (store->name != output_) return store;
    const int lanes = store->index.type().lanes();
    const Expr element = cast<int64_t>(simplify(extract_lane(store->index, 0)));
    const auto scale = static_cast<int64_t>(std::ldexp(bytes_per_element_, fraction_bits));
    const Expr position = scale % (1 << fraction_bits) == 0
                              ? element * make_const(Int(64), scale >> fraction_bits)
                              : (element * make_const(Int(64), scale)) >> fraction_bits;
    const int count = static_cast<int>(std::min<double>(
        std::ceil(bytes_per_element_ * lanes / cache_line_bytes - 0.25), most_lines_per_store));
    std::vector<Stmt> steps;
    for (int line = 0; line < std::max(count, 1); ++line) {
      const Expr offset = position + (lines_ + line) * cache_line_bytes;
      steps.push_back(Evaluate::make(prefetch_line(input_, offset)));
    }
    steps.emplace_back(store);
    return Block::make(steps);
  }

 private:
  std::string input_;
  std::string output_;
  double bytes_per_element_;  // of input, for each element of output
  int lines_;
};

}  // namespace

// Halide's own prefetch marks its line as used once, which throws it out of the outer caches.
Expr prefetch_line(const std::string &buffer, const Expr &offset) {
  const Expr address = reinterpret<int64_t>(Variable::make(Handle(), buffer)) + offset;
  const int for_reading = 0, keep_everywhere = 3, as_data = 1;
  return Call::make(Int(32), "llvm.prefetch.p0",
                    {reinterpret(Handle(), address), for_reading, keep_everywhere, as_data},
                    Call::Extern);
}

Stmt read_ahead(const Stmt &body, const KernelInterface &kernel, int lines) {
  if (lines == 0) return body;
  const auto &bindings = kernel.bindings();
  const auto input = std::find_if(bindings.begin(), bindings.end(),
                                  [](const auto &binding) { return binding.operand == 0; });
  const std::string first_output = kernel.outputs()[0].output_buffers()[0].name();
  const auto output = std::find_if(bindings.begin(), bindings.end(), [&](const auto &binding) {
    return binding.buffer.name() == first_output;
  });
  return ReadAhead(*input, *output, lines).mutate(body);
}

}  // namespace poolgen::core
