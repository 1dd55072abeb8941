// Three ways to tell which cache line a kernel will need next. A prefetch is no access, so it may
// lie past an operand's end.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// The pipeline says, with the markers of generator/pipelines/look_ahead.h.
Halide::Internal::Stmt prefetch_at_markers(const Halide::Internal::Stmt &body);

// Each dense vector access to an input, or to an output, fetches what lies that many cache lines
// further on; 0 leaves them alone. It suits a kernel that walks several long rows or operands by
// turns, and so keeps fewer lines on their way than a plain copy does.
Halide::Internal::Stmt prefetch_ahead_of_accesses(const Halide::Internal::Stmt &body,
                                                  const KernelInterface &kernel, int input_lines,
                                                  int output_lines);

// Each store to the first output fetches the part of the first input that lies `lines` cache lines
// beyond the same fraction of it. It suits short rows, whose loads jump back and forth although the
// kernel as a whole moves steadily through its input.
Halide::Internal::Stmt prefetch_in_step_with_output(const Halide::Internal::Stmt &body,
                                                    const KernelInterface &kernel, int lines);

}  // namespace poolgen::core
