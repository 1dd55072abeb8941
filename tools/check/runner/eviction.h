// Empties the CPU's caches of a buffer, so that a kernel can be timed as it runs on fresh data.
#pragma once

#include <cstddef>

namespace poolgen::core {

// `data` starts on a cache line. Both instructions reach every core's caches.
inline void evict_from_caches(const void *data, size_t bytes) {
  constexpr size_t line_bytes = 64;
  for (size_t offset = 0; offset < bytes; offset += line_bytes) {
    const char *const line = static_cast<const char *>(data) + offset;
#if defined(__aarch64__)
    asm volatile("dc civac, %0" : : "r"(line) : "memory");
#else
    asm volatile("clflush (%0)" : : "r"(line) : "memory");
#endif
  }
#if defined(__aarch64__)
  asm volatile("dsb ish" : : : "memory");
#else
  asm volatile("mfence" : : : "memory");
#endif
}

}  // namespace poolgen::core
