#include "generator/pipelines/roi/rotated_grid.h"

#include <utility>

#include "generator/pipelines/numbers.h"

namespace poolgen::core {

using namespace Halide;

RotatedGrid::RotatedGrid(const RoiLayer &layer, const RoiBox &box)
    : RotatedGrid(
          layer,
          {SampleGrid{}, sample_grid(layer, box, roi_rows), sample_grid(layer, box, roi_columns)},
          box.centre, box.direction) {}

RotatedGrid::RotatedGrid(const RoiLayer &layer, PerAxis<SampleGrid> grids, RoiCell centre,
                         Direction direction)
    : layer_(layer),
      grids_(std::move(grids)),
      centre_(std::move(centre)),
      direction_(std::move(direction)) {}

MapPart RotatedGrid::whole_map() const {
  return {{0, grids_[roi_rows].extent}, {0, grids_[roi_columns].extent}};
}

RoiCell RotatedGrid::position(const RoiCell &bin, const RoiCell &sample) const {
  const Expr v = sample_position(grids_[roi_rows], bin[roi_rows], sample[roi_rows]);
  const Expr u = sample_position(grids_[roi_columns], bin[roi_columns], sample[roi_columns]);
  const auto &[cosine, sine] = direction_;
  const Expr down = exact_subtract(exact_multiply(v, cosine), exact_multiply(u, sine));
  const Expr right = exact_add(exact_multiply(v, sine), exact_multiply(u, cosine));
  return {0, exact_add(down, centre_[roi_rows]), exact_add(right, centre_[roi_columns])};
}

SampleCorners RotatedGrid::corners(const RoiCell &bin, const RoiCell &sample) const {
  const RoiCell at = position(bin, sample);
  SampleCorners corners;
  for (const int axis : layer_.axes()) corners[axis] = corners_at(layer_, grids_[axis], at[axis]);
  return corners;
}

// A sample reads a cell from at most one away. A millionth of every length that goes into its
// position, or into the sums here, allows for their rounding.
RotatedGrid::Target RotatedGrid::target(const MapPart &part) const {
  Expr lengths = cast<float>(part.rows.end) + cast<float>(part.columns.end);
  for (const int axis : layer_.axes()) lengths += abs(centre_[axis]) + 2 * abs(grids_[axis].start);
  Target target;
  for (const int axis : layer_.axes()) {
    const CellRange &cells = axis == roi_rows ? part.rows : part.columns;
    target.middle[axis] = cast<float>(cells.begin + cells.end - 1) / 2 - centre_[axis];
    target.reach[axis] = cast<float>(cells.end - cells.begin - 1) / 2 + 1.01F + lengths * 1e-6F;
  }
  return target;
}

Stretch RotatedGrid::shadow(const MapPart &part, int axis) const {
  const auto [middle, reach] = target(part);
  const auto &[cosine, sine] = direction_;
  const int other = axis == roi_rows ? roi_columns : roi_rows;
  const Expr centre = middle[axis] * cosine + middle[other] * (axis == roi_rows ? sine : -sine);
  const Expr half = reach[axis] * abs(cosine) + reach[other] * abs(sine);
  return {grids_[axis], layer_.bins[axis], centre - half, centre + half};
}

// Whether a row of samples leaves the part's columns sooner than it leaves its rows.
Expr RotatedGrid::follows_columns(const Target &target) const {
  const auto &[cosine, sine] = direction_;
  return target.reach[roi_columns] * abs(sine) <= target.reach[roi_rows] * abs(cosine);
}

Expr RotatedGrid::half_chord(const Target &target) const {
  const auto &[cosine, sine] = direction_;
  const Expr by_columns = follows_columns(target);
  return select(by_columns, target.reach[roi_columns], target.reach[roi_rows]) /
         abs(select(by_columns, cosine, sine));
}

Stretch RotatedGrid::chord(const MapPart &part, const Expr &bin_row, const Expr &sample_row) const {
  const Target aim = target(part);
  const auto &[cosine, sine] = direction_;
  const Expr by_columns = follows_columns(aim);
  const Expr v = sample_position(grids_[roi_rows], bin_row, sample_row);
  const Expr centre =
      select(by_columns, aim.middle[roi_columns] - v * sine, v * cosine - aim.middle[roi_rows]) /
      select(by_columns, cosine, sine);
  return {grids_[roi_columns], layer_.bins[roi_columns], centre - half_chord(aim),
          centre + half_chord(aim)};
}

Expr RotatedGrid::most_on_chord(const MapPart &part) const {
  const SampleGrid &across = grids_[roi_columns];
  const Expr per_cell = cast<float>(across.count) / max(abs(across.bin_size), 1.0F);
  const Expr most =
      min(2 * half_chord(target(part)) * per_cell + 3, static_cast<float>(max_extent));
  return min(cast<int32_t>(most), across.count);
}

Expr RotatedGrid::first_on_chord(const MapPart &part, const RoiCell &bin, const Expr &sample_row,
                                 const Expr &steps) const {
  const CellRange near = chord(part, bin[roi_rows], sample_row).samples_of(bin[roi_columns]);
  return min(near.begin, grids_[roi_columns].count - steps);
}

}  // namespace poolgen::core
