// Does the runner's jobs in a child process, so that a kernel that crashes or hangs fails alone.
// The child leaves notes in shared memory, from which its parent tells what happened.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tools/check/runner/protocol.h"

namespace poolgen::core {

// Calls `deliver` once for each kernel of each job, from this process or a child of it. Returns
// whether all of them passed.
bool supervise(std::vector<Job> jobs,
               const std::function<std::vector<Answer>(const Job &)> &perform,
               const std::function<void(const Answer &)> &deliver);

// While one of these lives, a crash is this kernel's fault, and so is running out of time.
class Watch {
 public:
  // `circumstances` completes "crashed ...", as in "on noise".
  Watch(int32_t kernel, const std::string &circumstances, double cpu_seconds);
  Watch(const Watch &) = delete;
  Watch &operator=(const Watch &) = delete;
  ~Watch();
};

// For calls whose time nothing predicts.
constexpr double generous_seconds = 600;

void note_size(const std::string &size);
void note_buffer(const std::string &name, const void *data, size_t size);
void note_gaps_are_guarded(const void *data);
void forget_buffer(const void *data);

}  // namespace poolgen::core
