// A shared library that stands in for both libcuda and libOpenCL. It records each call, and fails
// the one that a test names. The tests link it, so the launchers' dlopen finds this same copy.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace poolgen::test {

struct StandIn {
  std::vector<std::string> calls;  // each function's name, then its arguments
  int failing_call = -1;           // counted as in `calls`
  int failure = 999;
  int devices = 1;
  int capability = 90;
  size_t work_group_size = 256;
  std::vector<uintptr_t> contexts;  // CUDA's stack of current contexts
  int live_objects = 0;             // modules, retained contexts, programs and kernels
  uint64_t queue_properties = 0;
  size_t buffer_bytes = 1 << 30;
  // The size of each parameter of each CUDA entry, which a real driver reads from the PTX.
  std::map<std::string, std::vector<size_t>> parameter_sizes;
};

StandIn &stand_in();

}  // namespace poolgen::test
