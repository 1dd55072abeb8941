#include "generator/lowering/cpu/whole_vectors.h"

#include <algorithm>
#include <map>
#include <string>

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

class LoadWholeVectors : public IRMutator {
 protected:
  using IRMutator::visit;

  Stmt visit(const Allocate *buffer) override {
    // An access of another width would keep LLVM from holding the buffer in registers.
    if (buffer->memory_type == MemoryType::Register) return IRMutator::visit(buffer);
    padding_[buffer->name] = 0;
    const Stmt body = mutate(buffer->body);
    const int padding = buffer->padding + padding_.extract(buffer->name).mapped();
    return Allocate::make(buffer->name, buffer->type, buffer->memory_type, buffer->extents,
                          buffer->condition, body, buffer->new_expr, buffer->free_function,
                          padding);
  }

  // A buffer that is written in odd vectors and read back alike is best left to LLVM too.
  Stmt visit(const Store *store) override {
    stored_lanes_[store->name] = store->value.type().lanes();
    return IRMutator::visit(store);
  }

  Expr visit(const Load *load) override {
    const int lanes = load->type.lanes();
    const int whole = static_cast<int>(next_power_of_two(lanes));
    const auto *index = load->index.as<Ramp>();
    const auto buffer = padding_.find(load->name);
    // Whole halves of a register need no help.
    const bool is_whole = whole == lanes || lanes * load->type.bytes() % 16 == 0;
    if (is_whole || buffer == padding_.end() || stored_lanes_[load->name] == lanes ||
        index == nullptr || !is_const_one(index->stride) || !is_const_one(load->predicate)) {
      return IRMutator::visit(load);
    }
    buffer->second = std::max(buffer->second, whole - lanes);
    const Expr wide = Load::make(load->type.with_lanes(whole), load->name,
                                 Ramp::make(mutate(index->base), index->stride, whole), load->image,
                                 load->param, const_true(whole), load->alignment);
    return Shuffle::make_slice(wide, 0, 1, lanes);
  }

 private:
  std::map<std::string, int> padding_;
  std::map<std::string, int> stored_lanes_;
};

}  // namespace

Stmt load_whole_vectors(const Stmt &body) {
  return LoadWholeVectors().mutate(body);
}

}  // namespace poolgen::core
