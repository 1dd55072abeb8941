// poolgen itself, used as an application would use it: through a plan and the default thread pool.
// The streaming loop is here as well, since it runs on the same pool.
#include <poolgen.h>

#include <memory>
#include <vector>

#include "job.h"
#include "tools/check/runner/stream.h"

namespace poolgen::peers {
namespace {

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

class PlanJob : public Job {
 public:
  PlanJob(const poolgen_library *library, const char *line, int64_t boxes, void *const *operands,
          int32_t threads) {
    const auto problem = create<poolgen_problem>(poolgen_problem_create, line);
    plan_ = create<poolgen_plan>(poolgen_plan_create, problem.get(), &library, 1, nullptr);
    operands_.assign(operands, operands + poolgen_problem_operand_count(problem.get()));
    scratch_.resize(poolgen_plan_scratch_bytes(plan_.get(), threads));
    arguments_.struct_size = sizeof arguments_;
    arguments_.operands = operands_.data();
    arguments_.operand_count = operands_.size();
    arguments_.scratch = scratch_.data();
    arguments_.scratch_bytes = scratch_.size();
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
  size_t scratch_bytes() const { return scratch_.size(); }

 private:
  std::unique_ptr<poolgen_plan, Destroy> plan_;
  std::unique_ptr<poolgen_pool, Destroy> pool_;
  std::vector<void *> operands_;
  std::vector<char> scratch_;
  poolgen_run_args arguments_{};
  poolgen_message message_{};
};

class StreamJob : public Job {
 public:
  StreamJob(const size_t *bytes, int inputs, int outputs, void *const *buffers, int32_t threads)
      : bytes_(bytes, bytes + inputs + outputs),
        buffers_(buffers, buffers + inputs + outputs),
        inputs_(inputs),
        outputs_(outputs),
        threads_(threads),
        pool_(create<poolgen_pool>(poolgen_pool_create, threads)) {}

  void run() override { poolgen_pool_parallel_for(pool_.get(), run_share, this, threads_); }

 private:
  static void run_share(void *context, int32_t share) {
    const auto &job = *static_cast<StreamJob *>(context);
    poolgen_stream(job.buffers_.data(), job.bytes_.data(), job.inputs_, job.outputs_, share,
                   job.threads_);
  }

  std::vector<size_t> bytes_;
  std::vector<void *> buffers_;
  int inputs_;
  int outputs_;
  int32_t threads_;
  std::unique_ptr<poolgen_pool, Destroy> pool_;
};

}  // namespace

extern "C" Job *make_stream(const size_t *bytes, int64_t inputs, int64_t outputs,
                            void *const *buffers, int64_t threads, Outcome *outcome) {
  return guarded(outcome, [&] {
    return new StreamJob(bytes, static_cast<int>(inputs), static_cast<int>(outputs), buffers,
                         static_cast<int32_t>(threads));
  });
}

extern "C" Job *make_job(const poolgen_library *library, const char *line, int64_t boxes,
                         void *const *operands, int64_t threads, Outcome *outcome) {
  return guarded(outcome, [&] {
    return new PlanJob(library, line, boxes, operands, static_cast<int32_t>(threads));
  });
}

extern "C" const char *schedule_of(const Job *job) {
  return static_cast<const PlanJob *>(job)->schedule();
}

extern "C" size_t scratch_bytes_of(const Job *job) {
  return static_cast<const PlanJob *>(job)->scratch_bytes();
}

// Validates a line, stores up to `room` of its operands, and returns how many it stored.
extern "C" size_t list_operands(const char *line, int64_t boxes, poolgen_operand *operands,
                                size_t room, Outcome *outcome) {
  return guarded(outcome, [&] {
    const auto problem = create<poolgen_problem>(poolgen_problem_create, line);
    size_t count = 0;
    for (; count < room && count < poolgen_problem_operand_count(problem.get()); ++count) {
      poolgen_message message;
      operands[count].struct_size = sizeof *operands;
      if (poolgen_problem_operand(problem.get(), count, boxes, &operands[count], &message)) {
        throw std::runtime_error(message.text);
      }
    }
    return count;
  });
}

}  // namespace poolgen::peers
