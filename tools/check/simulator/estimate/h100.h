// The card that estimates are for: an H100 SXM. The counts are from NVIDIA's specifications. The
// second cache's speed and the latencies are round figures from published microbenchmarks.
#pragma once

namespace poolgen::simulator::h100 {

constexpr double cycles_per_second = 1.75e9;
constexpr int multiprocessors = 132;
constexpr double second_cache_bytes_per_second = 5.5e12;

// Of each multiprocessor.
constexpr int schedulers = 4;      // each issues one warp's instruction in a cycle
constexpr int special_cycles = 8;  // for which a warp holds its scheduler's special function unit
constexpr int second_cache_bytes_per_cycle = 64;
constexpr int registers = 64 << 10;
constexpr int resident_warps = 64;
constexpr int resident_blocks = 32;
constexpr int shared_bytes = 228 << 10;

constexpr int line_bytes = 128;   // the first cache serves one line in a cycle
constexpr int sector_bytes = 32;  // the least that the second cache and the memory deliver
constexpr int banks = 32;         // of shared memory; each gives four bytes in a cycle

// Latencies, in cycles.
constexpr float arithmetic_cycles = 4;
constexpr float special_latency_cycles = 18;
constexpr float branch_cycles = 8;
constexpr float barrier_cycles = 24;
constexpr float shared_cycles = 29;
constexpr float first_cache_cycles = 40;
constexpr float second_cache_cycles = 260;
constexpr float memory_cycles = 600;

}  // namespace poolgen::simulator::h100
