// The faults of Halide 21, of the LLVM inside it, and of PoCL, that poolgen works around.
//
// POOLGEN_WITHOUT_WORKAROUND=NAME turns one off. tests/generator/workarounds_test.cpp uses that to
// show each fault, so it fails once a newer Halide has mended one, and the workaround can then go.
#pragma once

#include <cstdlib>
#include <string_view>

namespace poolgen::core {

namespace workaround {
constexpr std::string_view float_pairs = "float_pairs";          // see float_pairs.h
constexpr std::string_view odd_interleaves = "odd_interleaves";  // see odd_interleaves.h
constexpr std::string_view guarded_reads = "guarded_reads";      // see guarded_reads.h
// On AVX-512, LLVM can loop for ever as it picks an uneven number of bytes out of a row.
constexpr std::string_view uneven_bytes = "uneven_bytes";
// Halide's PTX flushes subnormal numbers to zero.
constexpr std::string_view ptx_subnormals = "ptx_subnormals";
// Halide's PTX puts shared memory at address 0, which newer GPUs reserve.
constexpr std::string_view ptx_shared_address = "ptx_shared_address";
// Halide's OpenCL prints an f64 constant as an f32.
constexpr std::string_view opencl_doubles = "opencl_doubles";
// Halide numbers a vector's lanes in decimal, and OpenCL in hexadecimal.
constexpr std::string_view opencl_lanes = "opencl_lanes";
// PoCL 3.1 can take a branch right beside a barrier to go the same way in every work-item.
constexpr std::string_view pocl_barriers = "pocl_barriers";
}  // namespace workaround

inline bool uses_workaround(std::string_view name) {
  const char *without = std::getenv("POOLGEN_WITHOUT_WORKAROUND");
  return without == nullptr || name != without;
}

}  // namespace poolgen::core
