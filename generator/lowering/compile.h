// Turns one kernel's description into assembly or device code, through Halide. Only the worker
// program links this: Halide's generated names depend on what a process compiled before, so each
// kernel gets a process of its own.
#pragma once

#include <string>

#include "generator/support/kernel.h"

namespace poolgen::core {

CompiledKernel compile_kernel(const KernelSpec &spec);

// Halide's lowered loop nest, to read.
std::string statement_of(const KernelSpec &spec);

// The objects lie in one folder.
void write_archive(const std::string &path, const std::vector<std::string> &objects, System system);

}  // namespace poolgen::core
