// A kernel's operands as a pipeline sees them. A pipeline takes its inputs from here and hands its
// outputs back; the compiler then binds both to the pointers that the kernel is called with.
#pragma once

#include <Halide.h>

#include <string>
#include <vector>

#include "runtime/problem/extents.h"
#include "runtime/problem/operands.h"
#include "runtime/problem/problem.h"
#include "schedules/cases.h"

namespace poolgen::core {

// The extents of a dense array, innermost first, as is Halide's habit. A pipeline may view an
// operand in any shape that has as many elements, and an input in several. A strided image must be
// viewed as channels, columns, rows, slices and planes, or with the first two as one, which leaves
// pixels with gaps between them to a later case. An image of one pixel may be viewed as channels
// and planes. A sixth extent is the images, where the whole batch is taken and has strides.
using View = std::vector<Halide::Expr>;

class KernelInterface {
 public:
  struct Binding {
    Halide::Parameter buffer;
    int operand;  // its place among the problem's operands
    View view;
  };

  // `part` is the case of `whole` that is being built.
  KernelInterface(const Problem &whole, Case part);

  const Problem &whole_problem() const { return whole_; }
  const Case &this_case() const { return case_; }

  // Whether the pipeline is for one image, and must be run for each of the whole problem's.
  bool repeats_for_images() const;

  // The whole problem's batch. A pipeline that asks for it sees all of the images at once.
  Halide::Expr take_whole_batch();

  // Leaves to later cases the extents for which this does not hold. The last resort cannot ask.
  void require(const Halide::Expr &condition);
  const Halide::Expr &requirements() const { return requirements_; }

  // The scratch for each intermediate whose size is open. Larger extents go to later cases.
  void set_room(int64_t bytes) { room_ = bytes; }
  int64_t room() const { return has_open_images(case_.problem) ? room_ : 0; }

  // The run-time number of boxes. It may be 0.
  const Halide::Param<int32_t> &boxes() const;

  // Its elements have the operand's storage_type.
  Halide::ImageParam input(Role role, const View &view, int level = 0);

  // `result` has one value for each of `roles`. Its bounds become those of the view.
  void output(const std::vector<Role> &roles, Halide::Func result, const View &view, int level = 0);

  // A poolgen_status with no dimensions, which the call that runs the first task returns.
  void report(const Halide::Func &status);

  const std::vector<Binding> &bindings() const { return bindings_; }
  const std::vector<Halide::Func> &outputs() const { return outputs_; }
  const Halide::Func &status() const { return status_; }

 private:
  int position_of(Role role, int level) const;
  void bind(Halide::OutputImageParam image, int operand, const View &view, bool sets_bounds);
  std::vector<Halide::Expr> strides_of(int operand, const View &view);

  Problem whole_;
  Case case_;
  bool takes_whole_batch_ = false;
  int64_t room_ = 256 << 10;
  Halide::Expr requirements_ = Halide::Internal::const_true();
  Operands operands_;
  std::vector<Binding> bindings_;
  std::vector<Halide::Func> outputs_;
  Halide::Func status_;
};

// Validation keeps every extent within Halide's 32 bits.
inline int narrow_extent(int64_t extent) {
  return static_cast<int>(extent);
}

}  // namespace poolgen::core
