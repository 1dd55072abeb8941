// Shows the fault behind each workaround. If a kernel is right without its workaround, Halide has
// been mended: delete the workaround and its test.
#include "generator/lowering/workarounds/workarounds.h"

#include <gtest/gtest.h>

#include <functional>
#include <regex>

#include "generator/support/problem_strings.h"
#include "generator/support/subprocess.h"
#include "generator/worker/worker.h"
#include "tests/support/substitute.h"
#include "tools/check/harness/harness.h"

namespace poolgen::core {
namespace {

KernelSpec spec_for(Target target, const char *line, const char *schedule = "") {
  const Problem problem = problem_from_text(line);
  return {problem, target, parse_schedule(schedule, problem, target), "kernel"};
}

void expect_needed(std::string_view name, const std::function<bool()> &is_right) {
  EXPECT_TRUE(is_right());
  setenv("POOLGEN_WITHOUT_WORKAROUND", std::string(name).c_str(), 1);
  EXPECT_FALSE(is_right()) << name << " is no longer needed";
  unsetenv("POOLGEN_WITHOUT_WORKAROUND");
}

void expect_needed_to_verify(std::string_view name, const KernelSpec &spec) {
  if (const auto obstacle = reason_not_to_run(spec.target)) GTEST_SKIP() << *obstacle;
  HarnessOptions options;
  options.target = spec.target;
  expect_needed(name, [&] {
    const TestKernel kernel{spec.problem, spec.schedule, std::nullopt};
    return verify_kernels({kernel}, options)[0].outcome == Outcome::passed;
  });
}

void expect_needed_for_text(std::string_view name, const KernelSpec &spec, const char *pattern,
                            bool is_wanted) {
  expect_needed(name, [&] {
    const std::string text = Worker().compile(spec).text;
    return std::regex_search(text, std::regex(pattern)) == is_wanted;
  });
}

TEST(Workarounds, FloatPairs) {
  expect_needed_to_verify(
      workaround::float_pairs,
      spec_for(Target::x86_avx2,
               "max shape=1x2x6x26 kernel=3 stride=2 pad=1 indices=i64 pass=backward",
               "gather lanes=2 interleave=0"));
}

TEST(Workarounds, OddInterleaves) {
  expect_needed_to_verify(
      workaround::odd_interleaves,
      spec_for(Target::arm_neon,
               "avg shape=2x2x3x3 layout=nhwc dtype=f64 kernel=global pass=backward",
               "gather along_row=1 interleave=1 lanes=16"));
}

TEST(Workarounds, GuardedReads) {
  expect_needed_to_verify(workaround::guarded_reads,
                          spec_for(Target::opencl, "unpool shape=1x3x5x7 kernel=2"));
}

TEST(Workarounds, UnevenBytes) {
  const KernelSpec spec =
      spec_for(Target::x86_avx512, "max shape=1x2x4x40 dtype=i8 kernel=2", "direct lanes=64");
  expect_needed(workaround::uneven_bytes, [&] {
    try {
      Worker().compile(spec, 6);
      return true;
    } catch (const TimedOut &) {
      return false;
    }
  });
}

TEST(Workarounds, PtxSubnormals) {
  expect_needed_for_text(workaround::ptx_subnormals,
                         spec_for(Target::cuda, "roi_align shape=1x2x8x8 output=2"),
                         R"(\.ftz\.f32)", false);
}

TEST(Workarounds, PtxSharedAddress) {
  expect_needed_for_text(workaround::ptx_shared_address,
                         spec_for(Target::cuda, "roi_pool shape=1x1x8x8 output=3"),
                         R"(mov\.\w+\s+%\w+, shared_memory;)", true);
}

TEST(Workarounds, OpenClDoubles) {
  expect_needed_to_verify(workaround::opencl_doubles,
                          spec_for(Target::opencl, "avg shape=1x2x6x6 dtype=f64 kernel=3"));
}

TEST(Workarounds, OpenClLanes) {
  expect_needed_to_verify(
      workaround::opencl_lanes,
      spec_for(Target::opencl, "max shape=1x4x4x16 layout=nhwc dtype=u8 kernel=2"));
}

// Whether PoCL goes wrong depends on its version and on the CPU, so only the remedy is checked.
TEST(Workarounds, PoclBarriers) {
  const KernelSpec spec = spec_for(Target::opencl,
                                   "roi_align shape=1x16x17x27 layout=nchw8c output=5 scale=0.0625 "
                                   "samples=2 roi_offset=0.25 roi_border=zero pass=backward");
  if (const auto obstacle = reason_not_to_run(spec.target)) GTEST_SKIP() << *obstacle;
  HarnessOptions options;
  options.target = spec.target;
  const TestKernel kernel{spec.problem, spec.schedule, std::nullopt};
  EXPECT_EQ(verify_kernels({kernel}, options)[0].outcome, Outcome::passed);
}

}  // namespace
}  // namespace poolgen::core
