// Has LLVM write a kernel by the rules of the system that it will run on: with that system's
// calling convention, reserved registers and stack probes, and with unwind tables and landing pads.
#pragma once

#include <Halide.h>

#include <string>

#include "generator/support/kernel.h"

namespace poolgen::core {

Halide::Target::OS halide_os(System system);

// A process can call this once, since LLVM reads its options once.
std::string assembly_of(const Halide::Module &module, const KernelSpec &spec);

}  // namespace poolgen::core
