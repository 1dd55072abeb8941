// The generator's side of `poolgen-compile`, the program that holds Halide:
//
//   poolgen-compile object|statement|assembly|notes TARGET PROBLEM SCHEDULE SYMBOL
//
// It prints the listing, or for `object` what encode_kernel gives.
#pragma once

#include <optional>
#include <string>

#include "generator/lowering/compile.h"
#include "generator/support/kernel.h"
#include "generator/worker/cache.h"

namespace poolgen::core {

// The problem, target and schedule, for a message from which a fault can be reproduced.
std::string text_of(const KernelSpec &spec);

// Failures throw std::runtime_error with the problem, the schedule and what the worker said.
class Worker {
 public:
  Worker();

  // Equal keys mean equal code.
  std::string key_of(const KernelSpec &spec) const;

  std::optional<CompiledKernel> find_cached(const KernelSpec &spec) const;
  // Throws TimedOut after a limit above 0.
  CompiledKernel compile(const KernelSpec &spec, double time_limit_seconds = 0) const;

  std::string list(const KernelSpec &spec, Listing listing) const;

 private:
  std::string run(const std::string &product, const KernelSpec &spec,
                  double time_limit_seconds = 0) const;

  fs::path program_;
  std::string build_id_;
  Cache cache_;
};

}  // namespace poolgen::core
