/* Which CPU targets may run here: what the CPU has, capped by POOLGEN_MAX_ISA.
 *
 * The runtime includes this file, and the generator pastes it into each library for the direct
 * entries, so that both always agree. It is therefore C99, and needs only libc. CPUID takes
 * microseconds in a virtual machine, so keep the answer rather than asking on every run.
 */
#ifndef POOLGEN_CPU_DETECT_H
#define POOLGEN_CPU_DETECT_H

#include <stdlib.h>
#if defined(__x86_64__)
#include <cpuid.h>
#endif

/* A set of CPU targets. Each one's bit is 1 << its poolgen_target. */
enum { POOLGEN_ISA_AVX2 = 1 << 1, POOLGEN_ISA_AVX512 = 1 << 2, POOLGEN_ISA_NEON = 1 << 3 };

/* The targets whose instructions the CPU has and whose registers the operating system saves. */
static inline unsigned poolgen_isas_of_cpu(void) {
#if defined(__x86_64__)
  const unsigned with_avx2 = bit_FMA | bit_OSXSAVE | bit_AVX | bit_F16C;
  const unsigned skylake = bit_AVX512F | bit_AVX512CD | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL;
  const unsigned ymm_state = 0x06;
  const unsigned zmm_state = 0xe6;
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  unsigned saved = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || (ecx & with_avx2) != with_avx2) return 0;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
  if ((saved & ymm_state) != ymm_state) return 0;
  if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) || !(ebx & bit_AVX2)) return 0;
  if ((ebx & skylake) != skylake || (saved & zmm_state) != zmm_state) return POOLGEN_ISA_AVX2;
  return POOLGEN_ISA_AVX2 | POOLGEN_ISA_AVX512;
#elif defined(__aarch64__)
  return POOLGEN_ISA_NEON;
#else
  return 0;
#endif
}

/* Compares with a lower-case name, passing over letter case and punctuation. */
static inline int poolgen_isa_is_named(const char *text, const char *name) {
  for (; *text; ++text) {
    if (*text == '-' || *text == '_' || *text == ' ') continue;
    if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *name) return 0;
    ++name;
  }
  return !*name;
}

/* The targets that a value of POOLGEN_MAX_ISA allows. It caps its own architecture only, so one
 * setting can serve a mixed fleet. An unknown value allows none, so that it gets noticed. */
static inline unsigned poolgen_isas_under_cap(const char *cap) {
  const unsigned all = POOLGEN_ISA_AVX2 | POOLGEN_ISA_AVX512 | POOLGEN_ISA_NEON;
  if (!cap || !*cap) return all;
  if (poolgen_isa_is_named(cap, "avx2") || poolgen_isa_is_named(cap, "x86avx2")) {
    return POOLGEN_ISA_AVX2 | POOLGEN_ISA_NEON;
  }
  if (poolgen_isa_is_named(cap, "avx512") || poolgen_isa_is_named(cap, "x86avx512") ||
      poolgen_isa_is_named(cap, "neon") || poolgen_isa_is_named(cap, "armneon")) {
    return all;
  }
  return 0;
}

static inline unsigned poolgen_usable_isas(void) {
  return poolgen_isas_of_cpu() & poolgen_isas_under_cap(getenv("POOLGEN_MAX_ISA"));
}

#endif /* POOLGEN_CPU_DETECT_H */
