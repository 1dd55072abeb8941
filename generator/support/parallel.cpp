#include "generator/support/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace poolgen::core {

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void run_in_parallel(size_t count, size_t jobs, const std::function<void(size_t)> &task) {
  std::vector<std::exception_ptr> errors(count);
  std::atomic<size_t> next{0};
  const auto work = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        task(index);
      } catch (...) {
        errors[index] = std::current_exception();
        next = count;
      }
    }
  };
  std::vector<std::thread> helpers;
  for (size_t job = 1; job < std::min(jobs, count); ++job) {
    try {
      helpers.emplace_back(work);
    } catch (const std::system_error &) {
      break;  // the threads that did start do it all
    }
  }
  work();
  for (std::thread &helper : helpers) helper.join();
  for (const std::exception_ptr &error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace poolgen::core
