#include "generator/compiler/look_ahead.h"

#include <stdexcept>

#include "generator/compiler/read_ahead.h"
#include "generator/pipelines/look_ahead.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

class LowerLookAhead : public IRMutator {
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

}  // namespace

Stmt lower_look_ahead(const Stmt &body) {
  return LowerLookAhead().mutate(body);
}

}  // namespace poolgen::core
