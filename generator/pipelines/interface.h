// A kernel's operands as a pipeline sees them. A pipeline takes its inputs from here and hands its
// outputs back; the compiler then binds both to the pointers that the kernel is called with.
#pragma once

#include <Halide.h>

#include <string>
#include <vector>

#include "runtime/operands.h"
#include "runtime/problem.h"

namespace poolgen::core {

// The extents of a dense array, innermost first, as is Halide's habit. A pipeline may view an
// operand in any shape that has as many elements, and an input in several.
using View = std::vector<Halide::Expr>;

class KernelInterface {
 public:
  struct Binding {
    Halide::Parameter buffer;
    int operand;  // its place among the problem's operands
    View view;
  };

  explicit KernelInterface(const Problem &problem);

  // The run-time number of boxes. It may be 0.
  const Halide::Param<int32_t> &boxes() const { return boxes_; }

  // Its elements have the operand's storage_type.
  Halide::ImageParam input(const std::string &operand, const View &view);

  // `result` has one value for each of `operands`. Its bounds become those of the view.
  void output(const std::vector<std::string> &operands, Halide::Func result, const View &view);

  // A poolgen_status with no dimensions, which the call that runs the first task returns.
  void report(const Halide::Func &status);

  const std::vector<Binding> &bindings() const { return bindings_; }
  const std::vector<Halide::Func> &outputs() const { return outputs_; }
  const Halide::Func &status() const { return status_; }

 private:
  int position_of(const std::string &operand) const;
  void bind(Halide::OutputImageParam image, const std::string &operand, const View &view,
            bool sets_bounds);

  Operands operands_;
  Halide::Param<int32_t> boxes_{"boxes"};
  std::vector<Binding> bindings_;
  std::vector<Halide::Func> outputs_;
  Halide::Func status_;
};

// Validation keeps every extent within Halide's 32 bits.
inline int narrow_extent(int64_t extent) {
  return static_cast<int>(extent);
}

}  // namespace poolgen::core
