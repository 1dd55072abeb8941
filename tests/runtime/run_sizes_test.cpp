// The quick checks that every run makes, against the parser and against listing every address.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "runtime/plan/run_rules.h"
#include "runtime/problem/open_problem.h"
#include "tests/runtime/open_lines.h"

namespace poolgen::core {
namespace {

poolgen_sizes sizes_with(const ExtentValues &extents) {
  poolgen_sizes sizes{};
  std::copy_n(extents.begin(), first_stride_slot, sizes.extents);
  return sizes;
}

TEST(RunSizes, AgreeWithTheParserUpToItsLimits) {
  test::OpenLineDrawer drawer(true);
  std::array<int, 2> verdicts{};
  for (int trial = 0; trial < 30000; ++trial) {
    const test::OpenLine line = drawer.draw();
    Problem open;
    ProblemError error;
    if (!parse_problem(line.open, open, error)) continue;
    const poolgen_rules rules = rules_of(open, open);
    poolgen_sizes sizes = sizes_with(extent_values(open, 0));
    ASSERT_TRUE(poolgen_resolve(&rules, &sizes)) << line.open;
    const int64_t *value = line.values.data();
    for (const Unknown &unknown : unknowns_of(open)) sizes.extents[unknown.slot] = *value++;

    Problem closed;
    ExtentValues expected;
    const bool is_valid = close_problem(open, line.values.data(), closed, expected, error);
    ++verdicts[is_valid ? 1 : 0];
    ASSERT_EQ(poolgen_resolve(&rules, &sizes) != 0, is_valid) << line.fixed << "\n"
                                                              << line.open << "\n"
                                                              << error.message.data();
    ASSERT_TRUE(!is_valid || std::equal(expected.begin(), expected.end(), sizes.extents))
        << line.fixed << "\n"
        << line.open;
  }
  EXPECT_GT(std::min(verdicts[0], verdicts[1]), 2500);
}

// x of 2x2x3 floats, and y of 2x2x2.
class Views : public testing::Test {
 protected:
  using Strides = std::array<int64_t, 3>;

  Views() {
    Problem problem;
    ProblemError error;
    EXPECT_TRUE(parse_problem("max shape=2x2x3 kernel=2 stride=1 strided=true", problem, error));
    rules = rules_of(problem, problem);
    sizes = sizes_with(extent_values(problem, 0));
    EXPECT_TRUE(poolgen_resolve(&rules, &sizes));
  }

  std::set<int64_t> places(int operand, const Strides &strides, int64_t start) const {
    std::set<int64_t> all;
    for (int64_t i = 0; i < sizes.operands[operand].elements; ++i)
      all.insert(start + i % 2 * strides[0] + i / 2 % 2 * strides[1] + i / 4);
    return all;
  }

  poolgen_rules rules{};
  poolgen_sizes sizes{};
  std::array<float, 128> buffer{};
};

TEST_F(Views, ThoseThatPassShareNoAddress) {
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int64_t>(random() % limit); };
  int interleaved = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    const std::array<Strides, 2> strides{{{below(25), below(13), 1}, {below(25), below(13), 1}}};
    const std::array<int64_t, 2> starts{below(20), below(20)};
    const std::set<int64_t> x = places(0, strides[0], starts[0]);
    const std::set<int64_t> y = places(1, strides[1], starts[1]);
    ASSERT_EQ(poolgen_take_strides(&rules, &sizes, 0, strides[0].data()), POOLGEN_STRIDES_TAKEN);
    ASSERT_EQ(sizes.operands[0].bytes, 4 * (*x.rbegin() - starts[0] + 1));
    if (poolgen_take_strides(&rules, &sizes, 1, strides[1].data()) != POOLGEN_STRIDES_TAKEN)
      continue;
    ASSERT_EQ(y.size(), 8U);

    const std::array<void *, 2> operands{&buffer[starts[0]], &buffer[starts[1]]};
    const bool are_apart = *x.rbegin() < starts[1] || *y.rbegin() < starts[0];
    if (poolgen_may_overlap(&rules, &sizes, operands.data(), 0, 1) != 0) {
      ASSERT_FALSE(are_apart);
      continue;
    }
    interleaved += are_apart ? 0 : 1;
    ASSERT_EQ(std::find_first_of(x.begin(), x.end(), y.begin(), y.end()), x.end());

    buffer.fill(1);
    poolgen_fill_outputs(&rules, &sizes, operands.data(), poolgen_fill_on_host, nullptr);
    for (int64_t i = 0; i < 128; ++i) ASSERT_EQ(buffer[i] == 0, y.count(i) == 1);
  }
  EXPECT_GT(interleaved, 25);
}

}  // namespace
}  // namespace poolgen::core
