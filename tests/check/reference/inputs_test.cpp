// The seeded problems and inputs reach the cases that they are meant to.
#include "tools/check/reference/inputs.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "generator/support/problem_strings.h"
#include "poolgen_library.h"
#include "runtime/problem/key_table.h"
#include "tools/check/reference/random_problems.h"
#include "tools/check/reference/reference.h"

namespace poolgen::core {
namespace {

TEST(RandomProblems, UseEveryOption) {
  Random random(1);
  std::string lines;
  for (const Family family : all_families()) {
    for (int i = 0; i < 60; ++i)
      lines += text_of(random_problem(family, all_families(), random)) + " ";
  }
  for (const char *option :
       {"nwc",          "ndhwc",     "nchw8c",      "nchw16c",       "=f16",       "=bf16",
        "=f64",         "=i8",       "dilation=",   "pad_end=",      "=ceil ",     "=ceil_keep",
        "=valid",       "divisor=6", "indices=u8",  "=tensor",       "=column",    "=ignore",
        "max_grad=all", "p=1.5",     "lp_abs=",     "=mean",         "out_scale=", "=even_stored",
        "=away",        "=zero",     "=max_corner", "roi_min_size=", "levels=",    "subsample",
        "shape=0x"}) {
    EXPECT_NE(lines.find(option), std::string::npos) << option;
  }
}

// A new row in either table fails here until the sweep draws it.
TEST(RandomProblems, UseEveryOperatorAndKey) {
  Random random(1);
  std::string lines;
  for (const Family family : all_families()) {
    for (int i = 0; i < 200; ++i) {
      const auto draw = i % 2 == 0 ? random_problem : random_open_problem;
      lines += "\n" + text_of(draw(family, all_families(), random));
    }
  }
  for (const OperatorInfo &info : operator_table) {
    EXPECT_NE(lines.find("\n" + std::string(info.name) + " "), std::string::npos) << info.name;
  }
  for (const KeyInfo &info : key_table) {
    const bool is_shorthand = info.key == Key::ceil_mode || info.key == Key::count_include_pad;
    EXPECT_EQ(lines.find(" " + std::string(info.name) + "=") == std::string::npos, is_shorthand)
        << info.name;
  }
}

TEST(Inputs, AreRightForEveryFamilyAndPattern) {
  Random random(2);
  for (const Family family : all_families()) {
    for (int i = 0; i < 5; ++i) {
      const Problem problem = random_problem(family, all_families(), random);
      for (const Pattern pattern : patterns_for(problem)) {
        SCOPED_TRACE(text_of(problem) + " on " + name_of(pattern));
        const Expected expected = compute_reference(problem, make_inputs(problem, pattern, 1, 8));
        if (problem.op.has(Trait::boxes) && problem.shape.batch > 0) {
          EXPECT_EQ(expected.status, pattern == Pattern::faults ? POOLGEN_BAD_BOX : POOLGEN_OK);
        }
        // A perfect kernel passes: no bound is tighter than the type's own rounding.
        for (const ExpectedOutput &output : expected.outputs) {
          EXPECT_EQ(find_mismatch(output, output.rounded()), std::nullopt);
        }
      }
    }
  }
}

TEST(Inputs, DependOnTheSeedAlone) {
  const Problem problem = problem_from_text("max shape=1x2x8x8 kernel=2");
  const auto x = [&](uint64_t seed) {
    return make_inputs(problem, Pattern::noise, seed, 0)[0].bytes;
  };
  EXPECT_EQ(x(1), x(1));
  EXPECT_NE(x(1), x(2));
}

TEST(Inputs, LeaveMostOutputsFiniteAmongNans) {
  for (const char *line : {"max shape=1x16x20x20 kernel=2", "avg shape=1x64x9x9 kernel=global"}) {
    const Problem problem = problem_from_text(line);
    const std::vector<double> y =
        compute_reference(problem, make_inputs(problem, Pattern::nans, 1, 0)).outputs[0].values;
    const size_t nans =
        std::count_if(y.begin(), y.end(), [](double value) { return std::isnan(value); });
    EXPECT_GT(nans, y.size() / 20) << line;
    EXPECT_LT(nans, y.size() / 2) << line;
  }
}

TEST(Inputs, OrdinaryBoxesLieInTheMapWithSidesOf4To32Cells) {
  Random random(1);
  const Tensor rois =
      make_boxes(problem_from_text("roi_align shape=2x1x20x300 output=7 scale=0.25"),
                 Pattern::noise, random, 200);
  for (int64_t box = 0; box < 200; ++box) {
    for (const auto &[column, extent] : {std::pair(1, 300.0), {2, 20.0}}) {
      const double low = rois.get(box * 5 + column) / 4;
      const double high = rois.get(box * 5 + column + 2) / 4;
      EXPECT_TRUE(low >= 0 && high <= extent && high - low > 3.999 && high - low < 32.001) << box;
    }
  }
}

}  // namespace
}  // namespace poolgen::core
