// What a launch needs once its extents or strides are open: offsets to each image, and enough
// knowledge of the run-time numbers to keep its accesses wide.
#pragma once

#include <Halide.h>

#include <map>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// The slots that a case expects to fill whole words, as its stand-ins do, with those multiples. The
// last resort expects nothing.
class Multiples {
 public:
  explicit Multiples(const KernelInterface &kernel);

  Halide::Expr hold() const;

  // Spells each such slot as a multiple, which lets Halide find addresses' alignment.
  Halide::Internal::Stmt made_plain(const Halide::Internal::Stmt &body) const;

  // A number of elements that divides an operand's size and the distance between its images.
  int64_t divisor_of(const KernelInterface::Binding &binding) const;

 private:
  std::map<std::string, Halide::Expr> spellings() const;

  const KernelInterface &kernel_;
  std::map<int, int> multiples_;
};

// Moves every access to an image operand to that of image_parameter(), in 64 bits.
Halide::Internal::Stmt offset_to_image(const Halide::Internal::Stmt &body,
                                       const KernelInterface &kernel);

}  // namespace poolgen::core
