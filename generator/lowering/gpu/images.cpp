#include "generator/lowering/gpu/images.h"

#include <numeric>

#include "generator/pipelines/run_time.h"
#include "schedules/gpu/rules.h"

namespace poolgen::core {

using namespace Halide;
using namespace Halide::Internal;

namespace {

class OffsetToImage : public IRMutator {
 public:
  explicit OffsetToImage(const KernelInterface &kernel) {
    const Problem &whole = kernel.whole_problem();
    const Operands operands = operands_of(whole);
    const Expr image = cast<int64_t>(Variable::make(Int(32), image_parameter().name()));
    for (const auto &binding : kernel.bindings()) {
      if (!is_image(operands.items[binding.operand])) continue;
      offsets_[binding.buffer.name()] = image * image_stride(whole, binding.operand);
    }
  }

 protected:
  using IRMutator::visit;

  Expr visit(const Load *load) override {
    return Load::make(load->type, load->name, moved(load->name, load->index), load->image,
                      load->param, mutate(load->predicate), load->alignment);
  }

  Stmt visit(const Store *store) override {
    return Store::make(store->name, mutate(store->value), moved(store->name, store->index),
                       store->param, mutate(store->predicate), store->alignment);
  }

 private:
  Expr moved(const std::string &buffer, const Expr &index) {
    const auto offset = offsets_.find(buffer);
    if (offset == offsets_.end()) return mutate(index);
    if (const auto *ramp = index.as<Ramp>()) {
      return Ramp::make(moved(buffer, ramp->base), cast<int64_t>(ramp->stride), ramp->lanes);
    }
    // A lane's place stays outside, so that the lanes of one word get one address.
    if (const auto *sum = index.as<Add>(); sum != nullptr && is_const(sum->b)) {
      return moved(buffer, sum->a) + cast<int64_t>(sum->b);
    }
    return cast<int64_t>(mutate(index)) + offset->second;
  }

  std::map<std::string, Expr> offsets_;
};

}  // namespace

Multiples::Multiples(const KernelInterface &kernel) : kernel_(kernel) {
  const Problem &whole = kernel.whole_problem();
  const Problem &problem = kernel.this_case().problem;
  if (kernel.this_case().is_last_resort) return;
  const ExtentValues stand_ins = extent_values(problem, 0);
  const auto expect = [&](int slot) {
    multiples_[slot] = dividing_lanes(stand_ins[slot], access_lanes(problem.op.type));
  };

  std::vector<int> innermost = {channels_slot};
  if (problem.op.layout == Layout::channels_first && !problem.op.has(Trait::boxes)) {
    innermost = {axis_slot(problem.shape.rank - 1, AxisField::input),
                 axis_slot(problem.shape.rank - 1, AxisField::output)};
  }
  for (const int slot : innermost) {
    if (is_run_time(problem, slot) && !(problem.open.global && slot != channels_slot)) expect(slot);
  }
  const Operands operands = operands_of(problem);
  for (int number = 0; number < operands.count && whole.strided; ++number) {
    const Operand &operand = operands.items[number];
    const int axes = !is_image(operand) ? 0 : problem.strided ? operand.rank - 1 : 1;
    for (int axis = 0; axis < axes; ++axis) expect(stride_slot(number, axis));
  }
}

Expr Multiples::hold() const {
  Expr all = const_true();
  for (const auto &[slot, multiple] : multiples_) all = all && slot_parameter(slot) % multiple == 0;
  return all;
}

std::map<std::string, Expr> Multiples::spellings() const {
  std::map<std::string, Expr> spelled;
  for (const auto &[slot, multiple] : multiples_) {
    spelled[slot_parameter(slot).name()] = slot_parameter(slot) / multiple * multiple;
  }
  return spelled;
}

Stmt Multiples::made_plain(const Stmt &body) const {
  return multiples_.empty() ? body : substitute(spellings(), body);
}

int64_t Multiples::divisor_of(const KernelInterface::Binding &binding) const {
  const auto divisor = [&](const Expr &count) {
    const ModulusRemainder form = modulus_remainder(simplify(substitute(spellings(), count)));
    return std::gcd<int64_t>(std::gcd(form.modulus, form.remainder), gpu_access_bytes);
  };
  int64_t result = 1;
  // A sixth extent counts images, which have gaps between them.
  for (size_t axis = 0; axis < std::min<size_t>(binding.view.size(), 5); ++axis) {
    result = std::min(result * divisor(binding.view[axis]), max_extent);
  }
  const Problem &problem = kernel_.this_case().problem;
  if (!kernel_.whole_problem().strided || !is_image(operands_of(problem).items[binding.operand])) {
    return result;
  }
  // A word must not reach into a gap, which may end with the buffer.
  if (problem.strided) {
    result = divisor(binding.view[0] *
                     (problem.op.layout == Layout::channels_first ? binding.view[1] : 1));
  }
  const auto batch = multiples_.find(stride_slot(binding.operand, 0));
  return batch == multiples_.end() ? 1 : std::gcd<int64_t>(result, batch->second);
}

Stmt offset_to_image(const Stmt &body, const KernelInterface &kernel) {
  return kernel.repeats_for_images() ? OffsetToImage(kernel).mutate(body) : body;
}

}  // namespace poolgen::core
