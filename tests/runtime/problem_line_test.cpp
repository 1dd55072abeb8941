// The problem line as people write it: what is accepted, what it becomes, and what is refused.
#include <gtest/gtest.h>

#include <clocale>
#include <cmath>
#include <cstring>
#include <fstream>
#include <random>
#include <set>

#include "runtime/problem/keys.h"
#include "runtime/problem/text.h"
#include "runtime/text/names.h"
#include "runtime/text/numbers.h"
#include "tests/runtime/hand_made.h"

namespace poolgen::core {
namespace {

using test::contains;

std::string canonical(const std::string &line) {
  Problem problem;
  ProblemError error;
  if (parse_problem(line, problem, error)) return format_problem(problem).data();
  return std::string("refused: ") + error.message.data();
}

TEST(ProblemLine, ForgivesWhatIsNotAmbiguous) {
  for (const char *line : {
           "MAX Shape=1X9X8X4 LAYOUT=NHWC DType=Float16 Kernel=3X3 Stride=2 Pad=1",
           "max shape = [1, 9, 8, 4] layout = nhwc dtype= half kernel =3,3 stride=(2,) pad=[1 1]",
           "max, pad=1, stride=2, kernel=(3, 3), dtype=\"fp16\", layout='nhwc', shape=1, 9, 8, 4,",
           "\ufeff max\tshape=1\u00d79\u00d78\u00d74\u00a0layout=nhwc dtype=f16 kernel=3 stride=2 "
           "pad=1\r\n",
           "max shape=1 x 9 x 8 x 4; layout=nhwc; dtype=f16; kernel=+3; stride=2; pad=1; "
           "ceil-mode=False",
       }) {
    EXPECT_EQ(canonical(line), "max shape=1x9x8x4 layout=nhwc dtype=f16 kernel=3x3 stride=2 pad=1")
        << line;
  }
}

TEST(ProblemLine, CanonicalLinesStayAsTheyAre) {
  for (const char *line : {
           "max shape=0x3x8x8 kernel=2x2",
           "max shape=1x192x56x56 kernel=3x3 stride=2 rounding=ceil",
           "max shape=1x1x4 kernel=1 stride=2 rounding=ceil_keep",
           "max shape=2x5x6x7x3 layout=ndhwc dtype=bf16 kernel=1x2x3 stride=1 dilation=1x2x1 "
           "nan=ignore",
           "max shape=1x32x9x9 layout=nchw16c kernel=3x3 indices=u32 index_scope=tensor "
           "index_order=column",
           "max shape=1x2x9x9 kernel=3x3 indices=u8 pass=backward",
           "max shape=1x2x9x9 kernel=3x3 indices=u8 index_scope=plane",
           "max shape=1x2x9x9 kernel=3x3 pass=backward max_grad=all",
           "avg shape=4096x4096x64x64 kernel=global",
           "avg shape=1x1x3 kernel=2 rounding=ceil",
           "avg shape=1x1x3 kernel=2 pad_end=1",
           "avg shape=1x8x2 layout=nwc dtype=f64 kernel=2 divisor=1",
           "avg shape=1x1x8x8 output=5x11",
           "avg shape=1x1x8x8 dtype=i8 kernel=2x2 in_scale=0.1 in_zero=-3 out_scale=1e-7 "
           "out_zero=5 quant_round=even_stored",
           "lp shape=1x1x8x8 kernel=2x2 p=1.2345678901234567 lp_abs=true lp_scale=mean",
           "subsample shape=1x3x8x8 kernel=4x2 stride=2x1 pass=backward",
           "unpool shape=1x1x4x4 dtype=u8 output=9x8 indices=i32 in_zero=7",
           "unpool shape=1x1x4x4 kernel=3x3 stride=2 pad=1 output=7x7 indices=u8",
           "roi_align shape=1x4x9x9 output=7x7 scale=0.0625 samples=2x3 aligned=true",
           "roi_align shape=1x4x9x9 output=2x2 roi_offset=-0.25 roi_min_size=none roi_border=zero "
           "roi_reduce=max_corner",
           "roi_align shape=1x4x9x9 output=2x2 samples=1 roi_min_size=0 roi_reduce=max indices=i32",
           "roi_align shape=1x4x9x9 levels=2 output=2x2 rotated=true angle_unit=degrees "
           "clockwise=true",
           "roi_align shape=?x5x?x9x4 layout=ndhwc output=4x7x7 samples=1x0x2",
           "roi_pool shape=1x4x9x9 levels=3 level_widths=9x4x2 output=2x2 scale=0.25 "
           "roi_reduce=avg",
       }) {
    EXPECT_EQ(canonical(line), line);
  }
}

TEST(ProblemLine, SpellingsOfOneLayerGiveOneLine) {
  const std::vector<std::array<const char *, 3>> cases{
      {"avg shape=1x2x7x7", "kernel=7 stride=1", "kernel=global"},
      {"avg shape=1x2x7x7", "output=1", "kernel=global"},
      {"avg shape=1x2x12x13", "output=3x6", "kernel=4x3 stride=4x2"},
      {"avg shape=1x2x8x8", "kernel=2 ceil_mode=true count_include_pad=false", "kernel=2x2"},
      {"avg shape=1x2x8x8", "kernel=3 stride=1 pad=1 divisor=9", "kernel=3x3 stride=1 pad=1"},
      {"avg shape=1x2x9x9", "kernel=2 pad_end=1 divisor=valid", "kernel=2x2 rounding=ceil"},
      {"max shape=1x2x9x9", "kernel=3 stride=2 same=upper", "kernel=3x3 stride=2 pad=1"},
      {"max shape=1x2x8x8", "kernel=3 stride=2 same=lower", "kernel=3x3 stride=2 pad=1"},
      {"max shape=1x2x8x8", "kernel=3 stride=2 same=upper", "kernel=3x3 stride=2 rounding=ceil"},
      {"max shape=1x2x8x8", "kernel=1x2 dilation=5x1 pad_end=0x1", "kernel=1x2"},
      {"max shape=1x2x8", "kernel=2 indices=int64 index_order=column", "kernel=2 indices=i64"},
      {"max shape=1x2x8", "kernel=2 dtype=uint8 in_scale=3 in_zero=9 quant_round=away nan=ignore",
       "dtype=u8 kernel=2"},
      {"lp shape=1x2x8", "kernel=2 p=4.0 lp_abs=true lp_scale=sum divisor=3", "kernel=2 p=4"},
      {"unpool shape=1x2x4x4", "kernel=3 stride=2 pad=1 indices=i64", "output=7x7"},
      {"roi_align shape=1x2x9x9", "output=2 roi_offset=.5 roi_min_size=None",
       "output=2x2 aligned=true"},
      {"roi_align shape=1x2x9x9", "output=2 roi_offset=-0 aligned=0 scale=25e-2",
       "output=2x2 scale=0.25"},
      {"roi_align shape=1x2x9x9", "output=2 rotated=1 angle_unit=rad clockwise=no",
       "output=2x2 rotated=true"},
      {"roi_align shape=1x2x9x9", "output=2 rotated=false", "output=2x2"},
      {"roi_align shape=1x2x5x9x9", "output=2 samples=3x3x3 levels=1", "output=2x2x2 samples=3"},
      {"roi_pool shape=1x2x9x9", "output=2 level_heights=9,5,3", "levels=3 output=2x2"},
      {"roi_pool shape=1x2x9x9", "output=2 pass=backward", "output=2x2 indices=i32 pass=backward"},
  };
  for (const auto &[start, written, normal] : cases) {
    EXPECT_EQ(canonical(std::string(start) + " " + written), std::string(start) + " " + normal);
  }
  EXPECT_EQ(canonical("max shape=1x3x4x4x8 layout=nchw8c kernel=2"),
            "max shape=1x24x4x4 layout=nchw8c kernel=2x2");
}

TEST(ProblemLine, RefusalsNameTheKeyAndTheRule) {
  const std::string max = "max shape=1x2x8x8 ";
  const std::string avg = "avg shape=1x2x8x8 ";
  const std::string roi = "roi_align shape=1x2x8x8 output=2 ";
  const std::vector<std::array<std::string, 3>> cases{
      {"", "op", "operator is missing"},
      {"shape=1x2x8x8", "op", "operator is missing"},
      {"AveragePool shape=1x2x8x8", "op", "did you mean avg?"},
      {"max 1x2x8x8", "1x2x8x8", "expected key=value"},
      {max + "kernel=2 strid=2", "strid", "strid=2: unknown key; did you mean stride?"},
      {roi + "sampling_ratio=2", "sampling_ratio", "did you mean samples?"},
      {max + "colour=red", "colour", "max takes shape, layout"},
      {roi + "boxes=10", "boxes", "each run"},
      {max + "kernel=2 KERNEL=2", "kernel", "repeated"},
      {max + "kernel= stride=2", "kernel", "value is missing"},
      {max + "kernel=2 stride=0", "stride", "stride=0: invalid value; write whole numbers from 1"},
      {max + "kernel=3 3", "kernel", "invalid value"},
      {max + "kernel=3x", "kernel", "invalid value"},
      {max + "kernel=2.5", "kernel", "invalid value"},
      {max + "kernel=18446744073709551618", "kernel", "invalid value"},
      {max + "kernel=globl", "kernel", "did you mean global?"},
      {max + "kernel=2 pad=same", "pad", "same=upper"},
      {max + "kernel=2 layout=nwhc", "layout", "did you mean nhwc?"},
      {max + "kernel=2 p=2", "p", "max does not use this key"},
      {roi + "scale=0,25", "scale", "such as 0.25"},
      {roi + "scale=nan", "scale", "finite"},
      {roi + "scale=1e39", "scale", "finite"},
      {roi + "scale=1e-60", "scale", "above 0"},
      {"max kernel=2", "shape", "missing"},
      {"max shape=-1x2x8x8 kernel=2", "shape", "with ? for an extent"},
      {"max shape=1x1,024x8 kernel=2", "shape", "invalid value"},
      {"max shape=8x8 kernel=2", "shape", "3 to 5 extents"},
      {"max shape=1x0x8x8 kernel=2", "shape", "only the batch may be 0"},
      {max + "kernel=2 layout=nwc", "shape", "layout=nwc has 3"},
      {max + "kernel=2 layout=nchw8c", "shape", "pad them to 8"},
      {"max shape=1x2x8x8x4 layout=nchw8c kernel=2", "shape", "ends in its block"},
      {max, "kernel", "missing"},
      {max + "kernel=2 pad=1x1x1x1", "pad", "pad_end"},
      {max + "kernel=5 dilation=2", "kernel", "spans 9, but the padded input has 8"},
      {max + "kernel=2 pad=2", "pad", "use at most 1"},
      {max + "kernel=2 pad_end=0x2", "pad_end", "width spans 2"},
      {max + "kernel=global stride=1", "stride", "kernel=global"},
      {max + "kernel=2 output=2", "kernel", "adaptive"},
      {max + "output=2 pad=0", "pad", "adaptive"},
      {max + "kernel=2 same=upper pad=0", "pad", "same="},
      {max + "kernel=2 same=upper ceil_mode=true", "ceil_mode", "same="},
      {max + "kernel=2 ceil_mode=true rounding=ceil_keep", "ceil_mode",
       "contradicts rounding=ceil_keep"},
      {avg + "kernel=2 count_include_pad=true divisor=3", "count_include_pad", "contradicts"},
      {avg + "output=2 divisor=3", "divisor", "its own size"},
      {max + "kernel=2 index_scope=tensor", "index_scope", "no indices"},
      {max + "output=3 indices=u8", "indices", "fixed window"},
      {max + "kernel=2 max_grad=all", "max_grad", "pass=backward"},
      {max + "kernel=2 max_grad=all pass=backward indices=i64", "max_grad", "remove indices"},
      {"unpool shape=1x1x4", "kernel", "missing"},
      {"unpool shape=1x1x4 kernel=global", "kernel", "output="},
      {"unpool shape=1x1x4 output=8 stride=2", "stride", "add kernel="},
      {"unpool shape=1x1x1 kernel=3 pad=2", "pad", "leaves y no width"},
      {avg + "kernel=2 in_zero=1", "in_zero", "dtype=u8"},
      {avg + "kernel=2 dtype=u8 pass=backward", "dtype", "forward"},
      {"lp shape=1x2x8 kernel=2 dtype=i8", "dtype", "floating-point"},
      {avg + "kernel=2 dtype=i8 out_zero=128", "out_zero", "-128 to 127"},
      {avg + "kernel=2 dtype=u8 in_scale=1e30 out_scale=1e-30", "out_scale", "overflows"},
      {"roi_pool shape=1x2x8 output=2", "shape", "2-D only"},
      {"roi_pool shape=1x2x8x8x8 output=2", "shape", "roi_align for a volume"},
      {"roi_align shape=1x2x8 output=2", "shape", "2-D or 3-D"},
      {"roi_align shape=1x2x8x8x8 output=2x2", "output", "3-D"},
      {"roi_align shape=1x2x8x8x8 output=2 rotated=true", "rotated", "only in a plane"},
      {"roi_align shape=1x2x8x8x8 output=2 levels=2", "levels", "2-D only"},
      {"roi_align shape=1x2x8x8x8 output=2 level_widths=8x4", "level_widths", "2-D only"},
      {"roi_align shape=1x2x8x8x8 output=2 samples=0x2x2 roi_reduce=max indices=i32", "samples",
       "above 0"},
      {"roi_align shape=1x2x8x8x8 output=2 samples=7 roi_reduce=max indices=u8", "indices", "343"},
      {"roi_pool shape=1x2x8x8 output=2 rotated=true", "rotated", "roi_align"},
      {roi + "clockwise=true", "clockwise", "add rotated=true"},
      {roi + "angle_unit=degrees rotated=false", "angle_unit", "add rotated=true"},
      {roi + "rotated=true angle_unit=turns", "angle_unit", "degrees"},
      {"roi_pool shape=1x2x8x8", "output", "missing"},
      {"roi_pool shape=1x2x8x8 output=2 roi_reduce=max_corner", "roi_reduce", "roi_align"},
      {roi + "roi_reduce=max_corner pass=backward", "roi_reduce", "forward"},
      {roi + "aligned=true roi_offset=0", "aligned", "contradicts"},
      {roi + "aligned=false roi_min_size=none", "aligned", "contradicts"},
      {roi + "indices=i32", "indices", "roi_reduce=max"},
      {roi + "roi_reduce=max pass=backward", "samples", "above 0"},
      {roi + "nan=ignore", "nan", "maxima"},
      {roi + "levels=2 scale=0.3", "scale", "2^-l"},
      {roi + "levels=3 level_heights=8x4", "level_heights", "all 3 levels"},
      {roi + "level_widths=4x2", "level_widths", "width, 8"},
      {max + std::string(5000, ' '), "", "limit of 4096"},
  };
  for (const auto &[line, key, part] : cases) {
    Problem problem;
    ProblemError error;
    ASSERT_FALSE(parse_problem(line, problem, error)) << line;
    EXPECT_EQ(error.key.data(), key) << line;
    EXPECT_TRUE(contains(error.message.data(), part)) << line;
  }
}

TEST(ProblemLine, LimitsAreExact) {
  const std::vector<std::array<const char *, 2>> largest_and_next{
      {"max shape=1x1x1073741824 kernel=2", "max shape=1x1x1073741824 kernel=2 pad=1"},
      {"max shape=1x1x46340x46341 kernel=2", "max shape=1x1x46341x46341 kernel=2"},
      {"max shape=1x1073741823x2 layout=nwc kernel=2",
       "max shape=1x1073741824x2 layout=nwc kernel=2"},
      {"max shape=1073741823x2x1 kernel=1", "max shape=1073741824x2x1 kernel=1"},
      {"max shape=16384x16384x1024x1024 kernel=2", "max shape=16385x16384x1024x1024 kernel=2"},
      {"avg shape=1x1x8388608 dtype=u8 kernel=global", "avg shape=1x1x8388609 dtype=u8 output=1"},
      {"avg shape=1x1x25165821 dtype=u8 output=3", "avg shape=1x1x25165823 dtype=u8 output=3"},
      {"avg shape=1x1x999999 output=2147", "avg shape=1x1x999999 output=2148"},
      {"max shape=1x1x16x17 kernel=15x17 indices=u8", "max shape=1x1x16x17 kernel=16 indices=u8"},
      {"max shape=2x2x536870912 kernel=2 indices=i32 index_scope=tensor",
       "max shape=2x2x536870913 kernel=2 indices=i32 index_scope=tensor"},
      {"unpool shape=1x1x4 output=255 indices=u8 index_scope=plane",
       "unpool shape=1x1x4 output=256 indices=u8 index_scope=plane"},
      {"roi_pool shape=1x1x8x8 output=4096", "roi_pool shape=1x1x8x8 output=4097"},
      {"roi_pool shape=1x127x8x8 output=4096", "roi_pool shape=1x128x8x8 output=4096"},
  };
  for (const auto &[largest, next] : largest_and_next) {
    EXPECT_FALSE(contains(canonical(largest), "refused")) << largest;
    EXPECT_TRUE(contains(canonical(next), "over the limit")) << next;
  }
}

// Random keys with plausible and extreme values. Under UBSan this also checks the size arithmetic.
TEST(ProblemLine, WhateverIsAcceptedRoundTrips) {
  std::mt19937 random(1);
  const auto number = [&] {
    constexpr std::array<int, 4> extreme{0, 46341, (1 << 29) + 1, 1 << 30};
    return std::to_string(random() % 12 == 0 ? extreme[random() % 4] : 1 + random() % 6);
  };
  int accepted = 0;
  for (int trial = 0; trial < 30000; ++trial) {
    const auto kind = static_cast<Kind>(random() % operator_table.size());
    std::string line = name_of(kind) + (" shape=" + number());
    for (unsigned axes = 2 + random() % 3; axes > 0; --axes) line += "x" + number();
    for (const KeyInfo &info : key_table) {
      const bool needed = info.key == (info_of(kind).has(Trait::boxes) ? Key::output : Key::kernel);
      if (info.key == Key::shape || !info.serves(kind) || (random() % 7 == 0) == needed) continue;
      const std::string word(choice_name(info.takes.words, static_cast<int>(random() % 4)));
      line += " " + std::string(info.name) + "=" +
              (!word.empty()                         ? word
               : info.takes.numbers == Numbers::none ? std::string(choice_name(info.takes.words, 0))
                                                     : number());
    }
    const std::string once = canonical(line);
    if (once.rfind("refused", 0) == 0) continue;
    ++accepted;
    ASSERT_EQ(canonical(once), once) << line;
  }
  EXPECT_GT(accepted, 3000);
}

TEST(ProblemLine, TellsWhichKeysItSets) {
  EXPECT_TRUE(line_sets_key("max kernel=2 DType = f16", "dtype"));
  EXPECT_FALSE(line_sets_key("max kernel=2 pad_end=1", "pad"));
  EXPECT_TRUE(is_problem_key("Ceil_Mode"));
  EXPECT_FALSE(is_problem_key("name"));
  EXPECT_EQ(nearest_problem_key("kernel_size"), "kernel");
}

TEST(Names, SuggestsOnlyWhatIsClose) {
  EXPECT_EQ(nearest_name("genrate", {"describe", "generate", "run"}), "generate");
  EXPECT_EQ(nearest_name("rnu", {"describe", "generate", "run"}), "run");
  EXPECT_EQ(nearest_name("frobnicate", {"describe", "generate", "run"}), "");
  EXPECT_EQ(nearest_name(std::string(1000, 'r'), {"run"}), "");
}

TEST(Numbers, EveryFloatPrintsSoThatItReadsBack) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 3000; ++trial) {
    const uint32_t bits = random();
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    if (!std::isfinite(value)) continue;
    std::array<char, 64> text{};
    TextWriter out(text);
    write_real(out, value, true);
    ASSERT_EQ(static_cast<float>(parse_real(text.data()).value()), value) << text.data();
  }
}

