// All that the runtime asks of the operating system. posix.cpp provides it for Linux, Android and
// macOS, and windows.cpp for Windows.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace poolgen::core::os {

// Null when memory has run out. `bytes` is a multiple of `alignment`.
void *allocate(size_t bytes, size_t alignment);
void release(void *memory);

// From a steady clock.
int64_t now_nanoseconds();

// The CPUs that this process may use, which in a container can be few of the machine's.
int64_t cpu_count();

int64_t process_id();

// Sleeps if `word` holds `value`, until wake_all. It may also return for no reason.
void sleep_if(std::atomic<int32_t> &word, int32_t value);
void wake_all(std::atomic<int32_t> &word);

// A thread that leaves the program's signals to the program's own threads.
struct Thread {
  void (*body)(void *argument);
  void *argument;
  uintptr_t handle;
};

// Returns 0, or an errno. The Thread must stay where it is until it is joined.
int start(Thread &thread);
void join(Thread &thread);

// The usual names of the GPU drivers.
extern const char *const cuda_driver;
extern const char *const opencl_driver;

// Drivers start threads and register exit handlers, so a library is never unloaded. A failure gives
// null, and may replace `reason`.
void *open_library(const char *file, const char *&reason);
void *find_symbol(void *library, const char *name);

}  // namespace poolgen::core::os
