#include "generator/pipelines/roi/bin_walk.h"

#include <utility>

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/roi/taps.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// A table of all of a rotated box's samples fits in a block's shared memory up to this length.
constexpr int most_rotated_entries = 512;

}  // namespace

BinWalk::BinWalk(const RoiLayer &layer, const RoiBox &box, RoiCell bin, BinnedRoiStages &stages)
    : layer_(layer), box_(box), bin_(std::move(bin)), vars_(stages.vars) {
  if (layer.is_rotated()) {
    rotated_.emplace(layer, box);
    tabulate_rotated(stages);
  } else {
    for (const int axis : layer.axes()) tabulate_axis(axis, stages);
  }
}

// Two cells, and their weights. A cell that is not inside is -1. Halide would bound a plain select
// by a formula in floats, which a launcher cannot work out.
std::vector<Expr> BinWalk::entry_of(const SampleGrid &grid, std::array<Corner, 2> corners) const {
  if (layer_.is_average()) corners = as_taps(layer_, grid, corners);
  const auto cell = [&](const Corner &corner) {
    return corner.cell ^ select(box_.is_good && corner.is_inside, 0, ~corner.cell);
  };
  return {cell(corners[0]), cell(corners[1]), corners[0].weight, corners[1].weight};
}

void BinWalk::tabulate_axis(int axis, BinnedRoiStages &stages) {
  const std::vector<Var> at = {vars_.sample, vars_.bin, vars_.box};
  Func &spans = spans_[axis] = Func("spans");
  if (layer_.is_pool()) {
    const CellRange cells = pooled_cells(layer_, box_, axis, vars_.bin);
    spans(at) = {cells.begin, cells.end};
  } else {
    const SampleGrid grid = sample_grid(layer_, box_, axis);
    const CellRange near =
        stretch_around(grid, layer_.bins[axis], {0, grid.extent}).samples_of(vars_.bin);
    spans(at) = {near.begin, near.end, grid.count};
    samples_[axis] = Func("samples");
    samples_[axis](at) = Tuple(
        entry_of(grid, corners_at(layer_, grid, sample_position(grid, vars_.bin, vars_.sample))));
  }
  const int fixed = layer_.samples[axis];
  stages.tables.push_back(
      {fixed > 0 ? samples_[axis] : spans, std::max(fixed, 1), layer_.bins[axis]});
}

std::vector<Expr> BinWalk::rotated_entry(const RoiCell &bin, const RoiCell &step) const {
  const SampleCorners corners = rotated_->corners(bin, step);
  std::vector<Expr> entry;
  for (const int axis : layer_.axes()) {
    const std::vector<Expr> own = entry_of(rotated_->along(axis), corners[axis]);
    entry.insert(entry.end(), own.begin(), own.end());
  }
  return entry;
}

void BinWalk::tabulate_rotated(BinnedRoiStages &stages) {
  const int64_t samples = fixed_samples(layer_);
  if (samples == 0 || samples * layer_.bins_in_box() > most_rotated_entries) return;
  const auto unfolded = [](const Expr &number, int columns) -> RoiCell {
    return {0, number / columns, number % columns};
  };
  rotated_samples_ = Func("samples");
  rotated_samples_(vars_.sample, vars_.bin, vars_.box) =
      Tuple(rotated_entry(unfolded(vars_.bin, layer_.bins[roi_columns]),
                          unfolded(vars_.sample, layer_.samples[roi_columns])));
  stages.tables.push_back(
      {rotated_samples_, narrow_extent(samples), narrow_extent(layer_.bins_in_box())});
}

CellRange BinWalk::steps(int axis, const RoiCell &outer) const {
  if (layer_.samples[axis] > 0) return {0, layer_.samples[axis]};
  if (!rotated_) {
    const Tuple span = spans_[axis](0, bin_[axis], vars_.box);
    return {span[0], span[1]};
  }
  const MapPart map = rotated_->whole_map();
  const Stretch near = axis == roi_rows ? rotated_->shadow(map, roi_rows)
                                        : rotated_->chord(map, bin_[roi_rows], outer[roi_rows]);
  return near.samples_of(bin_[axis]);
}

Expr BinWalk::starts_at_zero(int axis, const RoiCell &outer) const {
  const auto [begin, end] = steps(axis, outer);
  if (layer_.samples[axis] > 0 || layer_.is_pool()) return end <= begin;
  const Expr count =
      rotated_ ? rotated_->along(axis).count : spans_[axis](0, bin_[axis], vars_.box)[2];
  return end - begin < max(count, 1);
}

SampleCorners BinWalk::corners(const RoiCell &step, const RoiCell &extents) const {
  std::vector<Expr> entry;
  if (rotated_samples_.defined()) {
    const Expr bin = bin_[roi_rows] * layer_.bins[roi_columns] + bin_[roi_columns];
    entry = values_of(rotated_samples_(sample_number(layer_, step), bin, vars_.box));
  } else if (rotated_) {
    entry = rotated_entry(bin_, step);
  } else {
    for (const int axis : layer_.axes()) {
      const std::vector<Expr> own = values_of(samples_[axis](step[axis], bin_[axis], vars_.box));
      entry.insert(entry.end(), own.begin(), own.end());
    }
  }
  SampleCorners corners;
  for (const int axis : layer_.axes()) {
    for (int i = 0; i < 2; ++i) {
      const int cell = 4 * layer_.shape_axis(axis) + i;
      corners[axis][i] = {clamp(entry[cell], 0, extents[axis] - 1), entry[cell + 2],
                          entry[cell] >= 0};
    }
  }
  return corners;
}

}  // namespace poolgen::core
