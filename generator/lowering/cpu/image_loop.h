// Makes a CPU kernel for one image serve a batch whose size or stride is known only at run time.
// Each image runs the code of a fixed kernel, and offsets between images have 64 bits.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

class ImageLoop {
 public:
  // `tasks` counts those of one image.
  ImageLoop(const KernelInterface &kernel, const Halide::Expr &tasks);

  Halide::Expr task_count() const;

  // `body` runs one image's tasks from `begin` to `end`, on the pointers BUFFER.pointer.
  Halide::Internal::Stmt around(Halide::Internal::Stmt body) const;

 private:
  const KernelInterface &kernel_;
  Halide::Expr images_;
  Halide::Expr tasks_per_image_;
};

}  // namespace poolgen::core
