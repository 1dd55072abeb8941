// The extents and operands of an ROI problem, as expressions that hold whether it is fixed or open.
// RoiLayer's integers are only stand-ins where it is open.
#pragma once

#include <Halide.h>

#include <string>

#include "generator/pipelines/interface.h"
#include "schedules/roi/layer.h"

namespace poolgen::core {

// Coordinates on a map, or those of a bin, or of a sample in its bin.
using RoiCell = PerAxis<Halide::Expr>;

Halide::Expr channels_of(const RoiLayer &layer);  // adjacent ones
Halide::Expr planes_of(const RoiLayer &layer);    // of one image or box
Halide::Expr images_of(const RoiLayer &layer);

// The depth, height or width of a level's map. The level may be known only at run time.
Halide::Expr map_extent(const RoiLayer &layer, const Halide::Expr &level, int axis);
Halide::Expr largest_map_extent(const RoiLayer &layer, int axis);

RoiCell map_extents(const RoiLayer &layer, const Halide::Expr &level);
RoiCell largest_map_extents(const RoiLayer &layer);

// How many parts of this size cover an extent.
Halide::Expr parts_of(const Halide::Expr &extent, int size);

// The view of y, dy or the indices: adjacent channels, bins along each axis, planes and boxes.
View pooled_view(const RoiLayer &layer, const KernelInterface &kernel);
// That of dx: adjacent channels, columns, rows, slices, planes and images.
View map_view(const RoiLayer &layer, int level);

// Any box may name any image, so a pipeline that takes the boxes takes the whole batch.
Halide::ImageParam rois_input(KernelInterface &kernel);

// x at one level.
class MapInput {
 public:
  MapInput(const RoiLayer &layer, int level, KernelInterface &kernel);

  // `element` counts from the cell's first. It may reach into later columns, unless the layer
  // has_gaps().
  Halide::Expr operator()(const Halide::Expr &element, const RoiCell &cell,
                          const Halide::Expr &plane, const Halide::Expr &image) const;

 private:
  RoiLayer layer_;
  Halide::ImageParam x_;
};

// What a backward pass reads. `indices` is undefined if the problem has none.
struct RoiGradientInputs {
  Halide::ImageParam dy, rois, indices;
};
RoiGradientInputs gradient_inputs(const RoiLayer &layer, KernelInterface &kernel);

}  // namespace poolgen::core
