// The transposes of small planes, whose blocks differ with each type and vector width.
#include <gtest/gtest.h>

#include "tests/kernels/target_checks.h"

namespace poolgen::core {
namespace {

const std::vector<Scheduled> planes = {
    {"max shape=1x19x7x9 kernel=5 stride=1 pad=2", "transposed"},
    {"max shape=1x35x5x7 dtype=f16 kernel=3 stride=1 pad=1", "transposed"},
    {"max shape=1x33x6x13 dtype=i8 kernel=2 stride=1", "transposed"},
    {"avg shape=1x17x16x19 output=6x5", "transposed reduce_first=1"},
    {"avg shape=1x33x9x18 dtype=u8 kernel=3 stride=2 pad=1 divisor=valid", "transposed"},
    {"subsample shape=3x5x4x5x6 dtype=f64 kernel=2x3x2 stride=1", "transposed"},
};

TEST(Kernels_transposed, EveryWidthOfElement) {
  expect_verified(Target::x86_avx2, planes);
}

TEST(FullKernels_transposed, OtherCpus) {
  for (const Target target : {Target::x86_avx512, Target::x86_sse4, Target::arm_neon})
    expect_verified(target, planes);
}

}  // namespace
}  // namespace poolgen::core
