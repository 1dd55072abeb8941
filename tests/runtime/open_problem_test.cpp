// Lines with `?`: their canonical form, what they close to, and which problems their kernels serve.
#include "runtime/problem/open_problem.h"

#include <gtest/gtest.h>

#include <optional>
#include <regex>

#include "tests/runtime/hand_made.h"
#include "tests/runtime/open_lines.h"

namespace poolgen::core {
namespace {

using test::contains;

std::optional<Problem> try_parse(const std::string &line) {
  Problem problem;
  ProblemError error;
  return parse_problem(line, problem, error) ? std::optional(problem) : std::nullopt;
}

std::string text(const Problem &problem) {
  return format_problem(problem).data();
}

// The canonical line, or why there is none.
std::string canonical(const std::string &line) {
  Problem problem;
  ProblemError error;
  return parse_problem(line, problem, error) ? text(problem) : error.message.data();
}

TEST(OpenLine, HasOneCanonicalForm) {
  const std::vector<std::array<std::string, 2>> cases{
      {"max shape=[?, 64, ?, ?] kernel=3 stride=2 pad=1",
       "max shape=?x64x?x? kernel=3x3 stride=2 pad=1"},
      {"avg shape=?x?x7x7 kernel=7", "avg shape=?x?x7x7 kernel=global"},
      {"avg shape=1x8x?x7 output=1", "avg shape=1x8x?x7 kernel=global"},
      {"avg shape=1x8x?x? output=2", "avg shape=1x8x?x? output=2x2"},
      {"avg shape=1x8x?x? kernel=1", "avg shape=1x8x?x? kernel=1x1"},
      {"avg shape=1x8x?x? kernel=2 divisor=valid", "avg shape=1x8x?x? kernel=2x2"},
      {"max shape=1x?x?x?x8 layout=nchw8c kernel=2", "max shape=1x?x?x? layout=nchw8c kernel=2x2"},
      {"max shape=1x8x?x? kernel=3 stride=1 same=upper",
       "max shape=1x8x?x? kernel=3x3 stride=1 pad=1"},
      {"max shape=1x8x?x? kernel=3 stride=2 same=lower",
       "max shape=1x8x?x? kernel=3x3 stride=2 same=lower"},
      {"max shape=1x8x?x? kernel=3 stride=1 ceil_mode=true",
       "max shape=1x8x?x? kernel=3x3 stride=1"},
      {"max shape=1x8x?x? kernel=2 ceil_mode=true", "max shape=1x8x?x? kernel=2x2 rounding=ceil"},
      {"max shape=1x8x9x9 kernel=?x3", "max shape=1x8x9x9 kernel=?x3 stride=?x3"},
      {"max shape=1x8x9x9 kernel=? stride=1 pad=?",
       "max shape=1x8x9x9 kernel=?x? stride=1 pad=?x? pad_end=?x?"},
      {"unpool shape=1x8x?x? kernel=3 stride=2 pad=1",
       "unpool shape=1x8x?x? kernel=3x3 stride=2 pad=1"},
      {"unpool shape=1x8x?x? kernel=2 output=?", "unpool shape=1x8x?x? output=?x?"},
      {"roi_pool shape=1x8x?x9 level_heights=?x? output=2",
       "roi_pool shape=1x8x?x9 levels=2 output=2x2"},
      {"max shape=1x8x4x4 STRIDED=yes kernel=2", "max shape=1x8x4x4 kernel=2x2 strided=true"},
  };
  for (const auto &[line, expected] : cases) EXPECT_EQ(canonical(line), expected);
}

TEST(OpenLine, RefusesWhatNoKernelCanLeaveOpen) {
  const std::vector<std::array<std::string, 2>> cases{
      {"max shape=1x8x9x9 kernel=? indices=i32", "kernel=?: a window may have a ? only"},
      {"avg shape=1x8x9x9 kernel=2 stride=? pass=backward", "stride=?: a window may have a ? only"},
      {"unpool shape=1x8x9x9 kernel=2 pad=?", "pad=?: a window may have a ? only"},
      {"avg shape=1x8x9x9 output=?", "only unpool's output"},
      {"avg shape=1x8x9x9 kernel=2 divisor=?", "cannot be left to run time"},
      {"roi_align shape=1x8x9x9 output=2 samples=?", "cannot be left to run time"},
      {"max shape=1x8x9x9 kernel=3 pad=1 pad_end=?", "both ? or both numbers"},
      {"roi_pool shape=1x8x?x9 level_heights=?x4 output=2", "every level's height is ?"},
      {"max shape=1x8x?x?x? layout=nchw8c kernel=2", "ends in its block"},
      {"max shape=1x8x2x? kernel=3", "fits nowhere"},
      {"max shape=1x?x65536x32768 kernel=2", "over the limit"},
      {"max shape=1x2x32768x32768 kernel=2 strided=true", "elements in one image"},
  };
  for (const auto &[line, part] : cases) EXPECT_TRUE(contains(canonical(line), part));
}

TEST(OpenLine, NamesItsUnknownsInTheLinesOrder) {
  const auto names = [](const std::string &line) {
    std::string all;
    for (const Unknown &unknown : unknowns_of(try_parse(line).value()))
      all.append(" ").append(unknown.name.data());
    return all;
  };
  EXPECT_EQ(
      names("max shape=?x?x? layout=nwc kernel=? dilation=? pad=?"),
      " batch width channels kernel_width stride_width dilation_width pad_width pad_end_width");
  EXPECT_EQ(names("roi_pool shape=1x?x?x? levels=3 output=2"),
            " channels height width height1 height2 width1 width2");
  EXPECT_EQ(names("unpool shape=1x2x?x3x3 output=?x6x?"), " depth output_depth output_width");
}

void expect_operands_from_slots(const Problem &open, const Problem &fixed,
                                const ExtentValues &extents) {
  const Operands expected = operands_of(fixed);
  const Operands operands = operands_of(open);
  for (int number = 0; number < operands.count; ++number) {
    const Operand &operand = operands.items[number];
    for (int axis = 0; axis < operand.rank; ++axis) {
      const auto [slot, divisor] = operand.sources[axis];
      EXPECT_EQ(
          is_open_extent(open, operand, axis) ? extents[slot] / divisor : operand.extents[axis],
          expected.items[number].extents[axis]);
    }
  }
  const ExtentValues compiled_in = extent_values(open, 0);
  for (int slot = batch_slot; slot < first_stride_slot; ++slot)
    EXPECT_TRUE(is_run_time(open, slot) || extents[slot] == compiled_in[slot]) << "slot " << slot;
}

TEST(OpenProblem, ClosesToAndServesTheLineThatItWasMadeFrom) {
  test::OpenLineDrawer drawer;
  int valid = 0;
  for (int trial = 0; trial < 8000 && !HasFailure(); ++trial) {
    const test::OpenLine line = drawer.draw();
    SCOPED_TRACE(line.fixed + "\n" + line.partly_open + "\n" + line.open);
    const std::optional<Problem> fixed = try_parse(line.fixed);
    const std::optional<Problem> open = try_parse(line.open);
    ASSERT_TRUE(open || !fixed) << canonical(line.open);
    if (!open) continue;
    ASSERT_EQ(canonical(text(*open)), text(*open));
    ASSERT_EQ(unknowns_of(*open).count, static_cast<int>(line.values.size()));

    Problem closed;
    ExtentValues extents;
    ProblemError error;
    ASSERT_EQ(close_problem(*open, line.values.data(), closed, extents, error), fixed.has_value());
    if (!fixed) continue;
    ++valid;
    EXPECT_EQ(text(closed), text(*fixed));
    expect_operands_from_slots(*open, *fixed, extents);
    ASSERT_TRUE(serves(*open, *fixed, extents));
    expect_operands_from_slots(*open, *fixed, extents);
    EXPECT_TRUE(serves(*open, try_parse(line.partly_open).value(), extents));
    EXPECT_EQ(serves(*fixed, *open, extents), line.values.empty());

    // Open pads serve every rounding.
    static const std::regex rounding(R"((pad=[?x]+ pad_end=[?x]+) rounding=\w+)");
    const std::optional<Problem> plain = try_parse(std::regex_replace(line.open, rounding, "$1"));
    ASSERT_TRUE(serves(plain.value(), *fixed, extents));
    expect_operands_from_slots(*plain, *fixed, extents);
  }
  EXPECT_GT(valid, 2000);
}

TEST(OpenProblem, ServesOnlyWhatItComputes) {
  struct Case {
    const char *compiled;
    const char *wanted;
    bool serves;
  };
  const char *any = "avg shape=?x?x?x? kernel=? dilation=? pad=?";
  const std::vector<Case> cases{
      {any, "avg shape=1x8x9x9 kernel=2 ceil_mode=true", true},
      {any, "avg shape=1x8x9x9 output=3", true},
      {any, "avg shape=1x8x?x? kernel=global", true},
      {any, "avg shape=1x8x?x? kernel=3 stride=2 same=lower", true},
      {any, "avg shape=1x8x?x? kernel=3 stride=2 pad=1 rounding=ceil", true},
      {any, "avg shape=1x8x9x9 kernel=3 pad=1 divisor=valid", false},
      {any, "avg shape=1x8x9x9 output=5", false},
      {any, "avg shape=1x8x9x9 kernel=2 dtype=f16", false},
      {any, "avg shape=1x8x9x9 kernel=2 strided=true", false},
      {any, "avg shape=1x2x32768x32768 kernel=2", false},
      {"avg shape=?x2x32768x32768 kernel=2", "avg shape=1x2x32768x32768 kernel=2", true},
      {"max shape=1x8x?x? kernel=2", "max shape=1x8x8x8 kernel=2 ceil_mode=true", true},
      {"max shape=1x8x?x? kernel=2", "max shape=1x8x9x8 kernel=2 ceil_mode=true", false},
      {"max shape=1x8x?x? kernel=2", "max shape=1x8x?x? kernel=2 ceil_mode=true", false},
      {"max shape=1x8x?x? kernel=2", "max shape=2x8x8x8 kernel=2", false},
      {"max shape=1x8x?x? kernel=2", "max shape=?x8x?x? kernel=2", false},
      {"max shape=1x8x?x? kernel=2 pad=?x0", "max shape=1x8x9x9 kernel=2 ceil_mode=true", false},
      {"max shape=1x8x?x? kernel=1 stride=? pad=?", "max shape=1x8x?x? kernel=global", false},
      {"max shape=1x8x8x8 kernel=2 strided=true", "max shape=1x8x8x8 kernel=2", true},
      {"unpool shape=?x?x?x? output=?", "unpool shape=1x8x?x? kernel=2", true},
      {"unpool shape=?x?x?x? kernel=2", "unpool shape=1x8x4x4 output=9", false},
  };
  for (const Case &one : cases) {
    ExtentValues extents;
    EXPECT_EQ(serves(try_parse(one.compiled).value(), try_parse(one.wanted).value(), extents),
              one.serves)
        << one.compiled << "\n"
        << one.wanted;
  }
}

}  // namespace
}  // namespace poolgen::core
