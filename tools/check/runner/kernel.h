// The work's shared object, and its kernels as the runtime's plans: the runner reaches generated
// code the way a user's program does.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "poolgen.h"
#include "runtime/problem/extents.h"
#include "tools/check/reference/sizes.h"
#include "tools/check/runner/protocol.h"

namespace poolgen::core {

// This machine cannot run the kernel's target.
class NoDevice : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// It stays loaded for the life of the process.
const poolgen_library &load_library(const Work &work);

class Kernel {
 public:
  // `size` is as at_size reads it. `options` name the device, if any.
  Kernel(const poolgen_library &library, int32_t row, const std::string &size,
         poolgen_plan_options options);

  void resize(const SizedProblem &sized);

  int32_t row() const { return row_; }
  const Problem &compiled() const { return compiled_; }
  const SizedProblem &sized() const { return sized_; }
  const Problem &problem() const { return sized_.problem; }
  const poolgen_kernel &entry() const { return *poolgen_plan_kernel(own_plan_.get()); }
  size_t scratch_bytes(int32_t threads, int64_t boxes) const;

  // For a call that goes to the kernel's tasks without a plan.
  ExtentValues extents(int64_t boxes) const;
  // A plan deals with an empty batch itself, if the kernel was not compiled for one.
  bool is_left_out() const { return compiled_.open.batch && problem().shape.batch == 0; }

  // CPU scratch needs no alignment. A GPU's holds elements of any type.
  size_t scratch_element_size() const {
    return entry().device_code == nullptr ? 1 : sizeof(double);
  }

  // What a pointer to elements of this size must be a multiple of.
  size_t alignment(size_t element_size) const {
    return std::max(element_size, entry().pointer_alignment);
  }

  // Returns a status that still comes with results, and throws for any other.
  int32_t run(poolgen_run_args args) const;

 private:
  using Plan = std::shared_ptr<poolgen_plan>;

  Plan plan_for(const char *line) const;
  const poolgen_plan *sized_plan(poolgen_run_args &args) const;

  const poolgen_library *library_;
  int32_t row_;
  poolgen_plan_options options_;
  Problem compiled_;
  SizedProblem sized_;
  Plan own_plan_;
  Plan fixed_plan_;  // for a size that numbers for the `?`s cannot say
  std::array<std::array<int64_t, max_operand_rank>, max_operands> strides_{};
};

// The arguments point into `operands`.
poolgen_run_args run_args(const std::vector<void *> &operands, void *scratch, size_t scratch_bytes,
                          int64_t boxes);

inline size_t bytes_of(const Operand &operand, int64_t boxes) {
  return element_count(operand, boxes) * element_bytes(operand.type);
}

}  // namespace poolgen::core
