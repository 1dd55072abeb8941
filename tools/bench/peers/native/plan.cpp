// What Python calls of poolgen's runtime. The streaming loop is here too, as it uses the same pool.
#include <poolgen.h>

#include <memory>
#include <vector>

#include "job.h"
#include "plan_job.h"
#include "tools/check/runner/stream.h"

namespace poolgen::peers {
namespace {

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
                         const int64_t *strides, void *const *operands, int64_t threads,
                         Outcome *outcome) {
  return guarded(outcome, [&] {
    return new PlanJob(library, line, boxes, strides, operands, static_cast<int32_t>(threads));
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
