// The one timing loop of all the native contenders.
#include "job.h"

#include <chrono>

namespace poolgen::peers {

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
