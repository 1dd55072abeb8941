// The targets that kernels are compiled for, and which of them this machine runs. Each target is
// one row of the table here, and other code asks the row.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "poolgen_library.h"
#include "runtime/embedded/cpu_detect.h"
#include "runtime/text/text_writer.h"

namespace poolgen::core {

enum class Target : int32_t {
  x86_avx2 = POOLGEN_TARGET_X86_AVX2,
  x86_avx512 = POOLGEN_TARGET_X86_AVX512,
  x86_sse4 = POOLGEN_TARGET_X86_SSE4,
  arm_neon = POOLGEN_TARGET_ARM_NEON,
  cuda = POOLGEN_TARGET_CUDA,
  opencl = POOLGEN_TARGET_OPENCL,
};

// What a CPU's instructions are good at. The schedule rules and the lowering ask for these, and
// never for a target by name.
enum class Ability : uint16_t {
  none = 0,
  // Arithmetic reads an operand from memory, and an address such as base + index * 4 is free.
  memory_operands = 1 << 0,
  // One instruction loads a pair of vectors, or takes up to four interleaved ones apart.
  structure_loads = 1 << 1,
  nan_maximum = 1 << 2,       // the maximum of two floats keeps NaN
  masks = 1 << 3,             // any instruction can leave some lanes alone
  wide_permutes = 1 << 4,     // one shuffle picks any words of two whole vectors
  fast_halves = 1 << 5,       // vectors of half the width are as quick for each element
  prefetches = 1 << 6,        // software prefetching is known to pay
  streaming_stores = 1 << 7,  // stores can bypass the caches
  converts_f16 = 1 << 8,      // to and from f32, in one instruction
};

constexpr Ability operator|(Ability a, Ability b) {
  return static_cast<Ability>(static_cast<int>(a) | static_cast<int>(b));
}

// All that the rules know about a CPU. They never look at the build machine, so a manifest gives
// the same library everywhere.
struct Machine {
  int vector_bytes;
  int registers;  // vector registers
  int l1_bytes;   // of the smallest cores that the target commonly runs on
  int l2_bytes;
  Ability abilities;

