/* A thread's floating-point mode: how it rounds, what traps, and whether it flushes subnormal
 * numbers to zero. Kernels are written for rounding to nearest with no traps, so they run in that
 * mode whatever their caller's is. Like cpu_detect.h, this is C99 that is pasted into libraries.
 */
#ifndef POOLGEN_FLOAT_MODE_H
#define POOLGEN_FLOAT_MODE_H

#include <stdint.h>

/* MXCSR on x86, and FPCR on AArch64. */
static inline uint32_t poolgen_float_mode(void) {
#if defined(__x86_64__)
  uint32_t mode = 0;
  __asm__ volatile("stmxcsr %0" : "=m"(mode));
  return mode;
#elif defined(__aarch64__)
  uint64_t mode = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  return (uint32_t)mode;
#else
  return 0;
#endif
}

static inline void poolgen_set_float_mode(uint32_t mode) {
#if defined(__x86_64__)
  __asm__ volatile("ldmxcsr %0" : : "m"(mode) : "memory");
#elif defined(__aarch64__)
  __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)mode) : "memory");
#else
  (void)mode;
#endif
}

/* The mode in which a kernel runs for a caller in `mode`. Flushing is left as the caller chose. */
static inline uint32_t poolgen_kernel_float_mode(uint32_t mode) {
#if defined(__x86_64__)
  const uint32_t rounding = 0x6000;
  const uint32_t masked_traps = 0x1f80;
  return (mode & ~rounding) | masked_traps;
#else
  const uint32_t rounding = 3U << 22;
  const uint32_t traps = 0x9f00;
  const uint32_t other_formats = 1U << 26 | 1U << 25 | 1U << 1; /* AHP, DN and AH */
  return mode & ~(rounding | traps | other_formats);
#endif
}

#endif /* POOLGEN_FLOAT_MODE_H */
