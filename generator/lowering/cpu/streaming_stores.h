// Stores that go straight to memory, which spares reading each line before it is overwritten.
//
// Halide cannot ask LLVM for them. So they are lowered as masked stores whose mask is always full,
// and each of those instructions is then exchanged for the streaming one in the assembly. The
// kernel is correct before the exchange too.
#pragma once

#include <Halide.h>

#include <string>

#include "generator/pipelines/interface.h"
#include "runtime/target.h"

namespace poolgen::core {

// Marks the dense vector stores to outputs that the kernel never reads. They stream in runs where
// the output starts on a cache line, and its open rows are whole vectors. `even` is any pointer
// whose address is even, though LLVM cannot know that. For x86 only.
Halide::Internal::Stmt mark_streaming_stores(const Halide::Internal::Stmt &body,
                                             const KernelInterface &kernel,
                                             const Halide::Expr &even, Target target);

// Such stores are not ordered with others, until this has run.
Halide::Internal::Stmt drain_streaming_stores();

// A module that has masked stores of its own must have no marks.
bool has_masked_stores(const Halide::Internal::Stmt &body);

// Exchanges the marks, and returns whether there were any.
bool use_streaming_stores(std::string &assembly, Target target);

}  // namespace poolgen::core
