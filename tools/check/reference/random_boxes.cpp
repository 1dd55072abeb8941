// Seeded boxes: the ordinary ones that benchmarks use, legal but awkward ones, and bad ones.
#include <cmath>
#include <limits>

#include "tools/check/reference/boxes.h"
#include "tools/check/reference/inputs.h"

namespace poolgen::core {
namespace {

// A box along one axis, in cells.
struct Span {
  double low, high;
};

Span ordinary_span(double extent, Random &random) {
  const double side = std::min(random.log_uniform(4, 32), extent);
  const double low = random.real(0, extent - side);
  return {low, low + side};
}

Span awkward_span(double extent, Random &random) {
  const double inside = random.real(0, extent);
  const double side = random.log_uniform(1, 56);
  const double edge = random.pick({-1.5, -1.0, -0.5, 0.0, extent - 1, extent, extent + 0.5});
  switch (random.integer(0, 11)) {
    case 0:
      return {inside, inside};
    case 1:
      return {inside, inside - side};
    case 2:
      return {inside, inside + random.real(0, 1)};
    case 3:
      return {extent + side, extent + 2 * side};
    case 4:
      return {-side, inside};
    case 5:
      return {edge, edge + random.pick({0, 0, 1, 2})};
    case 6:  // on the grid of half cells, where weights vanish and rounding ties
      return {std::round(2 * inside) / 2, std::round(2 * (inside + side)) / 2};
    case 7:
      return {0, extent};
    case 8:
      return {-side, extent + side};
    default:
      return {inside - side / 2, inside + side / 2};
  }
}

// A row of `rois`, of which only the first box_width are used.
using Row = std::array<double, 7>;

// The ways take turns, so that some forty boxes show every one.
void spoil(const Problem &problem, int64_t turn, Random &random, Row &row) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const auto batch = static_cast<double>(problem.shape.batch);
  const double too_far = std::ldexp(0x1.1p24 / problem.op.roi.scale, problem.shape.levels - 1);
  const std::array images{-1.0, batch, 0.5, -0.5, 0x1p32, 1e30, nan, infinity};
  const std::array edges{nan, infinity, -infinity, 1e30, -1e30, too_far, -too_far};
  const int rank = problem.shape.rank;
  if (turn % 3 == 0) {
    row[0] = images[turn / 3 % images.size()];
  } else if (problem.op.roi.rotated && turn % 4 == 1) {
    row[5] = edges[turn / 3 % 3];
  } else {  // a near edge, then a far one
    row[rank * (turn % 3) - random.integer(0, rank - 1)] = edges[turn / 3 % edges.size()];
  }
}

// Right angles put samples exactly on cells, and large numbers need all the digits of pi.
double random_angle(const RoiOptions &roi, bool is_awkward, Random &random) {
  const double right = roi.angle_unit == AngleUnit::degrees ? 90 : std::acos(0.0);
  const double ordinary = random.real(-2 * right, 2 * right);
  if (!is_awkward) return ordinary;
  const double large = random.pick({-1, 1}) * random.log_uniform(10, 3e38);
  return random.pick({ordinary, ordinary, ordinary, 0.0, 1e-40, random.real(-1e-3, 1e-3), large,
                      right / 2 * static_cast<double>(random.integer(-9, 9))});
}

Row make_box(const Problem &problem, Pattern pattern, Random &random, int64_t number) {
  const int rank = problem.shape.rank;
  const auto level = static_cast<int>(random.integer(0, problem.shape.levels - 1));
  const double cell = std::ldexp(1.0 / problem.op.roi.scale, level);
  const bool is_awkward = pattern != Pattern::noise;
  std::array<Span, 3> spans{};
  for (int axis = 0; axis < rank; ++axis) {
    const auto extent = static_cast<double>(reference::map_extents(problem, level)[axis]);
    spans[axis] = is_awkward && !random.one_in(3) ? awkward_span(extent, random)
                                                  : ordinary_span(extent, random);
  }
  if (is_awkward && number == 3) {  // hangs a kernel that visits the samples outside the map
    spans = {{{-4e4, 5e4}, {-6e4, 3e4}, {-2e4, 7e4}}};
  } else if (is_awkward && number == 5) {  // nearly as far out as is legal
    spans[1] = {0xfp20 * std::ldexp(1, -level), 0xfp20 * std::ldexp(1, -level) + 4};
  } else if (is_awkward && (number == 2 || number == 7)) {  // the whole map, then inside out
    for (int axis = 0; axis < rank; ++axis) {
      const auto extent = static_cast<double>(reference::map_extents(problem, level)[axis]);
      spans[axis] = number == 2 ? Span{0, extent} : Span{extent, 0};
    }
  } else if (is_awkward && problem.shape.levels > 1 && random.one_in(4)) {
    const double side = random.pick({14.0, 13.99, 28.0, 27.99});  // where the level changes
    spans = {{{0, side}, {0, side}}};
  }

  Row row{static_cast<double>(random.integer(0, std::max<int64_t>(problem.shape.batch - 1, 0)))};
  const bool is_rotated = problem.op.roi.rotated;
  for (int axis = 0; axis < rank; ++axis) {
    const auto [low, high] = spans[axis];
    row[rank - axis] = (is_rotated ? (low + high) / 2 : low) * cell;
    row[2 * rank - axis] = (is_rotated ? high - low : high) * cell;
  }
  if (is_rotated) row[5] = random_angle(problem.op.roi, is_awkward, random);
  return row;
}

}  // namespace

Tensor make_boxes(const Problem &problem, Pattern pattern, Random &random, int64_t boxes) {
  Tensor rois = zero_tensor(DataType::f32, {boxes, box_width(problem)});
  int64_t spoilt = 0;
  for (int64_t number = 0; number < boxes; ++number) {
    const bool is_bad =
        pattern == Pattern::faults && (number < 8 ? number == 1 || number == 4 : number % 3 != 2);
    // A bad box is otherwise an ordinary one, so that a kernel which takes it gives more than
    // zeros.
    Row row = make_box(problem, is_bad ? Pattern::noise : pattern, random, number);
    if (is_bad) spoil(problem, spoilt++, random, row);
    for (int i = 0; i < box_width(problem); ++i) rois.set(number * box_width(problem) + i, row[i]);
  }
  return rois;
}

}  // namespace poolgen::core
