// The operators, and the roles that their operands play. Each is one row of a table here. Other
// code asks a row for its traits, so a new operator takes the keys, limits and algorithms of every
// trait that it has.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace poolgen::core {

enum class Kind : uint8_t { max, min, avg, lp, subsample, unpool, roi_align, roi_pool };

enum class Trait : uint16_t {
  // Where the taps of an output lie. Every operator has exactly one of these three.
  slides = 1 << 0,   // in a window that slides over x
  expands = 1 << 1,  // at indices, which put each element of x somewhere in a larger y
  boxes = 1 << 2,    // in the bins of boxes, whose number each run gives

  // What a sliding window makes of its taps.
  selects = 1 << 3,   // takes one of them, which an index can name
  averages = 1 << 4,  // divides their sum
  powers = 1 << 5,    // takes the root of a sum of powers
  weighted = 1 << 6,  // gives their sum a weight and a bias for each channel

  adapts = 1 << 7,        // `output` may stand in for the window
  interpolates = 1 << 8,  // samples between the cells of a map
  requantises = 1 << 9,   // takes integer codes, and may give y another scale
  fuses = 1 << 10,        // takes the expressions `pre` and `post`
  takes_least = 1 << 11,  // the tap that it selects is the smallest
};

constexpr Trait operator|(Trait a, Trait b) {
  return static_cast<Trait>(static_cast<int>(a) | static_cast<int>(b));
}

// clang-format off
enum class Role : uint8_t {
  none, x, y, dx, dy, indices, rois, weight, bias, dweight, dbias, parameter,
};
// clang-format on

// Which of the problem's extents an operand has.
enum class Axes : uint8_t {
  of_x,        // there is one such operand for each level of a pyramid
  of_y,        // with the boxes in place of the batch, if there are boxes
  of_windows,  // those of y; or of x, where the operator expands
  of_channels,
  of_boxes,    // a row of coordinates for each box
  as_written,  // there is one such operand for each that the expressions name
};

// Which of the problem's types it has.
enum class Elements : uint8_t { values, results, indices, coordinates, reals };

struct RoleInfo {
  Role role;
  std::array<const char *, 8> names;  // at each level of a pyramid
  Axes axes;
  Elements elements;
};

constexpr std::array<RoleInfo, 12> role_table{{
    {Role::none, {""}, Axes::of_x, Elements::values},
    {Role::x, {"x", "x1", "x2", "x3", "x4", "x5", "x6", "x7"}, Axes::of_x, Elements::values},
    {Role::y, {"y"}, Axes::of_y, Elements::results},
    {Role::dx,
     {"dx", "dx1", "dx2", "dx3", "dx4", "dx5", "dx6", "dx7"},
     Axes::of_x,
     Elements::values},
    {Role::dy, {"dy"}, Axes::of_y, Elements::values},
    {Role::indices, {"indices"}, Axes::of_windows, Elements::indices},
    {Role::rois, {"rois"}, Axes::of_boxes, Elements::coordinates},
    {Role::weight, {"weight"}, Axes::of_channels, Elements::values},
    {Role::bias, {"bias"}, Axes::of_channels, Elements::values},
    {Role::dweight, {"dweight"}, Axes::of_channels, Elements::values},
    {Role::dbias, {"dbias"}, Axes::of_channels, Elements::values},
    {Role::parameter, {""}, Axes::as_written, Elements::reals},
}};

// The operands of one pass, in order. `indices` exists only in problems that have indices, and a
// backward pass that has them does not read x.
struct Signature {
  std::array<Role, 3> inputs, outputs;
};

struct OperatorInfo {
  Kind kind;
  const char *name;
  const char *foreign_names;  // what other libraries call it; only for suggestions
  Trait traits;
  Signature forward, backward;

  // Whether it has any of these traits.
  constexpr bool has(Trait wanted) const {
    return (static_cast<int>(traits) & static_cast<int>(wanted)) != 0;
  }
};

// clang-format off
constexpr std::array<OperatorInfo, 8> operator_table{{
    {Kind::max, "max", "max_pool,adaptive_max_pool,global_max_pool,dilate",
     Trait::slides | Trait::selects | Trait::adapts | Trait::requantises | Trait::fuses,
     {{Role::x, Role::parameter}, {Role::y, Role::indices}},
     {{Role::x, Role::dy, Role::indices}, {Role::dx}}},
    {Kind::min, "min", "min_pool,erode,erosion",
     Trait::slides | Trait::selects | Trait::takes_least | Trait::adapts | Trait::requantises |
     Trait::fuses,
     {{Role::x, Role::parameter}, {Role::y, Role::indices}},
     {{Role::x, Role::dy, Role::indices}, {Role::dx}}},
    {Kind::avg, "avg", "average,mean,avg_pool,average_pool,adaptive_avg_pool,global_average_pool,"
     "blur,box_filter",
     Trait::slides | Trait::averages | Trait::adapts | Trait::requantises | Trait::fuses,
     {{Role::x, Role::parameter}, {Role::y}},
     {{Role::dy}, {Role::dx}}},
    {Kind::lp, "lp", "lp_pool,l2_pool",
     Trait::slides | Trait::powers | Trait::fuses,
     {{Role::x, Role::parameter}, {Role::y}},
     {{Role::x, Role::y, Role::dy}, {Role::dx}}},
    {Kind::subsample, "subsample", "subsampling",
     Trait::slides | Trait::weighted,
     {{Role::x, Role::weight, Role::bias}, {Role::y}},
     {{Role::x, Role::weight, Role::dy}, {Role::dx, Role::dweight, Role::dbias}}},
    {Kind::unpool, "unpool", "max_unpool",
     Trait::expands,
     {{Role::x, Role::indices}, {Role::y}},
     {{Role::dy, Role::indices}, {Role::dx}}},
    {Kind::roi_align, "roi_align", "",
     Trait::boxes | Trait::interpolates | Trait::requantises,
     {{Role::x, Role::rois}, {Role::y, Role::indices}},
     {{Role::dy, Role::rois, Role::indices}, {Role::dx}}},
    {Kind::roi_pool, "roi_pool", "max_roi_pool",
     Trait::boxes,
     {{Role::x, Role::rois}, {Role::y, Role::indices}},
     {{Role::dy, Role::rois, Role::indices}, {Role::dx}}},
}};
// clang-format on

// Whether a table's rows are in the order of the enumeration that `member` holds.
template <typename Table, typename Member>
constexpr bool is_in_order(const Table &table, Member member) {
  for (size_t i = 0; i < table.size(); ++i) {
    if (static_cast<size_t>(table[i].*member) != i) return false;
  }
  return true;
}
static_assert(is_in_order(role_table, &RoleInfo::role));
static_assert(is_in_order(operator_table, &OperatorInfo::kind));

constexpr const RoleInfo &info_of(Role role) {
  return role_table[static_cast<size_t>(role)];
}

constexpr const OperatorInfo &info_of(Kind kind) {
  return operator_table[static_cast<size_t>(kind)];
}

constexpr const char *name_of(Kind kind) {
  return info_of(kind).name;
}

}  // namespace poolgen::core
