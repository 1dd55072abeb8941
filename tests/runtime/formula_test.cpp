// The notation is in generated libraries, so these results may never change.
#include "runtime/gpu/formula.h"

#include <gtest/gtest.h>

#include <string>

#include "runtime/problem/extents.h"

namespace poolgen::core {
namespace {

int64_t result_of(const char *formula) {
  const ExtentValues extents{0, 5, 12};
  EXPECT_TRUE(is_formula(formula)) << formula;
  return evaluate_formula(formula, extents.data());
}

TEST(Formulas, ComputeEachOperator) {
  EXPECT_EQ(result_of("$1 #7 *0,1"), 35);
  EXPECT_EQ(result_of("| $1 $2 +0,1 -2,0"), 12);
  EXPECT_EQ(result_of("$1 $2 m0,1"), 5);
  EXPECT_EQ(result_of("$1 $2 M0,1"), 12);
  EXPECT_EQ(result_of("$1 $2 <0,1 :2,1,0"), 12);
  EXPECT_EQ(result_of("$1 $2 =0,1 :2,1,0"), 5);
  EXPECT_EQ(result_of("$0 $1 !0,1 $2"), 12);
  EXPECT_EQ(result_of("$2 $1 !0,1 $2"), 5);
}

TEST(Formulas, DivideAsHalideDoes) {
  EXPECT_EQ(result_of("#-7 #2 /0,1"), -4);
  EXPECT_EQ(result_of("#-7 #2 %0,1"), 1);
  EXPECT_EQ(result_of("#-7 #-2 /0,1"), 4);
  EXPECT_EQ(result_of("#7 #0 /0,1"), 0);
}

TEST(Formulas, RefuseExtentsThatOverflow) {
  EXPECT_LT(result_of("#4294967296 *0,0 #1"), 0);
}

TEST(Formulas, AreCheckedBeforeUse) {
  std::string too_long = "#0";
  for (int i = 0; i < max_formula_steps; ++i) too_long += " #0";
  for (const char *text : {"", "| ", "#", "$82", "$-1", "#1 +0", "#1 +0,1", "#1 ^0,0", "#1x",
                           "#1 :0,0,0,0", too_long.c_str()}) {
    EXPECT_FALSE(is_formula(text)) << text;
  }
}

}  // namespace
}  // namespace poolgen::core
