// Frees a lowered pipeline of Halide's buffer descriptors and run-time checks.
#pragma once

#include <Halide.h>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// Bounds are checked for one box, which is too few for any split, and for this many, which leaves
// every split a tail.
constexpr int most_checked_boxes = 37;

// Has no runtime, and 64-bit offsets if some operand needs them even with few boxes.
Halide::Target halide_target(Target target, const Problem &problem);

// What Halide must be told that the pipeline takes.
std::vector<Halide::Argument> arguments_of(Halide::Pipeline &pipeline,
                                           const KernelInterface &kernel);

struct BoundStatement {
  Halide::Internal::Stmt body;
  Halide::Expr stays_in_bounds;  // of the run-time numbers
};

// Replaces what the pipeline asks of its buffers with the views' extents, and each pointer with the
// variable BUFFER.pointer.
//
// Halide checks that every access lies inside its buffer. With fixed extents, the checks outside
// all loops are decided here: one that fails is a bug in a schedule, and throws. With open extents
// they become `stays_in_bounds`. All checks are then removed, those that were not decided too,
// unless `keeps_checks`: each then returns POOLGEN_DEVICE_ERROR if it fails at run time.
BoundStatement bind_operands(const Halide::Internal::Stmt &body, const KernelInterface &kernel,
                             bool keeps_checks);

// Keeps the definitions and conditions outside all loops, and replaces each outermost loop and each
// assertion with what `replace` makes of it.
Halide::Internal::Stmt outline(
    const Halide::Internal::Stmt &body,
    const std::function<Halide::Internal::Stmt(const Halide::Internal::Stmt &)> &replace);

}  // namespace poolgen::core
