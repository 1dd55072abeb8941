// Expressions, pad modes, min and 16-bit codes, in each algorithm that treats them in its own way.
#include <gtest/gtest.h>

#include <cmath>

#include "generator/support/problem_strings.h"
#include "schedules/algorithms.h"
#include "tests/kernels/target_checks.h"
#include "tools/check/reference/random.h"
#include "tools/check/reference/reference.h"

namespace poolgen::core {
namespace {

// clang-format off
const std::vector<Scheduled> usual_blocks = {
    {"max shape=1x3x20x40 kernel=3 stride=1 pad=1 pre={sigmoid(x)} post={where(y == x, x, 0)}", ""},
    {"max shape=1x9x9x40 layout=nhwc dtype=u8 kernel=3 stride=2 in_scale=0.1 in_zero=9 post={clamp(y, 0, 6)}", ""},
    {"avg shape=2x24x7x7 kernel=global pre={relu(x*gain[c] + shift[c])}", ""},
    {"avg shape=2x16x7x7 kernel=3 stride=1 pad=1 divisor=valid post={y - x}", ""},
    {"avg shape=1x7x7x24 layout=nhwc kernel=global pre={pow(max(x, 1e-6), p[])} post={pow(y, 1/p[])}", ""},
    {"avg shape=?x?x24 layout=nwc kernel=global divisor=1 pre={where(mask[n,w], x, 0)} post={y / count[n]}", "", "shape=3x11x24"},
    {"avg shape=1x1x50x90 dtype=u8 kernel=31 stride=1 pad=15 pad_mode=edge post={255 * (x > y - 5)}", ""},
};

const std::vector<Scheduled> expressions = {
    {"avg shape=1x2x640 dtype=f16 kernel=2 pre={pow(2, x)}", ""},
    {"max shape=1x2x640 dtype=f16 kernel=1 post={pow(2, y)}", ""},
    {"min shape=1x2x640 dtype=f16 kernel=2 post={pow(2, y)}", "direct keys=1"},
    {"avg shape=2x9x21x3 layout=nhwc kernel=3 stride=1 pad=1 pre={x*a[c] + b[w,n]} post={y - x*e[h,c]}", "direct fold=1"},
    {"avg shape=2x9x41x3 layout=nhwc dtype=f16 kernel=5 stride=1 pad=2 pre={exp(x*a[c])} post={y - x*e[w]} out_dtype=f32", "sliding"},
    {"avg shape=3x7x3x37 layout=nhwc kernel=2x3 stride=1 pad=0x1 pad_mode=wrap pre={x*a[h,c,n]} post={y + b[w,h]}", "sliding channels=0"},
    {"min shape=1x2x300 kernel=9 stride=1 pad=2 pad_end=6 pad_mode=wrap pre={exp(x)} post={x / y}", "sliding"},
    {"avg shape=1x40x32 layout=nwc kernel=9 stride=1 pad=4 pre={exp(x)} post={x / y}", "sliding turn=1 down=2"},
    {"avg shape=1x2x9 kernel=1 post={where(y > 1, y / 0, where(y < 0, 0/0, 1 / where(y, 0, 0)))}", ""},
    {"max shape=2x17x5x6 kernel=3 stride=1 pad=1 pre={x*a[c] + m[h,w]} post={y - x + m[h,w]}", "transposed"},
    {"lp shape=2x16x6x11 layout=nchw8c kernel=2 pre={x*a[c]} post={y + b[n,c]} out_dtype=i16 out_scale=0.001", "rows"},
    {"min shape=2x5x9x3 layout=nhwc dtype=i8 kernel=global in_zero=4 pre={x*m[w,h,c]}", "global_runs"},
    {"max shape=1x4x?x? kernel=? stride=1 pad=? pre={log(abs(x))} post={y > x}", ""},
    {"avg shape=?x?x?x3 layout=nhwc dtype=u8 kernel=7 stride=1 pad=3 pad_mode=reflect strided=true post={x - y + t[n]}", ""},
};

const std::vector<Scheduled> filters = {
    {"avg shape=1x9x30x3 layout=nhwc dtype=u16 kernel=3 stride=1 pad=1 pad_mode=reflect", "direct"},
    {"min shape=1x2x3x40 dtype=i16 kernel=9x21 stride=1 pad=7x50 pad_mode=symmetric", "sliding"},
    {"avg shape=1x2x9x40 kernel=7 stride=2 pad=3 pad_mode=constant pad_value=2 rounding=ceil", "rows"},
    {"min shape=1x9x9x16 layout=nhwc dtype=bf16 kernel=5 stride=2 pad=2 pad_mode=wrap rounding=ceil", "separable"},
    {"avg shape=1x2x9x40 kernel=3 stride=1 pad=1 pad_mode=reflect pass=backward", ""},
    {"avg shape=1x5x7x9 layout=nhwc kernel=3 stride=2 pad=4 pad_mode=wrap pass=backward", ""},
};

const std::vector<Scheduled> more_filters = {
    {"avg shape=1x1x200x200 dtype=u16 kernel=183 stride=1 pad=2 pad_mode=constant pad_value=65535", ""},
    {"avg shape=1x2x190x190 dtype=i16 kernel=global in_zero=-32768", ""},
    {"avg shape=1x?x?x3 layout=nhwc dtype=u16 kernel=? stride=1 pad=? pad_mode=reflect strided=true", ""},
    {"min shape=?x2x?x? dtype=u8 kernel=5 stride=1 pad=2 pad_mode=constant pad_value=7", ""},
    {"avg shape=?x?x?x? kernel=4 stride=2 pad=2 pad_mode=symmetric pass=backward", ""},
    {"avg shape=?x?x?x? layout=nhwc kernel=3 stride=1 pad=2 pad_mode=edge dilation=2 pass=backward", ""},
    {"roi_align shape=?x4x9x9 dtype=u16 output=2 in_zero=300", ""},
};
// clang-format on

std::vector<Scheduled> by_rules(std::vector<Scheduled> texts) {
  for (Scheduled &text : texts) text.schedule = "";
  return texts;
}

TEST(Kernels_fused, UsualBlocksAndFilters) {
  expect_verified(Target::x86_avx2, usual_blocks);
  expect_verified(Target::x86_avx2, filters);
}

TEST(FullKernels_fused, EveryCpu) {
  for (const Target target : {Target::x86_avx2, Target::arm_neon, Target::x86_avx512}) {
    for (const auto &texts : {usual_blocks, expressions, filters, more_filters})
      expect_verified(target, texts);
  }
}

TEST(FullKernels_fused, EveryTypeToEveryType) {
  const std::vector<std::string> types = {"f32", "f16", "bf16", "f64", "u8", "i8", "u16", "i16"};
  std::vector<std::string> lines;
  for (const std::string &from : types) {
    for (const std::string &to : types) {
      lines.push_back("max shape=1x2x70 kernel=2 post={pow(2, y)} dtype=" + from);
      lines.back() += " out_dtype=" + to;
    }
  }
  std::vector<Scheduled> texts;
  texts.reserve(lines.size());
  for (const std::string &line : lines) texts.push_back({line.c_str(), ""});
  expect_verified(Target::x86_avx2, texts);
  expect_verified(Target::arm_neon, texts);
  expect_verified_on_gpus(texts);
}

TEST(FullKernels_fused, Gpus) {
  for (const auto &texts : {usual_blocks, expressions, filters, more_filters})
    expect_verified_on_gpus(by_rules(texts));
}

// The reference's own data stays near 0, so this gives the functions every size of argument.
void expect_accurate_functions(Target target) {
  Substitute substitute(target);
  if (const auto obstacle = reason_not_to_run(substitute.options.target)) GTEST_SKIP() << *obstacle;
  std::vector<double> x = {0, -0.0, 1, -1, 2, -2, -3, 0.5, HUGE_VAL, -HUGE_VAL, NAN, 1e-45};
  const size_t specials = x.size();
  std::vector<double> p;
  for (size_t i = 0; i < specials * specials; ++i) {
    p.push_back(x[i / specials]);
    if (i >= specials) x.push_back(x[i % specials]);
  }
  Random random(1);
  while (x.size() < 1 << 15) {
    const bool is_near_one = random.one_in(2);
    x.push_back(is_near_one ? random.real(0.4, 2.5) : random.log_uniform(1e-44, 3e38));
    // The powers then cover all of f32's range, and a little more.
    p.push_back(random.real(-110, 95) / std::log(x.back()));
  }

  std::vector<KernelCall> calls;
  for (const char *post :
       {"pow(y, p[w])", "log(y) + 0*abs(p[w] < 0)", "exp(p[w] * log(y))", "sigmoid(p[w])"}) {
    const Problem problem =
        problem_from_text("max shape=1x1x32768 kernel=1 post={" + std::string(post) + "}");
    calls.push_back(
        {substitute.kernel(problem),
         {tensor_of(DataType::f32, {1, 1, 32768}, x), tensor_of(DataType::f32, {32768}, p)}});
  }
  const std::vector<KernelResult> results = run_kernels(calls, substitute.options);
  for (size_t i = 0; i < calls.size(); ++i) {
    if (results[i].outcome == Outcome::no_device) GTEST_SKIP() << "there is no device";
    ASSERT_EQ(results[i].outcome, Outcome::passed) << results[i].message;
    const Expected expected = compute_reference(calls[i].kernel.problem, calls[i].inputs);
    EXPECT_EQ(find_mismatch(expected.outputs[0], results[i].outputs[0]), std::nullopt)
        << text_of(calls[i].kernel.problem);
  }
}

TEST(Kernels_fused, FunctionsAreAccurateOverTheWholeRange) {
  expect_accurate_functions(Target::x86_avx2);
}

TEST(FullKernels_fused, FunctionsAreAccurateOnOtherTargets) {
  for (const Target target : {Target::arm_neon, Target::cuda, Target::opencl})
    expect_accurate_functions(target);
}

TEST(Kernels_fused, ADearPreIsKeptForTheWindowsThatShareIt) {
  for (const char *shape : {"1x80x128x128", "1x128x128x80 layout=nhwc", "1x80x?x?"}) {
    for (const char *window : {"kernel=3 stride=1", "kernel=3 stride=2", "kernel=9 stride=1"}) {
      const Schedule schedule = default_schedule(
          problem_from_text(std::string("max shape=") + shape + " " + window + " pre={exp(x)}"),
          Target::x86_avx2);
      ASSERT_EQ(schedule.algorithm, algorithm_name::sliding) << shape << " " << window;
      EXPECT_GT(schedule["down"], 0) << shape << " " << window;
    }
  }
}

}  // namespace
}  // namespace poolgen::core
