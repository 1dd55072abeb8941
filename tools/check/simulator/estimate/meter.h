// Watches one block run, and counts what it would take of an H100's multiprocessor.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <unordered_map>
#include <vector>

#include "tools/check/simulator/launch.h"

namespace poolgen::simulator {

struct BlockUsage {
  double issue = 0;       // warp instructions
  double special = 0;     // those of them for the special function unit
  double wavefronts = 0;  // cycles of the first cache and of shared memory, which are one unit
  // The bytes that pass between the first cache and the second, by allocation. A block fetches a
  // sector only once, and every store goes through.
  std::map<const Allocation *, double> traffic;
  double cycles = 0;     // from its start to its end, if it waited for nothing but its own results
  int64_t executed = 0;  // PTX instructions, which measure the simulator's own effort
};

// A warp issues in order, and waits for an instruction's operands. ptxas moves loads to the top of
// their basic block, as far as their addresses and the registers allow, and so does the meter.
class Meter {
 public:
  // `miss_cycles` is the latency of a sector that the block has not read before.
  Meter(const Launch &launch, float miss_cycles);

  void begin_warp(const Warp &warp);
  // Before the instruction is executed.
  void issue(const Warp &warp, const Instruction &instruction);
  void end_basic_block(const BasicBlock &block);
  // At a barrier, and at the block's end.
  void meet();

  const BlockUsage &usage() const { return usage_; }

 private:
  struct Clock {
    float block_start = 0;  // of the present basic block
    float now = 0;
    std::vector<float> ready;     // when each register has its value
    std::deque<float> in_flight;  // when each of the latest loaded words arrives
  };

  // Each returns when a load that starts at `start` has its result.
  float access_global(const Warp &warp, const Instruction &instruction, float start);
  float access_shared(const Warp &warp, const Instruction &instruction, float start);

  float miss_cycles_;
  size_t most_in_flight_;
  std::vector<Clock> clocks_;  // of each warp
  Clock *clock_ = nullptr;
  std::unordered_map<uint64_t, float> sectors_;  // those that the block has read, and their arrival
  BlockUsage usage_;
};

}  // namespace poolgen::simulator
