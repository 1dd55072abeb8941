// The paths of max with indices, unpool and the backward passes that random problems seldom take.
#include <gtest/gtest.h>

#include "tests/kernels/target_checks.h"

namespace poolgen::core {
namespace {

// clang-format off
const std::vector<Scheduled> searches = {
    {"max shape=2x3x9x37 kernel=3 stride=2 pad=1 indices=i64", "pad_rows=0 separable=0 unroll=0"},
    {"max shape=2x3x9x37 kernel=3 stride=1 pad=1 indices=i32 index_order=column", "keys=1 rows=2"},
    {"max shape=1x9x11x19 layout=nhwc kernel=5 stride=1 pad=2 indices=u32 index_scope=tensor",
     "channels=8 columns=3 rows=2 read_ahead=4 write_ahead=4"},
    {"max shape=1x11x5x40 kernel=global indices=u8", "planes=8"},
    {"max shape=1x2x20x300 dtype=u8 kernel=2x3 indices=i32", ""},
    {"max shape=1x2x1 dtype=bf16 kernel=2 dilation=2 pad=1 indices=i64", ""},
};

const std::vector<Scheduled> gathers = {
    {"max shape=1x2x9x77 kernel=3 stride=2 pad=1 indices=i64 pass=backward", "interleave=0 unroll=0"},
    {"max shape=1x2x9x77 kernel=2x3 indices=u8 pass=backward", "interleave=1 buffer=0 unroll=0"},
    {"max shape=1x9x21x3 layout=nhwc kernel=3 stride=2 pass=backward max_grad=all", "rows=1"},
    {"max shape=1x11x13x19 layout=nhwc kernel=3 stride=4 dilation=3 pad=2 pass=backward",
     "channels=8 columns=1 rows=1 phases_w=0 phases_h=0"},
    {"avg shape=1x2x9x21 kernel=7 stride=1 pad=3 divisor=valid pass=backward", "separable=0"},
    {"avg shape=1x2x3x4 output=11x13 pass=backward", ""},
    {"lp shape=1x2x7x50 kernel=3x12 p=3 lp_abs=true pass=backward", "read_ahead=4 write_ahead=4"},
    {"subsample shape=2x2x9x43 dtype=f16 kernel=2x4 stride=3x2 pass=backward", "sum_lanes=16"},
};

const std::vector<Scheduled> scatters = {
    {"max shape=1x5x9x21 kernel=5 stride=1 pad=2 indices=i64 index_order=column pass=backward",
     "scatter planes=3"},
    {"max shape=2x7x9x19 layout=nhwc dtype=bf16 kernel=3 stride=1 dilation=2 indices=i64 "
     "index_scope=tensor pass=backward", "scatter channels=8 planes=2"},
    {"max shape=1x7x9x3 layout=nhwc output=4x5 pass=backward", "scatter separable=1"},
    {"unpool shape=2x5x7x11 layout=nhwc kernel=3 stride=2 pad=1 indices=u8", "lanes=4"},
    {"unpool shape=2x3x5x22 kernel=2 index_scope=tensor index_order=column", "unroll=8"},
    {"max shape=1x13x12x10x8 layout=ndhwc kernel=5 stride=6 dilation=2 pad=2 rounding=ceil "
     "pass=backward", ""},
    {"unpool shape=1x8x11x1 layout=nchw8c output=22x2 pass=backward", "lanes=5"},
};

// Sums that must be blocked, and coordinates that come near 32 bits.
const std::vector<Scheduled> extremes = {
    {"avg shape=1x1x5000 kernel=2500 stride=1 pass=backward", ""},
    {"subsample shape=600x2x3x5 kernel=2 pass=backward", ""},
    {"subsample shape=1x1x2x20000 kernel=2 pass=backward", ""},
    {"max shape=1x2x9x9 kernel=2 dilation=100000000 pad=100000000 stride=50000000 indices=i64", ""},
    {"max shape=1x9x9x9 layout=nhwc kernel=3 dilation=100000007 pad=200000000 stride=4999999 "
     "pass=backward", ""},
    {"unpool shape=1x1x500x511 kernel=2 index_order=column", ""},
};

// What depends on an image's place in the batch, and rows that do or do not end with a stride.
const std::vector<Scheduled> open_problems = {
    {"max shape=?x3x5x9 kernel=2 indices=i64 index_scope=tensor", ""},
    {"unpool shape=?x4x5x3 layout=nhwc kernel=2 indices=i32 index_scope=tensor pass=backward", ""},
    {"subsample shape=?x3x5x9 kernel=2 pass=backward", ""},
    {"max shape=1x2x?x? kernel=3 stride=2 pad=1 indices=i64 pass=backward", ""},
};

// Each rung of the ladder of cases, and each rule that settles a window at run time.
const std::vector<Scheduled> more_open_problems = {
    {"max shape=?x?x?x? kernel=3 stride=2 pad=1 rounding=ceil indices=i64 strided=true", ""},
    {"max shape=?x?x?x? layout=nhwc dtype=f16 output=3x5 indices=i64 index_scope=tensor", ""},
    {"max shape=1x?x?x? dtype=u8 kernel=global indices=i32 index_order=column", ""},
    {"max shape=1x?x?x? layout=nhwc kernel=3 stride=2 same=upper pass=backward", ""},
    {"max shape=?x?x?x? kernel=5 stride=1 pad=2 indices=i32 index_scope=tensor pass=backward", ""},
    {"max shape=1x2x?x? output=3x5 pass=backward", ""},
    {"max shape=1x?x?x? kernel=global pass=backward max_grad=all", ""},
    {"avg shape=?x?x?x? layout=nhwc kernel=2 pass=backward strided=true", ""},
    {"avg shape=1x2x?x? output=3x5 pass=backward", ""},
    {"lp shape=1x2x? kernel=3 stride=2 dilation=3 pad=2 rounding=ceil_keep pass=backward", ""},
    {"subsample shape=?x?x?x? kernel=2 pass=backward strided=true", ""},
    {"subsample shape=2x?x?x? layout=nhwc kernel=global pass=backward", ""},
    {"unpool shape=?x?x?x? output=? strided=true", ""},
    {"unpool shape=1x?x?x? layout=nhwc kernel=3 stride=2 pad=1 indices=u8 pass=backward", ""},
};
// clang-format on

TEST(Kernels_training, Searches) {
  expect_verified(Target::x86_avx2, searches);
}

TEST(Kernels_training, Gathers) {
  expect_verified(Target::x86_avx2, gathers);
}

TEST(Kernels_training, Scatters) {
  expect_verified(Target::x86_avx2, scatters);
}

TEST(Kernels_training, NeonKeepsNanInF16) {
  expect_verified(Target::arm_neon,
                  {{"avg shape=1x6x6x16 layout=nhwc dtype=f16 kernel=2 pass=backward", ""}});
}

TEST(Kernels_training, OpenProblems) {
  expect_verified(Target::x86_avx2, open_problems);
}

TEST(FullKernels_training, OpenProblems) {
  expect_verified(Target::x86_avx2, more_open_problems);
}

TEST(FullKernels_training, OpenProblemsOnGpus) {
  expect_verified_on_gpus(open_problems);
  expect_verified_on_gpus(more_open_problems);
}

// Beyond a border y counts as 0, which with this schedule is a constant in part of the code.
TEST(FullKernels_training, LpGradientBeyondTheBorder) {
  expect_verified(Target::x86_avx2,
                  {{"lp shape=2x?x? kernel=9 stride=2 p=4 pass=backward",
                    "gather along_row=1 buffer=1 channels=8 columns=64 interleave=0 lanes=11 "
                    "phases_h=1 phases_w=1 rows=12 unroll=8 whole_strides=1"}});
}

// Every tap of the one row of windows lies in the padding.
TEST(FullKernels_training, PrefetchesOfAnInputThatIsNeverRead) {
  expect_verified(Target::x86_avx2,
                  {{"max shape=2x17x1x26 kernel=4 stride=4x3 dilation=2 pad=3x4 indices=i64",
                    "winners pad_rows=0 separable=0 prefetch=64"}});
}

// Each vector is the two phases of one stride.
TEST(Kernels_training, VectorsOfTwoStayExact) {
  const char *const pairs = "gather lanes=2 interleave=0";
  expect_verified(Target::x86_avx2,
                  {{"max shape=1x2x6x26 kernel=3 stride=2 pad=1 indices=i64 pass=backward", pairs},
                   {"avg shape=1x2x6x26 kernel=3 stride=2 dtype=f64 pass=backward", pairs},
                   {"lp shape=1x2x6x26 kernel=3 stride=2 pad=1 pass=backward", pairs},
                   {"subsample shape=1x2x1x8 kernel=1 stride=2 pass=backward", pairs}});
}

TEST(FullKernels_training, NeonInterleavesOddRowsOfDoubles) {
  const char *const interleaved = "gather along_row=1 interleave=1 lanes=16";
  expect_verified(
      Target::arm_neon,
      {{"avg shape=2x2x13x2 layout=nhwc dtype=f64 kernel=global pass=backward", interleaved},
       {"avg shape=2x2x3x3 layout=nhwc dtype=f64 kernel=global pass=backward", interleaved}});
}

TEST(FullKernels_training, OpenAdaptiveGradientsOnAGpu) {
  expect_verified_on_gpus(
      {{"max shape=?x?x?x? output=7x7 pass=backward", "gpu_plane_gather"},
       {"max shape=1x?x?x? layout=nhwc output=7x9 pass=backward strided=true", ""}});
}

TEST(FullKernels_training, Extremes) {
  expect_verified(Target::x86_avx2, extremes);
}

TEST(FullKernels_training, OtherCpus) {
  for (const Target target : {Target::x86_avx512, Target::arm_neon}) {
    for (const auto *texts : {&searches, &gathers, &scatters}) expect_verified(target, *texts);
  }
}

}  // namespace
}  // namespace poolgen::core
