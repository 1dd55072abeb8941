// Halide's two GPU back ends, held to the arithmetic of a CPU: subnormals are kept, division and
// square roots are correctly rounded, and the exact operations of numbers.h are never fused.
#pragma once

#include <Halide.h>

#include <string>
#include <vector>

namespace poolgen::core {

struct DeviceEntry {
  std::string name;
  int threads;
  std::vector<Halide::Internal::DeviceArgument> parameters;
  Halide::Internal::Stmt body;
};

// For sm_80, of which it needs only what runtime/gpu/older_cards.h can do without.
std::string emit_ptx(const std::vector<DeviceEntry> &entries, const Halide::Target &target);

// OpenCL C 1.2. It needs cl_khr_fp64 if it computes in f64, and no other extension.
std::string emit_opencl(const std::vector<DeviceEntry> &entries, const Halide::Target &target);

}  // namespace poolgen::core
