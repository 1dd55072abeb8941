#include "generator/pipelines/roi/geometry.h"

#include <cfloat>
#include <cmath>
#include <vector>

#include "generator/pipelines/numbers.h"
#include "poolgen_library.h"

namespace poolgen::core {

using namespace Halide;
using Internal::reinterpret_bits;

namespace {

Expr is_within(const Expr &value, float limit) {
  return magnitude_bits(value) <= reinterpret_bits<int32_t>(limit);
}

// The bits of the least area that goes to `level`, so that kernels need no logarithm.
int32_t least_area_bits(const RoiLayer &layer, int level) {
  const float wanted = std::round(-std::log2(layer.op.roi.scale)) + static_cast<float>(level);
  int32_t below = 0;
  int32_t enough = static_cast<int32_t>(infinity_bits(DataType::f32));
  while (enough - below > 1) {
    const int32_t middle = below + (enough - below) / 2;
    const float side = std::sqrt(reinterpret_bits<float>(middle));
    (std::floor(4 + std::log2(side / 224) + 1e-6F) >= wanted ? enough : below) = middle;
  }
  return enough;
}

// Halves go away from 0. The remainder is exact, whereas adding a half would round.
Expr nearest_cell(const Expr &position) {
  const Expr whole = cast<int32_t>(position);
  const Expr remainder = exact_subtract(position, cast<float>(whole));
  return whole + cast<int32_t>(exact_add(remainder, remainder));
}

Expr bins_along(const RoiLayer &layer, int axis) {
  return static_cast<float>(layer.bins[axis]);
}

// Those of a box's values that this layer's boxes have.
std::vector<Expr *> members_of(const RoiLayer &layer, RoiBox &box) {
  std::vector<Expr *> members = {&box.is_good, &box.image, &box.level};
  for (RoiCell *place : {&box.low, &box.high, &box.centre}) {
    if (place == &box.centre && !layer.is_rotated()) return members;
    for (const int axis : layer.axes()) members.push_back(&(*place)[axis]);
  }
  members.insert(members.end(), {&box.direction.cosine, &box.direction.sine});
  return members;
}

Expr raised(const RoiOptions &roi, const Expr &size) {
  return roi.has_min_size ? max(size, roi.min_size) : size;
}

// From a rotated box's centre to its corners.
Expr radius_of(const RoiBox &box) {
  return sqrt(box.high[roi_rows] * box.high[roi_rows] +
              box.high[roi_columns] * box.high[roi_columns]);
}

// The whole numbers below `limit` whose unit intervals meet that from `low` to `high`.
CellRange covering(const Expr &low, const Expr &high, const Expr &limit) {
  const auto whole = [&](const Expr &value) {
    return min(cast<int32_t>(clamp(value, 0.0F, static_cast<float>(max_extent))), limit);
  };
  return {whole(low), whole(high + 1)};
}

}  // namespace

Tuple RoiBox::to_tuple(const RoiLayer &layer) const {
  RoiBox box = *this;
  std::vector<Expr> values;
  for (const Expr *member : members_of(layer, box)) values.push_back(*member);
  return Tuple(values);
}

RoiBox RoiBox::from_tuple(const RoiLayer &layer, const Tuple &values) {
  RoiBox box;
  size_t next = 0;
  for (Expr *member : members_of(layer, box)) *member = values[next++];
  return box;
}

RoiBox read_box(const RoiLayer &layer, const ImageParam &rois, const Expr &number) {
  // Two corners, or else the centre and the sides. A row lists x first.
  RoiCell first, second;
  for (const int axis : layer.axes()) {
    first[axis] = rois(1 + roi_columns - axis, number);
    second[axis] = rois(1 + roi_columns - axis + layer.shape.rank, number);
  }
  const auto side = [&](int axis) {
    return layer.is_rotated() ? second[axis] : exact_subtract(second[axis], first[axis]);
  };
  const Expr area = exact_multiply(side(roi_columns), side(roi_rows));

  RoiBox box;
  box.level = 0;
  Expr scale = layer.op.roi.scale;
  for (int level = 1; level < layer.levels; ++level) {
    const Expr bits = reinterpret<int32_t>(area);
    const Expr reaches = bits >= least_area_bits(layer, level) &&
                         bits <= static_cast<int32_t>(infinity_bits(DataType::f32));
    box.level = select(reaches, level, box.level);
    scale = select(reaches, std::ldexp(layer.op.roi.scale, -level), scale);
  }

  const Expr batch = rois(0, number);
  const Expr fits = is_within(batch, static_cast<float>(max_extent));
  const Expr image =
      cast<int32_t>(reinterpret<float>(select(fits, reinterpret<int32_t>(batch), 0)));
  box.is_good = magnitude_bits(cast<float>(image)) == magnitude_bits(batch) && image >= 0 &&
                image < images_of(layer);
  for (const int axis : layer.axes()) {
    first[axis] = exact_multiply(first[axis], scale);
    second[axis] = exact_multiply(second[axis], scale);
    box.is_good = box.is_good && is_within(first[axis], max_roi_coordinate) &&
                  is_within(second[axis], max_roi_coordinate);
  }
  if (layer.is_rotated()) {
    const Expr angle = rois(5, number);
    box.is_good = box.is_good && is_within(angle, FLT_MAX);
    box.direction = direction_of(angle, layer.op.roi);
  }

  const Expr keep = select(box.is_good, -1, 0);
  const auto kept = [&](const Expr &value) {
    return reinterpret<float>(reinterpret<int32_t>(value) & keep);
  };
  box.image = image & keep;
  for (const int axis : layer.axes()) {
    box.low[axis] = kept(first[axis]);
    box.high[axis] = kept(second[axis]);
    if (!layer.is_rotated()) continue;
    box.centre[axis] = exact_subtract(box.low[axis], layer.op.roi.offset);
    box.high[axis] = exact_multiply(raised(layer.op.roi, box.high[axis]), 0.5F);
    box.low[axis] = exact_multiply(box.high[axis], -1.0F);
  }
  return box;
}

Expr may_be_in_image(const ImageParam &rois, const Expr &number, const Expr &image) {
  return magnitude_bits(rois(0, number)) == magnitude_bits(cast<float>(image));
}

Func report_bad_boxes(const RoiLayer &layer, const ImageParam &rois, KernelInterface &kernel) {
  const RDom number(0, kernel.boxes(), "number");
  Func status("status");
  status() = int{POOLGEN_OK};
  status() = max(status(), select(read_box(layer, rois, number).is_good, 0, int{POOLGEN_BAD_BOX}));
  kernel.report(status);
  return status;
}

SampleGrid sample_grid(const RoiLayer &layer, const RoiBox &box, int axis) {
  const RoiOptions &roi = layer.op.roi;
  SampleGrid grid;
  const float offset = layer.is_rotated() ? 0 : roi.offset;
  grid.start = exact_subtract(box.low[axis], offset);
  const Expr size = raised(roi, exact_subtract(exact_subtract(box.high[axis], offset), grid.start));
  grid.bin_size = exact_divide(size, bins_along(layer, axis));
  grid.extent = map_extent(layer, box.level, axis);
  if (layer.samples[axis] > 0) {
    grid.count = grid.visited = layer.samples[axis];
  } else {
    const Expr wanted = clamp(ceil(grid.bin_size), 0.0F, static_cast<float>(max_extent));
    grid.count = select(box.is_good, cast<int32_t>(wanted), 0);
    grid.visited = min(grid.count, grid.extent + 2 * sample_margin);
  }
  return grid;
}

Expr first_visited(const RoiLayer &layer, const SampleGrid &grid, int axis, const Expr &bin) {
  if (layer.samples[axis] > 0) return 0;
  // It is 0 unless there are many samples, and the bin's size is then nearly their count.
  const Expr edge = exact_add(grid.start, exact_multiply(cast<float>(bin), grid.bin_size));
  const Expr per_cell = exact_divide(cast<float>(grid.count), max(grid.bin_size, 1.0F));
  const Expr before_map = clamp(-edge * per_cell, 0.0F, static_cast<float>(max_extent));
  return clamp(cast<int32_t>(before_map) - sample_margin, 0, grid.count - grid.visited);
}

Expr sample_position(const SampleGrid &grid, const Expr &bin, const Expr &sample) {
  const Expr edge = exact_add(grid.start, exact_multiply(cast<float>(bin), grid.bin_size));
  const Expr along = exact_multiply(exact_add(cast<float>(sample), 0.5F), grid.bin_size);
  return exact_add(edge, exact_divide(along, cast<float>(max(grid.count, 1))));
}

std::array<Corner, 2> corners_at(const RoiLayer &layer, const SampleGrid &grid,
                                 const Expr &position) {
  const Expr last = grid.extent - 1;
  const Expr is_near = position >= -1.0F && position <= cast<float>(grid.extent);
  const bool clamps = layer.op.roi.border == RoiBorder::clamp;
  const Expr bounded = clamps ? clamp(position, 0.0F, cast<float>(last))
                              : clamp(position, -1.0F, cast<float>(grid.extent));
  const Expr cell = cast<int32_t>(floor(bounded));
  const Expr fraction = exact_subtract(bounded, floor(bounded));
  return {Corner{clamp(cell, 0, last), exact_subtract(1.0F, fraction),
                 clamps ? is_near : is_near && cell >= 0 && cell <= last},
          Corner{clamp(cell + 1, 0, last), fraction, clamps ? is_near : is_near && cell < last}};
}

Expr sample_number(const RoiLayer &layer, const RoiCell &sample) {
  Expr number;
  for (const int axis : layer.axes()) {
    number = number.defined() ? number * layer.samples[axis] + sample[axis] : sample[axis];
  }
  return number;
}

Stretch::Stretch(const SampleGrid &grid, int bins, const Expr &one_end, const Expr &other_end)
    : bins_(bins), count_(grid.count) {
  const Expr per_cell = 1 / select(abs(grid.bin_size) < 1e-20F, 1e-20F, grid.bin_size);
  const auto in_bins = [&](const Expr &position) {
    const Expr distance = exact_subtract(position, grid.start);
    return clamp(exact_multiply(distance, per_cell), -1.0F, static_cast<float>(bins + 1));
  };
  low_ = min(in_bins(one_end), in_bins(other_end));
  high_ = max(in_bins(one_end), in_bins(other_end));
}

CellRange Stretch::bins() const {
  return covering(low_, high_, bins_);
}

CellRange Stretch::samples_of(const Expr &bin) const {
  return covering((low_ - bin) * count_, (high_ - bin) * count_, count_);
}

Stretch stretch_around(const SampleGrid &grid, int bins, const CellRange &cells) {
  const Expr slack = 1.01F + (abs(grid.start) + abs(grid.bin_size) * bins) * 1e-6F;
  return {grid, bins, exact_subtract(cast<float>(cells.begin), slack),
          exact_add(cast<float>(Internal::simplify(cells.end - 1)), slack)};
}

Stretch stretch_around(const SampleGrid &grid, int bins, const Expr &cell) {
  return stretch_around(grid, bins, {cell, cell + 1});
}

CellRange pooled_cells(const RoiLayer &layer, const RoiBox &box, int axis, const Expr &bin) {
  const Expr low = nearest_cell(box.low[axis]);
  const Expr cells = max(nearest_cell(box.high[axis]) - low + 1, 1);
  const Expr size = exact_divide(cast<float>(cells), bins_along(layer, axis));
  const Expr extent = select(box.is_good, map_extent(layer, box.level, axis), 0);
  const auto clipped = [&](const Expr &edge) {
    return clamp(low + cast<int32_t>(edge), 0, extent);
  };
  return {clipped(floor(exact_multiply(cast<float>(bin), size))),
          clipped(ceil(exact_multiply(cast<float>(bin + 1), size)))};
}

// A sample weighs on the cells less than one away, which along a rotated box's axis is up to the
// square root of 2. RoIPool's neighbouring bins may share a cell.
Footprint footprint_of(const RoiLayer &layer, const RoiBox &box, int axis) {
  const bool counts_bins = layer.is_pool() || (axis == roi_slices && layer.is_average());
  Expr start = box.low[axis];
  Expr length = max(box.high[axis] - start, 0.0F);
  Expr steps = bins_along(layer, axis);
  if (!layer.is_pool()) {
    const SampleGrid grid = sample_grid(layer, box, axis);
    start = grid.start;
    length = grid.bin_size * steps;
    if (!counts_bins) steps *= cast<float>(grid.count);
  }
  const float span = layer.is_rotated() ? 2.86F : 2.02F;
  const Expr near =
      min(floor(span * steps / max(abs(length), 1.0F)) + (counts_bins ? 2 : 1), steps);
  if (layer.is_rotated()) {
    start = box.centre[axis] - radius_of(box);
    length = 2 * radius_of(box);
  }
  const Expr slack = (abs(start) + abs(length)) * 1e-6F + (layer.is_pool() ? 1.0F : 0.0F);
  const Expr extent = cast<float>(map_extent(layer, box.level, axis));
  const auto cell = [&](const Expr &place) { return cast<int32_t>(clamp(place, 0.0F, extent)); };
  // At the map's edge, both of a sample's corners may weigh on one cell.
  const bool may_double = !counts_bins && layer.op.roi.border == RoiBorder::zero;
  return {{cell(start + min(length, 0.0F) - slack), cell(start + max(length, 0.0F) + slack + 2)},
          may_double ? 2 * near : near};
}

// The slack covers a sample's far corner, a bin's rounded edges, and a millionth of any coordinate.
Expr may_reach(const RoiLayer &layer, const RoiBox &box, int axis, const CellRange &cells) {
  const RoiOptions &roi = layer.op.roi;
  const bool is_rotated = layer.is_rotated();
  const Expr low = is_rotated ? box.centre[axis] - radius_of(box) : box.low[axis];
  const Expr high = is_rotated ? box.centre[axis] + radius_of(box) : box.high[axis];
  const float offset = is_rotated ? 0 : roi.offset;
  const float least = roi.has_min_size && !is_rotated ? std::max(roi.min_size, 0.0F) : 0.0F;
  const Expr slack = 3 + (abs(low) + abs(high) + std::abs(offset) + least) * 1e-6F;
  return box.is_good && min(low, high) - offset - slack < cast<float>(cells.end) &&
         max(low + least, high) - offset + slack >= cast<float>(cells.begin);
}

}  // namespace poolgen::core
