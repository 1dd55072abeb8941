// What the forward ROI pipelines for CPUs share: their operands, and the order of their boxes.
#pragma once

#include "generator/pipelines/roi_geometry.h"
#include "generator/pipelines/roi_partials.h"
#include "schedules/stages/roi_stages.h"

namespace poolgen::core {

// x at a level, over a row's elements, rows, and the planes of all images.
Halide::ImageParam map_input(const RoiLayer &layer, int level, KernelInterface &kernel);

// Each level has its own loop, which takes no step unless the box lies there.
Halide::Expr end_at_level(const RoiLayer &layer, const RoiBox &box, int level,
                          const Halide::Expr &end);

// Boxes are computed in turns, so that those which overlap meet in the cache.
struct Turns {
  int count;
  Halide::Expr of_box;  // from 0 to count - 1, for bad boxes too
};

// One turn for each level of each image.
Turns turns_by_map(const RoiLayer &layer, const Halide::ImageParam &rois, const Halide::Var &box);
// Lays all maps end to end, and gives each turn an equal share of their rows.
Turns turns_by_row(const RoiLayer &layer, const Halide::ImageParam &rois, const Halide::Var &box,
                   int count);

// Writes y, any indices and the status from `reduced`, which is over RoiVars::in_turn.
PooledStage define_pooled(const RoiLayer &layer, const RoiVars &vars, const RoiPartials &partials,
                          const Halide::Func &reduced, const Halide::ImageParam &rois,
                          const Turns &turns, KernelInterface &kernel);

}  // namespace poolgen::core
