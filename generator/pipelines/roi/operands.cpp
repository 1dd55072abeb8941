#include "generator/pipelines/roi/operands.h"

#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;
using Internal::simplify;

Expr channels_of(const RoiLayer &layer) {
  return layer.has_open_channels() ? number_at(layer, channels_slot) : layer.channels;
}

Expr planes_of(const RoiLayer &layer) {
  if (!layer.has_open_planes()) return layer.planes;
  return simplify(number_at(layer, channels_slot) / layer.channels);
}

Expr images_of(const RoiLayer &layer) {
  return number_at(layer, batch_slot);
}

Expr map_extent(const RoiLayer &layer, const Expr &level, int axis) {
  if (!layer.has_axis(axis)) return 1;
  const auto at = [&](int64_t i) {
    return number_at(layer, level_slot(narrow_extent(i), layer.shape_axis(axis)));
  };
  if (const auto known = Internal::as_const_int(level)) return at(*known);
  Expr extent = at(0);
  for (int i = 1; i < layer.levels; ++i) extent = select(level == i, at(i), extent);
  return extent;
}

Expr largest_map_extent(const RoiLayer &layer, int axis) {
  Expr largest = map_extent(layer, 0, axis);
  for (int i = 1; i < layer.levels; ++i) largest = max(largest, map_extent(layer, i, axis));
  return simplify(largest);
}

RoiCell map_extents(const RoiLayer &layer, const Expr &level) {
  return {map_extent(layer, level, roi_slices), map_extent(layer, level, roi_rows),
          map_extent(layer, level, roi_columns)};
}

RoiCell largest_map_extents(const RoiLayer &layer) {
  return {largest_map_extent(layer, roi_slices), largest_map_extent(layer, roi_rows),
          largest_map_extent(layer, roi_columns)};
}

Expr parts_of(const Expr &extent, int size) {
  return simplify((extent - 1) / size + 1);
}

View pooled_view(const RoiLayer &layer, const KernelInterface &kernel) {
  return {channels_of(layer),     layer.bins[roi_columns], layer.bins[roi_rows],
          layer.bins[roi_slices], planes_of(layer),        kernel.boxes()};
}

View map_view(const RoiLayer &layer, int level) {
  const auto [depth, height, width] = map_extents(layer, level);
  return {channels_of(layer), width, height, depth, planes_of(layer), images_of(layer)};
}

ImageParam rois_input(KernelInterface &kernel) {
  kernel.take_whole_batch();
  return kernel.input(Role::rois, {box_width(kernel.whole_problem()), kernel.boxes()});
}

// Bad boxes read nothing, but Halide must believe that there is an image for them.
MapInput::MapInput(const RoiLayer &layer, int level, KernelInterface &kernel) : layer_(layer) {
  View view = map_view(layer, level);
  view[5] = simplify(max(view[5], 1));
  if (layer.is_flat)
    view = {view[0], simplify(view[1] * view[2] * view[3]), 1, 1, view[4], view[5]};
  if (!layer.strided) {
    view = {simplify(view[0] * view[1]), view[2], view[3], simplify(view[4] * view[5])};
  }
  x_ = kernel.input(Role::x, view, level);
}

Expr MapInput::operator()(const Expr &element, const RoiCell &cell, const Expr &plane,
                          const Expr &image) const {
  const auto &[slice, row, column] = cell;
  if (layer_.has_gaps()) return x_(element, column, row, slice, plane, image);
  if (layer_.strided) return x_(0, column + element, row, slice, plane, image);
  return x_(column * channels_of(layer_) + element, row, slice, image * planes_of(layer_) + plane);
}

RoiGradientInputs gradient_inputs(const RoiLayer &layer, KernelInterface &kernel) {
  const View like_y = pooled_view(layer, kernel);
  return {kernel.input(Role::dy, like_y), rois_input(kernel),
          layer.op.indices.present ? kernel.input(Role::indices, like_y) : ImageParam()};
}

}  // namespace poolgen::core
