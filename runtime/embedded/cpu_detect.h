/* Which CPU targets may run here: those whose features the CPU has, capped by POOLGEN_MAX_ISA.
 *
 * The runtime includes this file, and the generator pastes it into each library for the direct
 * entries, so that both always agree. It is therefore C99, and needs no library. The targets' rows
 * come from runtime/target.h. CPUID takes microseconds in a virtual machine, so keep the answer
 * rather than asking on every run.
 */
#ifndef POOLGEN_CPU_DETECT_H
#define POOLGEN_CPU_DETECT_H

#include <stddef.h>
#include <stdint.h>
#if defined(__x86_64__)
#include <cpuid.h>
#endif

enum { POOLGEN_NO_CPU, POOLGEN_X86_64, POOLGEN_AARCH64 };

/* What a CPU has, or what a target needs of one. */
typedef struct poolgen_cpu_features {
  int32_t architecture;
  /* On x86: ECX of CPUID leaf 1, EBX of leaf 7, ECX of leaf 0x80000001, and the registers that the
   * operating system saves (XCR0). */
  uint32_t words[4];
} poolgen_cpu_features;

typedef struct poolgen_cpu_target {
  int32_t target; /* a poolgen_target */
  const char *name;
  poolgen_cpu_features needs;
} poolgen_cpu_target;

static inline poolgen_cpu_features poolgen_features_of_cpu(void) {
  poolgen_cpu_features cpu = {POOLGEN_NO_CPU, {0, 0, 0, 0}};
#if defined(__x86_64__)
  unsigned unused[3];
  cpu.architecture = POOLGEN_X86_64;
  __get_cpuid(1, &unused[0], &unused[1], &cpu.words[0], &unused[2]);
  __get_cpuid_count(7, 0, &unused[0], &cpu.words[1], &unused[1], &unused[2]);
  __get_cpuid(0x80000001, &unused[0], &unused[1], &cpu.words[2], &unused[2]);
  if (cpu.words[0] & bit_OSXSAVE)
    __asm__ volatile("xgetbv" : "=a"(cpu.words[3]), "=d"(unused[0]) : "c"(0));
#elif defined(__aarch64__)
  cpu.architecture = POOLGEN_AARCH64;
#endif
  return cpu;
}

/* The targets that need no more than `features`. In such a set, a target's bit is 1 << target. */
static inline unsigned poolgen_targets_within(const poolgen_cpu_target *targets, size_t count,
                                              poolgen_cpu_features features) {
  unsigned set = 0;
  for (size_t i = 0; i < count; ++i) {
    uint32_t missing = 0;
    for (int word = 0; word < 4; ++word)
      missing |= targets[i].needs.words[word] & ~features.words[word];
    if (!missing && targets[i].needs.architecture == features.architecture)
      set |= 1U << targets[i].target;
  }
  return set;
}

/* Compares with a lower-case name, passing over letter case and punctuation. */
static inline int poolgen_is_named(const char *text, const char *name) {
  for (; *text; ++text) {
    if (*text == '-' || *text == '_' || *text == ' ') continue;
    if (*name == '-') ++name;
    if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *name) return 0;
    ++name;
  }
  return !*name;
}

/* The targets that a value of POOLGEN_MAX_ISA allows, such as x86-avx2 or avx2. It caps its own
 * architecture only, so one setting can serve a mixed fleet. An unknown value allows none, so that
 * it gets noticed. */
static inline unsigned poolgen_targets_under_cap(const poolgen_cpu_target *targets, size_t count,
                                                 const char *cap) {
  if (!cap || !*cap) return ~0U;
  for (size_t i = 0; i < count; ++i) {
    const char *last_word = targets[i].name;
    while (*last_word++ != '-') continue;
    if (!poolgen_is_named(cap, targets[i].name) && !poolgen_is_named(cap, last_word)) continue;
    const poolgen_cpu_features every = {targets[i].needs.architecture, {~0U, ~0U, ~0U, ~0U}};
    return poolgen_targets_within(targets, count, targets[i].needs) |
           ~poolgen_targets_within(targets, count, every);
  }
  return 0;
}

static inline unsigned poolgen_usable_targets(const poolgen_cpu_target *targets, size_t count,
                                              const char *cap) {
  return poolgen_targets_within(targets, count, poolgen_features_of_cpu()) &
         poolgen_targets_under_cap(targets, count, cap);
}

#endif /* POOLGEN_CPU_DETECT_H */
