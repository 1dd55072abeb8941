// A window reads several rows by turns, which hardware prefetchers follow badly when the rows are
// short. Yet a kernel as a whole moves through its input in step with its output.
#pragma once

#include <Halide.h>

#include <string>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// Prefetches the line at an i64 offset in bytes. The result has no value.
Halide::Expr prefetch_line(const std::string &buffer, const Halide::Expr &offset);

// Makes each store to the first output prefetch the part of the first input that lies `lines` cache
// lines beyond the same fraction of it. A prefetch is no access, so it may lie past the end.
Halide::Internal::Stmt read_ahead(const Halide::Internal::Stmt &body, const KernelInterface &kernel,
                                  int lines);

}  // namespace poolgen::core
