#include "generator/compiler/gpu_launches.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "schedules/gpu/limits.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

void require(bool holds, const std::string &fault) {
  if (!holds) throw std::logic_error("the GPU schedule " + fault);
}

int64_t constant(const Expr &value, const std::string &what) {
  const std::optional<int64_t> known = as_const_int(simplify(value));
  require(known.has_value(), "gives " + what + " no constant size");
  return *known;
}

// Memory that Halide sets aside for each block is allocated as its descriptor, NAME.buffer, whose
// shape lists each axis's minimum, extent, stride and flags.
std::pair<std::string, std::vector<Expr>> shape_of(const Allocate &buffer) {
  if (!buffer.new_expr.defined()) return {buffer.name, buffer.extents};
  const Expr descriptor = substitute_in_all_lets(buffer.new_expr);
  const Call *shape = descriptor.as<Call>()->args[1].as<Call>();
  std::vector<Expr> extents;
  for (size_t i = 1; i < shape->args.size(); i += 4) extents.push_back(shape->args[i]);
  return {buffer.name.substr(0, buffer.name.rfind(".buffer")), extents};
}

// The loops and the shared memory of one launch.
class Survey : public IRVisitor {
 public:
  std::vector<const For *> block_loops;  // innermost first
  std::vector<const For *> thread_loops;
  std::vector<const Allocate *> shared;

 protected:
  using IRVisitor::visit;

  void visit(const For *loop) override {
    IRVisitor::visit(loop);
    if (loop->for_type == ForType::GPUBlock) block_loops.push_back(loop);
    if (loop->for_type == ForType::GPUThread) thread_loops.push_back(loop);
  }

  void visit(const Allocate *buffer) override {
    IRVisitor::visit(buffer);
    if (buffer->memory_type == MemoryType::GPUShared) shared.push_back(buffer);
  }
};

// Gives block loops their values, moves the host's buffers to the scratch, and guards the status.
class Detach : public IRMutator {
 public:
  std::map<std::string, Expr> block_values;
  std::map<std::string, int> scratch_offsets;  // in elements
  std::string status;

 protected:
  using IRMutator::visit;

  Stmt visit(const For *loop) override {
    if (loop->for_type != ForType::GPUBlock) return IRMutator::visit(loop);
    return LetStmt::make(loop->name, block_values.at(loop->name), mutate(loop->body));
  }

  Expr visit(const Load *load) override {
    if (load->name == status) return int{POOLGEN_OK};
    const auto offset = scratch_offsets.find(load->name);
    if (offset == scratch_offsets.end()) return IRMutator::visit(load);
    return Load::make(load->type, scratch_name, mutate(load->index) + offset->second, {}, {},
                      mutate(load->predicate), {});
  }

  Stmt visit(const Store *store) override {
    if (store->name == status) {
      const Expr value = mutate(store->value);
      return IfThenElse::make(value != POOLGEN_OK,
                              Store::make(status, value, 0, {}, const_true(), {}));
    }
    const auto offset = scratch_offsets.find(store->name);
    if (offset == scratch_offsets.end()) return IRMutator::visit(store);
    return Store::make(scratch_name, mutate(store->value), mutate(store->index) + offset->second,
                       {}, mutate(store->predicate), {});
  }
};

// Walks the host's part of the pipeline.
class FindLaunches : public IRVisitor {
 public:
  explicit FindLaunches(const KernelInterface &kernel) : boxes_(kernel.boxes().name()) {
    if (kernel.status().defined()) detach_.status = kernel.status().name();
  }

  LaunchList list;

 protected:
  using IRVisitor::visit;

  void visit(const LetStmt *let) override {
    // Buffers are passed to a launch by name.
    if (let->value.type().is_handle()) return let->body.accept(this);
    lets_.push_back(let);
    let->body.accept(this);
    lets_.pop_back();
  }

  void visit(const IfThenElse *branch) override {
    const ScopedValue<Expr> outer(condition_);
    condition_ = outer.old_value && branch->condition;
    branch->then_case.accept(this);
    condition_ = outer.old_value && !branch->condition;
    if (branch->else_case.defined()) branch->else_case.accept(this);
  }

