// What GPU rules and the lowering may assume of a device. CUDA and OpenCL share these, so that a
// schedule that has run on one is the schedule that runs on the other.
#pragma once

#include <cstdint>

namespace poolgen::core {

constexpr int gpu_access_bytes = 16;  // the widest access, and the alignment of every operand
constexpr int gpu_line_bytes = 128;
constexpr int warp_threads = 32;
constexpr int multiprocessors = 128;        // about those of a large GPU
constexpr int max_block_threads = 256;      // as on Mali
constexpr int max_shared_bytes = 32 << 10;  // the least that OpenCL 1.2 promises

// The largest power of two, up to `most`, that divides `extent`. Vectors of that many elements
// leave no tail, and start aligned in every row.
constexpr int dividing_lanes(int64_t extent, int most) {
  int lanes = 1;
  while (lanes * 2 <= most && extent % (lanes * 2) == 0) lanes *= 2;
  return lanes;
}

}  // namespace poolgen::core
