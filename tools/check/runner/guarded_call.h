// The buffers of one call in host memory: read-only inputs, and poisoned outputs and scratch, each
// between guard pages.
#pragma once

#include <deque>
#include <vector>

#include "tools/check/runner/executor.h"
#include "tools/check/runner/operand_memory.h"

namespace poolgen::core {

class GuardedCall {
 public:
  GuardedCall(const Kernel &kernel, const std::vector<Tensor> &inputs, const CallSetup &trial);

  // Another thread may own an output's gaps, so even storing back what they hold is a fault.
  void guard_gaps();

  poolgen_run_args args_with_new_scratch(int32_t threads);

  // The operands, then any scratch.
  const std::deque<GuardedBuffer> &buffers() const { return buffers_; }

  // Throws std::runtime_error after a write beside any buffer, or in a gap.
  std::vector<Tensor> checked_outputs();

 private:
  GuardedBuffer &add(const char *name, size_t bytes, size_t element_size);

  const Kernel &kernel_;
  const CallSetup &trial_;
  int64_t boxes_;
  std::vector<OperandMemory> memories_;
  std::deque<GuardedBuffer> buffers_;
  std::vector<void *> operands_;
};

}  // namespace poolgen::core
