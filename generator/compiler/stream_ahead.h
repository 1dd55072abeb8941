// A kernel that reads and writes several operands in turns keeps fewer cache lines on their way
// than a plain copy does, and most of all waits for those that it is about to overwrite.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// Makes each dense vector access to an input, or to an output, prefetch what lies that many cache
// lines further on in the same operand. 0 leaves them alone.
Halide::Internal::Stmt stream_ahead(const Halide::Internal::Stmt &body,
                                    const KernelInterface &kernel, int input_lines,
                                    int output_lines);

}  // namespace poolgen::core
