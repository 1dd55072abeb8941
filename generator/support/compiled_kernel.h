// What compiling a kernel gives, and the form in which that leaves the worker and lies in the
// cache.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "poolgen_library.h"

namespace poolgen::core {

// A poolgen_launch. Grids have one axis, since CUDA's other two are short.
struct Launch {
  std::string entry;
  poolgen_grid_extent blocks{1, 0, 1};
  int threads = 1;
  int shared_bytes = 0;
  bool status_only = false;
  std::vector<poolgen_argument> arguments;
  std::string blocks_formula{};  // for an open problem, in place of `blocks`
};

struct CompiledKernel {
  // For a CPU, position-independent assembly that defines SYMBOL, a poolgen_run_tasks, and
  // SYMBOL_tasks, a poolgen_count_tasks. For a GPU, PTX or OpenCL C.
  std::string text;
  int64_t scratch_bytes = 0;
  std::vector<Launch> launches;
  std::string scratch_formula{};  // if `scratch_bytes` depends on the extents
  // A line for each case of an open problem, each case that was left out, and each parameter that
  // was changed.
  std::vector<std::string> notes{};
  bool is_from_cache = false;
};

std::string encode_kernel(const CompiledKernel &kernel);
CompiledKernel decode_kernel(const std::string &bytes);

}  // namespace poolgen::core