  constexpr bool has(Ability ability) const {
    return (static_cast<int>(abilities) & static_cast<int>(ability)) != 0;
  }
};

// The bits of poolgen_cpu_features, by the levels of the x86-64 psABI.
namespace x86 {
// SSE3, SSSE3, CMPXCHG16B, SSE4.1, SSE4.2 and POPCNT; LAHF.
constexpr uint32_t v2_leaf1 = 1 << 0 | 1 << 9 | 1 << 13 | 1 << 19 | 1 << 20 | 1 << 23;
constexpr uint32_t v2_extended = 1 << 0;
// FMA, MOVBE, OSXSAVE, AVX and F16C; BMI1, AVX2 and BMI2; LZCNT.
constexpr uint32_t v3_leaf1 = v2_leaf1 | 1 << 12 | 1 << 22 | 1 << 27 | 1 << 28 | 1 << 29;
constexpr uint32_t v3_leaf7 = 1 << 3 | 1 << 5 | 1 << 8;
constexpr uint32_t v3_extended = v2_extended | 1 << 5;
// AVX-512 F, DQ, CD, BW and VL.
constexpr uint32_t v4_leaf7 = v3_leaf7 | 1 << 16 | 1 << 17 | 1 << 28 | 1 << 30 | 1U << 31;
constexpr uint32_t ymm_state = 0x06;
constexpr uint32_t zmm_state = 0xe6;
}  // namespace x86

struct TargetInfo {
  Target target;
  const char *name;
  poolgen_cpu_features needs;  // a GPU's architecture is POOLGEN_NO_CPU
  const char *halide_target;
  // Names the architecture's GNU tools: `aarch64` gives aarch64-linux-gnu-gcc and qemu-aarch64.
  const char *toolchain;
  Machine machine;
  bool may_stall = false;  // LLVM has been seen to loop for ever as it compiles for this target
};

// Within an architecture, the fastest comes first.
// clang-format off
constexpr std::array<TargetInfo, 6> target_table{{
    {Target::x86_avx512, "x86-avx512",
     {POOLGEN_X86_64, {x86::v3_leaf1, x86::v4_leaf7, x86::v3_extended, x86::zmm_state}},
     "x86-64-linux-sse41-avx-avx2-fma-f16c-avx512-avx512_skylake", "x86_64",
     {64, 32, 32 << 10, 1 << 20,
      Ability::memory_operands | Ability::prefetches | Ability::streaming_stores | Ability::masks |
      Ability::wide_permutes | Ability::fast_halves | Ability::converts_f16}, true},
    {Target::x86_avx2, "x86-avx2",
     {POOLGEN_X86_64, {x86::v3_leaf1, x86::v3_leaf7, x86::v3_extended, x86::ymm_state}},
     "x86-64-linux-sse41-avx-avx2-fma-f16c", "x86_64",
     {32, 16, 32 << 10, 512 << 10,
      Ability::memory_operands | Ability::prefetches | Ability::streaming_stores |
      Ability::converts_f16}},
    {Target::x86_sse4, "x86-sse4", {POOLGEN_X86_64, {x86::v2_leaf1, 0, x86::v2_extended, 0}},
     "x86-64-linux-sse41", "x86_64",
     {16, 16, 32 << 10, 256 << 10, Ability::memory_operands | Ability::prefetches}},
    {Target::arm_neon, "arm-neon", {POOLGEN_AARCH64, {}}, "arm-64-linux-arm_fp16", "aarch64",
     {16, 32, 32 << 10, 256 << 10,
      Ability::structure_loads | Ability::nan_maximum | Ability::converts_f16}},
    {Target::cuda, "cuda", {}, "x86-64-linux-cuda-cuda_capability_80", nullptr, {}},
    {Target::opencl, "opencl", {}, "x86-64-linux-opencl-cl_doubles", nullptr, {}},
}};
// clang-format on

constexpr std::array<Target, target_table.size()> all_targets = [] {
  std::array<Target, target_table.size()> targets{};
  for (size_t i = 0; i < targets.size(); ++i) targets[i] = target_table[i].target;
  return targets;
}();

// A target's row, where lower is better. A number that is no target ranks after them all.
constexpr size_t rank_of(Target target) {
  size_t rank = 0;
  while (rank < all_targets.size() && all_targets[rank] != target) ++rank;
  return rank;
}

constexpr const TargetInfo &info_of(Target target) {
  return target_table[rank_of(target)];
}

constexpr bool is_gpu(Target target) {
  return rank_of(target) < all_targets.size() &&
         info_of(target).needs.architecture == POOLGEN_NO_CPU;
}

constexpr const char *name_of(Target target) {
  return rank_of(target) < all_targets.size() ? info_of(target).name : "unknown";
}

constexpr Machine machine_of(Target target) {
  return info_of(target).machine;
}

// Takes the names that name_of gives, in any letter case; "host" is for the caller to resolve.
std::optional<Target> parse_target(std::string_view name);

// Sets of CPU targets, as in cpu_detect.h: those whose instructions this CPU has, and those that a
// value of POOLGEN_MAX_ISA allows.
unsigned targets_of_cpu();
unsigned targets_under_cap(const char *cap);

// The targets that this CPU has and POOLGEN_MAX_ISA allows.
unsigned usable_targets();

constexpr unsigned bit_of(Target target) {
  return 1U << static_cast<int>(target);
}

inline bool cpu_runs(Target target) {
  return (usable_targets() & bit_of(target)) != 0;
}

std::optional<Target> best_cpu_target();

// No CPU target runs if POOLGEN_MAX_ISA names no instruction set. This then says so, and returns
// true.
bool explain_unknown_cap(TextWriter &out);

}  // namespace poolgen::core
