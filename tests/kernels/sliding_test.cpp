// The algorithms whose work for each output hardly depends on the window, and the cases that keep
// common dynamic sizes from the last resort.
#include <gtest/gtest.h>

#include "generator/support/problem_strings.h"
#include "generator/worker/worker.h"
#include "schedules/algorithms.h"
#include "schedules/cases.h"
#include "tests/kernels/target_checks.h"

namespace poolgen::core {
namespace {

// clang-format off
// Small buffers make many tiles and bands of these small images.
const std::vector<Scheduled> long_windows = {
    {"max shape=1x90x700x3 layout=nhwc dtype=u8 kernel=31 stride=1 pad=15", "sliding line_kb=1 ring_kb=16"},
    {"avg shape=1x1x70x400 dtype=u8 kernel=21x261 stride=1 pad=10x130 divisor=valid", "sliding"},
    {"avg shape=1x2x40x150 kernel=19x37 stride=2x1 pad=9x18", "sliding radix=3"},
    {"max shape=1x1x5000 kernel=1024 stride=1 indices=i64", "sliding line_kb=1"},
    {"avg shape=1x2x40x90 kernel=27 stride=1 pad=13 pass=backward", "sliding"},
    {"max shape=1x1x9000 kernel=400 stride=100", "sliding"},
    {"avg shape=2x90x40 layout=nwc dtype=bf16 kernel=25 stride=1 pad=12", "sliding turn=1"},
    {"max shape=1x2x150x190 kernel=47 stride=1 pad=23 indices=i64 pass=backward", "scatter_tiles tile_kb=64"},
    {"max shape=1x20x21x11 layout=nhwc dtype=bf16 kernel=7 stride=2 pad=3 indices=i32 pass=backward", "scatter_tiles"},
    {"avg shape=2x9x14x43 layout=nhwc dtype=u8 kernel=4x3 stride=3x2 dilation=1x2 pad=2 divisor=valid", "pixels vectors=2"},
    {"avg shape=1x3x17x23 output=5x7 pass=backward", "gather separable=2"},
};

const std::vector<Scheduled> dynamic_sizes = {
    {"avg shape=1x?x?x3 layout=nhwc dtype=u8 kernel=7 stride=1 pad=3 strided=true", ""},
    {"max shape=?x?x?x? layout=nhwc dtype=u8 kernel=3 stride=1 pad=1", ""},
    {"avg shape=1x?x?x1 layout=nhwc dtype=u8 kernel=? stride=1 pad=?", ""},
    {"avg shape=1x1x? kernel=? stride=1", ""},
    {"avg shape=?x?x? dtype=bf16 kernel=3 stride=2 pad=1", ""},
    {"avg shape=?x?x?x? layout=nhwc output=7x3", ""},
    {"max shape=1x16x?x? output=6", ""},
    {"max shape=1x16x?x? kernel=4", ""},
    {"avg shape=1x16x?x? kernel=?", ""},
    {"max shape=1x?x? layout=nwc kernel=16 stride=4 indices=i64 pass=backward", ""},
    {"max shape=1x32x?x? kernel=? stride=2 pad=?", ""},
    {"max shape=1x?x?x?x24 layout=ndhwc kernel=3 stride=1 pad=1", ""},
    {"avg shape=1x32x?x? dtype=i8 kernel=global strided=true", ""},
    {"avg shape=2x16x?x? output=7 pass=backward", ""},
    {"avg shape=2x16x?x? output=7 pass=backward", "", "shape=2x16x7x7"},
    {"max shape=1x2x?x? kernel=15 stride=1 pad=7 indices=i64 pass=backward", ""},
    {"max shape=?x16x?x? dtype=bf16 kernel=5 stride=1 pad=2 pass=backward", ""},
    {"roi_align shape=?x?x?x? output=40", ""},
    {"roi_align shape=?x?x?x? output=40", "", "shape=1x3x40x1280"},
};
// clang-format on

TEST(Kernels_sliding, LongWindows) {
  expect_verified(Target::x86_avx2, long_windows);
}

TEST(FullKernels_sliding, OtherCpus) {
  for (const Target target : {Target::arm_neon, Target::x86_avx512})
    expect_verified(target, long_windows);
}

TEST(FullKernels_sliding, DynamicSizes) {
  expect_verified(Target::x86_avx2, dynamic_sizes);
}

TEST(Kernels_sliding, ScratchDoesNotGrowWithTheInput) {
  for (const char *line :
       {"max shape=1x1x158760000 kernel=160 stride=1", "avg shape=1x1x? kernel=? stride=1",
        "avg shape=1x?x?x3 layout=nhwc dtype=u8 kernel=? stride=1 pad=?",
        "max shape=1x1x9000x9000 kernel=201 stride=1 pad=100 indices=i64 pass=backward"}) {
    const Problem problem = problem_from_text(line);
    const Target target = Target::x86_avx2;
    const CompiledKernel kernel =
        Worker().compile({problem, target, default_schedule(problem, target), "kernel"});
    EXPECT_LE(kernel.scratch_bytes, 4 << 20) << line;
  }
}

// Only a last resort that is `sliding` reduces in whole vectors.
TEST(Kernels_sliding, IsTheLastResortOfAFixedWindow) {
  for (const char *line : {"max shape=?x?x?x? layout=nhwc dtype=u8 kernel=3 stride=1 pad=1",
                           "avg shape=1x?x?x?x? kernel=5 stride=2 strided=true"}) {
    const Problem problem = problem_from_text(line);
    for (const Target target : {Target::x86_avx2, Target::x86_avx512, Target::arm_neon}) {
      const Case last = cases_of(problem, target, default_schedule(problem, target)).back();
      EXPECT_EQ(last.schedule.algorithm, algorithm_name::sliding) << line;
    }
  }
}

}  // namespace
}  // namespace poolgen::core
