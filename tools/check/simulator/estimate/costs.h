// What ptxas is likely to make of a kernel's PTX for an H100.
#pragma once

#include <vector>

#include "tools/check/simulator/kernel.h"
#include "tools/check/simulator/ptx/flow.h"

namespace poolgen::simulator {

// Sets each instruction's cost, and the kernel's machine_registers.
void assign_costs(Kernel &kernel, const std::vector<Lifetime> &lifetimes);

}  // namespace poolgen::simulator
