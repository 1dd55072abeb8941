// ROIAlign on volumes: the paths that small random problems seldom take, and boxes at the limits.
#include <gtest/gtest.h>

#include <cstdlib>

#include "poolgen_library.h"
#include "tests/kernels/given_boxes.h"

namespace poolgen::core {
namespace {

TEST(Kernels_volumes, PackedInRounds) {
  expect_verified(
      Target::x86_avx2,
      {{"roi_align shape=2x11x5x6x9 output=2x3x2 samples=2 aligned=true", "pack=50 boxes=16"}});
}

// Halide may size a task's buffers for every slice, which only its own checks and large maps show.
TEST(FullKernels_volumes, OpenGradientsStayInTheirSlices) {
  const std::vector<Scheduled> sized = {
      {"roi_align shape=?x?x?x?x? layout=ndhwc output=2 pass=backward", "", "shape=2x32x22x60x32"},
      {"roi_align shape=?x10x?x?x? output=2 samples=2 pass=backward", "", "shape=3x10x3x4x5"}};
  setenv("POOLGEN_KEEP_CHECKS", "1", 1);
  expect_verified(Target::x86_avx2, sized);
  unsetenv("POOLGEN_KEEP_CHECKS");
  expect_verified_on_gpus({sized.back()});
}

TEST(FullKernels_volumes, OpenProblems) {
  for (const Target target : {Target::x86_avx2, Target::cuda}) {
    expect_verified(target, {{"roi_align shape=?x?x?x?x? output=2x3x2 samples=2", ""},
                             {"roi_align shape=?x?x?x?x? layout=ndhwc output=2 strided=true", ""},
                             {"roi_align shape=2x9x?x4x5 output=2 roi_reduce=max dtype=f16", ""}});
  }
}

TEST(FullKernels_volumes, GiantBoxes) {
  constexpr double far = 0x1p24;
  for (const Target target : {Target::x86_avx2, Target::cuda}) {
    expect_right_on({0, -far, -far, -far,     far, far, far,  //
                     0, 2,    1,    -far + 3, 4,   5,   3.5,  //
                     0, 1,    1,    far,      3,   3,   -far},
                    POOLGEN_OK,
                    {{"roi_align shape=1x2x5x6x7 output=1 aligned=true", ""},
                     {"roi_align shape=1x2x5x6x7 output=2x1x1 roi_reduce=max", ""},
                     {"roi_align shape=1x2x5x6x7 output=1x1x2 pass=backward", ""}},
                    Pattern::negative, target);
  }
}

// On equal values, these would miss the bound if all of a bin's rows were summed one by one.
TEST(FullKernels_volumes, LongBins) {
  for (const Target target : {Target::x86_avx2, Target::cuda}) {
    expect_right_on({0, 0, 0, 0, 2, 3000, 3000}, POOLGEN_OK,
                    {{"roi_align shape=1x300x310x2x2 layout=ndhwc output=1", ""},
                     {"roi_align shape=1x1x3000x30x2 output=1", ""}},
                    Pattern::level, target);
    expect_right_on({0, 0, 0, 0, 2, 2, 2}, POOLGEN_OK,
                    {{"roi_align shape=1x2x3x3x3 output=1 samples=500x500x1", ""},
                     {"roi_align shape=1x2x3x3x3 output=1 samples=1000x9x9 pass=backward", ""}},
                    Pattern::level, target);
  }
}

TEST(FullKernels_volumes, CrowdedGradients) {
  std::vector<double> rois;
  for (int box = 0; box < 10000; ++box) rois.insert(rois.end(), {0, 2.3, 1.2, 0.4, 3.4, 2.1, 1.5});
  for (const Target target : {Target::x86_avx2, Target::cuda}) {
    expect_right_on(rois, POOLGEN_OK,
                    {{"roi_align shape=1x2x4x5x6 output=3x1x1 pass=backward", ""}}, Pattern::level,
                    target);
  }
}

}  // namespace
}  // namespace poolgen::core
