// Sizes as users write them, and those that verify draws.
#include "tools/check/reference/sizes.h"

#include <gtest/gtest.h>

#include <set>

#include "runtime/problem/text.h"
#include "tools/check/reference/evaluation.h"
#include "tools/check/reference/random_problems.h"
#include "tools/check/reference/random_sizes.h"

namespace poolgen::core {
namespace {

Problem parsed(const char *line) {
  Problem problem;
  ProblemError error;
  EXPECT_TRUE(parse_problem(line, problem, error)) << error.message.data();
  return problem;
}

std::string line_at(const char *line, const char *size) {
  try {
    return format_problem(at_size(parsed(line), size).problem).data();
  } catch (const std::invalid_argument &error) {
    return error.what();
  }
}

constexpr const char *stem = "max shape=?x64x?x? kernel=3 stride=2 pad=1 strided=true";
constexpr const char *any_window = "avg shape=?x?x?x? kernel=? stride=? dilation=? pad=?";

TEST(RunTimeSizes, FillEachQuestionMark) {
  for (const char *size : {"shape=2x64x9x8", " SHAPE = [2, 64, 9, 8], kernel = 3X3\r\n"}) {
    EXPECT_EQ(line_at(stem, size), "max shape=2x64x9x8 kernel=3x3 stride=2 pad=1");
  }
  EXPECT_EQ(line_at(stem, ""), "max shape=1x64x56x56 kernel=3x3 stride=2 pad=1");
  EXPECT_EQ(line_at(any_window, ""), "avg shape=1x64x56x56 kernel=3x3 stride=2 pad=1");
  EXPECT_EQ(line_at(any_window, "shape=1x2x8x8 kernel=2"), "avg shape=1x2x8x8 kernel=2x2");
  EXPECT_EQ(line_at(any_window, "shape=1x2x8x8 kernel=3 stride=1 same=upper"),
            "avg shape=1x2x8x8 kernel=3x3 stride=1 pad=1");
  EXPECT_EQ(at_size(parsed(any_window), "shape=1x2x8x8").assumed, "kernel, stride, dilation, pad");
  for (const char *strides : {"y_strides=900x10x5", "y_strides = (900, 10, 5, 1)"}) {
    EXPECT_EQ(at_size(parsed(stem), std::string("shape=1x64x4x4 ") + strides).strides[1],
              (Strides{900, 10, 5}));
  }
}

TEST(RunTimeSizes, ReachTheKernelAsTheyWereWritten) {
  const std::string size = "shape=1x2x8x9 kernel=3 stride=2 pad=1";
  EXPECT_EQ(at_size(parsed(any_window), size).unknowns,
            (std::vector<int64_t>{1, 2, 8, 9, 3, 3, 2, 2, 1, 1, 1, 1, 1, 1}));
  EXPECT_EQ(at_size(parsed(any_window), size + " rounding=ceil").unknowns, std::nullopt);
}

TEST(RunTimeSizes, AreRefusedWithTheCause) {
  for (const auto &[size, cause] : std::initializer_list<std::array<const char *, 2>>{
           {"1x64x8x8", "expected key=value"},
           {"shape=1x32x8x8", "cannot compute"},
           {"shape=1x64x8x8 stride=1", "cannot compute"},
           {"shape=?x64x8x8", "in place of each ?"},
           {"shap=1x64x8x8", "did you mean shape"},
           {"shape=1x64x8x8 x_strides=9x9", "write 3 numbers"},
           {"shape=1x64x8x8 y_strides=4096x64x3", "overlap; use at least 4"},
           {"z_strides=1x1x1", "takes x_strides y_strides"}}) {
    EXPECT_NE(line_at(stem, size).find(cause), std::string::npos) << line_at(stem, size);
  }
  EXPECT_NE(line_at(any_window, "x_strides=9x9x9").find("strided=true"), std::string::npos);
}

TEST(RunTimeSizes, ToVerifyReachEveryEdge) {
  std::set<int64_t> widths;
  std::set<int64_t> batches;
  std::set<Rounding> roundings;
  for (const SizedProblem &sized : sizes_to_verify(parsed(any_window), 1, {})) {
    widths.insert(output_extent(sized.problem, 1));
    batches.insert(sized.problem.shape.batch);
    roundings.insert(sized.problem.op.rounding);
  }
  for (int64_t width = 1; width <= 70; ++width) EXPECT_EQ(widths.count(width), 1U) << width;
  EXPECT_GT(*widths.rbegin(), 4096);
  for (const int64_t batch : {0, 1, 2, 3}) EXPECT_EQ(batches.count(batch), 1U) << batch;
  EXPECT_EQ(roundings.size(), 3U);

  std::set<int64_t> taps;
  for (const SizedProblem &sized :
       sizes_to_verify(parsed("avg shape=?x?x?x? kernel=global"), 1, {})) {
    taps.insert(reference::volume(reference::input_extents(sized.problem)));
  }
  EXPECT_EQ(*taps.begin(), 1);
  EXPECT_LT(*taps.upper_bound(512), 4096);
  EXPECT_GT(*taps.rbegin(), 300'000);
}

// A failure is repeated from its size's text.
TEST(RunTimeSizes, ToVerifyReadBackAsThemselves) {
  Random random(1);
  for (int round = 0; round < 3; ++round) {
    for (const Family family : all_families()) {
      const Problem problem = random_open_problem(family, all_families(), random);
      SCOPED_TRACE(format_problem(problem).data());
      for (const SizedProblem &sized : sizes_to_verify(problem, round, {0.2, true})) {
        const SizedProblem again = at_size(problem, sized.size);
        EXPECT_STREQ(format_problem(again.problem).data(), format_problem(sized.problem).data());
        EXPECT_EQ(again.strides, sized.strides);
        EXPECT_EQ(again.assumed, "");
      }
    }
  }
}

}  // namespace
}  // namespace poolgen::core
