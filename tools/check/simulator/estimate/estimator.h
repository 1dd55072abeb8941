// Estimates the time of a run's launches on an H100, from a sample of each one's blocks.
#pragma once

#include <vector>

#include "tools/check/simulator/launch.h"
#include "tools/check/simulator/simulator.h"

namespace poolgen::simulator {

class Estimator {
 public:
  explicit Estimator(GlobalMemory &memory) : memory_(memory) { memory.mark_complete(); }

  // The sampled blocks are checked as in any run, so this too may throw a Fault.
  void add(const Launch &launch);
  void add_fill(uint64_t bytes);

  const Estimate &total() const { return total_; }

 private:
  void finish_earlier_launches();

  GlobalMemory &memory_;
  std::vector<Launch> unfinished_;
  uint32_t launches_ = 0;
  Estimate total_;
  double longest_seconds_ = -1;
};

}  // namespace poolgen::simulator
