// Expressions and pad modes in the problem line: what they become, and what is refused.
#include <gtest/gtest.h>

#include <string>

#include "poolgen.hpp"
#include "tests/runtime/hand_made.h"

namespace {

using poolgen::test::contains;

const std::string plain = "avg shape=2x3x8x9 kernel=3x3 stride=1 pad=1";

std::string canonical(const std::string &line) {
  try {
    return std::string(poolgen::Problem(line).text());
  } catch (const poolgen::Error &error) {
    return std::string("refused: ") + error.what();
  }
}

std::string repeated(const std::string &text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(Expressions, ArePrintedAfreshFromTheirTrees) {
  for (const auto &[written, printed] : std::vector<std::pair<std::string, std::string>>{
           {"{ WHERE( y==x ,X, 0.0 ) }", "{where(y==x,x,0)}"},
           {"\"{y\t*\n+2.50}\"", "{y*2.5}"},
           {"{y \u00d7 gain [ C ]}", "{y*gain[c]}"},
           {"{((y)) - (x - 1) - (x * 2)}", "{y-(x-1)-x*2}"},
           {"{(y + x) / (2 * x) * -(x + 1) - -y}", "{(y+x)/(2*x)*-(x+1)--y}"},
           {"{(y < 1) >= (x != 1e-6)}", "{(y<1)>=(x!=1e-6)}"},
           {"{max(y, -INF) / max[w, n] + p[ ] * 0.100000001}", "{max(y,-inf)/max[w,n]+p[]*0.1}"}}) {
    const std::string line = plain + " post=" + printed;
    EXPECT_EQ(canonical("avg post = " + written + ", shape=2x3x8x9 kernel=3 stride=1 pad=1"), line);
    EXPECT_EQ(canonical(line), line);
  }
  EXPECT_EQ(canonical(plain + " pre={(x)} post={y} out_dtype=f32"), plain);
}

TEST(Expressions, NameOperandsThatFollowX) {
  const poolgen::Problem problem(
      "max shape=2x8x6x3 layout=nhwc dtype=u8 kernel=2 out_dtype=f16 post={y*b[w,h] + s[] + a[c]}"
      " pre={x*a[c] + m[n,w]}");
  std::string listed;
  for (const poolgen::Operand &operand : problem.operands()) {
    listed += std::string(operand.name) + ":" + std::to_string(operand.dtype);
    for (const int64_t extent : operand.shape) listed += "," + std::to_string(extent);
    listed += " ";
  }
  EXPECT_EQ(listed, "x:3,2,8,6,3 a:0,3 m:0,2,6 b:0,3,4 s:0 y:1,2,4,3,3 ");
}

TEST(Expressions, RefusalsGiveTheColumnAndTheFix) {
  for (const auto &[keys, part] : std::vector<std::pair<std::string, std::string>>{
           {"pre={1 + sigmod(x)}", "column 5: unknown function sigmod; did you mean sigmoid?"},
           {"pre={tanh(x)}", "use one of: min max abs"},
           {"pre={x*gain[c] + gian}", "column 13: unknown name gian"},
           {"pre={x*gain[c] + gian}", "did you mean gain?"},
           {"pre={x + y}", "column 5: y is the window's result"},
           {"pre={x^2}", "column 2: expected an operator before ^2; write a power as pow(a, b)"},
           {"pre={2x}", "column 1: 2x is not a number"},
           {"pre={1e39}", "too large for an f32"},
           {"pre={(x}", "column 3: expected a ), but the expression ends"},
           {"pre={}", "column 1: expected a number"},
           {"pre={x post={y}", "column 3: expected an operator"},
           {"pre=relu(x)", "between { and }"},
           {"pre={relu(x)", "between { and }"},
           {"pre={clamp(x, 1)}", "clamp takes 3 arguments, not 2"},
           {"pre={0 < x < 1}", "column 7: comparisons do not chain"},
           {"pre={x[c]}", "takes no axes"},
           {"pre={a[d]}", "column 3: this shape has no axis d; use n, c, h or w"},
           {"pre={a[c,c]}", "repeated"},
           {"pre={a[c]} post={A[c]}", "other axes or capitals"},
           {"pre={a[]+b[]+c[]+d[]+e[]} post={f[]+g[]+h[]+i[]}",
            "column 13: pre and post name at most 8"},
           {"pre={" + std::string(25, 'a') + "[]}", "at most 24 characters"},
           {"pre={x" + repeated("+1", 50) + "}", "at most 100 numbers"},
           {"pre={" + repeated("(", 33) + "x" + repeated(")", 33) + "}", "at most 32 deep"},
           {"pre={" + repeated("-", 2000) + "x}", "at most 32 deep"},
           {"pre={x" + repeated("+" + std::string(24, 'a') + "[n,c]", 40) + "}",
            "over 1000 characters"},
           {"pad_end=0 post={y - x}", "x's height is 8 and y's is 7"},
           {"pad_end=0 pre={m[w]} post={m[w]}", "y must have x's shape"},
           {"dilation=? post={x}", "whatever each ? is"},
           {"pass=backward pre={x}", "only a forward pass"},
           {"out_scale=2 out_dtype=f16", "applies to a quantised y"},
           {"dtype=u8 in_zero=200 out_dtype=i8", "out_zero: it defaults to in_zero"},
           {"pad_value=1", "add pad_mode=constant"},
           {"dtype=i16 pad_mode=constant pad_value=0.5", "a code of i16; use -32768 to 32767"}}) {
    const std::string answer = canonical(plain + " " + keys);
    EXPECT_TRUE(contains(answer, "refused") && contains(answer, part)) << keys << "\n" << answer;
  }
  for (const std::string &longest :
       {"-x" + repeated("+1", 49), repeated("(", 32) + "x" + repeated(")", 32)})
    EXPECT_FALSE(contains(canonical(plain + " pre={" + longest + "}"), "refused")) << longest;
}

TEST(PadModes, KeepOnlyWhatCanChangeTheResult) {
  const std::string start = "avg shape=1x1x4 ";
  for (const auto &[written, printed] : std::vector<std::pair<std::string, std::string>>{
           {"kernel=2 pad_mode=wrap", "kernel=2"},
           {"kernel=2 pad=0 pad_end=1 pad_mode=edge", "kernel=2"},
           {"kernel=2 pad=9 pad_mode=REPLICATE divisor=valid", "kernel=2 pad=9 pad_mode=edge"},
           {"kernel=3 pad=1 pad_mode=constant pad_value=-0", "kernel=3 pad=1 pad_mode=constant"},
           {"kernel=3 pad=1 pad_mode=constant pad_value=-Infinity",
            "kernel=3 pad=1 pad_mode=constant pad_value=-inf"}}) {
    EXPECT_EQ(canonical(start + written), start + printed);
  }
  // A window that starts in the padding stays under a ceiling, since that padding is data.
  const auto width = [&](const char *mode) {
    return poolgen::Problem(start + "kernel=2 pad=0 pad_end=1 rounding=ceil pad_mode=" + mode)
        .operand("y")
        .shape.back();
  };
  EXPECT_EQ(width("none"), 2);
  EXPECT_EQ(width("edge"), 3);
  EXPECT_TRUE(contains(canonical("min shape=1x1x4 kernel=3 pad=1 pad_mode=wrap indices=i32"),
                       "only forward passes without indices"));
}

}  // namespace
