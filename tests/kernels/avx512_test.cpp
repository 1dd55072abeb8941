// What is particular to AVX-512: half vectors, and shapes that LLVM finds hard.
#include <gtest/gtest.h>

#include "generator/support/problem_strings.h"
#include "generator/worker/worker.h"
#include "tests/kernels/target_checks.h"

namespace poolgen::core {
namespace {

struct Width {
  const char *problem;
  int lanes;
};

const std::vector<Width> widths = {
    {"max shape=1x16x9x64 kernel=3 stride=1 pad=1", 16},
    {"max shape=1x16x9x13 kernel=3 stride=1 pad=1", 8},
    {"avg shape=1x16x9x18 kernel=3 stride=1 pad=1", 8},
    {"max shape=1x3x8x100 kernel=2 dtype=u8", 32},
    {"max shape=1x16x21x21 kernel=7 stride=1 pad=3", 8},
    {"avg shape=1x72x7x7 kernel=global", 8},
    {"avg shape=1x72x8x8 kernel=global", 16},
    {"max shape=1x9x9x24 layout=nhwc kernel=3 stride=2", 8},
    {"max shape=1x9x9x47 layout=nhwc kernel=3 stride=2 dtype=f64", 8},
    {"max shape=1x9x9x48 layout=nhwc kernel=3 stride=2", 16},
};

TEST(Kernels_avx512, HalfVectorsServeWhatWholeOnesWouldNotFill) {
  std::vector<Scheduled> kernels;
  for (const Width &width : widths) {
    kernels.push_back({width.problem, ""});
    const Problem problem = problem_from_text(width.problem);
    EXPECT_EQ(default_schedule(problem, Target::x86_avx512)["lanes"], width.lanes) << width.problem;
  }
  expect_verified(Target::x86_avx512, kernels);
}

// At their own widths these would stall LLVM.
TEST(Kernels_avx512, UnevenRowsOfBytesCompile) {
  const std::vector<Scheduled> kernels = {
      {"max shape=1x2x4x34 dtype=u8 kernel=2", "rows"},
      {"max shape=1x2x4x40 dtype=i8 kernel=2", "direct lanes=64"},
  };
  for (const Scheduled &text : kernels) {
    const Problem problem = problem_from_text(text.problem);
    const Schedule schedule = parse_schedule(text.schedule, problem, Target::x86_avx512);
    EXPECT_NO_THROW(Worker().compile({problem, Target::x86_avx512, schedule, "k"}, 60));
  }
  expect_verified(Target::x86_avx512, kernels);
}

}  // namespace
}  // namespace poolgen::core
