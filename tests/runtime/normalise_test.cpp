// Kernels and the reference both start from a normalised Problem, so comparing them cannot show a
// fault in normalising. This lists every window's taps and factor from the line as written, and
// checks that the normalised problem lists the same.
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "runtime/problem/text.h"

namespace poolgen::core {
namespace {

struct AxisWindow {
  std::vector<int> taps;  // the position of each, or -1 outside the input
  int padded = 0;
  int valid = 0;
};

std::vector<AxisWindow> list_windows(int input, const WindowAxis &axis, Rounding rounding) {
  const double steps =
      static_cast<double>(input + axis.pad_before + axis.pad_after - axis.span()) / axis.stride;
  int count =
      1 + static_cast<int>(rounding == Rounding::floor ? std::floor(steps) : std::ceil(steps));
  if (rounding == Rounding::ceil && (count - 1) * axis.stride >= input + axis.pad_before) --count;
  std::vector<AxisWindow> windows(std::max(count, 0));
  for (int o = 0; o < count; ++o) {
    for (int j = 0; j < axis.size; ++j) {
      const int at = o * axis.stride - axis.pad_before + j * axis.dilation;
      const bool valid = at >= 0 && at < input;
      windows[o].taps.push_back(valid ? at : -1);
      windows[o].valid += valid ? 1 : 0;
      windows[o].padded += at < input + axis.pad_after ? 1 : 0;
    }
  }
  return windows;
}

double factor_of(const Op &op, const AxisWindow &row, const AxisWindow &column) {
  if (row.valid * column.valid == 0) return 0;
  if (op.has(Trait::selects) || (op.kind == Kind::lp && op.lp.scale == LpScale::sum)) return 1;
  double divisor =
      op.divisor == Divisor::padded ? row.padded * column.padded : row.valid * column.valid;
  if (op.divisor == Divisor::fixed) divisor = static_cast<double>(op.fixed_divisor);
  const bool by_kernel = op.kind == Kind::lp && op.lp.scale == LpScale::kernel;
  return (by_kernel ? op.window[0].size * op.window[1].size : 1) / divisor;
}

// All that decides a 2-D problem's results. Empty if it has no output.
std::vector<double> meaning_of(const Problem &problem) {
  const Op &op = problem.op;
  std::vector<double> meaning;
  const auto columns =
      list_windows(static_cast<int>(problem.shape.spatial[1]), op.window[1], op.rounding);
  for (const AxisWindow &row :
       list_windows(static_cast<int>(problem.shape.spatial[0]), op.window[0], op.rounding)) {
    for (const AxisWindow &column : columns) {
      meaning.insert(meaning.end(), row.taps.begin(), row.taps.end());
      meaning.insert(meaning.end(), column.taps.begin(), column.taps.end());
      meaning.push_back(factor_of(op, row, column));
    }
  }
  return meaning;
}

// Draws a problem that is not normalised, and returns its line.
std::string draw(std::mt19937 &random, Problem &problem) {
  const auto below = [&](int64_t limit) { return static_cast<int>(random() % limit); };
  Op &op = problem.op;
  for (int axis = 0; axis < 2; ++axis) {
    WindowAxis &window = op.window[axis];
    problem.shape.spatial[axis] = 1 + below(7);
    window = {1 + below(4), 1 + below(5), below(3) == 0 ? 2 + below(2) : 1, 0, 0};
    if (below(2) == 0) window.pad_before = below(window.span());
    if (below(2) == 0) window.pad_after = below(window.span());
  }
  op.kind = static_cast<Kind>(below(4));
  op.rounding = static_cast<Rounding>(below(3));
  op.divisor = static_cast<Divisor>(below(3));
  op.fixed_divisor = 1 + below(4);
  op.lp.scale = static_cast<LpScale>(below(3));

  const auto pair = [](int64_t a, int64_t b) {
    return std::to_string(a) + "x" + std::to_string(b);
  };
  const auto both = [&](int WindowAxis::*field) {
    return pair(op.window[0].*field, op.window[1].*field);
  };
  const auto pick = [](auto choice, std::array<std::string, 3> words) {
    return words[static_cast<int>(choice)];
  };
  std::string line = name_of(op.kind) +
                     (" shape=1x1x" + pair(problem.shape.spatial[0], problem.shape.spatial[1])) +
                     " kernel=" + both(&WindowAxis::size) + " stride=" + both(&WindowAxis::stride) +
                     " dilation=" + both(&WindowAxis::dilation) +
                     " pad=" + both(&WindowAxis::pad_before) +
                     " pad_end=" + both(&WindowAxis::pad_after) +
                     " rounding=" + pick(op.rounding, {"floor", "ceil", "ceil_keep"});
  if (!op.has(Trait::selects))
    line += " divisor=" + pick(op.divisor, {"padded", "valid", std::to_string(op.fixed_divisor)});
  if (op.kind == Kind::lp) line += " lp_scale=" + pick(op.lp.scale, {"kernel", "sum", "mean"});
  return line;
}

TEST(Normalise, KeepsEveryWindowsTapsAndDivisor) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 40000; ++trial) {
    Problem written;
    const std::string line = draw(random, written);
    const std::vector<double> meaning = meaning_of(written);
    Problem normal;
    ProblemError error;
    ASSERT_EQ(parse_problem(line, normal, error), !meaning.empty()) << line << "\n"
                                                                    << error.message.data();
    if (meaning.empty()) continue;
    ASSERT_EQ(meaning_of(normal), meaning) << line;
    const size_t per_window = normal.op.window[0].size + normal.op.window[1].size + 1;
    ASSERT_EQ(output_extent(normal, 0) * output_extent(normal, 1) * per_window, meaning.size())
        << line;

    const std::string canonical = format_problem(normal).data();
    Problem again;
    ASSERT_TRUE(parse_problem(canonical, again, error)) << canonical << "\n"
                                                        << error.message.data();
    ASSERT_EQ(meaning_of(again), meaning) << line << "\n" << canonical;
    ASSERT_EQ(format_problem(again).data(), canonical) << line;
  }
}

