// The default thread pool.
//
// The caller offers each worker its share, does its own, and then takes back every offer that has
// not been accepted. So a run never waits for a thread to wake, and in the child of a fork, where
// the workers are gone, it simply does everything. There is no lock for a fork to leave held.
#include "runtime/cpu/pool.h"

#include <array>
#include <atomic>

#include "runtime/plan/api_support.h"

namespace poolgen::core {
namespace {

using os::now_nanoseconds;

constexpr int64_t spin_nanoseconds = 100'000;

enum State : int32_t {
  idle,
  asleep,  // idle, and needs waking
  offered,
  working,
  awaited,  // working, and the caller needs waking
  stopping,
};

void relax_cpu() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

// The state that one worker and the caller pass back and forth.
class alignas(64) Mailbox {
 public:
  bool change(int32_t from, State to) { return state_.compare_exchange_strong(from, to); }
  bool holds(State state) const { return state_.load() == state; }

  void post(State state) {
    const int32_t before = state_.exchange(state);
    if (before == State::asleep || before == State::awaited) os::wake_all(state_);
  }

  // Spins for long enough to bridge the gap between two layers, and then sleeps.
  void wait_while(State state, State while_sleeping) {
    if (!holds(state)) return;
    const int64_t deadline = now_nanoseconds() + spin_nanoseconds;
    for (unsigned spins = 1; holds(state); ++spins) {
      relax_cpu();
      if (spins % 32 == 0 && now_nanoseconds() > deadline) change(state, while_sleeping);
    }
    while (holds(while_sleeping)) os::sleep_if(state_, while_sleeping);
  }

 private:
  std::atomic<int32_t> state_{State::idle};
};

struct Batch {
  poolgen_job job;
  void *context;
  int32_t count;
  int32_t shares;

  void run_share(int32_t share) const {
    for (int64_t index = share; index < count; index += shares)
      job(context, static_cast<int32_t>(index));
  }
};

struct Worker {
  Mailbox mailbox;
  const Batch *batch = nullptr;
  int32_t share = 0;
  os::Thread thread{};
};

void serve(void *self) {
  Worker &worker = *static_cast<Worker *>(self);
  while (!worker.mailbox.holds(State::stopping)) {
    if (worker.mailbox.change(State::offered, State::working)) {
      worker.batch->run_share(worker.share);
      worker.mailbox.post(State::idle);
    }
    worker.mailbox.wait_while(State::idle, State::asleep);
  }
}

class Pool {
 public:
  Pool() = default;
  Pool(const Pool &) = delete;
  Pool &operator=(const Pool &) = delete;

  ~Pool() {
    if (os::process_id() != owner_) return;
    for (int32_t i = 1; i < threads_; ++i) workers_[i].mailbox.post(State::stopping);
    for (int32_t i = 1; i < threads_; ++i) os::join(workers_[i].thread);
  }

  // Returns 0, or the error that stopped a thread from starting.
  int start(int32_t threads) {
    int error = 0;
    while (threads_ < threads && error == 0) {
      Worker &worker = workers_[threads_];
      worker.share = threads_;
      worker.thread = {serve, &worker, 0};
      error = os::start(worker.thread);
      if (error == 0) ++threads_;
    }
    return error;
  }

  int32_t threads() const { return threads_; }

  bool is_in_steady_use() const { return now_nanoseconds() - last_run_.load() < spin_nanoseconds; }
  void note_end_of_run() { last_run_.store(now_nanoseconds()); }

  void parallel_for(poolgen_job job, void *context, int32_t count) {
    if (busy_.exchange(true)) {
      Batch{job, context, count, 1}.run_share(0);
      return;
    }
    const Batch batch{job, context, count, std::min(count, threads_)};
    for (int32_t i = 1; i < batch.shares; ++i) {
      workers_[i].batch = &batch;
      workers_[i].mailbox.post(State::offered);
    }
    batch.run_share(0);
    for (int32_t i = 1; i < batch.shares; ++i) {
      if (workers_[i].mailbox.change(State::offered, State::idle)) batch.run_share(i);
    }
    for (int32_t i = 1; i < batch.shares; ++i)
      workers_[i].mailbox.wait_while(State::working, State::awaited);
    busy_.store(false);
  }

 private:
  std::array<Worker, POOLGEN_MAX_THREADS> workers_;  // the first stands for the caller
  int32_t threads_ = 1;
  int64_t owner_ = os::process_id();
  std::atomic<bool> busy_{false};
  std::atomic<int64_t> last_run_{0};
};

}  // namespace

int32_t usable_cpus() {
  return static_cast<int32_t>(std::clamp<int64_t>(os::cpu_count(), 1, POOLGEN_MAX_THREADS));
}

bool is_in_steady_use(const poolgen_pool &pool) {
  return reinterpret_cast<const Pool &>(pool).is_in_steady_use();
}

void note_end_of_run(poolgen_pool &pool) {
  reinterpret_cast<Pool &>(pool).note_end_of_run();
}

}  // namespace poolgen::core

using namespace poolgen::core;

poolgen_status poolgen_pool_create(int32_t threads, poolgen_pool **pool, poolgen_message *message) {
  if (pool == nullptr)
    return invalid_argument(message) << "pool is NULL; pass the handle's address";
  *pool = nullptr;
  if (threads < 0 || threads > POOLGEN_MAX_THREADS) {
    return invalid_argument(message) << "threads is " << threads << "; use 1 to "
                                     << POOLGEN_MAX_THREADS << ", or 0 for one on each CPU";
  }
  Owned<Pool> made = make_owned<Pool>();
  if (!made) return out_of_memory(message);
  if (const int error = made->start(threads == 0 ? usable_cpus() : threads)) {
    return Failure(POOLGEN_OUT_OF_MEMORY, message)
           << "only " << made->threads() << " threads could start (errno " << error
           << "); ask for fewer";
  }
  *pool = reinterpret_cast<poolgen_pool *>(made.release());
  return POOLGEN_OK;
}

void poolgen_pool_destroy(poolgen_pool *pool) {
  if (pool != nullptr) Destroy()(reinterpret_cast<Pool *>(pool));
}

int32_t poolgen_pool_threads(const poolgen_pool *pool) {
  return pool != nullptr ? reinterpret_cast<const Pool *>(pool)->threads() : 1;
}

void poolgen_pool_parallel_for(void *pool, poolgen_job job, void *job_context, int32_t count) {
  if (pool != nullptr) {
    static_cast<Pool *>(pool)->parallel_for(job, job_context, count);
  } else {
    Batch{job, job_context, count, 1}.run_share(0);
  }
}
