#include "generator/support/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "runtime/cpu/pool.h"

namespace poolgen::core {

void run_in_parallel(size_t count, size_t jobs, const std::function<void(size_t)> &task) {
  if (jobs == 0) jobs = usable_cpus();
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
