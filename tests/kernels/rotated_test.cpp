// ROIAlign of rotated boxes: the paths that small random problems seldom take, and boxes at the
// limits.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "poolgen_library.h"
#include "tests/kernels/given_boxes.h"

namespace poolgen::core {
namespace {

// The box is so wide that one unit of error in its sine or cosine moves its samples by a sixteenth
// of a cell. Its centre puts the last of them on the map.
void expect_right_at_every_exponent(Target target) {
  constexpr double reach = 0x1p20;
  for (const bool is_in_degrees : {false, true}) {
    Random random(1);
    std::vector<double> rois;
    for (int exponent = -30; exponent < 128; ++exponent) {
      for (const double sign : {-1, 1}) {
        const auto angle = static_cast<float>(std::ldexp(sign * random.real(1, 1.99), exponent));
        const long double radians =
            is_in_degrees ? -std::fmod(angle, 360.0L) * std::acos(-1.0L) / 180 : angle;
        rois.insert(rois.end(),
                    {0, static_cast<double>(2 - reach * std::cos(radians)),
                     static_cast<double>(2 + reach * std::sin(radians)), 4 * reach, 1, angle});
      }
    }
    const char *const line = is_in_degrees
                                 ? "roi_align shape=1x1x5x5 output=1x2 samples=1 rotated=true "
                                   "angle_unit=degrees clockwise=true"
                                 : "roi_align shape=1x1x5x5 output=1x2 samples=1 rotated=true";
    expect_right_on(rois, POOLGEN_OK, {{line, ""}}, Pattern::noise, target);
  }
}

TEST(Kernels_rotated, AnglesOfEverySize) {
  expect_right_at_every_exponent(Target::x86_avx2);
}

TEST(FullKernels_rotated, AnglesOfEverySize) {
  for (const Target target :
       {Target::x86_avx2, Target::x86_sse4, Target::arm_neon, Target::opencl, Target::cuda})
    expect_right_at_every_exponent(target);
}

// Each would take hours if the samples off the map were visited, and the thin map would take
// minutes if all those in its bounding square were.
void expect_right_on_giants(Target target, double far, const std::vector<Scheduled> &texts) {
  expect_right_on({0, 4,       4,        far,  far, 0.7,             //
                   0, far / 4, -far / 4, far,  90,  std::atan(1.0),  //
                   0, 3,       1,        5,    far, -2,              //
                   0, -far,    far,      far,  far, 1e30,            //
                   0, 4,       4,        -far, far, 1},
                  POOLGEN_OK, texts, Pattern::negative, target);
}

TEST(Kernels_rotated, GiantBoxes) {
  expect_right_on_giants(
      Target::x86_avx2, 0x1p20,
      {{"roi_align shape=1x9x11x4 layout=nhwc output=1x2 aligned=true rotated=true", ""}});
}

TEST(FullKernels_rotated, GiantBoxes) {
  for (const Target target : {Target::x86_avx2, Target::cuda}) {
    expect_right_on_giants(target, 0x1p24,
                           {{"roi_align shape=1x2x9x11 output=2x1 rotated=true roi_reduce=max", ""},
                            {"roi_align shape=1x2x9x11 output=1 rotated=true pass=backward", ""}});
    expect_right_on_giants(target, 0x1p20,
                           {{"roi_align shape=1x1x2x60000 output=1 rotated=true", ""}});
  }
}

TEST(Kernels_rotated, AnglesThatAreNotFinite) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::vector<double> rois;
  for (const double angle : {infinity, 1.0, -infinity, std::numeric_limits<double>::quiet_NaN()}) {
    rois.insert(rois.end(), {0, 4, 4, 5, 3, angle});
  }
  expect_right_on(
      rois, POOLGEN_BAD_BOX,
      {{"roi_align shape=1x4x9x9 output=2 samples=2 rotated=true roi_reduce=max indices=i32", ""}});
}

const std::vector<Scheduled> rare_paths = {
    // Packed in two blocks of planes, on a pyramid, and with rows of bins too long to join.
    {"roi_align shape=2x37x9x14 output=3 samples=2 scale=0.25 levels=2 rotated=true", "pack=50"},
    {"roi_align shape=1x5x9x14 output=17 samples=1x3 rotated=true dtype=i8 roi_border=zero", ""},
    // Several chunks, which meet out of scan order, and several passes.
    {"roi_align shape=1x9x9x5 layout=nhwc output=2 samples=9x11 rotated=true roi_reduce=max "
     "indices=u8",
     ""},
    {"roi_align shape=1x9x9x29 layout=nhwc output=2 rotated=true dtype=f64", "vectors=2 turns=3"},
    {"roi_align shape=1x9x12x12 output=2x9 rotated=true roi_reduce=max_corner roi_border=zero",
     "across=1"},
    {"roi_align shape=1x21x11x13 output=3 aligned=true rotated=true pass=backward",
     "rows=3 vectors=1"},
};

TEST(FullKernels_rotated, RarePaths) {
  for (const Target target : {Target::x86_avx2, Target::x86_avx512, Target::arm_neon})
    expect_verified(target, rare_paths);
}

TEST(FullKernels_rotated, OpenProblems) {
  for (const Target target : {Target::x86_avx2, Target::cuda}) {
    expect_verified(
        target,
        {{"roi_align shape=?x?x?x? output=3 samples=2 scale=0.25 levels=2 rotated=true", ""},
         {"roi_align shape=?x?x?x? layout=nhwc output=2 rotated=true strided=true", ""},
         {"roi_align shape=?x5x?x? output=2 rotated=true pass=backward", ""}});
  }
}

TEST(FullKernels_rotated, LongBins) {
  for (const Target target : {Target::x86_avx2, Target::cuda}) {
    expect_right_on({0, 150, 150, 400, 400, 0.3}, POOLGEN_OK,
                    {{"roi_align shape=1x300x310x4 layout=nhwc output=1 rotated=true", ""},
                     {"roi_align shape=1x1x300x310 output=1 samples=1000 rotated=true", ""}},
                    Pattern::level, target);
  }
}

TEST(FullKernels_rotated, CrowdedGradients) {
  std::vector<double> rois;
  for (int box = 0; box < 30000; ++box) rois.insert(rois.end(), {0, 2.3, 1.2, 1.4, 1.1, 0.5});
  for (const Target target : {Target::x86_avx2, Target::cuda}) {
    expect_right_on(rois, POOLGEN_OK,
                    {{"roi_align shape=1x2x9x9 output=2 samples=2 rotated=true pass=backward", ""}},
                    Pattern::level, target);
  }
}

}  // namespace
}  // namespace poolgen::core
