// The targets that kernels are compiled for, and which of them this machine runs.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "poolgen_library.h"

namespace poolgen::core {

enum class Target : int32_t {
  x86_avx2 = POOLGEN_TARGET_X86_AVX2,
  x86_avx512 = POOLGEN_TARGET_X86_AVX512,
  arm_neon = POOLGEN_TARGET_ARM_NEON,
  cuda = POOLGEN_TARGET_CUDA,
  opencl = POOLGEN_TARGET_OPENCL,
};

// Within an architecture, the fastest comes first.
constexpr std::array<Target, 5> all_targets{Target::x86_avx512, Target::x86_avx2, Target::arm_neon,
                                            Target::cuda, Target::opencl};

constexpr bool is_gpu(Target target) {
  return target == Target::cuda || target == Target::opencl;
}

const char *name_of(Target target);

// Takes the names that name_of gives, in any letter case; "host" is for the caller to resolve.
std::optional<Target> parse_target(std::string_view name);

// Whether this CPU has a CPU target's instructions and POOLGEN_MAX_ISA allows them.
bool cpu_runs(Target target);

std::optional<Target> best_cpu_target();

// The value of POOLGEN_MAX_ISA if it names no instruction set, and otherwise null. No CPU target
// runs under such a value, so whoever reports that should name it.
const char *unknown_isa_cap();

}  // namespace poolgen::core
