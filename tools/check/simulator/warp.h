// What an instruction can reach: the registers of 32 threads, and their block's memories.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/check/simulator/global_memory.h"
#include "tools/check/simulator/kernel.h"
#include "tools/check/simulator/shared_memory.h"

namespace poolgen::simulator {

constexpr int warp_threads = 32;

// One register of each thread. A value lies in the low bits, and whatever reads it ignores the
// rest. An instruction that may write a register wider than its type extends its result to all 64.
using Row = std::array<uint64_t, warp_threads>;

// A bit for each of a warp's threads.
using Lanes = uint32_t;

template <typename Visit>
void for_each_lane(Lanes lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(__builtin_ctz(lanes));
}

struct Memories {
  GlobalMemory &global;
  SharedMemory shared;
  std::string parameters;
  // If only some blocks run, the launch's place in its run, from 1. Otherwise 0.
  uint32_t sample = 0;
};

// Thrown where a sample needs what the blocks left out of an earlier launch would have written.
struct NeedsEarlierLaunches {};

class Warp {
 public:
  // It has `count` threads, from number `first` of the block.
  Warp(const Kernel &kernel, Memories &reachable, int first, int count)
      : memories(reachable),
        first_thread(first),
        threads(~Lanes{0} >> (warp_threads - count)),
        registers(kernel.register_bits.size()),
        local(warp_threads, std::string(kernel.local_bytes, '\0')) {
    for (const Kernel::Literal &literal : kernel.literals) {
      registers[literal.place].fill(literal.bits);
    }
  }

  const Row &input(const Instruction &instruction, int number) const {
    return registers[instruction.inputs[number]];
  }

  // Sets an output for the active threads.
  void set(const Instruction &instruction, int number, const Row &values);

  // The threads for which a predicate holds.
  Lanes where(int32_t predicate) const;

  Memories &memories;
  int first_thread;
  Lanes threads;
  Lanes active = 0;
  int lane = 0;  // of the thread whose access is being checked, for a fault's message
  std::vector<Row> registers;
  std::vector<std::string> local;
};

}  // namespace poolgen::simulator
