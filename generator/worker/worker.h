// The generator's side of `poolgen-compile`, the program that holds Halide:
//
//   poolgen-compile kernel|statement SYSTEM TARGET PROBLEM SCHEDULE SYMBOL
//   poolgen-compile archive SYSTEM ARCHIVE OBJECT...
//
// For `kernel` it prints what encode_kernel gives.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "generator/support/kernel.h"
#include "generator/support/subprocess.h"
#include "generator/worker/cache.h"

namespace poolgen::core {

// LLVM has been seen to loop for ever on some AVX-512 shuffles. The known ones are avoided. To keep
// any other from hanging a build, a compilation for a target that has a fallback is stopped after
// POOLGEN_STALL_SECONDS of CPU time.
class Stalled : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// For a target that may stall, one whose code runs wherever its own does.
std::optional<Target> fallback_of(Target target);

// Failures throw std::runtime_error with the problem, the schedule and what the worker said.
class Worker {
 public:
  Worker();

  // Equal keys mean equal code.
  std::string key_of(const KernelSpec &spec) const;

  // From the cache if possible, which also remembers a stall. Throws TimedOut after a limit above
  // 0.
  CompiledKernel compile(const KernelSpec &spec, double time_limit_seconds = 0) const;

  // Halide's lowered loop nest, to read.
  std::string statement(const KernelSpec &spec) const;

 private:
  Command command(const char *product, const KernelSpec &spec) const;

  fs::path program_;
  std::string build_id_;
  Cache cache_;
};

}  // namespace poolgen::core
