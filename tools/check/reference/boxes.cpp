// Checks a box, routes it to its pyramid level and scales it, all in f32.
#include "tools/check/reference/boxes.h"

#include <cmath>

#include "poolgen_library.h"

namespace poolgen::core::reference {
namespace {

// Counted from the pyramid's first level, whose scale gives its number.
int level_of(const Problem &problem, float area) {
  if (!(area > 0)) return 0;
  const float wanted = std::floor(4 + std::log2(std::sqrt(area) / 224) + 1e-6F);
  const float first = std::round(-std::log2(problem.op.roi.scale));
  return static_cast<int>(
      std::clamp(wanted - first, 0.0F, static_cast<float>(problem.shape.levels - 1)));
}

float to_24_bits(long double value) {
  return static_cast<float>(std::ldexp(std::nearbyint(std::ldexp(value, 24)), -24));
}

void set_angle(const RoiOptions &roi, long double angle, Box &box) {
  if (roi.angle_unit == AngleUnit::degrees)
    angle = std::fmod(angle, 360.0L) * std::acos(-1.0L) / 180;
  if (roi.clockwise) angle = -angle;
  box.cosine = to_24_bits(std::cos(angle));
  box.sine = to_24_bits(std::sin(angle));
}

}  // namespace

Point map_extents(const Problem &problem, int level) {
  if (level == 0) return input_extents(problem);
  const auto [height, width] = problem.shape.level_extents[level];
  return {height, width, 1};
}

std::optional<Box> read_box(Evaluation &call, int64_t number) {
  const Problem &problem = call.problem();
  const RoiOptions &roi = problem.op.roi;
  const int rank = problem.shape.rank;
  std::array<float, 7> row{};
  std::copy_n(call.input(Role::rois).begin() + number * box_width(problem), box_width(problem),
              row.begin());
  const float image = row[0];

  Box box;
  box.level =
      level_of(problem, roi.rotated ? row[3] * row[4] : (row[3] - row[1]) * (row[4] - row[2]));
  box.map = map_extents(problem, box.level);
  const float scale = std::ldexp(roi.scale, -box.level);

  bool good =
      image >= 0 && image < static_cast<double>(problem.shape.batch) && image == std::floor(image);
  // A row lists x first, whereas a shape lists it last.
  for (int axis = 0; axis < rank; ++axis) {
    const float first = row[rank - axis] * scale, second = row[2 * rank - axis] * scale;
    good = good && std::abs(first) <= 0x1p24F && std::abs(second) <= 0x1p24F;
    (roi.rotated ? box.centre[axis] : box.low[axis]) = first;
    (roi.rotated ? box.sides[axis] : box.high[axis]) = second;
  }
  if (roi.rotated) {
    good = good && std::isfinite(row[5]);
    set_angle(roi, row[5], box);
  }
  if (!good) {
    call.result().status = POOLGEN_BAD_BOX;
    return std::nullopt;
  }
  box.image = static_cast<int64_t>(image);
  return box;
}

}  // namespace poolgen::core::reference
