// One block's shared memory, which knows who has used each part of it since the last barrier.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/check/simulator/kernel.h"

namespace poolgen::simulator {

class SharedMemory {
 public:
  SharedMemory(const Kernel &kernel, int bytes);

  void begin_block() { first_interval_ = ++interval_; }
  void pass_barrier() { ++interval_; }

  // Checks a thread's access, and returns its place. `used` has a bit for each byte that matters,
  // and `stored` is what a store is about to write. Throws a Fault for a stray access, a read of
  // what nothing has written, and a race.
  char *reach(uint64_t address, int bytes, uint32_t used, Access access, int thread,
              const char *stored);

 private:
  static constexpr int16_t several = -1;

  // The latest interval between barriers in which something happened, and the thread that did it.
  struct Use {
    uint32_t interval = 0;
    int16_t thread = 0;
  };
  struct Cell {
    Use read, written, atomic;
  };

  void note(uint64_t offset, Access access, int thread, const char *stored);

  std::vector<char> contents_;
  int cell_bytes_ = 16;  // the narrowest element that the kernel keeps here
  std::vector<Cell> cells_;
  uint32_t first_interval_ = 0;
  uint32_t interval_ = 0;
};

}  // namespace poolgen::simulator
