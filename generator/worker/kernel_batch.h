// Compiles a library's kernels: each distinct one once, from the cache or in parallel workers.
#pragma once

#include <string>
#include <vector>

#include "generator/library/library.h"
#include "generator/support/kernel.h"

namespace poolgen::core {

// Kernels are compiled and cached under one symbol, so that renaming a kernel or its library
// compiles nothing.
constexpr const char *neutral_symbol = "kernel";

// With the target and schedule that it really has, which after a stall are not those asked for.
struct BuiltKernel {
  Target target;
  Schedule schedule;
  CompiledKernel code;
};

struct KernelBatch {
  std::vector<BuiltKernel> kernels;  // distinct, in order of first use
  std::vector<size_t> index;         // of each request
};

// What the worker compiles, and the cache keeps, for a request.
KernelSpec spec_of(const KernelRequest &request, System system = System::gnu_linux);

// Prints a warning for each kernel that stalls and is compiled for its target's fallback.
KernelBatch compile_batch(const std::vector<KernelRequest> &requests, const BuildOptions &options);

}  // namespace poolgen::core
