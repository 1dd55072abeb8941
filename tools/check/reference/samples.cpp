#include "tools/check/reference/samples.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace poolgen::core::reference {
namespace {

// The samples along one of a box's own axes.
struct Ruler {
  Ruler(const Op &op, int axis, float edge, float size)
      : start(edge),
        step(size / static_cast<float>(op.output[axis])),
        count(op.roi.samples[axis] > 0 ? op.roi.samples[axis]
                                       : static_cast<int64_t>(std::max(0.0F, std::ceil(step)))) {}

  float at(int64_t bin, int64_t sample) const {
    return (start + static_cast<float>(bin) * step) +
           ((static_cast<float>(sample) + 0.5F) * step) / static_cast<float>(count);
  }

  float start, step;
  int64_t count;  // in a bin
};

float raised(const Op &op, float size) {
  return op.roi.has_min_size ? std::max(size, op.roi.min_size) : size;
}

Sample sample_at(float u, int64_t extent, RoiBorder border) {
  Sample sample;
  if (u < -1 || u > static_cast<float>(extent)) return sample;
  if (border == RoiBorder::clamp) u = std::clamp(u, 0.0F, static_cast<float>(extent - 1));
  const auto cell = static_cast<int64_t>(std::floor(u));
  const float fraction = u - std::floor(u);
  if (cell >= 0 && cell < extent) sample.add({cell, 1 - fraction});
  if (cell + 1 < extent) {
    sample.add({cell + 1, fraction});
  } else if (border == RoiBorder::clamp) {
    sample.add({cell, 0});
  }
  return sample;
}

// `extent` is the map's along the inner sample's axis.
Sample cross(const Sample &outer, const Sample &inner, int64_t extent, int64_t number) {
  Sample sample;
  sample.number = number;
  for (const Corner &a : outer) {
    for (const Corner &b : inner)
      sample.add({a.position * extent + b.position, a.weight * b.weight});
  }
  return sample;
}

// Samples are numbered only where their counts are fixed, and so small.
Bin cross(const Bin &outer, const Bin &inner, int64_t extent) {
  const auto inner_count = static_cast<int64_t>(std::min<double>(inner.count, max_roi_samples));
  Bin bin{{}, outer.count * inner.count};
  for (const Sample &a : outer.samples) {
    for (const Sample &b : inner.samples)
      bin.add(cross(a, b, extent, a.number * inner_count + b.number));
  }
  return bin;
}

std::vector<Bin> bins_along(const Op &op, const Box &box, int axis) {
  const float start = box.low[axis] - op.roi.offset;
  const Ruler ruler(op, axis, start, raised(op, (box.high[axis] - op.roi.offset) - start));
  std::vector<Bin> bins(op.output[axis], {{}, static_cast<double>(ruler.count)});
  for (int64_t i = 0; i < op.output[axis]; ++i) {
    for (int64_t j = 0; j < ruler.count; ++j) {
      Sample sample = sample_at(ruler.at(i, j), box.map[axis], op.roi.border);
      sample.number = j;
      bins[i].add(sample);
    }
  }
  return bins;
}

std::vector<Bin> upright_bins(const Problem &problem, const Box &box) {
  std::vector<Bin> bins = bins_along(problem.op, box, 0);
  for (int axis = 1; axis < problem.shape.rank; ++axis) {
    const std::vector<Bin> along = bins_along(problem.op, box, axis);
    std::vector<Bin> crossed;
    for (const Bin &outer : bins) {
      for (const Bin &inner : along) crossed.push_back(cross(outer, inner, box.map[axis]));
    }
    bins = std::move(crossed);
  }
  return bins;
}

// The first of 0 to `count` for which something holds that then holds for all later numbers.
template <typename Holds>
int64_t first_where(int64_t count, Holds holds) {
  int64_t first = 0;
  while (first < count) {
    const int64_t middle = (first + count) / 2;
    holds(middle) ? count = middle : first = middle + 1;
  }
  return first;
}

class RotatedBox {
 public:
  RotatedBox(const Op &op, const Box &box)
      : op_(op),
        box_(box),
        down_(op, 0, -raised(op, box.sides[0]) / 2, raised(op, box.sides[0])),
        across_(op, 1, -raised(op, box.sides[1]) / 2, raised(op, box.sides[1])),
        centre_{box.centre[0] - op.roi.offset, box.centre[1] - op.roi.offset} {}

