// What the simulator offers beyond CUDA's driver API. Callers find these with dlsym, as they do the
// driver's functions, and each returns a CUresult.
#pragma once

#include <array>
#include <cstdint>

namespace poolgen::simulator {

// Its file, among the command's helpers.
constexpr const char *library_file = "poolgen-simulator.so";

// What can limit a launch's speed.
enum class Limit : int32_t { memory, cache, issue, latency };
constexpr std::array<const char *, 4> limit_names{"memory", "cache", "issue", "latency"};

constexpr const char *name_of(Limit limit) {
  return limit_names[static_cast<size_t>(limit)];
}

// Of a run's launches on an H100. It is worked out from a model, and nothing in it is measured.
struct Estimate {
  double seconds = 0;                     // the sum of each launch's largest limit
  std::array<double, 4> limit_seconds{};  // each Limit alone, summed over the launches
  Limit binds = Limit::memory;            // the longest launch
  int32_t registers = 0;                  // of each of that launch's threads
  int64_t blocks = 0;                     // of that launch
  double warp_instructions = 0;           // of all launches
};

// An H100 SXM's memory.
constexpr double memory_bytes_per_second = 3.0e12;

}  // namespace poolgen::simulator

#pragma GCC visibility push(default)
extern "C" {

// Gives an allocation the name that faults call it by.
int poolgen_simulator_name(uint64_t address, const char *name);

// Between these two, each launch runs only a sample of its blocks, and so leaves no usable results.
int poolgen_simulator_begin_estimate();
int poolgen_simulator_end_estimate(poolgen::simulator::Estimate *estimate);
}
#pragma GCC visibility pop
