// What each object format needs in a kernel's assembly, beyond what LLVM prints.
#pragma once

#include <string>
#include <vector>

#include "generator/support/kernel.h"

namespace poolgen::core {

// Keeps the kernel's `functions` out of a shared library's exports, declares its landing pads, and
// leaves only what both GNU's and LLVM's assemblers read.
std::string finished_assembly(std::string assembly, const std::vector<std::string> &functions,
                              const KernelSpec &spec);

}  // namespace poolgen::core
