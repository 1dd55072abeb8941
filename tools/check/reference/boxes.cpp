// Checks a box, routes it to its pyramid level and scales it, all in f32.
#include "tools/check/reference/boxes.h"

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

}  // namespace

std::array<int64_t, 2> map_extents(const Problem &problem, int level) {
  if (level > 0) return problem.shape.level_extents[level];
  return {problem.shape.spatial[0], problem.shape.spatial[1]};
}

std::optional<Box> read_box(Evaluation &call, int64_t number) {
  const Problem &problem = call.problem();
  std::array<float, 5> row{};
  std::copy_n(call.input(Role::rois).begin() + number * box_width(problem), row.size(),
              row.begin());
  const auto [image, x1, y1, x2, y2] = row;

  Box box;
  box.level = level_of(problem, (x2 - x1) * (y2 - y1));
  box.map = map_extents(problem, box.level);
  const float scale = std::ldexp(problem.op.roi.scale, -box.level);
  box.low = {y1 * scale, x1 * scale};
  box.high = {y2 * scale, x2 * scale};

  bool good =
      image >= 0 && image < static_cast<double>(problem.shape.batch) && image == std::floor(image);
  for (const float edge : {box.low[0], box.low[1], box.high[0], box.high[1]}) {
    good = good && std::abs(edge) <= 0x1p24F;
  }
  if (!good) {
    call.result().status = POOLGEN_BAD_BOX;
    return std::nullopt;
  }
  box.image = static_cast<int64_t>(image);
  return box;
}

}  // namespace poolgen::core::reference
