// What the text of GPU kernels must say for them to be fast, and exact on any device.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>

#include "generator/support/problem_strings.h"
#include "generator/worker/worker.h"

namespace poolgen::core {
namespace {

using testing::HasSubstr;
using testing::Not;

CompiledKernel compiled(const std::string &line, Target target) {
  const Problem problem = problem_from_text(line);
  return Worker().compile({problem, target, default_schedule(problem, target), "kernel"});
}

std::string ptx(const std::string &line) {
  return compiled(line, Target::cuda).text;
}

int count(const std::string &text, const char *pattern) {
  const std::regex regex(pattern);
  return static_cast<int>(
      std::distance(std::sregex_iterator(text.begin(), text.end(), regex), std::sregex_iterator()));
}

TEST(Ptx, MovesSixteenBytesAtATimeInEveryType) {
  for (const char *line : {"max shape=1x4x32x32 dtype=u8 kernel=2",
                           "max shape=1x8x8x16 layout=nhwc dtype=bf16 kernel=2",
                           "avg shape=1x8x8x16 layout=nhwc dtype=f16 kernel=3 stride=2 pad=1"}) {
    const std::string code = ptx(line);
    const int wide = count(code, R"((ld|st)\.global(\.nc)?\.(v4\.[buf]32|v2\.[buf]64|b128))");
    EXPECT_GT(wide, 1) << line;
    EXPECT_EQ(count(code, R"((ld|st)\.global)"), wide) << line;
  }
}

TEST(Ptx, KeepsWideAccessesWhereExtentsAreOpen) {
  const char *wide = R"((ld|st)\.global(\.nc)?\.v4\.[buf]32)";
  const std::string batch = ptx("max shape=?x4x32x32 kernel=2");
  EXPECT_EQ(count(batch, R"((ld|st)\.global)"), count(batch, wide));
  EXPECT_GT(count(ptx("max shape=1x?x?x? layout=nhwc kernel=2 strided=true"), wide), 8);
}

TEST(Ptx, KeepsNanAndSubnormals) {
  const std::string code = ptx("max shape=1x2x4x8 kernel=2");
  EXPECT_THAT(code, HasSubstr(".target sm_80"));
  EXPECT_THAT(code, HasSubstr("max.NaN.f32"));
  EXPECT_THAT(code, Not(HasSubstr("max.f32")));
  EXPECT_THAT(ptx("lp shape=1x1x2x2 kernel=2 p=1.5"), Not(HasSubstr(".ftz.f32")));
}

TEST(Ptx, DividesExactlyAndStaysInsideSharedMemory) {
  const std::string code = ptx("roi_pool shape=1x1x8x8 output=3");
  EXPECT_THAT(code, HasSubstr("div.rn.f32"));
  EXPECT_EQ(count(code, R"(div\.(approx|full))"), 0);
  EXPECT_GT(count(code, R"(mov\.\w+\s+%\w+, shared_memory;)"), 0);
  EXPECT_THAT(code, Not(HasSubstr("envreg")));
}

TEST(OpenClText, NeedsAnExtensionOnlyForF64) {
  for (const char *line :
       {"avg shape=1x1x4x4 dtype=f16 kernel=2",
        "avg shape=1x1x5x5 dtype=u8 kernel=3 stride=1 pad=1 divisor=valid out_scale=0.3"}) {
    const std::string code = compiled(line, Target::opencl).text;
    EXPECT_THAT(code, Not(HasSubstr("EXTENSION"))) << line;
    EXPECT_THAT(code, HasSubstr("FP_CONTRACT OFF")) << line;
  }
  EXPECT_THAT(compiled("avg shape=1x1x4x4 dtype=f64 kernel=2", Target::opencl).text,
              HasSubstr("cl_khr_fp64"));
}

TEST(OpenClText, FencesEveryBarrier) {
  const std::string boxes =
      compiled("roi_pool shape=1x1x8x8 output=2 pass=backward", Target::opencl).text;
  EXPECT_GT(count(boxes, R"(barrier\()"), 2);
  EXPECT_EQ(count(boxes, R"(barrier\(.*CLK_LOCAL_MEM_FENCE)"), count(boxes, R"(barrier\()"));
  // Its blocks reuse their tables in the scratch.
  const std::string unpool = compiled("unpool shape=64x16x128x128 kernel=2", Target::opencl).text;
  EXPECT_GT(count(unpool, R"(barrier\()"), 2);
  EXPECT_EQ(count(unpool, R"(barrier\(.*CLK_GLOBAL_MEM_FENCE)"), count(unpool, R"(barrier\()"));
}

TEST(Launches, ALargeOverlappingGradientKeepsAllItsCases) {
  for (const Target target : {Target::cuda, Target::opencl}) {
    const CompiledKernel kernel =
        compiled("max shape=1x1x?x? kernel=5 stride=1 pad=2 pass=backward", target);
    EXPECT_GT(kernel.launches.size(), 1U);
    EXPECT_THAT(kernel.notes, testing::Each(Not(HasSubstr("left out"))));
  }
}

TEST(Launches, ReachTensorsOfOverFourGigaElements) {
  const CompiledKernel kernel =
      compiled("max shape=1024x1024x129x129 dtype=u8 kernel=2 stride=3", Target::cuda);
  ASSERT_EQ(kernel.launches.size(), 1U);
  EXPECT_GE(kernel.launches[0].blocks.fixed * kernel.launches[0].threads * 8,
            int64_t{1 << 20} * 43 * 43);
  EXPECT_GT(count(kernel.text, R"(mul\.wide\.[su]32.*, (129|16641);)"), 0) << "a plane's offset";
}

TEST(Launches, ShareOnlyTheirOwnTileOfABlockedMap) {
  const char *line = "roi_pool shape=1x16x224x224 layout=nchw8c output=7 pass=backward";
  const char *small = "roi_pool shape=1x16x32x32 layout=nchw8c output=7 pass=backward";
  EXPECT_EQ(compiled(line, Target::cuda).launches.at(0).shared_bytes,
            compiled(small, Target::cuda).launches.at(0).shared_bytes);
}

TEST(Launches, ScratchDoesNotGrowWithALargeBatch) {
  const auto scratch = [](const std::string &batch) {
    return compiled("unpool shape=" + batch + "x16x128x128 kernel=2", Target::opencl).scratch_bytes;
  };
  const int64_t bytes = scratch("16");
  EXPECT_GT(bytes, 0);
  EXPECT_EQ(scratch("256"), bytes);
}

}  // namespace
}  // namespace poolgen::core
