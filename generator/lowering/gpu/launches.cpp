#include "generator/lowering/gpu/launches.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "generator/pipelines/run_time.h"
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
  std::map<std::string, Expr> scratch_offsets;  // in elements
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
  explicit FindLaunches(const KernelInterface &kernel) : kernel_(kernel) {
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
    Expr bytes = make_const(Int(64), buffer->type.bytes());
    const auto [name, extents] = shape_of(*buffer);
    for (const Expr &extent : extents) bytes *= closed(extent);
    bytes = (bytes + gpu_access_bytes - 1) / gpu_access_bytes * gpu_access_bytes;
    Expr offset = cast<int32_t>(list.scratch_bytes / buffer->type.bytes());
    // The images run at once, so each has a copy of its own.
    if (kernel_.repeats_for_images()) {
      offset += Variable::make(Int(32), image_parameter().name()) *
                cast<int32_t>(bytes / buffer->type.bytes());
      bytes *= number_at(kernel_.whole_problem(), batch_slot);
    }
    detach_.scratch_offsets[name] = simplify(offset);
    list.scratch_bytes = simplify(list.scratch_bytes + bytes);
    require(as_const_int(list.scratch_bytes).value_or(0) <= max_count,
            "needs over 2 GiB of scratch");
    buffer->body.accept(this);
  }

  void visit(const Store *store) override {
    require(false, "computes " + store->name + " on the host");
  }

  void visit(const For *loop) override {
    require(loop->for_type == ForType::GPUBlock, "leaves the loop " + loop->name + " to the host");
    Launch launch;
    Expr blocks;
    const Stmt body = simplify(on_one_axis(*loop, blocks));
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
    list.launches.push_back({launch, blocks, detach_.block_values[image_parameter().name()], body});
  }

 private:
  Expr closed(Expr value) const {
    for (auto let = lets_.rbegin(); let != lets_.rend(); ++let) {
      if (expr_uses_var(value, (*let)->name)) value = Let::make((*let)->name, (*let)->value, value);
    }
    // The launch has these lets too, and Halide does not allow one name inside itself.
    return substitute_in_all_lets(value);
  }

  // Numbers the blocks of all axes in one sequence, in which the boxes or the images change
  // slowest.
  Stmt on_one_axis(const For &outermost, Expr &blocks) {
    Survey survey;
    outermost.accept(&survey);
    std::vector<std::pair<std::string, Expr>> axes;
    for (const For *loop : survey.block_loops) {
      axes.emplace_back(loop->name, simplify(closed(loop->extent)));
    }
    const auto over_boxes = std::find_if(axes.begin(), axes.end(), [&](const auto &axis) {
      return expr_uses_var(axis.second, kernel_.boxes().name());
    });
    if (over_boxes != axes.end()) std::swap(*over_boxes, axes.back());
    if (kernel_.repeats_for_images()) {
      axes.emplace_back(image_parameter().name(), number_at(kernel_.whole_problem(), batch_slot));
    }

    const std::string name = "grid" + gpu_block_name(0);
    Expr rest = Variable::make(Int(32), name);
    blocks = make_one(Int(64));
    for (const auto &[axis, count] : axes) {
      detach_.block_values[axis] = axis == axes.back().first ? rest : rest % max(count, 1);
      rest /= max(count, 1);
      blocks = simplify(blocks * count);
    }
    require(as_const_int(simplify(substitute(kernel_.boxes().name(), 1, blocks))).value_or(0) <=
                max_count,
            "needs over 2^31 blocks");

    Stmt body = IfThenElse::make(condition_, detach_.mutate(Stmt(&outermost)));
    for (auto let = lets_.rbegin(); let != lets_.rend(); ++let) {
      if (stmt_uses_var(body, (*let)->name))
        body = LetStmt::make((*let)->name, (*let)->value, body);
    }
    return For::make(name, 0, cast<int32_t>(blocks), ForType::GPUBlock, Partition::Never,
                     outermost.device_api, body);
  }

  const KernelInterface &kernel_;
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
