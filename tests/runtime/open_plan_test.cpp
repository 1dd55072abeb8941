// Plans with `?`s, fallbacks and strides, over kernels that only record what they are told.
#include <gtest/gtest.h>

#include <cstring>

#include "runtime/problem/extents.h"
#include "tests/runtime/hand_made.h"

namespace poolgen::test {
namespace {

using core::AxisField;
using Numbers = std::vector<int64_t>;

Numbers told;  // the extents of the last call

class OpenPlan : public testing::Test {
 protected:
  OpenPlan() { told.clear(); }

  void add(const char *name, const char *line) {
    library.add(name, line).run_tasks = [](void *const *, void *, const int64_t *extents, int32_t,
                                           int32_t) {
      told.assign(extents, extents + core::slot_count);
      return 0;
    };
  }

  Plan plan_for(const char *line, const PlanOptions &options = {}) const {
    return {line, {&library.table}, options};
  }

  Plan only(const char *line) {
    add("pool", line);
    return plan_for(line);
  }

  // Input, output, size, stride, dilation and both pads.
  static Numbers told_of(int axis) {
    const auto first = told.begin() + core::axis_slot(axis, AxisField::input);
    return {first, first + core::axis_fields};
  }

  static Numbers told_strides(int operand) {
    const auto first = told.begin() + core::stride_slot(operand, 0);
    return {first, first + 3};
  }

