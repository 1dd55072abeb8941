// Forward windows with a `?` or strides. Each kernel is tried at sizes that reach all of its cases.
#include <gtest/gtest.h>

#include "generator/support/problem_strings.h"
#include "schedules/cases.h"
#include "tests/kernels/target_checks.h"
#include "tools/check/reference/random_problems.h"
#include "tools/check/reference/sizes.h"

namespace poolgen::core {
namespace {

const std::vector<Scheduled> common = {
    {"avg shape=?x16x?x? kernel=3 stride=1 pad=1 divisor=valid", ""},
    {"max shape=?x?x?x24 layout=nhwc kernel=5 stride=1 pad=2", ""},
};

// Each algorithm, each rule that settles a window at run time, and sums of any length.
const std::vector<Scheduled> every_kind = {
    {"max shape=?x?x?x? kernel=3 stride=2 pad=1", "strips"},
    {"avg shape=1x16x?x? dtype=f16 kernel=3 stride=2 rounding=ceil", "strips"},
    {"max shape=1x16x?x? dtype=u8 kernel=2x3 stride=1 dilation=2 pad=1x2 pad_end=0x3 strided=true",
     ""},
    {"max shape=?x?x?x? kernel=9 stride=1 pad=4", ""},
    {"avg shape=?x?x?x? layout=nhwc dtype=i8 kernel=7 stride=2 same=lower", ""},
    {"avg shape=1x?x?x3 layout=nhwc kernel=3 stride=1 pad=1", ""},
    {"avg shape=?x?x?x? kernel=global", ""},
    {"lp shape=?x?x?x? layout=nhwc dtype=f64 kernel=global strided=true", ""},
    {"avg shape=?x?x?x? output=6x5", ""},
    {"max shape=?x?x?x? layout=nchw8c output=1x3", ""},
    {"subsample shape=2x?x? kernel=5 stride=3 pad=2 rounding=ceil_keep", ""},
    {"max shape=1x?x?x?x? layout=ndhwc kernel=2 strided=true", ""},
    {"max shape=?x?x? layout=nwc kernel=64 stride=32", ""},
    {"max shape=?x?x?x? kernel=5 stride=? pad=?", ""},
    {"avg shape=?x?x?x? layout=nhwc kernel=? stride=? dilation=? pad=?", ""},
};

std::vector<Scheduled> by_rule(std::vector<Scheduled> texts) {
  for (Scheduled &text : texts) text.schedule = "";
  return texts;
}

TEST(Kernels_open_windows, Common) {
  expect_verified(Target::x86_avx2, common);
}

TEST(FullKernels_open_windows, EveryKind) {
  expect_verified(Target::x86_avx2, every_kind);
}

TEST(Kernels_open_windows, AnEmptyBatchTakesAnyRounding) {
  expect_verified(Target::x86_avx2,
                  {{"max shape=0x2x?x? kernel=3 stride=? dilation=2 pad=? rounding=ceil", "",
                    "shape=0x2x5x11 stride=2x4 pad=0x4 rounding=ceil_keep"}});
}

// No buffer holds such a window, so the last resort must do without.
TEST(FullKernels_open_windows, WindowsOfAnyLength) {
  const char *const wide = "shape=1x2x100000x3 kernel=2x100000 stride=1x2 dilation=1";
  const char *const tall = "shape=1x100000x2x3 kernel=100000x2 stride=2x1 dilation=1";
  std::vector<Scheduled> texts;
  for (const char *problem :
       {"avg shape=?x?x?x3 layout=nhwc kernel=? stride=? dilation=? rounding=ceil_keep",
        "avg shape=?x?x?x3 layout=nhwc kernel=? stride=? dilation=? rounding=ceil",
        "lp shape=1x?x?x3 layout=nhwc kernel=? stride=? dilation=? rounding=ceil_keep",
        "max shape=1x?x?x3 layout=nhwc kernel=? stride=? dilation=? rounding=ceil_keep"}) {
    for (const char *size : {wide, tall}) texts.push_back({problem, "", size});
  }
  texts.push_back({"avg shape=2x?x?x? dtype=u8 output=3", "", "shape=2x1x1x329676"});
  texts.push_back({"max shape=1x1x?x? kernel=?x3 stride=1 dilation=?", "",
                   "shape=1x1x2x200005 kernel=2x3 dilation=1x100000"});
  expect_verified(Target::x86_avx2, texts);
}

// The kernel has cases for whole 2x2 and 4x4 tiles, which must not take a last partial one.
TEST(FullKernels_open_windows, ACeilingOverTiles) {
  const char *any = "avg shape=?x?x?x? kernel=? stride=? pad=?";
  expect_verified(Target::x86_avx2,
                  {{any, "", "shape=1x2x7x35 kernel=4 stride=4 pad=0 rounding=ceil"},
                   {any, "", "shape=1x2x33x71 kernel=2 stride=2 pad=0 rounding=ceil"}});
}

TEST(FullKernels_open_windows, OtherCpus) {
  for (const Target target : {Target::x86_avx512, Target::arm_neon})
    expect_verified(target, common);
}

// Each size is one that only the cases with large tiles or few channels take.
TEST(FullKernels_open_windows, LargeTilesOnGpus) {
  const char *pixels = "max shape=?x?x?x? layout=nhwc dtype=u8 kernel=19 stride=1 pad=9";
  const char *planes = "avg shape=?x?x?x? kernel=11 stride=1 pad=5 divisor=valid";
  const char *sound = "avg shape=?x?x? layout=nwc kernel=300 stride=1";
  expect_verified_on_gpus({
      {pixels, "", "shape=2x41x133x1"},
      {pixels, "", "shape=1x39x144x1"},
      {pixels, "", "shape=1x45x131x3"},
      {pixels, "", "shape=1x38x130x4"},
      {planes, "", "shape=2x1x27x140"},
      {planes, "", "shape=1x2x25x131"},
      {planes, "", "shape=2x11x14x15"},
      {sound, "", "shape=2x1200x2"},
      {"max shape=?x?x?x? kernel=7 stride=1 pad=3 indices=i64", "", "shape=1x2x19x131"},
      {"avg shape=?x?x?x? layout=nhwc kernel=9 stride=1 pad=4 pass=backward", "",
       "shape=1x21x135x3"},
  });
}

TEST(FullKernels_open_windows, Gpus) {
  expect_verified_on_gpus(common);
  expect_verified_on_gpus(by_rule({every_kind.begin() + 4, every_kind.end()}));
}

// Each has a case that is scheduled for a single plane, and serves any number.
TEST(FullKernels_open_windows, OpenPlanesOnAGpu) {
  expect_verified_on_gpus({{"avg shape=2x?x?x? kernel=global strided=true", ""},
                           {"max shape=1x?x?x? layout=nchw8c kernel=global strided=true", ""},
                           {"avg shape=1x?x?x? layout=nchw16c dtype=f64 kernel=? stride=2", ""}});
}

// Halide cannot bound the sums of their leading cases.
TEST(FullKernels_open_windows, OpenAdaptiveOnAGpu) {
  expect_verified_on_gpus(
      {{"avg shape=?x?x?x? output=7x7", ""}, {"max shape=?x?x?x? output=7x7", ""}});
}

TEST(FullKernels_open_windows, LongWindowsOnAGpu) {
  expect_verified_on_gpus({{"max shape=?x?x?x? kernel=3x10 stride=4 same=upper", ""},
                           {"avg shape=?x?x?x? kernel=7 stride=2 pad=3", ""},
                           {"max shape=?x?x?x? kernel=13 stride=? pad=?", ""}});
}

// In each, the usual stride, dilation, window or image is not valid.
const std::vector<Scheduled> unusual = {
    {"avg shape=1x2x?x? kernel=3 dilation=? pad=3", ""},
    {"max shape=?x3x1x? kernel=2 stride=? rounding=ceil", ""},
    {"max shape=?x1x5x4 layout=nhwc kernel=?x? stride=1", ""},
    {"max shape=?x?x? kernel=5 stride=1 indices=u8 index_scope=tensor", ""},
};

TEST(Kernels_open_windows, UnusualProblemsHaveASizeAndCasesWithOutputs) {
  std::vector<Problem> problems;
  problems.reserve(unusual.size());
  for (const Scheduled &text : unusual) problems.push_back(problem_from_text(text.problem));
  Random random(1);
  while (problems.size() < 200) {
    problems.push_back(random_open_problem(Family::windows, all_families(), random));
  }
  for (const Problem &problem : problems) {
    SCOPED_TRACE(text_of(problem));
    EXPECT_NO_THROW(at_size(problem, ""));
    for (const Target target : {Target::x86_avx2, Target::cuda}) {
      for (const Case &part : cases_of(problem, target, default_schedule(problem, target))) {
        for (int axis = 0; axis < problem.shape.rank; ++axis) {
          EXPECT_GE(output_extent(part.problem, axis), 1);
        }
      }
    }
  }
}

TEST(FullKernels_open_windows, UnusualProblems) {
  expect_verified(Target::x86_avx2, unusual);
  expect_verified_on_gpus(unusual);
}

}  // namespace
}  // namespace poolgen::core
