// Runs a few lines of PTX on the simulator, through the driver's API.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/check/simulator/simulator.h"

namespace poolgen::simulator {

// The body may use %r0 to %r9, %rd0 to %rd9, %h0 to %h9 and %p0 to %p9. It starts with %t, the
// thread's number, %b, the block's, %data, the buffer's address, %own, the address of the buffer's
// word number %t, %tile, that of shared memory, and %cell, that of its word number %t.
struct Trial {
  std::string body;
  unsigned threads = 1;
  unsigned blocks = 1;
  size_t words = 64;  // of the buffer, which starts as zeros
  unsigned shared_bytes = 256;
  std::string before{};  // what the module declares before the entry
  int target = 80;
};

struct Outcome {
  std::string fault;  // empty if all went well
  std::vector<uint32_t> words;
};

// A fault spoils the device for good, so each trial runs in a process of its own.
Outcome run(const Trial &trial);

// Of these launches in turn, which all have the first one's buffer.
Estimate estimate(const std::vector<Trial> &launches);

}  // namespace poolgen::simulator
