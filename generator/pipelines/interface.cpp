#include "generator/pipelines/interface.h"

#include <stdexcept>

#include "generator/pipelines/numbers.h"

namespace poolgen::core {

using namespace Halide;

KernelInterface::KernelInterface(const Problem &problem) : operands_(operands_of(problem)) {}

int KernelInterface::position_of(const std::string &operand) const {
  for (int i = 0; i < operands_.count; ++i) {
    if (operand == operands_.items[i].name) return i;
  }
  throw std::logic_error("the problem has no operand " + operand);
}

void KernelInterface::bind(OutputImageParam image, const std::string &operand, const View &view,
                           bool sets_bounds) {
  Expr stride = 1;
  for (int axis = 0; axis < static_cast<int>(view.size()); ++axis) {
    if (sets_bounds) image.dim(axis).set_bounds(0, view[axis]);
    image.dim(axis).set_stride(stride);
    stride = Internal::simplify(stride * view[axis]);
  }
  bindings_.push_back({image.parameter(), position_of(operand), view});
}

ImageParam KernelInterface::input(const std::string &operand, const View &view) {
  ImageParam image(storage_type(operands_.items[position_of(operand)].type),
                   static_cast<int>(view.size()), Internal::unique_name(operand));
  bind(image, operand, view, true);
  return image;
}

void KernelInterface::output(const std::vector<std::string> &operands, Func result,
                             const View &view) {
  for (size_t i = 0; i < operands.size(); ++i) {
    if (result.types()[i] != storage_type(operands_.items[position_of(operands[i])].type)) {
      throw std::logic_error("the pipeline gives " + operands[i] + " the wrong type");
    }
    // Halide gives a result's later buffers the bounds of its first.
    bind(result.output_buffers()[i], operands[i], view, i == 0);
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
