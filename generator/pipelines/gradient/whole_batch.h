// The image operands of a pipeline that cannot be run for one image after another, such as the sums
// of subsample's dweight. Its stages' last coordinate counts the planes of the whole batch.
#pragma once

#include <Halide.h>

#include <string>
#include <vector>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

class WholeBatch {
 public:
  WholeBatch(const Problem &problem, KernelInterface &kernel);

  const Halide::Expr &images() const { return images_; }
  const Halide::Expr &planes() const { return planes_; }  // of one image
  // For an operand with one element for each channel.
  View channel_view() const { return {channels_, planes_}; }

  // `view` is as input_view() or output_view() gives it.
  Halide::Func input(Role role, const View &view) const;

  // Defines `result` as `value`. Where images have strides, it has the image as a last coordinate.
  void output(Role role, const Halide::Func &result, std::vector<Halide::Var> vars,
              const Halide::Expr &value, const View &view) const;

  // One image's view, extended to the whole batch.
  View with_images(View view) const;

 private:
  KernelInterface &kernel_;
  Halide::Expr images_, planes_, channels_;
  bool has_image_axis_;
};

}  // namespace poolgen::core
