#include "generator/lowering/cpu/streaming_stores.h"

#include <map>
#include <regex>
#include <set>
#include <vector>

#include "generator/pipelines/run_time.h"
#include "runtime/problem/extents.h"
#include "schedules/machine.h"
#include "schedules/streaming.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// The rules cannot know an output that grows with the boxes. A smaller one is best left cached.
constexpr int least_bytes_for_boxes = 16 << 20;

class Accesses : public IRVisitor {
 public:
  explicit Accesses(const Stmt &body) { body.accept(this); }

  std::set<std::string> loaded;
  bool has_masked_store = false;

 protected:
  using IRVisitor::visit;

  void visit(const Load *load) override {
    loaded.insert(load->name);
    IRVisitor::visit(load);
  }

  void visit(const Store *store) override {
    has_masked_store = has_masked_store || !is_const_one(store->predicate);
    IRVisitor::visit(store);
  }
};

class MarkStores : public IRMutator {
 public:
  MarkStores(std::map<std::string, Expr> outputs, Expr even, Target target)
      : outputs_(std::move(outputs)), even_(std::move(even)), target_(target) {}

 protected:
  using IRMutator::visit;

  Stmt visit(const Store *store) override {
    const Type type = store->value.type();
    const auto *ramp = store->index.as<Ramp>();
    const int bytes = type.bytes() * type.lanes();
    if (outputs_.count(store->name) == 0 || ramp == nullptr || !is_const_one(ramp->stride) ||
        bytes % streamed_bytes != 0) {
      return store;
    }
    const std::string value = unique_name("streamed");
    const std::string place = unique_name("place");
    const Expr address = reinterpret<int64_t>(Variable::make(Handle(), store->name)) +
                         cast<int64_t>(ramp->base) * type.bytes();

    // AVX2 masks only whole words. AVX-512's marks mask bytes, which nothing else here does.
    const Type unit = Int(machine_of(target_).has(Ability::masks) ? 8 : 32);
    const int lanes = streamed_bytes / unit.bytes();
    const Expr units =
        reinterpret(unit.with_lanes(bytes / unit.bytes()), Variable::make(type, value));
    const Expr down = make_const(unit, -1);
    const Expr zero = cast(unit, reinterpret<int64_t>(even_) << (unit.bits() - 1));
    const Expr full = Broadcast::make(zero, lanes) > Ramp::make(down, down, lanes);
    std::vector<Stmt> pieces;
    for (int first = 0; first < units.type().lanes(); first += lanes) {
      pieces.push_back(Store::make(place, Shuffle::make_slice(units, first, 1, lanes),
                                   Ramp::make(first, 1, lanes), {}, full, {}));
    }
    const Stmt streamed = LetStmt::make(place, reinterpret(Handle(), address), Block::make(pieces));
    const Stmt plain = Store::make(store->name, Variable::make(type, value), store->index,
                                   store->param, store->predicate, store->alignment);
    const Expr streams = outputs_.at(store->name) && (address & (streamed_bytes - 1)) == 0;
    return LetStmt::make(value, store->value, IfThenElse::make(streams, streamed, plain));
  }

 private:
  std::map<std::string, Expr> outputs_;  // and whether each may stream in this run
  Expr even_;
  Target target_;
};

}  // namespace

Stmt mark_streaming_stores(const Stmt &body, const KernelInterface &kernel, const Expr &even,
                           Target target) {
  const Accesses accesses(body);
  const Problem &whole = kernel.whole_problem();
  const Operands operands = operands_of(whole);
  std::map<std::string, Expr> outputs;
  for (const auto &binding : kernel.bindings()) {
    const Operand &operand = operands.items[binding.operand];
    const std::string &name = binding.buffer.name();
    if (!operand.is_output || accesses.loaded.count(name) != 0) continue;
    // A line that is streamed in parts, at different times, costs several plain ones.
    Expr streams =
        (reinterpret<int64_t>(Variable::make(Handle(), name)) & (cache_line_bytes - 1)) == 0;
    if (operand.extents[0] == box_count_extent) {
      const int64_t per_box = element_count(operand, 1) * element_bytes(operand.type);
      streams =
          streams && kernel.boxes() >= narrow_extent(ceil_div(least_bytes_for_boxes, per_box));
    }
    if (has_open_rows(whole) && is_image(operand) && !whole.op.has(Trait::boxes)) {
      const Expr columns = image_extents(whole, binding.operand).back();
      streams = streams && columns % (streamed_bytes / element_bytes(operand.type)) == 0;
    }
    outputs[name] = streams;
  }
  return MarkStores(outputs, even, target).mutate(body);
}

// Any locked instruction does it, and Halide has no other way to ask for a fence.
Stmt drain_streaming_stores() {
  const std::string name = unique_name("fence");
  const auto set = [&](const Expr &value) {
    return Store::make(name, value, 0, {}, const_true(), {});
  };
  const Stmt add =
      Atomic::make(name, "", set(Load::make(Int(32), name, 0, {}, {}, const_true(), {}) + 1));
  return Allocate::make(name, Int(32), MemoryType::Stack, {1}, const_true(),
                        Block::make(set(0), add));
}

bool has_masked_stores(const Stmt &body) {
  return Accesses(body).has_masked_store;
}

bool use_streaming_stores(std::string &assembly, Target target) {
  const std::regex mark(machine_of(target).has(Ability::masks)
                            ? R"(\tvmovdqu8\t(%ymm\d+), ([^%\n].*) \{%k\d\})"
                            : R"(\tvp?maskmov\w+\t(%ymm\d+), %ymm\d+, (.+))");
  if (!std::regex_search(assembly, mark)) return false;
  assembly = std::regex_replace(assembly, mark, "\tvmovntdq\t$1, $2");
  return true;
}

}  // namespace poolgen::core