TEST(Numbers, ADecimalCommaLocaleChangesNothing) {
  setenv("LOCPATH", POOLGEN_LOCALE_DIR, 1);
  const bool found = std::setlocale(LC_NUMERIC, "de_DE") != nullptr;
  unsetenv("LOCPATH");
  if (!found) GTEST_SKIP() << "no de_DE locale";
  const char *line = "roi_align shape=1x4x9x9 output=7x7 scale=0.125 roi_offset=12.5";
  EXPECT_STREQ(std::localeconv()->decimal_point, ",");
  EXPECT_EQ(canonical(line), line);
  std::setlocale(LC_NUMERIC, "C");
}

TEST(Manual, ExampleLinesParseAndEveryKeyIsDescribed) {
  std::ifstream file(POOLGEN_DOCS_DIR "/operators.md");
  int examples = 0;
  std::set<std::string> quoted;
  for (std::string text; std::getline(file, text);) {
    // Code is a whole line, or lies between backquotes.
    for (std::string_view rest = text; !rest.empty();) {
      const std::string code(take_until(rest, '`'));
      quoted.insert(code);
      if (code.find(" shape=") == std::string::npos) continue;
      ++examples;
      EXPECT_FALSE(contains(canonical(code), "refused")) << canonical(code);
    }
  }
  EXPECT_GT(examples, 25);
  for (const KeyInfo &info : key_table)
    EXPECT_EQ(quoted.count(std::string(info.name)), 1U) << info.name;
}

}  // namespace
}  // namespace poolgen::core
