#include "generator/compiler/look_ahead.h"

#include <map>
#include <string>

#include "generator/compiler/read_ahead.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

class AddLookAhead : public IRMutator {
 public:
  explicit AddLookAhead(const KernelInterface &kernel) {
    for (const auto &binding : kernel.bindings()) {
      if (binding.look_ahead != 0) distances_[binding.buffer.name()] = binding.look_ahead;
    }
  }

 protected:
  using IRMutator::visit;

  Expr visit(const Load *load) override {
    const Expr fetch = prefetch(load->name, load->type, load->index);
    return fetch.defined() ? Let::make(unique_name('t'), fetch, load) : IRMutator::visit(load);
  }

  Stmt visit(const Store *store) override {
    const Expr fetch = prefetch(store->name, store->value.type(), store->index);
    const Stmt stored = IRMutator::visit(store);
    return fetch.defined() ? Block::make(Evaluate::make(fetch), stored) : stored;
  }

 private:
  Expr prefetch(const std::string &buffer, const Type &type, const Expr &index) const {
    const auto distance = distances_.find(buffer);
    const auto *vector = index.as<Ramp>();
    if (distance == distances_.end() || vector == nullptr) return {};
    return prefetch_line(buffer, (cast<int64_t>(vector->base) + Expr(distance->second)) * type.bytes());
  }

  std::map<std::string, int64_t> distances_;
};

}  // namespace

Stmt add_look_ahead(const Stmt &body, const KernelInterface &kernel) {
  return AddLookAhead(kernel).mutate(body);
}

}  // namespace poolgen::core
