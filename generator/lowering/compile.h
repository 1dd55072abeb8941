// Turns one kernel's description into machine code, through Halide. Only the worker program links
// this: Halide's generated names depend on what a process compiled before, so each kernel gets a
// process of its own.
#pragma once

#include <string>

#include "generator/support/kernel.h"

namespace poolgen::core {

CompiledKernel compile_kernel(const KernelSpec &spec);

enum class Listing { statement, assembly, notes };

// The kernel as text to read: Halide's lowered loop nest; the target's assembly; or a line for each
// case of an open problem, each case that was left out, and each parameter that was changed.
std::string list_kernel(const KernelSpec &spec, Listing listing);

}  // namespace poolgen::core
