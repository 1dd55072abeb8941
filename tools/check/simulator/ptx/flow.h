// What follows from a kernel's branches: an order for its basic blocks, and its registers' lives.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "tools/check/simulator/kernel.h"

namespace poolgen::simulator {

// Drops unreachable blocks, and sorts the rest so that every branch goes forward. The exception is
// an empty block at the end of each loop, through which all of the loop's threads go round again.
void order_blocks(Kernel &kernel);

// From a register's first write to its last use, counted along the ordered blocks, in which each
// instruction and each block's end is a step. Both are -1 for a register that is not written.
struct Lifetime {
  int first = -1, last = -1;
  // The first and last step in each block where it holds a value that is still needed. Between
  // these lie other branches' blocks, in which a GPU can use the register for something else.
  std::map<int, std::pair<int, int>> in_blocks{};
};

std::vector<Lifetime> find_lifetimes(const Kernel &kernel);

// Sets each load's `used_outputs` and `steers`.
void trace_loads(Kernel &kernel);

// Lets registers whose lives do not meet be one, so that a warp's fit the host's caches.
void merge_registers(Kernel &kernel, const std::vector<Lifetime> &lifetimes);

// Calls `visit` with a reference to each register that an instruction reads.
template <typename SomeInstruction, typename Visit>
void for_each_input(SomeInstruction &instruction, Visit visit) {
  for (int i = 0; i < instruction.input_count; ++i) visit(instruction.inputs[i]);
  if (instruction.guard >= 0) visit(instruction.guard);
}

}  // namespace poolgen::simulator
