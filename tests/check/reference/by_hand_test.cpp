// The reference against values worked out by hand, one rule at a time.
#include <gtest/gtest.h>

#include <cmath>

#include "generator/support/problem_strings.h"
#include "poolgen_library.h"
#include "tools/check/reference/reference.h"

namespace poolgen::core {
namespace {

using Values = std::vector<double>;
constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

Expected evaluate(const std::string &line, const std::vector<Values> &values) {
  const Problem problem = problem_from_text(line);
  const Operands operands = operands_of(problem);
  int64_t boxes = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (operands.items[i].role == Role::rois)
      boxes = static_cast<int64_t>(values[i].size()) / box_width(problem);
  }
  std::vector<Tensor> inputs;
  for (const Values &input : values) {
    const Operand &operand = operands.items[inputs.size()];
    inputs.push_back(tensor_of(operand.type, shape_of(operand, boxes), input));
  }
  return compute_reference(problem, inputs);
}

void expect_gives(const std::string &line, const std::vector<Values> &inputs,
                  const std::vector<Values> &outputs, int32_t status = POOLGEN_OK) {
  SCOPED_TRACE(line);
  const Expected expected = evaluate(line, inputs);
  EXPECT_EQ(expected.status, status);
  ASSERT_EQ(expected.outputs.size(), outputs.size());
  for (size_t i = 0; i < outputs.size(); ++i) {
    const Values &actual = expected.outputs[i].values;
    const auto same = [](double a, double b) {
      return a == b || std::abs(a - b) < 1e-12 || (std::isnan(a) && std::isnan(b));
    };
    EXPECT_TRUE(
        std::equal(actual.begin(), actual.end(), outputs[i].begin(), outputs[i].end(), same))
        << expected.outputs[i].name << " is " << testing::PrintToString(actual);
  }
}

TEST(Reference, MaxTakesTheFirstLargestAndTheLastNan) {
  expect_gives("max shape=1x1x9 kernel=3 indices=i32", {{2, 7, 7, nan, nan, 9, -0.0, 0.0, -1}},
               {{7, nan, 0}, {1, 4, 6}});
  expect_gives("max shape=1x1x2 kernel=3 pad=1 indices=i32", {{-inf, -inf}}, {{-inf}, {0}});
}

TEST(Reference, MinMirrorsMax) {
  expect_gives("min shape=1x1x6 kernel=3 indices=i32", {{7, 2, 2, nan, nan, -9}},
               {{2, nan}, {1, 4}});
  expect_gives("min shape=1x1x1 kernel=2 dilation=2 pad=1 dtype=i16", {{5}}, {{32767}});
}

TEST(Reference, PadModesPadAsNumpyDoes) {
  const std::string copy = "max shape=1x1x3 kernel=1 pad=4 pad_end=2 pad_mode=";
  expect_gives(copy + "constant pad_value=9", {{1, 2, 3}}, {{9, 9, 9, 9, 1, 2, 3, 9, 9}});
  expect_gives(copy + "edge", {{1, 2, 3}}, {{1, 1, 1, 1, 1, 2, 3, 3, 3}});
  expect_gives(copy + "reflect", {{1, 2, 3}}, {{1, 2, 3, 2, 1, 2, 3, 2, 1}});
  expect_gives(copy + "symmetric", {{1, 2, 3}}, {{3, 3, 2, 1, 1, 2, 3, 3, 2}});
  expect_gives(copy + "wrap", {{1, 2, 3}}, {{3, 1, 2, 3, 1, 2, 3, 1, 2}});
  expect_gives("avg shape=1x1x3 kernel=2 pad=1 rounding=ceil pad_mode=wrap", {{1, 2, 4}},
               {{2.5, 3, 1}});
  expect_gives("avg shape=1x1x3 kernel=2 stride=1 pad=1 pad_end=0 pad_mode=reflect pass=backward",
               {{2, 4, 8}}, {{3, 7, 4}});
}

TEST(Reference, ExpressionsSeeRealValuesAndPaddingComesAfterPre) {
  expect_gives(
      "avg shape=1x2x2 dtype=u8 in_zero=4 in_scale=0.5 out_dtype=f32 kernel=2 stride=1 pad=1 "
      "pad_end=0 pad_mode=constant pad_value=6 pre={x*g[c]} post={y - x + b[w]}",
      {{8, 12, 4, 0}, {1, 10}, {100, 200}}, {{99.5, 199, 100.5, 210}});
  expect_gives("max shape=1x1x4 kernel=2 pre={where(m[w], x, -1)} post={min(y, 5)}",
               {{nan, 7, nan, 7}, {0, 1, 1, 1}}, {{5, nan}});
}

// A range that held every value would pass any kernel.
TEST(Reference, RangesOfExpressionsAreNarrow) {
  const auto is_right = [](const std::string &keys, const Values &y) {
    const ExpectedOutput expected =
        evaluate("max shape=1x1x3 kernel=3 stride=1 pad=1 " + keys, {{-1, 0, -2}}).outputs[0];
    return !find_mismatch(expected, tensor_of(expected.type, expected.shape, y));
  };
  const std::string peaks = "pre={sigmoid(x)} post={where(y == x, x, 0)}";
  EXPECT_TRUE(is_right(peaks, {0, 0.500004, 0}));
  for (const Values &wrong : {Values{0, 0, 0}, {0, 0.500007, 0}, {1e-30, 0.5, 0}, {0, nan, 0}})
    EXPECT_FALSE(is_right(peaks, wrong));
  const std::string codes = "post={y - x} out_dtype=i8 out_scale=0.3";
  EXPECT_TRUE(is_right(codes, {3, 0, 7}));
  EXPECT_FALSE(is_right(codes, {3, 0, 6}));
}

TEST(Reference, EmptyWindowsGiveTheirOperatorsNeutralValue) {
  const std::string window = " shape=1x1x1 kernel=2 dilation=2 pad=1";
  expect_gives("max indices=u32" + window, {{5}}, {{-inf}, {0xffffffff}});
  expect_gives("max dtype=i8 indices=u8" + window, {{5}}, {{-128}, {255}});
  expect_gives("avg divisor=valid" + window, {{5}}, {{0}});
  expect_gives("avg dtype=u8 in_zero=3 out_zero=9" + window, {{5}}, {{9}});
  expect_gives("lp divisor=valid" + window, {{5}}, {{0}});
  expect_gives("max pass=backward" + window, {{5}, {1}}, {{0}});
}

TEST(Reference, IndicesFollowTheirScopeAndOrder) {
  // Two channels side by side, whose maxima lie at row 0, column 2 and at row 1, column 0.
  const std::string max = "max shape=1x2x3x2 layout=nhwc kernel=3x4 pad=1 pad_end=0 indices=i64";
  const Values x{0, 0, 0, 0, 8, 0, 0, 9, 0, 0, 0, 0};
  expect_gives(max, {x}, {{8, 9}, {2, 3}});
  expect_gives(max + " index_order=column", {x}, {{8, 9}, {4, 1}});
  expect_gives(max + " index_scope=tensor", {x}, {{8, 9}, {4, 7}});
  expect_gives(max + " index_scope=window", {x}, {{8, 9}, {7, 9}});
  expect_gives(max + " index_scope=window index_order=column", {x}, {{8, 9}, {10, 5}});
}

TEST(Reference, MaxGradientsAddWhereWindowsOverlap) {
  const std::string max = "max shape=1x1x5 kernel=3 stride=1 pass=backward";
  expect_gives(max, {{1, 5, 5, 5, 1}, {1, 2, 4}}, {{0, 3, 4, 0, 0}});
  expect_gives(max + " max_grad=all", {{1, 5, 5, 5, 1}, {1, 2, 4}}, {{0, 3, 7, 6, 0}});
  expect_gives(max + " indices=i64", {{1, 2, 4}, {3, 3, -1}}, {{0, 0, 0, 2, 0}});
}

TEST(Reference, AveragesCountPaddingButNoOverhang) {
  const std::string avg = "avg shape=1x1x3 kernel=2";
  expect_gives(avg + " rounding=ceil", {{2, 4, 6}}, {{3, 6}});
  expect_gives(avg + " pad_end=1", {{2, 4, 6}}, {{3, 3}});
  expect_gives(avg + " pad_end=1 divisor=valid", {{2, 4, 6}}, {{3, 6}});
  expect_gives(avg + " pad_end=1 divisor=4", {{2, 4, 6}}, {{1.5, 1.5}});
  expect_gives("avg shape=1x1x2 output=3", {{2, 4}}, {{2, 3, 4}});
}

TEST(Reference, CodesRoundTiesByEachRule) {
  // Less the zero point, the windows' means are 0.5, 1.5 and -2.5.
  const std::string avg = "avg shape=1x1x6 kernel=2 dtype=i8 in_zero=1";
  const Values x{1, 2, 2, 3, -1, -2};
  expect_gives(avg, {x}, {{1, 3, -1}});
  expect_gives(avg + " quant_round=even_stored", {x}, {{2, 2, -2}});
  expect_gives(avg + " quant_round=away", {x}, {{2, 3, -2}});
  expect_gives(avg + " in_scale=100 out_scale=1", {x}, {{51, 127, -128}});
  expect_gives("max shape=1x1x2 kernel=1 dtype=u8 in_zero=10 out_zero=4 out_scale=2", {{15, 17}},
               {{6, 8}});
  expect_gives("avg shape=1x1x1 kernel=3 pad=1 dtype=u8 in_zero=100", {{130}}, {{110}});
}

TEST(Reference, LpScalesAndSigns) {
  const std::string lp = "lp shape=1x1x3 kernel=2 rounding=ceil";
  expect_gives(lp, {{3, 4, 2}}, {{5, std::sqrt(8)}});
  expect_gives(lp + " lp_scale=sum", {{3, 4, 2}}, {{5, 2}});
  expect_gives(lp + " p=1 lp_scale=mean", {{1, -3, 2}}, {{-1, 2}});
  expect_gives(lp + " p=1 lp_scale=sum lp_abs=true", {{1, -3, 2}}, {{4, 2}});
  expect_gives(lp + " p=3 lp_scale=sum", {{1, -3, 2}}, {{nan, 2}});
  expect_gives("lp shape=1x1x4 kernel=2 pass=backward", {{3, -4, 0, 0}, {5, 0}, {10, 10}},
               {{6, -8, 0, 0}});
}

TEST(Reference, SubsampleWeighsTheSum) {
  const std::string subsample = "subsample shape=1x2x2 layout=nwc kernel=2";
  expect_gives(subsample, {{1, 2, 3, 4}, {10, 100}, {1, 2}}, {{41, 602}});
  expect_gives(subsample + " pass=backward", {{1, 2, 3, 4}, {10, 100}, {2, 3}},
               {{20, 300, 20, 300}, {8, 18}, {2, 3}});
}

TEST(Reference, UnpoolKeepsTheLastAndSkipsBadIndices) {
  const std::string unpool = "unpool shape=1x1x3 output=4";
  expect_gives(unpool, {{5, 6, 7}, {2, 2, -1}}, {{0, 0, 6, 0}});
  expect_gives(unpool + " dtype=u8 in_zero=9", {{5, 6, 7}, {0, 4, 3}}, {{5, 9, 9, 7}},
               POOLGEN_BAD_INDEX);
  expect_gives(unpool + " pass=backward", {{1, 2, 3, 4}, {2, 2, -2}}, {{3, 3, 0}},
               POOLGEN_BAD_INDEX);
  expect_gives("unpool shape=1x1x2 layout=nwc output=2 index_scope=tensor", {{5, 6}, {2, 0}},
               {{0, 0, 5, 0}}, POOLGEN_BAD_INDEX);
  expect_gives("unpool shape=1x1x2 kernel=2 pad=1 pad_end=0 indices=u8", {{5, 6}, {0, 1}},
               {{0, 0, 6}}, POOLGEN_BAD_INDEX);
}

TEST(Reference, RoiAlignBordersAndReductions) {
  const std::string roi = "roi_align shape=1x1x2x2 output=1 roi_min_size=none";
  const Values x{1, 2, 3, 4};
  expect_gives(roi + " samples=1", {x, {0, 0, 0, 1, 1}}, {{2.5}});
  expect_gives(roi + " samples=1", {x, {0, -0.5, 0, -0.5, 0, 0, 2, 1, 2, 1, 0, 2.5, 1, 2.5, 1}},
               {{1, 4, 0}});
  expect_gives(roi + " samples=1 roi_border=zero", {x, {0, -0.5, 0, -0.5, 0, 0, 1.75, 1, 1.75, 1}},
               {{0.5, 1}});
  expect_gives(roi + " samples=2 roi_reduce=max indices=i32", {x, {0, 0, 0, 1, 1}}, {{3.25}, {3}});
  expect_gives(roi + " samples=1 roi_reduce=max_corner", {x, {0, 0, 0, 1, 1}}, {{1}});
  expect_gives(roi + " samples=1 dtype=u8 in_zero=1 out_zero=7 out_scale=0.5", {x, {0, 0, 0, 1, 1}},
               {{10}});
  // Of 100 samples in a row, those at -0.5, 0.5 and 1.5 count, and the rest are 0.
  expect_gives(roi, {x, {0, -50, 0, 50, 1}}, {{(2 + 2.5 + 3) / 100}});
  expect_gives(roi + " roi_reduce=max", {{-1, -2, -3, -4}, {0, -50, 0, 50, 1}}, {{0}});
  expect_gives(roi, {x, {0, 1, 0, 0, 1}}, {{0}});
}

TEST(Reference, BadBoxesGiveZerosAndAStatus) {
  for (const Values &bad : {Values{1, 0, 0, 1, 1},
                            {-1, 0, 0, 1, 1},
                            {0.5, 0, 0, 1, 1},
                            {nan, 0, 0, 1, 1},
                            {0, nan, 0, 1, 1},
                            {0, 0, 0, inf, 1},
                            {0, 0, -0x1.1p24, 1, 1}}) {
    Values rois{0, 0, 0, 0, 0};
    rois.insert(rois.end(), bad.begin(), bad.end());
    expect_gives("roi_align shape=1x1x1x1 output=1", {{7}, rois}, {{7, 0}}, POOLGEN_BAD_BOX);
    expect_gives("roi_pool shape=1x1x1x1 output=1 indices=i32", {{7}, rois}, {{7, 0}, {0, -1}},
                 POOLGEN_BAD_BOX);
    expect_gives("roi_align shape=1x1x1x1 output=1 pass=backward", {{3, 5}, rois}, {{3}},
                 POOLGEN_BAD_BOX);
  }
}

// The box is 2 wide and 1 high, so its two bins lie half a cell to either side of its centre.
TEST(Reference, RotatedBoxesTurnAnticlockwise) {
  const std::string roi = "roi_align shape=1x1x3x3 output=1x2 samples=1 rotated=true";
  const Values x{1, 2, 3, 4, 5, 6, 7, 8, 9};
  const auto box = [](double angle) { return Values{0, 1, 1, 2, 1, angle}; };
  expect_gives(roi, {x, box(0)}, {{4.5, 5.5}});
  expect_gives(roi + " angle_unit=degrees", {x, box(90)}, {{6.5, 3.5}});
  expect_gives(roi + " angle_unit=degrees", {x, box(-180 - 3600)}, {{5.5, 4.5}});
  expect_gives(roi + " angle_unit=degrees clockwise=true", {x, box(90)}, {{3.5, 6.5}});
  expect_gives(roi + " aligned=true scale=0.5", {x, {0, 3, 3, 4, 2, 0}}, {{4.5, 5.5}});
  expect_gives(roi + " roi_min_size=4", {x, box(0)}, {{4, 6}});
  expect_gives(roi, {x, box(std::numeric_limits<double>::infinity())}, {{0, 0}}, POOLGEN_BAD_BOX);
  // Of 100 samples down a map that is one cell wide, those at -0.5, 0.5 and 1.5 are on it.
  expect_gives("roi_align shape=1x1x2x1 output=1 rotated=true angle_unit=degrees",
               {{2, 4}, {0, 0, 0, 100, 1, 90}}, {{(2.0 + 3 + 4) / 100}});
}

TEST(Reference, VolumesListDepthFirstAndBoxesListItLast) {
  const std::string roi = "roi_align shape=1x1x2x2x2 roi_min_size=none";
  const Values x{0, 1, 2, 3, 4, 5, 6, 7};
  expect_gives(roi + " output=1 samples=1", {x, {0, 0.25, 0, 1, 0.25, 0, 1}}, {{4.25}});
  expect_gives(roi + " output=2x1x1 samples=1", {x, {0, 0, 0, 0, 1, 1, 1}}, {{2.5, 4.5}});
  expect_gives(roi + " output=1 samples=2x1x3 roi_reduce=max indices=u8",
               {x, {0, 0, 0, 0, 0.75, 1, 1}}, {{4.625}, {5}});
  expect_gives(roi + " output=1 samples=1 pass=backward", {{8}, {0, 0, 0, 0, 1, 1, 1}},
               {Values(8, 1)});
}

TEST(Reference, RoiPoolRoundsHalvesAwayAndClips) {
  const std::string roi = "roi_pool shape=1x1x1x4 output=1x2";
  const Values x{-1, -2, -3, -4};
  expect_gives(roi + " indices=i32", {x, {0, 0.5, 0, 2.5, 0, 0, 3, 0, 6, 0}},
               {{-2, -3, -4, 0}, {1, 2, 3, -1}});
  expect_gives(roi + " roi_reduce=avg", {x, {0, 0.5, 0, 2.5, 0}}, {{-2.5, -3.5}});
}

TEST(Reference, PyramidRoutesBoxesByArea) {
  std::vector<Values> inputs;
  for (int level = 2; level <= 5; ++level) inputs.emplace_back(size_t{1} << 2 * (5 - level), level);
  Values &rois = inputs.emplace_back();
  for (const double side : {448.0, 0.0, 111.9, 112.0, 224.0, 9000.0})
    rois.insert(rois.end(), {0, 0, 0, side, side});
  rois.insert(rois.end(), {0, 0, 0, -500, 500});
  expect_gives("roi_pool shape=1x1x8x8 output=1 scale=0.25 levels=4", inputs,
               {{5, 2, 2, 3, 4, 5, 2}});
}

TEST(Reference, BoundsFollowTheNumberAndSizeOfTheTerms) {
  const auto bound = [](const std::string &line, const Values &x) {
    return evaluate(line, {x}).outputs[0].bounds.at(0);
  };
  EXPECT_EQ(bound("avg shape=1x1x2 kernel=2", {3, -1}), 10 * 0x1p-24 * 2);
  EXPECT_EQ(bound("avg shape=1x1x2 kernel=2 dtype=f64", {3, -1}), 10 * 0x1p-53 * 2);
  EXPECT_EQ(bound("avg shape=1x1x2 kernel=2 dtype=f16", {3, -1}), 10 * 0x1p-24 * 2 + 0x1p-10);
  EXPECT_EQ(bound("avg shape=1x1x70000 kernel=global", Values(70000, 1)), 2048 * 0x1p-24);
  EXPECT_DOUBLE_EQ(bound("lp shape=1x1x2 kernel=2", {3, -4}), (10 * 0x1p-24 + 1e-5) * 5);
  EXPECT_EQ(bound("avg shape=1x1x2 kernel=2", {3, inf}), 0);
  EXPECT_EQ(bound("max shape=1x1x4 kernel=2 nan=ignore", {1, 2, 3, nan}), unspecified);
  EXPECT_TRUE(evaluate("max shape=1x1x2 kernel=2 nan=ignore", {{1, 2}}).outputs[0].bounds.empty());
}

TEST(Reference, AllowsAnySampleThatTiesForTheLargest) {
  const Expected expected =
      evaluate("roi_align shape=1x1x2x2 output=1 samples=2 roi_reduce=max indices=i32",
               {{1, 1, 2, 2}, {0, 0, 0, 1, 1}});
  for (const double index : {0, 1, 2, 3}) {
    EXPECT_EQ(find_mismatch(expected.outputs[1], tensor_of(DataType::i32, {1, 1, 1, 1}, {index}))
                  .has_value(),
              index < 2);
  }
}

}  // namespace
}  // namespace poolgen::core
