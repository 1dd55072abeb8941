// The one timing loop of all the native contenders.
#include "job.h"

#include <pthread.h>
#include <sys/time.h>

#include <chrono>
#include <csetjmp>
#include <csignal>

namespace poolgen::peers {
namespace {

sigjmp_buf before_the_run;
pthread_t running_thread;

// The signal may reach one of a peer's idle threads instead.
void on_alarm(int signal) {
  if (pthread_equal(pthread_self(), running_thread) != 0) siglongjmp(before_the_run, 1);
  pthread_kill(running_thread, signal);
}

void set_alarm(int64_t microseconds) {
  const itimerval alarm{{}, {microseconds / 1000000, microseconds % 1000000}};
  setitimer(ITIMER_VIRTUAL, &alarm, nullptr);
}

}  // namespace

// Runs a single-threaded job once, and returns 0 if that takes more CPU time than the limit. The
// run is then abandoned by a jump, which is the only way out of another library's loop. That leaks
// whatever the run allocated, so the job must not run again.
extern "C" int64_t run_within(Job *job, int64_t microseconds, Outcome *outcome) {
  if (sigsetjmp(before_the_run, 1) != 0) return 0;
  running_thread = pthread_self();
  std::signal(SIGVTALRM, on_alarm);
  set_alarm(microseconds);
  guarded(outcome, [&] {
    job->run();
    return true;
  });
  set_alarm(0);
  return 1;
}

extern "C" double time_job(Job *job, int64_t repeats, Outcome *outcome) {
  return guarded(outcome, [&] {
    const auto start = std::chrono::steady_clock::now();
    for (int64_t i = 0; i < repeats; ++i) job->run();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });
}

extern "C" void free_job(Job *job) {
  delete job;
}

}  // namespace poolgen::peers