TEST(Normalise, MaximaOverTheSameWindowsShareALine) {
  std::map<std::vector<double>, std::string> line_of;
  for (int stride = 1; stride <= 9; ++stride) {
    for (int pad_end = 0; pad_end < 4; ++pad_end) {
      for (const char *rounding : {"floor", "ceil", "ceil_keep"}) {
        const std::string line =
            "max shape=1x1x1x6 kernel=1x4 pad=0x1 stride=" + std::to_string(stride) +
            " pad_end=0x" + std::to_string(pad_end) + " rounding=" + rounding;
        Problem problem;
        ProblemError error;
        ASSERT_TRUE(parse_problem(line, problem, error)) << line;
        if (output_extent(problem, 1) == 2 && stride > 6) continue;  // the second window is empty
        const std::string canonical = format_problem(problem).data();
        EXPECT_EQ(line_of.emplace(meaning_of(problem), canonical).first->second, canonical);
      }
    }
  }
}

TEST(Normalise, AdaptiveWindowsBecomeOrdinaryExactlyWhenTheyAreEven) {
  for (int input = 1; input <= 24; ++input) {
    for (int output = 1; output <= 26; ++output) {
      const auto start = [&](int o) { return o * input / output; };
      const auto size = [&](int o) { return ((o + 1) * input + output - 1) / output - start(o); };
      bool even = start(1) > 0;
      for (int o = 0; o < output; ++o)
        even = even && size(o) == size(0) && start(o) == o * start(1);

      const std::string line =
          "avg shape=1x1x" + std::to_string(input) + " output=" + std::to_string(output);
      Problem problem;
      ProblemError error;
      ASSERT_TRUE(parse_problem(line, problem, error)) << line;
      ASSERT_EQ(output_extent(problem, 0), output) << line;
      ASSERT_EQ(problem.op.adaptive, !even) << line;
      if (!even) continue;
      EXPECT_EQ(problem.op.window[0].size, size(0)) << line;
      EXPECT_EQ(problem.op.window[0].stride, start(1)) << line;
    }
  }
}

}  // namespace
}  // namespace poolgen::core
