// Kernel tables written by hand, so that the runtime is tested without the generator.
#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <string>
#include <vector>

#include "poolgen.hpp"

namespace poolgen::test {

#if defined(__aarch64__)
constexpr poolgen_target native_target = POOLGEN_TARGET_ARM_NEON;
constexpr poolgen_target foreign_target = POOLGEN_TARGET_X86_AVX2;
#else
constexpr poolgen_target native_target = POOLGEN_TARGET_X86_AVX2;
constexpr poolgen_target foreign_target = POOLGEN_TARGET_ARM_NEON;
#endif

class HandMadeLibrary {
 public:
  explicit HandMadeLibrary(const char *name = "net")
      : table{sizeof table, POOLGEN_LIBRARY_VERSION, name, 0, nullptr} {}

  // The kernel has one task and does nothing, until the test says otherwise.
  poolgen_kernel &add(const char *name, const char *problem,
                      poolgen_target target = native_target) {
    poolgen_kernel &kernel = kernels_.emplace_back();
    kernel.struct_size = sizeof kernel;
    kernel.name = name;
    kernel.problem = problem;
    kernel.schedule = "by hand";
    kernel.target = target;
    kernel.run_tasks = [](void *const *, void *, const int64_t *, int32_t, int32_t) { return 0; };
    kernel.count_tasks = [](const int64_t *, int32_t *count) {
      *count = 1;
      return 0;
    };
    kernel.device_code = "device code";
    pointers_.push_back(&kernel);
    table.kernel_count = pointers_.size();
    table.kernels = pointers_.data();
    return kernel;
  }

  // Appends a launch with blocks of 8x1x1 threads to the kernel added last.
  poolgen_launch &add_launch(const char *entry, poolgen_grid_extent blocks,
                             const std::vector<poolgen_argument> &arguments) {
    const std::vector<poolgen_argument> &kept = arguments_.emplace_back(arguments);
    launches_.push_back({sizeof(poolgen_launch),
                         entry,
                         {blocks, {1, 0, 1}, {1, 0, 1}},
                         {8, 1, 1},
                         0,
                         0,
                         kept.size(),
                         kept.data(),
                         nullptr});
    launch_pointers_.push_back(&launches_.back());
    kernels_.back().launch_count = launch_pointers_.size();
    kernels_.back().launches = launch_pointers_.data();
    return launches_.back();
  }

  poolgen_library table;

 private:
  std::deque<poolgen_kernel> kernels_;
  std::vector<const poolgen_kernel *> pointers_;
  std::deque<std::vector<poolgen_argument>> arguments_;
  std::deque<poolgen_launch> launches_;
  std::vector<const poolgen_launch *> launch_pointers_;
};

inline testing::AssertionResult contains(const std::string &text, const std::string &part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "\"" << text << "\" lacks \"" << part << "\"";
}

// Whether an action throws this status, with a message that holds `part`.
template <typename Action>
testing::AssertionResult fails(poolgen_status status, const std::string &part, Action action) {
  try {
    action();
  } catch (const Error &error) {
    if (error.status() == status) return contains(error.what(), part);
    return testing::AssertionFailure() << "status " << error.status() << ": " << error.what();
  }
  return testing::AssertionFailure() << "it succeeded";
}

}  // namespace poolgen::test
