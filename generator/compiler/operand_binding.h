// Frees a lowered pipeline of Halide's buffer descriptors and run-time checks.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// Bounds are checked for one box, which is too few for any split, and for this many, which leaves
// every split a tail.
constexpr int most_checked_boxes = 37;

// Whether an offset into some operand needs more than 32 bits, even with few boxes.
bool needs_large_buffers(const Problem &problem);

// What Halide must be told that the pipeline takes.
std::vector<Halide::Argument> arguments_of(Halide::Pipeline &pipeline,
                                           const KernelInterface &kernel);

struct BoundStatement {
  Halide::Internal::Stmt body;
  Halide::Expr stays_in_bounds;  // of the run-time numbers
};

// Replaces what the pipeline asks of its buffers with the views' extents, and each pointer with the
// variable BUFFER.pointer. Halide's checks that every access lies inside its buffer are removed.
// With fixed extents they are decided here; one that fails is a bug in a schedule, and throws.
BoundStatement bind_operands(const Halide::Internal::Stmt &body, const KernelInterface &kernel);

// Keeps the definitions and conditions outside all loops, and replaces each outermost loop and each
// assertion with what `replace` makes of it.
Halide::Internal::Stmt outline(
    const Halide::Internal::Stmt &body,
    const std::function<Halide::Internal::Stmt(const Halide::Internal::Stmt &)> &replace);

}  // namespace poolgen::core
