// The paths of the ROI algorithms that small random problems seldom take, and boxes at the limits.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "generator/support/problem_strings.h"
#include "poolgen_library.h"
#include "tests/kernels/given_boxes.h"
#include "tools/check/reference/inputs.h"
#include "tools/check/reference/reference.h"

namespace poolgen::core {
namespace {

// The verifier tries 1 box and some 40, so these kernels take both the packed and the direct path.
const std::vector<Scheduled> packing = {
    {"roi_align shape=2x19x9x70 output=3x2 samples=2 aligned=true", "pack=200 boxes=16 fetch_y=1"},
    {"roi_align shape=1x10x9x13 output=7 dtype=u8 in_zero=3 roi_border=zero", "pack=50"},
    {"roi_pool shape=2x9x20x22 output=3 scale=0.25 levels=2 indices=i64", "pack=100 fetch_y=1"},
    {"roi_pool shape=1x53x21x12 levels=3 output=2x7 scale=0.125 roi_reduce=avg", "pack=8 tile=2"},
};

const std::vector<Scheduled> turns_and_bands = {
    {"roi_align shape=3x11x40x37 layout=nhwc output=5x2 samples=1x2", "turns=7 boxes=3 rows=2"},
    {"roi_pool shape=2x21x20x9 output=4 scale=0.25 levels=2", "pack=0 turns=5 planes=9 strip=3"},
    {"roi_align shape=2x13x9x11 output=3 roi_reduce=max_corner", "turns=3 planes=9 lanes=4"},
    {"roi_align shape=1x21x11x13 output=3 aligned=true pass=backward", "rows=3 vectors=1"},
    {"roi_pool shape=2x11x13x21 layout=nhwc output=3 dtype=f16 pass=backward", "rows=1 lanes=4"},
};

const std::vector<Scheduled> open_problems = {
    {"roi_align shape=?x9x?x? output=3x2 samples=2", "pack=50"},
    {"roi_pool shape=2x5x7x? layout=nhwc output=2 pass=backward strided=true", ""},
};

const std::vector<Scheduled> more_open_problems = {
    {"roi_align shape=?x19x9x30 output=3x2 samples=2 scale=0.25 levels=3", ""},
    {"roi_align shape=?x?x?x? output=7 samples=2", ""},
    {"roi_align shape=?x?x?x? layout=nhwc output=3 strided=true", ""},
    {"roi_align shape=?x?x?x? output=3 pass=backward", ""},
    {"roi_align shape=?x?x?x? layout=nchw8c output=3 samples=2 roi_reduce=max indices=u8", ""},
    {"roi_align shape=2x9x?x6 output=2 roi_reduce=max_corner dtype=i8 strided=true", ""},
    {"roi_pool shape=?x?x?x? output=3 levels=3 scale=0.25 indices=i64 dtype=f16 strided=true", ""},
    {"roi_pool shape=2x?x?x5 layout=nhwc output=3 levels=2 scale=0.25 pass=backward", ""},
    {"roi_pool shape=0x?x?x? output=3x2 indices=i32 strided=true", ""},
};

// Each is just past what a packed map, a table of samples, the room for rows or the turns can hold.
TEST(FullKernels_roi, OpenProblemsPastTheirLimits) {
  const std::vector<Scheduled> sized = {
      {"roi_align shape=?x8x?x? output=2 samples=2", "", "shape=1x8x363x362"},
      {"roi_align shape=?x8x?x? output=2 samples=2", "", "shape=65x8x8x8"},
      {"roi_align shape=1x2x?x? output=1", "", "shape=1x2x961x9"},
      {"roi_align shape=1x2x?x? output=1", "", "shape=1x2x2x90000"},
      {"roi_align shape=1x2x?x? output=1 roi_reduce=max", "", "shape=1x2x4001x9"},
      {"roi_pool shape=1x2x?x? output=1 roi_reduce=avg", "", "shape=1x2x2x90000"},
      {"roi_align shape=1x2x?x? output=1 pass=backward", "", "shape=1x2x3x4001"},
      {"roi_pool shape=1x?x?x64 layout=nhwc output=2", "", "shape=1x2x16386x64"},
      {"roi_pool shape=1x32x?x? output=2 pass=backward", "", "shape=1x32x3x1490"},
  };
  expect_verified(Target::x86_avx2, sized);
}

TEST(Kernels_roi, OpenProblems) {
  expect_verified(Target::x86_avx2, open_problems);
}

TEST(FullKernels_roi, OpenProblems) {
  for (const Target target :
       {Target::x86_avx2, Target::x86_avx512, Target::arm_neon, Target::opencl, Target::cuda}) {
    expect_verified(target, more_open_problems);
  }
  std::vector<Problem> problems;
  problems.reserve(more_open_problems.size());
  for (const Scheduled &text : more_open_problems) {
    problems.push_back(kernel_of(text, Target::cuda).problem);
  }
  expect_compiles(problems, Target::cuda);
}

TEST(Kernels_roi, PackedMaps) {
  expect_verified(Target::x86_avx2, packing);
}

TEST(Kernels_roi, TurnsAndBands) {
  expect_verified(Target::x86_avx2, turns_and_bands);
}

TEST(FullKernels_roi, OtherTargets) {
  for (const Target target : {Target::x86_avx512, Target::arm_neon}) {
    expect_verified(target, packing);
    expect_verified(target, turns_and_bands);
  }
}

// Positions so far out are rounded by whole cells, yet each sample on the map must be found.
TEST(Kernels_roi, GiantBoxes) {
  constexpr double far = 0x1p24;
  expect_right_on({0, -far, 2, far, 5,      //
                   0, 3, -far + 3, 4, 7.5,  //
                   0, far, 1, -far, 2},
                  POOLGEN_OK,
                  {{"roi_align shape=1x2x9x11 output=1 aligned=true", ""},
                   {"roi_align shape=1x2x9x11 output=1x2 pass=backward", "rows=2"},
                   {"roi_pool shape=1x2x9x11 output=3", ""}});
}

// A box over a whole map in one bin, on equal values: summed one by one, these would miss the
// bound.
const std::vector<Scheduled> long_bins = {
    {"roi_align shape=1x300x310x2 layout=nhwc output=1", ""},
    {"roi_pool shape=1x2x300x310 output=1 roi_reduce=avg", ""},
};

const std::vector<Scheduled> more_long_bins = {
    {"roi_align shape=1x2x300x310 output=1x2", ""},
    {"roi_align shape=1x2x9x9 output=1 samples=300", ""},
    {"roi_pool shape=1x300x310x9 layout=nhwc output=1 roi_reduce=avg", ""},
};

TEST(Kernels_roi, LongBins) {
  expect_verified(Target::x86_avx2, long_bins);
}

TEST(FullKernels_roi, LongBins) {
  for (const Target target : {Target::x86_avx2, Target::arm_neon, Target::opencl, Target::cuda}) {
    expect_verified(target, long_bins);
    expect_verified(target, more_long_bins);
  }
}

// So would these, were even one axis summed plainly.
const std::vector<Scheduled> long_axes = {
    {"roi_align shape=1x1x2x90000 output=1", ""},
    {"roi_align shape=1x90000x2x1 layout=nhwc output=1 dtype=f64", ""},
    {"roi_pool shape=1x9x60000x2 output=1 roi_reduce=avg", ""},
    {"roi_pool shape=1x2x90000x9 layout=nhwc output=1 roi_reduce=avg", ""},
};

TEST(Kernels_roi, LongAxes) {
  expect_verified(Target::x86_avx2, {long_axes.front()});
}

TEST(FullKernels_roi, LongAxes) {
  expect_verified(Target::x86_avx2, long_axes);
  expect_verified(Target::x86_avx2,
                  {{"roi_align shape=1x9x9x9 layout=nhwc output=1 samples=300 pass=backward", ""}});
  expect_verified(Target::arm_neon, {long_axes.front()});
  expect_verified_on_gpus(
      {long_axes.front(),
       {"roi_align shape=1x2x3x3 output=1x130 samples=130x1 pass=backward", ""}});
}

// Only Halide's own checks see a stage that leaves its buffer but stays inside the scratch.
TEST(Kernels_roi, PanelsOfAnOpenGradientStayInTheirBuffers) {
  setenv("POOLGEN_KEEP_CHECKS", "1", 1);
  expect_verified(Target::x86_avx2, {{"roi_align shape=1x2x4x? output=2 samples=1 pass=backward",
                                      "", "shape=1x2x4x1"}});
  unsetenv("POOLGEN_KEEP_CHECKS");
}

// No band or row of this width fits the scratch, so the last resort must serve it.
TEST(FullKernels_roi, OpenMapsOfAnyWidth) {
  const Substitute substitute(Target::x86_avx2);
  if (const auto obstacle = reason_not_to_run(substitute.target)) GTEST_SKIP() << *obstacle;
  std::vector<TestKernel> kernels;
  for (const std::string op :
       {"roi_pool pass=backward indices=i32", "roi_pool pass=backward roi_reduce=avg",
        "roi_align pass=backward", "roi_align pass=backward samples=2",
        "roi_align pass=backward samples=2 roi_reduce=max indices=i32", "roi_pool", "roi_align"}) {
    const std::string line = op + " shape=1x?x?x20 layout=nhwc dtype=f64 output=2";
    kernels.push_back({problem_from_text(line), std::nullopt, 3, "shape=1x2x30000x20"});
  }
  for (const KernelResult &result : verify_kernels(kernels, substitute.options)) {
    EXPECT_EQ(result.outcome, Outcome::passed) << result.message;
  }
}

// In scalar code, Halide can narrow the loops to the places that the indices name.
TEST(FullKernels_roi, BadIndicesSpareTheirNeighbours) {
  const char *const scalars = "roi_scatter lanes=1 vectors=2";
  expect_verified(
      Target::x86_avx2,
      {{"roi_align shape=1x30x35x4 layout=nhwc output=3x5 scale=0.3 samples=2 aligned=true "
        "roi_reduce=max indices=i32 pass=backward",
        scalars},
       {"roi_pool shape=1x30x35x4 layout=nhwc output=3x5 scale=0.3 indices=i32 pass=backward",
        scalars},
       {"roi_pool shape=1x4x30x35 output=3x5 scale=0.3 indices=i64 pass=backward", scalars}});
}

// Equal gradients from 30,000 boxes in one place, and from one that lies apart.
void expect_right_in_a_crowd(Target target, const std::vector<Scheduled> &texts) {
  std::vector<double> rois = {0, 1, 14, 6, 19};
  for (int box = 0; box < 30000; ++box) rois.insert(rois.end(), {0, 2.3, 1.2, 3.4, 2.1});
  expect_right_on(rois, POOLGEN_OK, texts, Pattern::level, target);
}

TEST(Kernels_roi, CrowdedGradients) {
  expect_right_in_a_crowd(Target::x86_avx2,
                          {{"roi_align shape=1x3x20x19 output=2 pass=backward", "rows=6"}});
}

TEST(FullKernels_roi, CrowdedGradients) {
  for (const Target target : {Target::x86_avx2, Target::arm_neon, Target::opencl, Target::cuda}) {
    expect_right_in_a_crowd(
        target, {{"roi_align shape=1x20x19x9 layout=nhwc output=2 samples=2 pass=backward", ""},
                 {"roi_align shape=1x2x20x19 output=2 roi_border=zero dtype=f64 pass=backward", ""},
                 {"roi_pool shape=1x2x20x19 output=3 roi_reduce=avg pass=backward", ""}});
  }
}

// Each box gives the middle cell four terms, so a count of boxes would find no crowd.
TEST(FullKernels_roi, BinsThatShareACell) {
  std::vector<double> rois;
  for (int box = 0; box < 2000; ++box) rois.insert(rois.end(), {0, 0, 0, 8, 8});
  const TestKernel kernel = kernel_of(
      {"roi_pool shape=1x1x9x9 output=2 roi_reduce=avg pass=backward", ""}, Target::x86_avx2);
  const Substitute substitute(Target::x86_avx2);
  if (const auto obstacle = reason_not_to_run(substitute.target)) GTEST_SKIP() << *obstacle;
  // Beside the first box's terms, each later one is rounded by nearly a whole unit.
  std::vector<double> dy(8000, 25 * 2.3e-7);
  std::fill_n(dy.begin(), 4, 25);
  std::vector<Tensor> inputs = make_inputs(kernel.problem, Pattern::noise, 1, 2000);
  for (Tensor &input : inputs) {
    input = tensor_of(DataType::f32, input.shape, input.shape.size() == 2 ? rois : dy);
  }
  const KernelResult result = run_kernels({{kernel, inputs}}, substitute.options).front();
  ASSERT_EQ(result.outcome, Outcome::passed) << result.message;
  const Expected expected = compute_reference(kernel.problem, inputs);
  EXPECT_EQ(find_mismatch(expected.outputs[0], result.outputs[0]).value_or(""), "");
}

// Each level has buffers of its own, which together must still fit the stack.
TEST(FullKernels_roi, ManyLevelsShareOneStack) {
  expect_verified(
      Target::x86_avx2,
      {{"roi_align shape=2x37x17x14 dtype=f16 levels=4 output=9 scale=0.25 pass=backward", ""}});
}

TEST(Kernels_roi, BatchValues) {
  std::vector<double> rois;
  for (const double batch : {-0.0, 1e-45, std::nextafter(1.0F, 0.0F) * 1.0, 1.0, -0x1p31,
                             std::numeric_limits<double>::quiet_NaN()}) {
    rois.insert(rois.end(), {batch, 1, 1, 5, 6});
  }
  expect_right_on(rois, POOLGEN_BAD_BOX,
                  {{"roi_align shape=1x8x9x3 layout=nhwc output=2 samples=2", "turns=4"},
                   {"roi_align shape=1x8x9x3 layout=nhwc output=2 samples=2 pass=backward", ""}});
}

// Sides a few units in the last place apart, where a box changes its level.
TEST(Kernels_roi, LevelBoundaries) {
  std::vector<double> rois = {0, 50, 0, 0, 900, 0, 300, 300, 0, 0};
  for (float side : {112.0F, 224.0F, 448.0F}) {
    for (int step = 0; step < 24; ++step, side = std::nextafter(side, 0.0F)) {
      rois.insert(rois.end(), {0, 0, 0, side, side});
    }
  }
  expect_right_on(rois, POOLGEN_OK,
                  {{"roi_align shape=1x40x40x2 layout=nhwc output=2 scale=0.25 levels=4", ""}});
}

}  // namespace
}  // namespace poolgen::core
