// poolgen itself, used as an application would use it: through a plan and the default thread pool.
#pragma once

#include <poolgen.h>

#include <memory>
#include <vector>

#include "job.h"

namespace poolgen::peers {

struct Destroy {
  void operator()(poolgen_problem *problem) const { poolgen_problem_destroy(problem); }
  void operator()(poolgen_plan *plan) const { poolgen_plan_destroy(plan); }
  void operator()(poolgen_pool *pool) const { poolgen_pool_destroy(pool); }
};

// Calls one of the runtime's create functions.
template <typename Handle, typename Create, typename... Arguments>
std::unique_ptr<Handle, Destroy> create(Create function, Arguments... arguments) {
  Handle *handle = nullptr;
  poolgen_message message;
  if (function(arguments..., &handle, &message) != POOLGEN_OK) {
    throw std::runtime_error(message.text);
  }
  return std::unique_ptr<Handle, Destroy>(handle);
}

constexpr size_t strides_per_operand = 5;

class PlanJob : public Job {
 public:
  // `strides` is null if the operands are dense, and otherwise has strides_per_operand for each.
  PlanJob(const poolgen_library *library, const char *line, int64_t boxes, const int64_t *strides,
          void *const *operands, int32_t threads) {
    const auto problem = create<poolgen_problem>(poolgen_problem_create, line);
    plan_ = create<poolgen_plan>(poolgen_plan_create, problem.get(), &library, 1, nullptr);
    operands_.assign(operands, operands + poolgen_problem_operand_count(problem.get()));
    if (strides != nullptr) {
      strides_.assign(strides, strides + operands_.size() * strides_per_operand);
      for (size_t i = 0; i < operands_.size(); ++i) {
        strides_of_.push_back(&strides_[i * strides_per_operand]);
      }
      arguments_.strides = strides_of_.data();
    }
    // Left unwritten, since a dynamic kernel may ask for far more than one size uses.
    arguments_.scratch_bytes = poolgen_plan_scratch_bytes(plan_.get(), threads);
    scratch_.reset(new char[arguments_.scratch_bytes]);
    arguments_.struct_size = sizeof arguments_;
    arguments_.operands = operands_.data();
    arguments_.operand_count = operands_.size();
    arguments_.scratch = scratch_.get();
    arguments_.boxes = boxes;
    arguments_.threads = threads;
    if (threads > 1) {
      pool_ = create<poolgen_pool>(poolgen_pool_create, threads);
      arguments_.parallel_for = poolgen_pool_parallel_for;
      arguments_.parallel_context = pool_.get();
    }
  }

  void run() override {
    if (poolgen_plan_run(plan_.get(), &arguments_, &message_) != POOLGEN_OK) {
      throw std::runtime_error(message_.text);
    }
  }

  const char *schedule() const { return poolgen_plan_kernel(plan_.get())->schedule; }
  size_t scratch_bytes() const { return arguments_.scratch_bytes; }

 private:
  std::unique_ptr<poolgen_plan, Destroy> plan_;
  std::unique_ptr<poolgen_pool, Destroy> pool_;
  std::vector<void *> operands_;
  std::vector<int64_t> strides_;
  std::vector<const int64_t *> strides_of_;
  std::unique_ptr<char[]> scratch_;
  poolgen_run_args arguments_{};
  poolgen_message message_{};
};

}  // namespace poolgen::peers
