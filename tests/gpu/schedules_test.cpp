// The parts of GPU schedules that small random problems seldom reach, against the reference: many
// tiles, tails, long loops, and tables that outgrow shared memory.
#include <gtest/gtest.h>

#include "generator/support/problem_strings.h"
#include "tests/support/substitute.h"

namespace poolgen::core {
namespace {

struct Case {
  const char *problem;
  const char *schedule = "";
  int64_t boxes = default_verify_boxes;
};

void expect_correct(const std::vector<Case> &cases) {
  for (const Target target : {Target::cuda, Target::opencl}) {
    std::vector<TestKernel> kernels;
    for (const Case &one : cases) {
      const Problem problem = problem_from_text(one.problem);
      kernels.push_back({problem, parse_schedule(one.schedule, problem, target), one.boxes});
    }
    const std::vector<KernelResult> results = verify_kernels(kernels, Substitute(target).options);
    for (size_t i = 0; i < results.size(); ++i) {
      if (results[i].outcome == Outcome::no_device) {
        GTEST_SKIP() << "there is no device to run " << name_of(target);
      }
      EXPECT_EQ(results[i].message, "") << cases[i].problem << " on " << name_of(target);
    }
  }
}

TEST(GpuSchedules, KeepTwoLanesApartAndZeroWeightsInForce) {
  expect_correct(
      {{"avg shape=1x3x3x2 layout=nhwc kernel=2x1 pad=1x0 divisor=valid"},
       {"roi_align shape=1x5x6x2 layout=nhwc output=2 samples=1 pass=backward", "", 300}});
}

// A whole row of taps lies in the padding, so its winner is a constant infinity.
TEST(GpuSchedules, AnInfinityIsNotTakenForNan) {
  expect_correct({{"max shape=1x1x1x9 kernel=5x5 stride=5x1 pad=2 pad_end=2x0 indices=i64"}});
}

TEST(GpuSchedules, NoWordReachesPastASharedBuffer) {
  expect_correct({{"subsample shape=1x65x9x5 dtype=f16 kernel=1x3 stride=1 pass=backward",
                   "gpu_shared_gather columns=1 lanes=1 rows=2"}});
}

// Halide trims the loop over the threads' rounds, and bounds the numbers inside it to do so.
TEST(GpuSchedules, Bf16KeepsItsSignInATrimmedLoop) {
  expect_correct(
      {{"roi_pool shape=3x4x6x5 layout=nhwc dtype=bf16 output=9x5 scale=0.125 levels=2 "
        "indices=i32",
        "warps=5"}});
}

TEST(GpuSchedules, ABlockFillsItsSharedMemoryEvenIfNoWindowReachesIt) {
  expect_correct(
      {{"subsample shape=1x2x5x3x2 kernel=3x3x4 stride=4x3x4 pad=1x1x2 pad_end=0 "
        "pass=backward",
        "gpu_shared_gather"}});
}

TEST(GpuSchedules, BlocksTakeUnevenSharesOfUnpoolsTables) {
  expect_correct({{"unpool shape=7x2x3x24 layout=nhwc output=40x40", "blocks=6"},
                  {"unpool shape=5x2x3x40 layout=nhwc output=40x40", "blocks=3"},
                  {"unpool shape=3x5x2x3 output=91x91 strided=true", "blocks=7"}});
}

TEST(FullGpuSchedules, TilesOfStridedPlanesAndOfWidenedMaxima) {
  expect_correct({
      {"subsample shape=1x22x11x22 kernel=3x8 stride=1 pad=2x7 pass=backward strided=true",
       "gpu_shared_gather"},
      {"subsample shape=?x9x?x? kernel=3 stride=1 pass=backward strided=true", "gpu_shared_gather"},
      {"max shape=1x1063x2x16 layout=nhwc dtype=f16 output=5x5", "gpu_separable"},
      {"max shape=1x1x40x900 dtype=bf16 kernel=35 stride=1 pad=17"},
  });
}

// With their taps written out, Halide would take many minutes to bound these.
TEST(FullGpuSchedules, SearchLongDynamicWindowsInLoops) {
  expect_correct({{"max shape=?x2x?x? kernel=8 pad_end=3 pass=backward max_grad=all"},
                  {"max shape=2x?x?x? kernel=7 dilation=2 pad=1 indices=i64 strided=true"}});
}

TEST(GpuSchedules, SplitSumsAmongThreadsAndBlocks) {
  expect_correct({
      {"avg shape=2x3x37x41 kernel=global", "blocks=5 parts=32"},
      {"avg shape=1x2x9x300 kernel=3x77 stride=1 pad=1x38", "gpu_separable down_first=1"},
      {"roi_align shape=1x9x12x14 output=3 samples=3", "parts=4"},
  });
}

TEST(GpuSchedules, ShareLongWindowsInTiles) {
  expect_correct({
      {"avg shape=1x30x41x3 layout=nhwc dtype=u8 kernel=19 stride=1 pad=9"},
      {"max shape=1x2x21x20 kernel=7 stride=1 pad=3 indices=i64", "gpu_shared_winners shared_kb=1"},
      {"avg shape=1x2x21x20 kernel=7 stride=1 pad=3 pass=backward", "down_first=1 shared_kb=1"},
  });
}

TEST(FullGpuSchedules, LongWindows) {
  expect_correct({
      {"max shape=2x1x75x300 kernel=41x67 stride=1 pad=20x33", "shared_kb=4"},
      {"max shape=1x2x61x30 dtype=i8 kernel=27x3 stride=3x1 pad=13x1 rounding=ceil", "rows=8"},
      {"avg shape=1x50x9x4 layout=nhwc kernel=31x1 stride=2x1 pad=15x0 divisor=valid"},
      {"lp shape=1x1x5x33x24 kernel=3x17x19 stride=1 pad=1x8x9 p=2"},
      {"avg shape=2x2500x2 layout=nwc kernel=2048 stride=1 pad=1000"},
      {"max shape=3x29x23x6 layout=nhwc dtype=bf16 kernel=9x19 stride=2x1 pad=4x9 indices=i32"},
      {"max shape=1x3x70x33 dtype=u8 kernel=35x5 stride=1 pad=17x2 dilation=1x2 indices=i64"},
      {"avg shape=1x40x90x3 layout=nhwc kernel=21x71 stride=1 pad=10x35 pass=backward"},
      {"avg shape=1x2x6x37x35 dtype=f16 kernel=3x9x9 stride=1x2x2 pad=1x4x4 divisor=valid "
       "pass=backward"},
  });
}

TEST(FullGpuSchedules, Windows) {
  expect_correct({
      {"max shape=1x3x18x32 dtype=u8 kernel=3 stride=2 pad=1", "gpu_direct rows=2"},
      {"avg shape=2x9x11x8 layout=nhwc dtype=bf16 kernel=3 stride=1 pad=1 divisor=valid",
       "gpu_direct columns=2 rows=4"},
      {"avg shape=1x1x9x9 dtype=i8 kernel=3 stride=1 pad=1 divisor=valid out_scale=0.3"},
      {"avg shape=1x2x40x44 kernel=3x19 stride=2 pad=1", "gpu_direct"},
      {"avg shape=2x28x76x6 layout=nhwc kernel=4 stride=3 pad=2 rounding=ceil_keep",
       "gpu_separable shared_kb=2"},
      {"avg shape=1x2x65x65 output=7", "gpu_separable shared_kb=1"},
      {"max shape=40x30x8x8 kernel=5 stride=1 pad=2", "gpu_separable rows=3"},
      {"max shape=1x1x20x20x20 kernel=5 stride=3 dilation=2 rounding=ceil",
       "gpu_separable shared_kb=1"},
      {"avg shape=1x3x500x604 dtype=f16 kernel=global", "parts=8"},
      {"max shape=3x37x41x44 layout=nhwc kernel=global", "vectors=3"},
      {"lp shape=1x2x9x9 dtype=f64 kernel=global p=1.7 lp_abs=true"},
      {"max shape=0x3x4x4 kernel=2"},
      {"max shape=2x50x61x12 layout=nhwc dtype=f16 kernel=global", "blocks=7"},
      {"avg shape=?x3x90x90 dtype=u8 kernel=global", "blocks=3"},
      {"avg shape=?x?x?x8 layout=nhwc kernel=global"},
      {"avg shape=1x2x65x65 output=7", "gpu_separable shared_kb=1 down_first=0"},
      {"max shape=4x3x8x8 kernel=5 stride=1 pad=2", "gpu_separable rows=3 down_first=0"},
      {"avg shape=2x1x1500 kernel=333 stride=1 pad=100 divisor=valid", "shared_kb=8"},
      {"max shape=1x3x400x3 layout=nhwc dtype=u8 kernel=2x75 stride=1x2 dilation=1x2 pad=0x30"},
      {"avg shape=1x1x? kernel=41 stride=1 pad=20"},
  });
}

TEST(FullGpuSchedules, Training) {
  expect_correct({
      {"max shape=1x2x30x40 kernel=3x18 stride=2 indices=i32"},
      {"max shape=2x19x37x8 layout=nhwc kernel=3 stride=2 pad=1 pass=backward", "shared_kb=1"},
      {"max shape=1x2x40x36 kernel=7 stride=1 pad=3 pass=backward", "shared_kb=2"},
      {"max shape=1x2x33x35 kernel=3 stride=2 dilation=3 pass=backward", "shared_kb=1"},
      {"max shape=1x2x70x90 output=30x47 pass=backward", "gpu_shared_gather shared_kb=1"},
      {"max shape=2x3x30x30 kernel=global pass=backward"},
      {"subsample shape=9x3x40x40 kernel=5 stride=2 pass=backward"},
      {"subsample shape=9x30x30x11 layout=nhwc kernel=2 pass=backward"},
      {"subsample shape=0x3x4x4 kernel=2 pass=backward"},
      {"max shape=?x?x?x? kernel=5 stride=1 pad=2 pass=backward"},
      {"unpool shape=3x40x40x16 layout=nhwc dtype=f16 kernel=2", "blocks=4"},
      {"unpool shape=1x7x12x32 dtype=u8 output=23x63 indices=u32"},
  });
}

TEST(FullGpuSchedules, Boxes) {
  expect_correct({
      {"roi_align shape=2x12x12x40 layout=nhwc output=7 samples=2", "vectors=3 warps=1"},
      {"roi_align shape=2x2x2x35 dtype=f64 output=7x1 samples=3x0 roi_border=zero"},
      {"roi_align shape=1x3x9x9 output=2x300 samples=1x3", "", 5},
      {"roi_align shape=2x11x40x50 output=3 aligned=true", "lanes=4 vectors=2"},
      {"roi_align shape=2x21x19x40 layout=nhwc output=3 aligned=true pass=backward", "vectors=2",
       600},
      {"roi_align shape=1x5x20x37 output=3 samples=2 roi_border=zero roi_reduce=max pass=backward"},
      {"roi_align shape=1x3x9x10 output=2 samples=2 pass=backward", "", 2100},
      {"roi_align shape=1x2x9x10 output=15x16 samples=1 pass=backward"},
      {"roi_align shape=1x2x20x9 output=2x300 samples=1 pass=backward", "", 5},
      {"roi_align shape=1x20x9x10 dtype=f16 output=5x9 roi_border=zero", "parts=2"},
      {"roi_pool shape=1x19x20x37 output=3 roi_reduce=avg pass=backward"},
      {"roi_pool shape=1x2x6x6 output=3 pass=backward", "", 0},
      {"roi_pool shape=0x2x6x6 output=3 indices=i32"},
  });
}

}  // namespace
}  // namespace poolgen::core
