// Stores that bypass the caches. Only an output that starts on a cache line takes them, which the
// verifier's second run does and its third does not.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "generator/support/problem_strings.h"
#include "generator/worker/worker.h"
#include "schedules/cases.h"
#include "tests/kernels/target_checks.h"

namespace poolgen::core {
namespace {

const std::vector<Scheduled> streamed = {
    {"max shape=2x6x7x32 layout=nhwc kernel=2 dtype=bf16", "direct stream=1"},
    {"max shape=1x2x7x81 kernel=3 stride=2", "rows stream=1"},
    {"max shape=1x3x6x48 kernel=2 indices=i64", "stream=1"},
    {"avg shape=?x3x7x43 kernel=3 stride=2 pass=backward", "stream=1"},
    {"max shape=1x2x?x? kernel=2 indices=i64 pass=backward", "stream=1"},
    {"roi_pool shape=1x9x9x16 layout=nhwc output=2 pass=backward", "stream=1"},
};

constexpr std::array x86_targets{Target::x86_avx2, Target::x86_avx512};

KernelSpec spec_of(const Scheduled &text, Target target = Target::x86_avx2) {
  const Problem problem = problem_from_text(text.problem);
  return {problem, target, parse_schedule(text.schedule, problem, target), "k"};
}

bool has_streaming_store(const Scheduled &text, Target target) {
  return Worker().compile(spec_of(text, target)).text.find("vmovntdq") != std::string::npos;
}

TEST(Kernels_streaming, AreRight) {
  for (const Target target : x86_targets) expect_verified(target, streamed);
}

TEST(Kernels_streaming, ReachTheObjectOnlyWhenAskedFor) {
  for (const Target target : x86_targets) {
    for (const Scheduled &text : streamed) {
      EXPECT_TRUE(has_streaming_store(text, target)) << text.problem << " for " << name_of(target);
    }
    const Scheduled plain = {streamed[0].problem, "direct stream=0"};
    EXPECT_FALSE(has_streaming_store(plain, target));
  }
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

TEST(Kernels_streaming, RowsGoInOrderUnlessWindowsShareThem) {
  for (const Target target : x86_targets) {
    const auto schedule_of = [&](const std::string &layer) {
      return spec_of({(layer + " pass=backward indices=i64").c_str(), ""}, target).schedule;
    };
    const Schedule apart = schedule_of("max shape=64x64x56x56 kernel=2");
    EXPECT_EQ(apart["stream"], 1);
    EXPECT_EQ(apart["lanes"], 8);
    EXPECT_EQ(apart["phases_h"], 0);
    const Schedule shared = schedule_of("max shape=16x64x112x112 kernel=3 stride=2 pad=1");
    EXPECT_EQ(shared["stream"], 1);
    EXPECT_EQ(shared["phases_h"], 1);
    EXPECT_EQ(schedule_of("max shape=64x64x56x56 kernel=3 stride=2 pad=1")["stream"], 0);
  }
}

TEST(Kernels_streaming, TilesOfHalfLinesDoNot) {
  const std::string boxes = " layout=nhwc output=7 samples=2 pass=backward";
  EXPECT_EQ(spec_of({("roi_align shape=2x200x304x128" + boxes).c_str(), ""}).schedule["stream"], 1);
  EXPECT_EQ(spec_of({("roi_align shape=2x200x304x80" + boxes).c_str(), ""}).schedule["stream"], 0);
}

Schedule for_the_largest_batch(const char *line, Target target = Target::x86_avx2) {
  const Problem problem = problem_from_text(line);
  const std::vector<Case> cases = cases_of(problem, target, default_schedule(problem, target));
  return std::max_element(cases.begin(), cases.end(),
                          [](const Case &one, const Case &other) {
                            return one.least_elements < other.least_elements;
                          })
      ->schedule;
}

TEST(Kernels_streaming, AnOpenBatchIsScheduledAsALargeOneWhereItsImagesAllow) {
  const Schedule gather =
      for_the_largest_batch("avg shape=?x56x56x128 layout=nhwc kernel=2 pass=backward");
  EXPECT_EQ(gather["stream"], 1);
  EXPECT_EQ(gather["lanes"], 16);
  EXPECT_EQ(for_the_largest_batch("max shape=?x64x112x112 kernel=3 stride=2 pad=1").algorithm,
            "rows");
  EXPECT_EQ(for_the_largest_batch("max shape=?x1x28x28 kernel=5 stride=1 pad=2").algorithm, "rows");
  EXPECT_NO_THROW(for_the_largest_batch(
      "subsample shape=?x1x?x? kernel=5 stride=1 pad=4 pass=backward", Target::cuda));
}

// An output that grows with the boxes streams from 16 MiB on.
TEST(FullKernels_streaming, ManyBoxes) {
  for (const Target target : x86_targets) {
    if (const auto obstacle = reason_not_to_run(target)) GTEST_SKIP() << *obstacle;
    for (const char *line : {"roi_align shape=1x9x9x64 layout=nhwc output=8 samples=1",
                             "roi_align shape=1x9x9x64 layout=nhwc output=8 samples=1 rotated=true",
                             "roi_align shape=1x128x9x9 output=5x7 samples=1 rotated=true"}) {
      TestKernel kernel = kernel_of({line, "stream=1"}, target);
      kernel.boxes = 1030;
      const KernelResult result = verify_kernels({kernel}, Substitute(target).options).front();
      EXPECT_EQ(result.outcome, Outcome::passed) << result.message;
    }
  }
}

}  // namespace
}  // namespace poolgen::core
