#include "generator/pipelines/interface.h"

#include <stdexcept>
#include <utility>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Of channels, columns, rows, slices, planes, and images or boxes.
std::vector<Expr> roi_strides(const Problem &problem, int operand) {
  const auto along = [&](int axis) -> Expr { return slot_parameter(stride_slot(operand, axis)); };
  const Layout layout = problem.op.layout;
  const int rank = problem.shape.rank;
  const int columns = layout == Layout::channels_last ? rank : rank + 1;
  return {1,
          layout == Layout::channels_first ? 1 : along(columns),
          along(columns - 1),
          rank == 3 ? along(columns - 2) : 1,
          layout == Layout::channels_last ? 1 : along(1),
          along(0)};
}

}  // namespace

KernelInterface::KernelInterface(const Problem &whole, Case part)
    : whole_(whole), case_(std::move(part)), operands_(operands_of(case_.problem)) {}

const Param<int32_t> &KernelInterface::boxes() const {
  return slot_parameter(boxes_slot);
}

bool KernelInterface::repeats_for_images() const {
  return !takes_whole_batch_ && whole_.shape.batch != 0 && (is_open(whole_) || whole_.strided);
}

Expr KernelInterface::take_whole_batch() {
  takes_whole_batch_ = true;
  return number_at(whole_, batch_slot);
}

void KernelInterface::require(const Expr &condition) {
  if (Internal::can_prove(condition)) return;
  if (case_.is_last_resort) throw std::logic_error("the last resort must serve all extents");
  requirements_ = requirements_ && condition;
}

std::vector<Expr> KernelInterface::strides_of(int operand, const View &view) {
  const Problem &problem = case_.problem;
  if (view.size() == 6 && !problem.op.has(Trait::boxes)) {
    std::vector<Expr> strides = strides_of(operand, {view.begin(), view.end() - 1});
    strides.resize(5);
    strides.emplace_back(slot_parameter(stride_slot(operand, 0)));
    return strides;
  }
  std::vector<Expr> strides = {1};
  if (!problem.strided || !is_image(operands_.items[operand])) {
    for (const Expr &extent : view) strides.push_back(Internal::simplify(strides.back() * extent));
    return strides;
  }
  const Layout layout = operands_.items[operand].layout;
  if (problem.op.has(Trait::boxes)) return roi_strides(problem, operand);
  if (view.size() != 5 && view.size() != 4 && view.size() != 2) {
    throw std::logic_error("a strided operand is viewed without its own axes");
  }
  // The axes in memory order end with the columns, or with the columns and the channels.
  const int innermost = operands_.items[operand].rank - 1;
  int axis = layout == Layout::channels_first ? innermost : innermost - 1;
  strides.assign(1, 1);
  for (int spatial = 0; spatial < max_spatial_rank; ++spatial) {
    const int own = spatial < problem.shape.rank ? axis-- : innermost;
    strides.push_back(own == innermost ? 1 : Expr(slot_parameter(stride_slot(operand, own))));
  }
  strides.push_back(axis == 0 ? 1 : Expr(slot_parameter(stride_slot(operand, axis))));
  if (view.size() == 5) return strides;
  if (view.size() == 2) return {strides.front(), strides.back()};
  if (layout != Layout::channels_first) {
    const std::vector<Expr> extents = image_extents(problem, operand);
    require(extents[innermost - 1] == 1 || strides[1] == extents[innermost]);
  }
  strides.erase(strides.begin() + 1);
  return strides;
}

int KernelInterface::position_of(Role role, int level) const {
  for (int i = 0; i < operands_.count; ++i) {
    if (operands_.items[i].role == role && operands_.items[i].level == level) return i;
  }
  throw std::logic_error(std::string("the problem has no operand ") + info_of(role).names[0]);
}

void KernelInterface::bind(OutputImageParam image, int operand, const View &view,
                           bool sets_bounds) {
  const std::vector<Expr> strides = strides_of(operand, view);
  for (int axis = 0; axis < static_cast<int>(view.size()); ++axis) {
    if (sets_bounds) image.dim(axis).set_bounds(0, view[axis]);
    image.dim(axis).set_stride(strides[axis]);
  }
  bindings_.push_back({image.parameter(), operand, view});
}

ImageParam KernelInterface::input(Role role, const View &view, int level) {
  const int position = position_of(role, level);
  const Operand &operand = operands_.items[position];
  ImageParam image(storage_type(operand.type), static_cast<int>(view.size()),
                   Internal::unique_name(role == Role::parameter ? "parameter" : operand.name));
  bind(image, position, view, true);
  return image;
}

void KernelInterface::output(const std::vector<Role> &roles, Func result, const View &view,
                             int level) {
  for (size_t i = 0; i < roles.size(); ++i) {
    const int position = position_of(roles[i], level);
    const Operand &operand = operands_.items[position];
    if (result.types()[i] != storage_type(operand.type)) {
      throw std::logic_error(std::string("the pipeline gives the wrong type to ") + operand.name);
    }
    // Halide gives a result's later buffers the bounds of its first.
    bind(result.output_buffers()[i], position, view, i == 0);
  }
  for (size_t axis = 0; axis < view.size(); ++axis) {
    if (Internal::is_const(view[axis])) result.bound(result.args()[axis], 0, view[axis]);
  }
  outputs_.push_back(result);
}

void KernelInterface::report(const Func &status) {
  status_ = status;
  outputs_.push_back(status);
}

}  // namespace poolgen::core
