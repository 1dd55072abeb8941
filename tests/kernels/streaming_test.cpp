// Stores that bypass the caches. Only an output that starts on a cache line takes them, which the
// verifier's second run does and its third does not.
#include <gtest/gtest.h>

#include "generator/support/problem_strings.h"
#include "generator/worker.h"
#include "tests/kernels/target_checks.h"

namespace poolgen::core {
namespace {

const std::vector<Scheduled> streamed = {
    {"max shape=2x6x7x32 layout=nhwc kernel=2 dtype=bf16", "direct stream=1"},
    {"max shape=1x3x6x48 kernel=2 indices=i64", "stream=1"},
    {"avg shape=?x3x7x27 kernel=3 stride=2 pass=backward", "stream=1"},
    {"roi_pool shape=1x9x9x16 layout=nhwc output=2 pass=backward", "stream=1"},
};

KernelSpec spec_of(const Scheduled &text) {
  const Problem problem = problem_from_text(text.problem);
  return {problem, Target::x86_avx2, parse_schedule(text.schedule, problem, Target::x86_avx2), "k"};
}

// vmovntdq of a whole register, as the exchange spells it.
int streaming_stores_in(const std::string &code) {
  int count = 0;
  for (size_t at = 0; (at = code.find("\x7d\xe7", at + 1)) != std::string::npos;) {
    count += at >= 2 && code[at - 2] == '\xc4' ? 1 : 0;
  }
  return count;
}

TEST(Kernels_streaming, AreRight) {
  expect_verified(Target::x86_avx2, streamed);
}

TEST(Kernels_streaming, ReachTheObjectOnlyWhenAskedFor) {
  const Worker worker;
  EXPECT_GT(streaming_stores_in(worker.compile(spec_of(streamed[0])).object), 0);
  const Scheduled plain = {streamed[0].problem, "direct stream=0"};
  EXPECT_EQ(streaming_stores_in(worker.compile(spec_of(plain)).object), 0);
}

TEST(Kernels_streaming, TheRulesWantLargeOutputsOfWholeLines) {
  const auto streams = [](const char *problem) {
    return spec_of({problem, ""}).schedule["stream"];
  };
  EXPECT_EQ(streams("avg shape=64x56x56x128 layout=nhwc kernel=2 pass=backward"), 1);
  EXPECT_EQ(streams("avg shape=64x128x56x56 kernel=2 pass=backward"), 1);
  EXPECT_EQ(streams("avg shape=1x56x56x128 layout=nhwc kernel=2 pass=backward"), 0);
  EXPECT_EQ(streams("avg shape=64x56x56x120 layout=nhwc kernel=2 pass=backward"), 0);
  EXPECT_EQ(streams("avg shape=64x128x56x54 kernel=2 pass=backward"), 0);
}

// An output that grows with the boxes streams from 16 MiB on.
TEST(FullKernels_streaming, ManyBoxes) {
  const Substitute substitute(Target::x86_avx2);
  if (const auto obstacle = reason_not_to_run(substitute.target)) GTEST_SKIP() << *obstacle;
  TestKernel kernel = kernel_of(
      {"roi_align shape=1x9x9x64 layout=nhwc output=8 samples=1", "stream=1"}, substitute.target);
  kernel.boxes = 1030;
  const KernelResult result = verify_kernels({kernel}, substitute.options).front();
  EXPECT_EQ(result.outcome, Outcome::passed) << result.message;
}

}  // namespace
}  // namespace poolgen::core
