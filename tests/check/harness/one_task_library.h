// A kernel table for this CPU around hand-written kernels that have one task and no scratch.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "poolgen_library.h"

namespace poolgen::core {

struct HandWritten {
  const char *problem;
  poolgen_run_tasks run_tasks;
};

class OneTaskLibrary {
 public:
  explicit OneTaskLibrary(const std::vector<HandWritten> &kernels) {
    for (const HandWritten &written : kernels) {
      poolgen_kernel &kernel = kernels_.emplace_back();
      kernel.struct_size = sizeof(kernel);
      kernel.name = names_.emplace_back("row" + std::to_string(rows_.size())).c_str();
      kernel.problem = written.problem;
      kernel.schedule = "by hand";
#ifdef __aarch64__
      kernel.target = POOLGEN_TARGET_ARM_NEON;
#else
      kernel.target = POOLGEN_TARGET_X86_AVX2;
#endif
      kernel.run_tasks = written.run_tasks;
      kernel.count_tasks = [](const int64_t * /*extents*/, int32_t *count) {
        *count = 1;
        return 0;
      };
      rows_.push_back(&kernel);
    }
    table_ = {sizeof(table_), POOLGEN_LIBRARY_VERSION, "faulty", rows_.size(), rows_.data()};
  }

  const poolgen_library *table() const { return &table_; }

 private:
  std::deque<std::string> names_;
  std::deque<poolgen_kernel> kernels_;
  std::vector<const poolgen_kernel *> rows_;
  poolgen_library table_{};
};

}  // namespace poolgen::core
