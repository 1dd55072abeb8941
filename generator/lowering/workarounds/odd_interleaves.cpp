#include "generator/lowering/workarounds/odd_interleaves.h"

#include "generator/lowering/workarounds/workarounds.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

class HideOddInterleaves : public IRMutator {
 protected:
  using IRMutator::visit;

  Stmt visit(const Store *store) override {
    Expr value = store->value;
    while (const Let *let = value.as<Let>()) value = let->body;
    const auto *shuffle = value.as<Shuffle>();
    if (shuffle == nullptr || !shuffle->is_interleave() || value.type().bits() != 64 ||
        shuffle->vectors[0].type().lanes() % 2 == 0) {
      return store;
    }
    const std::string name = unique_name("interleaved");
    const Stmt plain = Store::make(store->name, Variable::make(value.type(), name), store->index,
                                   store->param, store->predicate, store->alignment);
    return LetStmt::make(name, store->value, plain);
  }
};

}  // namespace

Stmt hide_odd_interleaves(const Stmt &body) {
  return uses_workaround(workaround::odd_interleaves) ? HideOddInterleaves().mutate(body) : body;
}

}  // namespace poolgen::core