  Bin bin(int64_t row, int64_t column) const {
    Bin bin{{}, static_cast<double>(down_.count) * static_cast<double>(across_.count)};
    if (bin.count == 0) return bin;
    const auto [first, last] = near_map(row);
    if (first > 0) bin.add({0});
    for (int64_t j = first; j < last; ++j) {
      const float v = down_.at(row, j);
      const auto [begin, end] = on_map(v, column);
      if (begin > 0 || begin >= end) bin.add({j * across_.count});
      for (int64_t k = begin; k < end; ++k) {
        const auto [y, x] = position(v, across_.at(column, k));
        bin.add(cross(sample_at(y, box_.map[0], op_.roi.border),
                      sample_at(x, box_.map[1], op_.roi.border), box_.map[1],
                      j * across_.count + k));
      }
      if (end < across_.count) bin.add({j * across_.count + end});
    }
    if (last < down_.count) bin.add({last * across_.count});
    return bin;
  }

 private:
  // The rows of samples that pass anywhere near the map. No rounding moves one by 100 cells.
  std::pair<int64_t, int64_t> near_map(int64_t row) const {
    if (op_.roi.samples[0] > 0) return {0, down_.count};
    const double origin = -double{centre_[0]} * box_.cosine - double{centre_[1]} * box_.sine;
    const auto reach = static_cast<double>(box_.map[0] + box_.map[1] + 100);
    const auto first_past = [&](double v) {
      return first_where(down_.count, [&](int64_t j) { return down_.at(row, j) > v; });
    };
    return {first_past(origin - reach), first_past(origin + reach)};
  }

  std::array<float, 2> position(float v, float u) const {
    return {(v * box_.cosine - u * box_.sine) + centre_[0],
            (v * box_.sine + u * box_.cosine) + centre_[1]};
  }

  // Rounding keeps order, so each coordinate only rises or only falls along a row of samples. Those
  // on the map are thus consecutive, and bisection finds them among millions.
  std::pair<int64_t, int64_t> on_map(float v, int64_t column) const {
    const int64_t count = across_.count;
    std::pair<int64_t, int64_t> range{0, count};
    for (const int axis : {0, 1}) {
      const auto at = [&](int64_t k) { return position(v, across_.at(column, k))[axis]; };
      const auto extent = static_cast<float>(box_.map[axis]);
      const float first = at(0), last = at(count - 1);
      if (std::max(first, last) < -1 || std::min(first, last) > extent) return {0, 0};
      const bool rises = first <= last;
      const auto has_entered = [&](int64_t k) { return rises ? at(k) >= -1 : at(k) <= extent; };
      const auto has_left = [&](int64_t k) { return rises ? at(k) > extent : at(k) < -1; };
      range = {std::max(range.first, first_where(count, has_entered)),
               std::min(range.second, first_where(count, has_left))};
    }
    return range;
  }

  const Op &op_;
  const Box &box_;
  Ruler down_, across_;
  std::array<float, 2> centre_;
};

}  // namespace

std::vector<Bin> sampled_bins(const Problem &problem, const Box &box) {
  const Op &op = problem.op;
  if (!op.roi.rotated) return upright_bins(problem, box);
  const RotatedBox rotated(op, box);
  std::vector<Bin> bins;
  for (int64_t row = 0; row < op.output[0]; ++row) {
    for (int64_t column = 0; column < op.output[1]; ++column)
      bins.push_back(rotated.bin(row, column));
  }
  return bins;
}

}  // namespace poolgen::core::reference