  void visit(const Allocate *buffer) override {
    int64_t bytes = buffer->type.bytes();
    const auto [name, extents] = shape_of(*buffer);
    for (const Expr &extent : extents) bytes *= constant(closed(extent), name);
    require(list.scratch_bytes + bytes <= max_count, "needs over 2 GiB of scratch");
    detach_.scratch_offsets[name] = static_cast<int>(list.scratch_bytes / buffer->type.bytes());
    list.scratch_bytes += round_up(bytes, gpu_access_bytes);
    buffer->body.accept(this);
  }

  void visit(const Store *store) override {
    require(false, "computes " + store->name + " on the host");
  }

  void visit(const For *loop) override {
    require(loop->for_type == ForType::GPUBlock, "leaves the loop " + loop->name + " to the host");
    Launch launch;
    const Stmt body = simplify(on_one_axis(*loop, launch.blocks));
    Survey survey;
    body.accept(&survey);
    for (const For *threads : survey.thread_loops) {
      require(ends_with(threads->name, gpu_thread_name(0)), "has threads on several axes");
      const int64_t count = constant(threads->extent, "a block");
      require(count <= max_block_threads, "has " + std::to_string(count) + " threads in a block");
      launch.threads = static_cast<int>(count);
    }
    for (const Allocate *buffer : survey.shared) {
      const int64_t bytes = constant(buffer->extents[0], "shared memory") * buffer->type.bytes();
      require(bytes <= max_shared_bytes, "shares " + std::to_string(bytes) + " bytes in a block");
      launch.shared_bytes = static_cast<int>(round_up(bytes, gpu_access_bytes));
    }
    list.launches.push_back({launch, body});
  }

 private:
  Expr closed(Expr value) const {
    for (auto let = lets_.rbegin(); let != lets_.rend(); ++let) {
      if (expr_uses_var(value, (*let)->name)) value = Let::make((*let)->name, (*let)->value, value);
    }
    return value;
  }

  poolgen_grid_extent extent_of(const For &loop) const {
    const Expr extent = closed(loop.extent);
    const auto with = [&](int boxes) {
      return constant(substitute(boxes_, boxes, extent), loop.name);
    };
    const poolgen_grid_extent linear{with(0), with(1) - with(0), 1};
    require(with(37) == linear.fixed + 37 * linear.per_box, "has a grid that is not linear");
    return linear;
  }

  // Numbers the blocks of all axes in one sequence, in which the boxes change slowest.
  Stmt on_one_axis(const For &outermost, poolgen_grid_extent &blocks) {
    Survey survey;
    outermost.accept(&survey);
    const auto over_boxes =
        std::find_if(survey.block_loops.begin(), survey.block_loops.end(),
                     [&](const For *loop) { return extent_of(*loop).per_box != 0; });
    if (over_boxes != survey.block_loops.end()) std::swap(*over_boxes, survey.block_loops.back());
    const std::string name = "grid" + gpu_block_name(0);
    Expr rest = Variable::make(Int(32), name);
    for (const For *loop : survey.block_loops) {
      require(blocks.per_box == 0, "spreads the boxes over several axes");
      const poolgen_grid_extent extent = extent_of(*loop);
      const int count = narrow_extent(extent.fixed);
      detach_.block_values[loop->name] = loop == survey.block_loops.back() ? rest : rest % count;
      rest /= std::max(count, 1);
      blocks = {blocks.fixed * extent.fixed, blocks.fixed * extent.per_box, 1};
      require(blocks.fixed + blocks.per_box <= max_count, "needs over 2^31 blocks");
    }

    Stmt body = IfThenElse::make(condition_, detach_.mutate(Stmt(&outermost)));
    for (auto let = lets_.rbegin(); let != lets_.rend(); ++let) {
      if (stmt_uses_var(body, (*let)->name))
        body = LetStmt::make((*let)->name, (*let)->value, body);
    }
    const Expr count = narrow_extent(blocks.fixed) +
                       narrow_extent(blocks.per_box) * Variable::make(Int(32), boxes_);
    return For::make(name, 0, count, ForType::GPUBlock, Partition::Never, outermost.device_api,
                     body);
  }

  std::string boxes_;
  std::vector<const LetStmt *> lets_;
  Expr condition_ = const_true();
  Detach detach_;
};

}  // namespace

LaunchList find_launches(const Stmt &pipeline, const KernelInterface &kernel) {
  FindLaunches finder(kernel);
  pipeline.accept(&finder);
  return finder.list;
}

}  // namespace poolgen::core
