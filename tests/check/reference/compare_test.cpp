// The comparison refuses what is wrong, and the number formats round as the hardware does.
#include <gtest/gtest.h>

#include <cmath>

#include "tools/check/reference/reference.h"

namespace poolgen::core {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

bool accepts(double value, double bound, double actual, DataType type = DataType::f32) {
  return !find_mismatch({"y", type, {1}, {value}, {bound}, {}}, tensor_of(type, {1}, {actual}));
}

TEST(Comparison, NamesTheFirstWrongElement) {
  const ExpectedOutput expected{"y", DataType::f32, {2, 3}, {0, 1, 2, 3, 4, 5}, {}, {}};
  EXPECT_EQ(find_mismatch(expected, expected.rounded()), std::nullopt);
  EXPECT_EQ(find_mismatch(expected, tensor_of(DataType::f32, {2, 3}, {0, 1, 2, 3, 9, 9})),
            "y[1, 1] is 9 but should be 4 (2 of 6 wrong)");
  EXPECT_EQ(find_mismatch(expected, zero_tensor(DataType::f32, {3, 2})),
            "y has shape 3x2 instead of 2x3");
  EXPECT_EQ(find_mismatch(expected, zero_tensor(DataType::f64, {2, 3})), "y has the wrong type");
}

TEST(Comparison, HoldsToTheBound) {
  EXPECT_TRUE(accepts(1, 0.25, 1.25));
  EXPECT_FALSE(accepts(1, 0.25, 1.2500002));
  EXPECT_FALSE(accepts(1, 0, 1.0000001));
  EXPECT_TRUE(accepts(0.0, 0, -0.0));
  EXPECT_TRUE(accepts(1, unspecified, nan));
}

TEST(Comparison, WantsNansAndInfinitiesInTheSamePlaces) {
  for (const double value : {1.0, inf, -inf, nan}) {
    for (const double actual : {1.0, inf, -inf, nan}) {
      EXPECT_EQ(accepts(value, 1, actual),
                value == actual || (std::isnan(value) && std::isnan(actual)));
    }
  }
  EXPECT_TRUE(accepts(70000, 1, inf, DataType::f16));
  EXPECT_FALSE(accepts(70000, 1, 65504, DataType::f16));
  EXPECT_FALSE(accepts(60000, 1, inf, DataType::f16));
}

TEST(Tensor, HalvesHaveTheirStandardBits) {
  EXPECT_EQ(tensor_of(DataType::f16, {4}, {1.5, -65504, 0x1.01p-16, inf}).bytes,
            std::string("\x00\x3e\xff\xfb\x01\x01\x00\x7c", 8));
  EXPECT_EQ(tensor_of(DataType::bf16, {3}, {1.5, -0.0, -nan}).bytes,
            std::string("\xc0\x3f\x00\x80\xc0\xff", 6));
}

TEST(Tensor, HalvesSurviveARoundTripAndRoundTiesToEven) {
  for (const DataType type : {DataType::f16, DataType::bf16}) {
    const auto half = [&](int bits) {
      return Tensor{type, {}, {static_cast<char>(bits & 0xff), static_cast<char>(bits >> 8)}};
    };
    for (int bits = 0; std::isfinite(half(bits + 1).get(0)); ++bits) {
      const double value = half(bits).get(0);
      const double next = half(bits + 1).get(0);
      ASSERT_EQ(next - value, last_place_of_half(type, value));
      ASSERT_EQ(tensor_of(type, {}, {-value}).bytes, half(bits | 0x8000).bytes);
      ASSERT_EQ(tensor_of(type, {}, {(value + next) / 2}).bytes, half(bits + bits % 2).bytes);
    }
  }
}

}  // namespace
}  // namespace poolgen::core
