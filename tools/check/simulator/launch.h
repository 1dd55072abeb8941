// Executes a launch's blocks, one at a time. A block's warps take turns from barrier to barrier,
// and a warp carries each instruction out for all of its threads that have come to it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/check/simulator/warp.h"

namespace poolgen::simulator {

class Meter;

struct Launch {
  const Kernel *kernel;
  std::array<uint32_t, 3> grid, block;
  int shared_bytes;        // the kernel's own too
  std::string parameters;  // laid out as the kernel says

  int64_t blocks() const { return int64_t{grid[0]} * grid[1] * grid[2]; }
  int threads() const { return static_cast<int>(block[0] * block[1] * block[2]); }
  int warps() const { return (threads() + warp_threads - 1) / warp_threads; }
};

class Execution {
 public:
  // See Memories for `sample`.
  Execution(const Launch &launch, GlobalMemory &memory, uint32_t sample);
  Execution(const Execution &) = delete;
  Execution &operator=(const Execution &) = delete;

  // Throws a Fault that names the instruction and the thread. The meter is optional.
  void run_block(int64_t number, Meter *meter);

 private:
  // Threads of one warp that are about to run a basic block.
  struct Group {
    int block;
    Lanes lanes;
  };

  // Returns the groups that wait at a barrier, by the block that it ends.
  std::vector<Group> run_warp(Warp &warp, int start);
  void run_instructions(Warp &warp, const BasicBlock &block, Lanes lanes);
  [[noreturn]] void refuse_barrier(int block, int arrived) const;
  std::string describe_block() const;

  const Launch &launch_;
  const Kernel &kernel_;
  Memories memories_;
  std::vector<Warp> warps_;
  int64_t block_number_ = 0;
  Meter *meter_ = nullptr;
};

void run_launch(const Launch &launch, GlobalMemory &memory);

}  // namespace poolgen::simulator
