// Conversions to and from f16, which each kind of CPU does in its own way. Unlike verify, this
// allows no error, and tries every number.
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

#include "generator/support/problem_strings.h"
#include "tests/kernels/target_checks.h"

namespace poolgen::core {
namespace {

// Each number is added to itself, to its neighbour, which makes a tie, and to one of about a third
// of its size. All these sums are exact in f32.
Tensor pairs_of_all_numbers() {
  std::vector<uint16_t> bits;
  for (const int step : {0, 1, -0x633}) {
    for (int first = 0; first < 1 << 16; ++first) {
      const int second = (first & 0x7fff) + step < 0 ? 0 : first + step;
      bits.insert(bits.end(), {static_cast<uint16_t>(first), static_cast<uint16_t>(second)});
    }
  }
  Tensor x = zero_tensor(DataType::f16, {1, 1, static_cast<int64_t>(bits.size())});
  std::memcpy(x.bytes.data(), bits.data(), x.bytes.size());
  return x;
}

void expect_exact(Target target) {
  if (const auto obstacle = reason_not_to_run(target)) GTEST_SKIP() << *obstacle;
  const Tensor x = pairs_of_all_numbers();
  HarnessOptions options;
  options.target = target;
  for (const int divisor : {1, 4}) {  // so that results both overflow and underflow
    const Problem problem =
        problem_from_text("avg dtype=f16 kernel=2 shape=" + format_shape(x.shape) +
                          " divisor=" + std::to_string(divisor));
    const KernelResult result = run_kernels({{{problem, {}, {}}, {x}}}, options).front();
    ASSERT_EQ(result.outcome, Outcome::passed) << result.message;
    Tensor wanted = result.outputs.front();
    for (int64_t i = 0; i < wanted.size(); ++i) {
      wanted.set(i, (x.get(2 * i) + x.get(2 * i + 1)) / divisor);
      const double got = result.outputs.front().get(i);
      ASSERT_TRUE(got == wanted.get(i) || (std::isnan(got) && std::isnan(wanted.get(i))))
          << x.get(2 * i) << " and " << x.get(2 * i + 1) << " gave " << got;
    }
  }
}

TEST(Kernels_f16, EveryNumberInSoftware) {
  expect_exact(Target::x86_sse4);
}

TEST(FullKernels_f16, EveryNumberInHardware) {
  for (const Target target : {Target::x86_avx2, Target::arm_neon}) expect_exact(target);
}

}  // namespace
}  // namespace poolgen::core
