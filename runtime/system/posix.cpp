#ifndef _WIN32
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "runtime/system/system.h"

// POOLGEN_WITHOUT_FUTEX lets the tests run macOS's way of sleeping on Linux.
#if defined(__linux__) && !defined(POOLGEN_WITHOUT_FUTEX)
#define POOLGEN_HAS_FUTEX
#include <linux/futex.h>
#include <sys/syscall.h>
#endif

namespace poolgen::core::os {

// Android and macOS had this long before they had aligned_alloc.
void *allocate(size_t bytes, size_t alignment) {
  void *memory = nullptr;
  const size_t least = sizeof memory;
  return posix_memalign(&memory, alignment > least ? alignment : least, bytes) == 0 ? memory
                                                                                    : nullptr;
}

void release(void *memory) {
  std::free(memory);
}

int64_t now_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec;
}

int64_t cpu_count() {
#ifdef __linux__
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) == 0) return CPU_COUNT(&cpus);
#endif
  return sysconf(_SC_NPROCESSORS_ONLN);
}

int64_t process_id() {
  return getpid();
}

#ifdef POOLGEN_HAS_FUTEX

void sleep_if(std::atomic<int32_t> &word, int32_t value) {
  syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, value, nullptr, nullptr, 0);
}

void wake_all(std::atomic<int32_t> &word) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, INT32_MAX, nullptr, nullptr, 0);
}

#else

namespace {

// Words share these by their addresses, since waking a thread needlessly does no harm.
struct WaitingRoom {
  pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
};
std::array<WaitingRoom, 61> rooms;

WaitingRoom &room_of(const void *word) {
  // The child of a fork has lost the threads that held the locks, or waited.
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { pthread_atfork(nullptr, nullptr, [] { rooms = {}; }); });
  return rooms[reinterpret_cast<uintptr_t>(word) % rooms.size()];
}

}  // namespace

void sleep_if(std::atomic<int32_t> &word, int32_t value) {
  WaitingRoom &room = room_of(&word);
  pthread_mutex_lock(&room.lock);
  if (word.load() == value) pthread_cond_wait(&room.changed, &room.lock);
  pthread_mutex_unlock(&room.lock);
}

void wake_all(std::atomic<int32_t> &word) {
  WaitingRoom &room = room_of(&word);
  pthread_mutex_lock(&room.lock);
  pthread_cond_broadcast(&room.changed);
  pthread_mutex_unlock(&room.lock);
}

#endif

// A number on some systems, and a pointer on others.
static_assert(sizeof(pthread_t) == sizeof(Thread::handle));

int start(Thread &thread) {
  const auto run = [](void *self) -> void * {
    const Thread &own = *static_cast<Thread *>(self);
    own.body(own.argument);
    return nullptr;
  };
  // The thread inherits this mask.
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  pthread_t started{};
  const int error = pthread_create(&started, nullptr, run, &thread);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  std::memcpy(&thread.handle, &started, sizeof thread.handle);
  return error;
}

void join(Thread &thread) {
  pthread_t started{};
  std::memcpy(&started, &thread.handle, sizeof thread.handle);
  pthread_join(started, nullptr);
}

const char *const cuda_driver = "libcuda.so.1";
#if defined(__APPLE__)
const char *const opencl_driver = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#elif defined(__ANDROID__)
const char *const opencl_driver = "libOpenCL.so";
#else
const char *const opencl_driver = "libOpenCL.so.1";
#endif

void *open_library(const char *file, const char *&reason) {
  void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (const char *error = library == nullptr ? dlerror() : nullptr) reason = error;
  return library;
}

void *find_symbol(void *library, const char *name) {
  return dlsym(library, name);
}

}  // namespace poolgen::core::os
#endif
