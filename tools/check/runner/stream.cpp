// Reads and writes take turns in short steps, as a kernel's do, so that the two overlap in memory.
#include "tools/check/runner/stream.h"

#include <algorithm>
#include <cstdint>

namespace {

constexpr size_t block_bytes = 256;
constexpr size_t blocks_per_step = 8;  // of the largest buffer
constexpr int max_buffers = 16;

// Where one buffer stands. Each step earns it `rate` blocks, in units of 2^-16.
struct Cursor {
  char *at;
  char *end;
  size_t rate;
  size_t credit;

  char *next_stop() {
    credit += rate;
    const size_t due = (credit >> 16) * block_bytes;
    credit &= 0xffff;
    return at + std::min(due, static_cast<size_t>(end - at) / block_bytes * block_bytes);
  }
};

template <size_t width>
[[gnu::always_inline]] inline void stream(Cursor *cursors, int inputs, int count, size_t steps) {
  typedef uint64_t Vector __attribute__((vector_size(width), aligned(1), may_alias));  // NOLINT
  constexpr size_t vectors = block_bytes / width;
  Vector seen[4] = {};
  for (size_t step = 0; step < steps; ++step) {
    for (int i = 0; i < count; ++i) {
      char *at = cursors[i].at;
      char *const stop = cursors[i].next_stop();
      cursors[i].at = stop;
      for (; i < inputs && at != stop; at += block_bytes) {
#pragma GCC unroll 16
        for (size_t v = 0; v < vectors; ++v) seen[v % 4] |= reinterpret_cast<Vector *>(at)[v];
      }
      for (; at != stop; at += block_bytes) {
#pragma GCC unroll 16
        for (size_t v = 0; v < vectors; ++v) reinterpret_cast<Vector *>(at)[v] = seen[v % 4];
      }
    }
  }
  // The ends, shorter than a block.
  Vector all = seen[0] | seen[1] | seen[2] | seen[3];
  char last = 0;
  for (int i = 0; i < count; ++i) {
    char *at = cursors[i].at;
    for (; static_cast<size_t>(cursors[i].end - at) >= width; at += width) {
      if (i < inputs) all |= *reinterpret_cast<Vector *>(at);
      if (i >= inputs) *reinterpret_cast<Vector *>(at) = all;
    }
    for (; at != cursors[i].end; ++at) {
      if (i < inputs) last = static_cast<char>(last | *at);
      if (i >= inputs) *at = last;
    }
  }
  asm volatile("" : : "m"(all), "r"(last));  // keeps the reads that no write depends on
}

#if defined(__x86_64__)
[[gnu::target("avx512f")]] void stream_avx512(Cursor *cursors, int inputs, int count,
                                              size_t steps) {
  stream<64>(cursors, inputs, count, steps);
}

[[gnu::target("avx2")]] void stream_avx2(Cursor *cursors, int inputs, int count, size_t steps) {
  stream<32>(cursors, inputs, count, steps);
}
#endif

}  // namespace

void poolgen_stream(void *const *buffers, const size_t *bytes, int inputs, int outputs, int part,
                    int parts) {
  const int count = std::min(inputs + outputs, max_buffers);
  Cursor cursors[max_buffers];
  size_t steps = 1;
  for (int i = 0; i < count; ++i) {
    const size_t share = (bytes[i] / parts + block_bytes) / block_bytes * block_bytes;
    char *const start = static_cast<char *>(buffers[i]);
    cursors[i] = {start + std::min(bytes[i], share * part),
                  start + std::min(bytes[i], share * (part + 1)), 0, 0};
    steps = std::max(steps, share / block_bytes / blocks_per_step);
  }
  for (int i = 0; i < count; ++i) {
    const size_t blocks = static_cast<size_t>(cursors[i].end - cursors[i].at) / block_bytes;
    cursors[i].rate = ((blocks << 16) + steps - 1) / steps;
  }
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) return stream_avx512(cursors, inputs, count, steps);
  if (__builtin_cpu_supports("avx2")) return stream_avx2(cursors, inputs, count, steps);
#endif
  stream<16>(cursors, inputs, count, steps);
}
