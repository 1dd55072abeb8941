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
  const auto at = [&](int64_t i) { return number_at(layer, level_slot(narrow_extent(i), axis)); };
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

Expr parts_of(const Expr &extent, int size) {
  return simplify((extent - 1) / size + 1);
}

View pooled_view(const RoiLayer &layer, const KernelInterface &kernel) {
  return {channels_of(layer), layer.bins[roi_columns], layer.bins[roi_rows], planes_of(layer),
          kernel.boxes()};
}

View map_view(const RoiLayer &layer, int level) {
  return {channels_of(layer), map_extent(layer, level, roi_columns),
          map_extent(layer, level, roi_rows), planes_of(layer), images_of(layer)};
}

ImageParam rois_input(KernelInterface &kernel) {
  kernel.take_whole_batch();
  return kernel.input(Role::rois, {box_width(kernel.whole_problem()), kernel.boxes()});
}

// Bad boxes read nothing, but Halide must believe that there is an image for them.
MapInput::MapInput(const RoiLayer &layer, int level, KernelInterface &kernel) : layer_(layer) {
  View view = map_view(layer, level);
  view[4] = simplify(max(view[4], 1));
  if (!layer.strided) view = {simplify(view[0] * view[1]), view[2], simplify(view[3] * view[4])};
  x_ = kernel.input(Role::x, view, level);
}

Expr MapInput::operator()(const Expr &element, const Expr &column, const Expr &row,
                          const Expr &plane, const Expr &image) const {
  if (layer_.has_gaps()) return x_(element, column, row, plane, image);
  if (layer_.strided) return x_(0, column + element, row, plane, image);
  return x_(column * channels_of(layer_) + element, row, image * planes_of(layer_) + plane);
}

RoiGradientInputs gradient_inputs(const RoiLayer &layer, KernelInterface &kernel) {
  const View like_y = pooled_view(layer, kernel);
  return {kernel.input(Role::dy, like_y), rois_input(kernel),
          layer.op.indices.present ? kernel.input(Role::indices, like_y) : ImageParam()};
}

}  // namespace poolgen::core
