#include "runtime/cpu/run.h"

#include <atomic>

#include "runtime/cpu/pool.h"
#include "runtime/system/float_mode.h"

namespace poolgen::core {
namespace {

// A thread must get more work than it costs: a microsecond or two if it is spinning, and in a
// virtual machine some tens of microseconds if it has to be woken.
constexpr size_t least_bytes_per_job = size_t{192} << 10;
constexpr size_t least_bytes_per_waking = size_t{3} << 20;
// Enough for a late or slow thread to be helped, and few enough that calls cost nothing.
constexpr int64_t chunks_per_job = 8;

// Each job starts on a range of its own, so that a thread meets the same data on every run and
// finds it in its cache. It then helps with what is left of the other ranges.
class SharedTasks {
 public:
  SharedTasks(const poolgen_kernel &kernel, const poolgen_run_args &args, const int64_t *extents,
              int32_t tasks, int32_t jobs)
      : kernel_(kernel),
        args_(args),
        extents_(extents),
        tasks_(tasks),
        jobs_(jobs),
        chunks_(std::min(chunks_per_job, (int64_t{tasks} + jobs - 1) / jobs)) {
    for (int32_t job = 0; job < jobs; ++job)
      ranges_[job].chunks_taken.store(0, std::memory_order_relaxed);
  }

  int32_t run() {
    const auto job = [](void *self, int32_t index) {
      static_cast<SharedTasks *>(self)->work(index);
    };
    args_.parallel_for(args_.parallel_context, job, this, jobs_);
    return status_.load(std::memory_order_relaxed);
  }

 private:
  // Four to a cache line, as one each would take a quarter of a small stack.
  struct alignas(cache_line_bytes / 4) Range {
    std::atomic<int32_t> chunks_taken;
  };

  int32_t first_task(int64_t chunk) const {
    return static_cast<int32_t>(chunk * tasks_ / (chunks_ * jobs_));
  }

  void work(int32_t job) {
    // Otherwise, whether a subnormal number is flushed would depend on which thread met it.
    const ScopedFloatMode mode(callers_mode_);
    void *scratch = static_cast<char *>(args_.scratch) + scratch_offset(kernel_, job);
    for (int32_t step = 0; step < jobs_; ++step) {
      const int32_t range = (job + step) % jobs_;
      std::atomic<int32_t> &taken = ranges_[range].chunks_taken;
      while (taken.load(std::memory_order_relaxed) < chunks_) {
        const int32_t chunk = taken.fetch_add(1, std::memory_order_relaxed);
        if (chunk < chunks_) run_chunk(range * chunks_ + chunk, scratch);
      }
    }
  }

  void run_chunk(int64_t chunk, void *scratch) {
    const int32_t begin = first_task(chunk);
    const int32_t end = first_task(chunk + 1);
    if (begin == end) return;
    const int32_t status = kernel_.run_tasks(args_.operands, scratch, extents_, begin, end);
    if (status != POOLGEN_OK) status_.store(status, std::memory_order_relaxed);
  }

  const poolgen_kernel &kernel_;
  const poolgen_run_args &args_;
  const int64_t *extents_;
  int32_t tasks_;
  int32_t jobs_;
  int64_t chunks_;  // in each range
  uint32_t callers_mode_ = poolgen_float_mode();
  std::atomic<int32_t> status_{POOLGEN_OK};
  std::array<Range, POOLGEN_MAX_THREADS> ranges_;
};

int32_t run_in_jobs(const poolgen_kernel &kernel, const poolgen_run_args &args,
                    const int64_t *extents, size_t worthwhile) {
  auto jobs = static_cast<int32_t>(
      std::min<size_t>(std::min(args.threads, POOLGEN_MAX_THREADS), worthwhile));
  int32_t tasks = INT32_MAX;
  if (jobs > 1) {
    if (const int32_t status = kernel.count_tasks(extents, &tasks)) return status;
    jobs = std::min(jobs, tasks);
  }
  if (jobs > 1) return SharedTasks(kernel, args, extents, tasks, jobs).run();
  return kernel.run_tasks(args.operands, args.scratch, extents, 0, INT32_MAX);
}

// The bytes that a run moves, as a measure of how long it takes.
size_t traffic_of(const poolgen_problem &problem, const poolgen_sizes &sizes) {
  // Boxes read only part of a map, but about four elements of it for each one that they write.
  constexpr size_t reads_per_box_element = 4;
  const bool samples_boxes = problem.problem.op.has(Trait::boxes);
  size_t traffic = 0;
  for (int i = 0; i < problem.operands.count; ++i) {
    const poolgen_operand_rules &operand = problem.rules.operands[i];
    const size_t bytes = sizes.operands[i].elements * operand.element_bytes;
    if (operand.slots[0] == boxes_slot) {
      traffic += bytes * reads_per_box_element;
    } else if (!samples_boxes || operand.is_output != 0) {
      traffic += bytes;
    }
  }
  return traffic;
}

int32_t run_tasks(const poolgen_plan &plan, const poolgen_run_args &args,
                  const poolgen_sizes &sizes) {
  if (is_empty_run(plan, sizes)) {
    poolgen_fill_outputs(&plan.problem.rules, &sizes, args.operands, poolgen_fill_on_host, nullptr);
    return args.boxes > 0 ? POOLGEN_BAD_BOX : POOLGEN_OK;
  }
  const size_t bytes = args.threads > 1 ? traffic_of(plan.problem, sizes) : 0;
  const size_t worthwhile = bytes / least_bytes_per_job;
  auto *pool = static_cast<poolgen_pool *>(args.parallel_context);
  if (worthwhile < 2 || args.parallel_for != poolgen_pool_parallel_for || pool == nullptr) {
    return run_in_jobs(*plan.kernel, args, sizes.extents, worthwhile);
  }
  const int32_t status =
      run_in_jobs(*plan.kernel, args, sizes.extents,
                  is_in_steady_use(*pool) ? worthwhile : bytes / least_bytes_per_waking);
  note_end_of_run(*pool);
  return status;
}

}  // namespace

poolgen_status run_on_cpu(const poolgen_plan &plan, const poolgen_run_args &args,
                          const poolgen_sizes &sizes, poolgen_message *message) {
  if (args.threads < 0 || (args.threads > 1 && args.parallel_for == nullptr)) {
    return invalid_argument(message)
           << "threads is " << args.threads
           << "; use 1, or more with a parallel_for such as poolgen_pool_parallel_for";
  }
  const int32_t status = run_tasks(plan, args, sizes);
  if (status == POOLGEN_OK) return POOLGEN_OK;
  if (status < 0 || status > POOLGEN_DEVICE_ERROR) {
    return Failure(POOLGEN_INCOMPATIBLE_LIBRARY, message)
           << plan.kernel->name << " returned the unknown status " << status;
  }
  return Failure(static_cast<poolgen_status>(status), message)
         << plan.kernel->name << ": " << poolgen_status_string(status);
}

}  // namespace poolgen::core
