#ifdef _WIN32
#include <malloc.h>
#include <process.h>
#include <windows.h>

#include <cerrno>

#include "runtime/system/system.h"

namespace poolgen::core::os {

void *allocate(size_t bytes, size_t alignment) {
  return _aligned_malloc(bytes, alignment);
}

void release(void *memory) {
  _aligned_free(memory);
}

int64_t now_nanoseconds() {
  constexpr int64_t billion = 1'000'000'000;
  LARGE_INTEGER ticks;
  LARGE_INTEGER rate;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&rate);
  return ticks.QuadPart / rate.QuadPart * billion +
         ticks.QuadPart % rate.QuadPart * billion / rate.QuadPart;
}

// A process that spans several groups of processors has no mask.
int64_t cpu_count() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
  if (own != 0) return __builtin_popcountll(own);
  return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

int64_t process_id() {
  return GetCurrentProcessId();
}

void sleep_if(std::atomic<int32_t> &word, int32_t value) {
  WaitOnAddress(&word, &value, sizeof value, INFINITE);
}

void wake_all(std::atomic<int32_t> &word) {
  WakeByAddressAll(&word);
}

int start(Thread &thread) {
  const auto run = [](void *self) {
    const Thread &own = *static_cast<Thread *>(self);
    own.body(own.argument);
    return 0U;
  };
  thread.handle = _beginthreadex(nullptr, 0, run, &thread, 0, nullptr);
  return thread.handle != 0 ? 0 : errno;
}

void join(Thread &thread) {
  const auto handle = reinterpret_cast<HANDLE>(thread.handle);
  WaitForSingleObject(handle, INFINITE);
  CloseHandle(handle);
}

const char *const cuda_driver = "nvcuda.dll";
const char *const opencl_driver = "OpenCL.dll";

// The working folder is left out of the search, since anyone may have put a file there.
void *open_library(const char *file, const char *& /*reason*/) {
  return LoadLibraryExA(file, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

void *find_symbol(void *library, const char *name) {
  return reinterpret_cast<void *>(GetProcAddress(static_cast<HMODULE>(library), name));
}

}  // namespace poolgen::core::os
#endif
