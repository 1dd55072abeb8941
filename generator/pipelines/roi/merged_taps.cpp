#include "generator/pipelines/roi/merged_taps.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/roi/taps.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;

namespace {

// A sample along one axis, as weights on two consecutive cells. One outside the map has weight 0.
struct CellPair {
  Expr first;
  std::array<Expr, 2> weights;

  // Whether its cell number `own` is cell number `theirs` of a later pair.
  Expr meets(int own, const CellPair &later, int theirs) const {
    return later.first - first == own - theirs;
  }

  Expr given_by(const CellPair &later, int own) const {
    return select(meets(own, later, 0), later.weights[0], meets(own, later, 1), later.weights[1],
                  make_zero(weights[0].type()));
  }

  Expr covers(const CellPair &later, int theirs) const {
    return meets(0, later, theirs) || meets(1, later, theirs);
  }
};

// The CellPairs of a group's sample, down and across. A group may reach past its bin's last step.
std::vector<Expr> cell_pairs(const RoiLayer &layer, const RotatedGrid &grid,
                             const Grouping &grouping, const Expr &sample, const Expr &across,
                             const Expr &down) {
  const int width = group_side(layer, roi_columns);
  const RoiCell step = {0, down * group_side(layer, roi_rows) + sample / width,
                        across * width + sample % width};
  const SampleCorners corners = grouping.corners(step);
  const Type real = real_type(layer.op.type);
  std::vector<Expr> values;
  for (const int axis : layer.axes()) {
    const auto &[low, high] = corners[axis];
    values.push_back(select(low.is_inside, low.cell, high.cell - 1));
    for (const Corner &corner : corners[axis]) {
      Expr weight = cast(real, corner.weight);
      if (layer.is_average())
        weight = exact_multiply(weight, reciprocal(real, grid.along(axis).count));
      values.push_back(
          select(corner.is_inside && step[axis] < grouping.steps[axis], weight, make_zero(real)));
    }
  }
  return values;
}

// The first tap on a cell takes the weights of all of them, and the others have 0.
Expr merged_weight(const std::vector<CellPair> &rows, const std::vector<CellPair> &columns,
                   size_t own, int down, int across) {
  Expr weight = exact_multiply(rows[own].weights[down], columns[own].weights[across]);
  for (size_t later = own + 1; later < rows.size(); ++later) {
    weight += rows[own].given_by(rows[later], down) * columns[own].given_by(columns[later], across);
  }
  for (size_t earlier = 0; earlier < own; ++earlier) {
    const Expr is_taken =
        rows[earlier].covers(rows[own], down) && columns[earlier].covers(columns[own], across);
    weight = select(is_taken, make_zero(weight.type()), weight);
  }
  return weight;
}

// How many of up to 16 taps are listed, and a u64 with four bits for the number of each. Each half
// is built in 32 bits, which take one vector and not two.
std::vector<Expr> list_of(const std::vector<Expr> &is_listed) {
  std::array<Expr, 2> counts = {0, 0};
  std::array<Expr, 2> numbers = {make_zero(UInt(32)), make_zero(UInt(32))};
  for (int tap = static_cast<int>(is_listed.size()) - 1; tap >= 0; --tap) {
    const int half = tap / 8;
    numbers[half] = select(is_listed[tap], numbers[half] << 4 | tap, numbers[half]);
    counts[half] += cast<int32_t>(is_listed[tap]);
  }
  const Expr shift = cast<uint64_t>(cast<uint32_t>(4 * counts[0]));
  return {counts[0] + counts[1], cast<uint64_t>(numbers[0]) | cast<uint64_t>(numbers[1]) << shift};
}

}  // namespace

int group_side(const RoiLayer &layer, int axis) {
  return layer.is_average() && layer.samples[axis] != 1 ? 2 : 1;
}

int group_taps(const RoiLayer &layer) {
  return 4 * group_side(layer, roi_rows) * group_side(layer, roi_columns);
}

MergedTaps::MergedTaps(const RoiLayer &layer, const RotatedGrid &grid, const Grouping &grouping)
    : taps_in_group_(group_taps(layer)) {
  const int samples = taps_in_group_ / 4;
  const GroupTable pairs = grouping.keep(
      "pairs", samples, [&](const Expr &sample, const Expr &across, const Expr &down) {
        return cell_pairs(layer, grid, grouping, sample, across, down);
      });

  taps_ = grouping.keep(
      "taps", taps_in_group_, [&](const Expr &tap, const Expr &across, const Expr &down) {
        std::vector<CellPair> rows, columns;
        for (int sample = 0; sample < samples; ++sample) {
          const std::vector<Expr> values = pairs(sample, across, down);
          rows.push_back({values[0], {values[1], values[2]}});
          columns.push_back({values[3], {values[4], values[5]}});
        }
        std::vector<Expr> weights(taps_in_group_);
        for (int i = 0; i < taps_in_group_; ++i)
          weights[i] = merged_weight(rows, columns, i / 4, i / 2 % 2, i % 2);
        const std::vector<Expr> own = pairs(tap / 4, across, down);
        std::vector<Expr> values = grouping.address({0, own[0] + tap / 2 % 2, own[3] + tap % 2});
        values.push_back(mux(tap, weights));
        return values;
      });

  lists_ = grouping.keep("lists", 1, [&](const Expr &, const Expr &across, const Expr &down) {
    std::vector<Expr> is_listed(taps_in_group_);
    for (int tap = 0; tap < taps_in_group_; ++tap) {
      const std::vector<Expr> values = taps_(tap, across, down);
      is_listed[tap] = values.back() > 0 && grouping.is_wanted(values);
    }
    return list_of(is_listed);
  });
}

Expr MergedTaps::count(const Expr &across, const Expr &down) const {
  return lists_(0, across, down)[0];
}

std::vector<Expr> MergedTaps::at(const Expr &place, const Expr &across, const Expr &down) const {
  const Expr numbers = lists_(0, across, down)[1];
  const Expr tap = cast<int32_t>(numbers >> cast<uint64_t>(cast<uint32_t>(4 * place)) & 15);
  return taps_(unsafe_promise_clamped(tap, 0, taps_in_group_ - 1), across, down);
}

}  // namespace poolgen::core
