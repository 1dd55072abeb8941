// Compiles a library's kernels: each distinct one once, from the cache or in parallel workers.
#pragma once

#include <string>
#include <vector>

#include "generator/library/library.h"
#include "generator/support/kernel.h"

namespace poolgen::core {

struct KernelBatch {
  std::vector<CompiledKernel> code;  // distinct, in order of first use
  std::vector<size_t> code_index;    // of each request
  int compiled = 0;                  // those that were not in the cache
};

// What the worker compiles, and the cache keeps, for a request.
KernelSpec spec_of(const KernelRequest &request);

KernelBatch compile_batch(const std::vector<KernelRequest> &requests, const BuildOptions &options);

// Throws unless CPU code links with only libc and libm, allocates nothing, and leaves the stack
// unexecutable. compile_batch checks every kernel.
void check_free_standing(const CompiledKernel &kernel, const KernelSpec &spec);

// Kernels are compiled and cached under one neutral symbol, so that renaming a kernel or its
// library compiles nothing. This gives the object its real one.
std::string object_with_symbol(const CompiledKernel &kernel, const std::string &symbol);

}  // namespace poolgen::core
