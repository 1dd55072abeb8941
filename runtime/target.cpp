#include "runtime/target.h"

#include <cstdlib>

#include "runtime/cpu_detect.h"
#include "runtime/names.h"

namespace poolgen::core {

static_assert(POOLGEN_ISA_AVX2 == 1 << POOLGEN_TARGET_X86_AVX2 &&
              POOLGEN_ISA_AVX512 == 1 << POOLGEN_TARGET_X86_AVX512 &&
              POOLGEN_ISA_NEON == 1 << POOLGEN_TARGET_ARM_NEON);

const char *name_of(Target target) {
  switch (target) {
    case Target::x86_avx2:
      return "x86-avx2";
    case Target::x86_avx512:
      return "x86-avx512";
    case Target::arm_neon:
      return "arm-neon";
    case Target::cuda:
      return "cuda";
    case Target::opencl:
      return "opencl";
  }
  return "unknown";
}

std::optional<Target> parse_target(std::string_view name) {
  for (const Target target : all_targets) {
    if (same_name(name, name_of(target))) return target;
  }
  return std::nullopt;
}

bool cpu_runs(Target target) {
  return ((poolgen_usable_isas() >> static_cast<int>(target)) & 1) != 0;
}

std::optional<Target> best_cpu_target() {
  for (const Target target : all_targets) {
    if (cpu_runs(target)) return target;
  }
  return std::nullopt;
}

const char *unknown_isa_cap() {
  const char *cap = std::getenv("POOLGEN_MAX_ISA");
  return poolgen_isas_under_cap(cap) == 0 ? cap : nullptr;
}

}  // namespace poolgen::core