  HandMadeLibrary library;
  std::vector<float> x = std::vector<float>(4096);
  std::vector<float> y = std::vector<float>(4096, 7);
};

TEST(OpenProblem, GivesShapesOnceItsExtentsAreKnown) {
  const Problem problem("max shape=?x8x?x9 kernel=3 stride=2 same=upper");
  EXPECT_EQ(problem.extent_names(), (std::vector<std::string>{"batch", "height"}));
  EXPECT_EQ(problem.operand("y").shape, (Numbers{POOLGEN_OPEN_EXTENT, 8, POOLGEN_OPEN_EXTENT, 5}));
  EXPECT_EQ(problem.operand("y").bytes, 0U);
  EXPECT_EQ(problem.operand_for("y", {2, 7}).shape, (Numbers{2, 8, 4, 5}));
  EXPECT_EQ(problem.operand_for("y", {2, 7}).bytes, 1280U);

  const auto refuses = [&](const Numbers &extents, const char *part) {
    return fails(POOLGEN_INVALID_ARGUMENT, part, [&] { problem.operands_for(extents); });
  };
  EXPECT_TRUE(refuses({2}, "give these 2, in order: batch height"));
  EXPECT_TRUE(refuses({2, 0}, "batch=2 height=0: height: 0 is out of range"));
  EXPECT_TRUE(refuses({INT64_MIN, INT64_MAX}, "batch: -9223372036854775808 is out of range"));
  EXPECT_TRUE(refuses({1, 1 << 25}, "elements in one image"));
}

TEST_F(OpenPlan, TakesTheMostSpecificKernelAndSaysSo) {
  const char *line = "max shape=2x4x8x8 kernel=3 stride=2 pad=1";
  struct Step {
    const char *name;
    const char *line;
    poolgen_match match;
  };
  for (const Step &step : std::vector<Step>{
           {"any", "max shape=?x?x?x? kernel=?x? stride=?x? dilation=?x? pad=?x?",
            POOLGEN_MATCH_GENERIC},
           {"three", "max shape=?x?x?x? kernel=3x3 stride=?x? pad=?x?", POOLGEN_MATCH_FIXED_WINDOW},
           {"sizes", "max shape=2x4x?x? kernel=3 stride=2 pad=1", POOLGEN_MATCH_FIXED_WINDOW},
           {"view", "max shape=2x4x8x8 kernel=3 stride=2 pad=1 strided=true",
            POOLGEN_MATCH_FIXED_IMAGE},
           {"batches", "max shape=?x4x8x8 kernel=3 stride=2 pad=1", POOLGEN_MATCH_FIXED_IMAGE},
           {"exact", line, POOLGEN_MATCH_EXACT}}) {
    add(step.name, step.line);
    const Plan plan = plan_for(line, PlanOptions().least_match(step.match));
    EXPECT_STREQ(plan.kernel().name, step.name);
    EXPECT_EQ(plan.match(), step.match);
    plan.run({x.data(), y.data()});
    EXPECT_EQ(told_of(1),
              (Numbers{8, 4, 3, 2, 1, 1, std::strcmp(step.name, "sizes") == 0 ? 1 : 0}));
    EXPECT_EQ(told_strides(1), (Numbers{64, 16, 4}));
    if (step.match == POOLGEN_MATCH_EXACT) continue;
    EXPECT_TRUE(contains(plan.explain(), "fallback, compiled for"));
    const auto refuse_fallbacks = [&] {
      plan_for(line, PlanOptions().least_match(POOLGEN_MATCH_EXACT));
    };
    EXPECT_TRUE(fails(POOLGEN_NO_KERNEL, "a fallback that least_match refuses", refuse_fallbacks));
    EXPECT_TRUE(fails(POOLGEN_NO_KERNEL,
                      "problem = \"max shape=2x4x8x8 kernel=3x3 stride=2 pad=1\"",
                      refuse_fallbacks));
  }
  EXPECT_STREQ(plan_for(line).kernel().name, "exact");
  EXPECT_TRUE(contains(plan_for(line).explain(), "a more specific kernel is available"));
  EXPECT_STREQ(plan_for("max shape=?x4x?x? kernel=3 stride=2 pad=1").kernel().name, "three");
  EXPECT_TRUE(fails(POOLGEN_NO_KERNEL, "the nearest is net.three",
                    [&] { plan_for("max shape=1x4x9x9 kernel=3 stride=1 dtype=f16"); }));
}

TEST_F(OpenPlan, AppliesItsOwnRulesForAMoreOpenKernel) {
  add("any", "avg shape=?x?x?x? kernel=? dilation=? pad=?");
  const Numbers extents{3, 9, 10};
  const auto run = [&](const char *line) {
    plan_for(line).run({x.data(), y.data()}, RunOptions().extents(extents));
    EXPECT_EQ(Numbers(told.begin(), told.begin() + 3), (Numbers{0, 3, 4}));
    return told_of(1);
  };
  EXPECT_EQ(run("avg shape=?x4x?x? kernel=3 stride=2 same=lower"), (Numbers{10, 5, 3, 2, 1, 1, 0}));
  EXPECT_EQ(run("avg shape=?x4x?x? kernel=3 rounding=ceil"), (Numbers{10, 4, 3, 3, 1, 0, 0}));
  EXPECT_EQ(run("avg shape=?x4x?x? kernel=global"), (Numbers{10, 1, 10, 1, 1, 0, 0}));
  EXPECT_TRUE(
      fails(POOLGEN_INVALID_ARGUMENT, "fits nowhere", [&] { run("avg shape=?x4x?x? kernel=10"); }));
}

TEST_F(OpenPlan, RefusesAnImageThatOnlyItsKernelCannotIndex) {
  add("three", "max shape=?x?x?x? kernel=3 stride=? pad=?");
  EXPECT_TRUE(fails(POOLGEN_NO_KERNEL, "[[kernel]]",
                    [&] { plan_for("max shape=?x2x32768x32768 kernel=3"); }));
}

TEST_F(OpenPlan, AnEmptyBatchFillsOutputsWithoutTheKernel) {
  const Numbers empty{0};
  only("max shape=?x2x4x4 kernel=2").run({nullptr, nullptr}, RunOptions().extents(empty));
  plan_for("max shape=0x2x4x4 kernel=2").run({nullptr, nullptr});

  only("subsample shape=?x2x4x4 kernel=2 pass=backward")
      .run({nullptr, x.data(), nullptr, nullptr, y.data(), &y[3]}, RunOptions().extents(empty));
  EXPECT_EQ(std::vector(y.begin(), y.begin() + 6), (std::vector<float>{0, 0, 7, 0, 0, 7}));

  std::array<uint8_t, 3> codes{};
  std::array<int32_t, 3> indices{};
  const Plan roi = only(
      "roi_align shape=?x1x4x4 dtype=u8 output=1 samples=1 roi_reduce=max indices=i32 out_zero=9");
  EXPECT_TRUE(fails(POOLGEN_BAD_BOX, "zeros", [&] {
    roi.run({nullptr, x.data(), codes.data(), indices.data()},
            RunOptions().extents(empty).boxes(2));
  }));
  EXPECT_EQ(codes, (std::array<uint8_t, 3>{9, 9, 0}));
  EXPECT_EQ(indices, (std::array<int32_t, 3>{-1, -1, 0}));
  EXPECT_TRUE(told.empty());
}

TEST_F(OpenPlan, ChecksStridesAndPassesThemOn) {
  const Plan plan = only("max shape=2x4x2x3 layout=nhwc kernel=2 strided=true");
  const auto run = [&](const Plan &with, const Numbers &of_x, const Numbers &of_y, float *output) {
    const std::array<const int64_t *, 2> strides{of_x.empty() ? nullptr : of_x.data(), of_y.data()};
    with.run({x.data(), output}, RunOptions().strides(strides.data()));
  };
  // y's width is 1, so that stride means nothing.
  run(plan, {}, {20, 10, -5, 1}, y.data());
  EXPECT_EQ(told_strides(0), (Numbers{24, 6, 3}));
  EXPECT_EQ(told_strides(1), (Numbers{20, 10, 3}));
  run(plan, {0, 0, 0, 1}, {3, 6, 0, 1}, y.data());
  run(plan, {48, 12, 6, 1}, {48, 12, 6, 1}, &x[3]);

  const auto refuses = [&](const Numbers &of_x, const Numbers &of_y, float *output,
                           const char *part) {
    return fails(POOLGEN_INVALID_ARGUMENT, part, [&] { run(plan, of_x, of_y, output); });
  };
  EXPECT_TRUE(refuses({48, 12, 6, 1}, {48, 12, 6, 1}, &x[2], "y overlaps x"));
  EXPECT_TRUE(refuses({48, 12, 6, 1}, {48, 12, 6, 1}, &x[4], "y overlaps x"));
  EXPECT_TRUE(refuses({}, {6, -3, 3, 1}, y.data(), "strides 6, -3, 3, 1; none may be negative"));
  EXPECT_TRUE(refuses({}, {12, 6, 6, 2}, y.data(), "the last must be 1"));
  EXPECT_TRUE(refuses({}, {0, 3, 3, 1}, y.data(), "addresses of their own"));
  EXPECT_TRUE(refuses({}, {5, 3, 3, 1}, y.data(), "addresses of their own"));
  EXPECT_TRUE(refuses({}, {3, INT32_MAX - 2, 3, 1}, y.data(), "may span at most"));
  EXPECT_TRUE(refuses({}, {INT64_MAX, 3, 3, 1}, y.data(), "may span at most"));

  // What a plan accepts does not depend on which kernel it found.
  const Plan dense = plan_for("max shape=2x4x2x3 layout=nhwc kernel=2");
  run(dense, {}, {6, 3, 99, 1}, y.data());
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "strided=true",
                    [&] { run(dense, {}, {7, 3, 3, 1}, y.data()); }));
}

TEST_F(OpenPlan, ReadsTheShorterStructsOfVersionOne) {
  const char *line = "max shape=1x1x4x4 kernel=2";
  add("pool", line);
  constexpr size_t kernel_bytes = offsetof(poolgen_kernel, scratch_formula);
  std::vector<size_t> kernel(kernel_bytes / sizeof(size_t));
  std::memcpy(kernel.data(), library.table.kernels[0], kernel_bytes);
  kernel[0] = kernel_bytes;
  const auto *row = reinterpret_cast<const poolgen_kernel *>(kernel.data());
  const poolgen_library old{sizeof old, 1, "old", 1, &row};

  const std::array<void *, 2> operands{x.data(), y.data()};
  poolgen_run_args args = RunOptions().extents(nullptr, 99).get();
  args.struct_size = offsetof(poolgen_run_args, extents);
  args.operands = operands.data();
  args.operand_count = operands.size();
  EXPECT_EQ(poolgen_plan_run(Plan(line, {&old}).get(), &args, nullptr), POOLGEN_OK);
  EXPECT_FALSE(told.empty());
}

}  // namespace
}  // namespace poolgen::test
