// What the forward ROI pipelines share: their operands, packed maps, and the order of
// their boxes.
#pragma once

#include <functional>

#include "generator/pipelines/roi/geometry.h"
#include "generator/pipelines/roi/partials.h"
#include "generator/pipelines/roi/values.h"
#include "schedules/roi/stages.h"

namespace poolgen::core {

// A copy of one map, in which a schedule can put several planes side by side. It is made only if
// there is a box for every `cells_per_box` cells, among a task's boxes.
struct Packing {
  int cells_per_box = 0;      // 0 is never
  int boxes = 1;              // in a task, at most
  int cells = 1;              // copied at once; at most the narrowest map's width
  int planes = 1;             // side by side
  bool spare_planes = false;  // whether a schedule may ask for planes past an image's last
};

Halide::Expr plane_to_read(const RoiLayer &layer, const Packing &packing, const Halide::Var &plane);
Halide::Expr is_packed(const RoiLayer &layer, const Packing &packing, const Halide::Var &turn,
                       const KernelInterface &kernel);
// `convert` takes a real_type, and gives what the copy holds.
PackedStages define_packed(const RoiLayer &layer, const Packing &packing, const RoiVars &vars,
                           const std::function<Halide::Expr(const Halide::Expr &)> &convert,
                           KernelInterface &kernel);
RoiCell packed_extents(const RoiLayer &layer);
// Where a run of cells starts in the copy.
Halide::Expr packed_place(const RoiLayer &layer, const Packing &packing, const RoiCell &first,
                          int run);

// One place where the current turn may find a box's cells: x at one level, or else the copy.
struct MapSource {
  Halide::Expr is_due;
  RoiCell extents;
  ReadCell read;  // in the current channel and plane
};

// All of them, of which one is due. If the maps may be packed, this defines `packed` to hold reals.
std::vector<MapSource> map_sources(const RoiLayer &layer, const Packing &packing,
                                   const RoiVars &vars, const RoiBox &box, PackedStages &packed,
                                   KernelInterface &kernel);

// A stage over plane, h, d and box, whose value is 0. If `is_wanted`, it prefetches that row of
// bins in y and any indices.
Halide::Func define_fetches(const RoiLayer &layer, const Packing &packing, const RoiVars &vars,
                            bool is_wanted, KernelInterface &kernel);

// Boxes are computed in turns, so that those which overlap meet in the cache.
struct Turns {
  Halide::Expr count;
  int most;             // that count can be
  Halide::Expr of_box;  // from 0 to count - 1, for bad boxes too
  // A turn that packs a volume takes its boxes in rounds, one for each region of it.
  int rounds = 1;
  Halide::Expr round_of_box = 0;
};

// Where maps may be packed, each level of each image has one turn. Otherwise the maps are laid end
// to end, and each of `count` turns gets an equal share of their rows, or of a volume's regions.
Turns turns_of(const RoiLayer &layer, const Packing &packing, int count,
               const Halide::ImageParam &rois, const Halide::Var &box);

// Writes y, any indices and the status from `reduced`, which is over RoiVars::in_turn.
PooledStage define_pooled(const RoiLayer &layer, const RoiVars &vars, const RoiPartials &partials,
                          const Halide::Func &reduced, const Halide::ImageParam &rois,
                          const Turns &turns, KernelInterface &kernel);

}  // namespace poolgen::core
