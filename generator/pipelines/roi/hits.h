// The boxes that reach one tile of a map, for the backward pipeline on GPUs. A block's threads test
// a group of boxes together and count the hits, so that none of them has to look at every box.
// The hits come in an order that depends only on the boxes' numbers.
#pragma once

#include <vector>

#include "generator/pipelines/roi/gather.h"
#include "generator/pipelines/roi/rotated_grid.h"

namespace poolgen::core {

class TileHits {
 public:
  static constexpr int group_boxes = 8 * GatheredRoiStages::masks_in_group;

  // Defines the stages' `masks`, `hits_before` and `hits`.
  TileHits(const RoiLayer &layer, int level, const GatherForm &form, const Halide::ImageParam &rois,
           Halide::Expr boxes, GatheredRoiStages &stages);

  CellRange tile_cells(int axis) const;

  Halide::Expr groups() const { return (boxes_ + group_boxes - 1) / group_boxes; }
  Halide::Expr count(const Halide::Expr &group) const;

  // Some coordinates, and then the tile, its slice, the image, the group and the batch. What
  // follows is for a stage that has those.
  std::vector<Halide::Expr> in_batch(std::vector<Halide::Expr> at) const;
  Halide::Expr count_in_batch() const;

  // A hit past the count is some other box.
  Halide::Expr number(const Halide::Expr &hit) const;
  RoiBox box(const Halide::Expr &hit) const;                 // for RoIPool
  SampleGrid grid(const Halide::Expr &hit, int axis) const;  // for ROIAlign
  RotatedGrid rotated_grid(const Halide::Expr &hit) const;

 private:
  std::vector<Halide::Expr> in_group(const Halide::Expr &place, const Halide::Expr &group) const;
  Halide::Expr word(const Halide::Expr &place, const Halide::Expr &group) const;
  Halide::Expr box_at(const Halide::Expr &mask, const Halide::Expr &bit) const;
  Halide::Expr find(const Halide::Expr &rank) const;
  void define_masks(const Halide::ImageParam &rois);
  void define_counts();
  void define_hits(const Halide::ImageParam &rois);

  const RoiLayer &layer_;
  int level_;
  GatherForm form_;
  Halide::Expr boxes_;
  GatheredRoiStages &stages_;
  Halide::Var group_{"group"}, batch_{"batch"};
};

}  // namespace poolgen::core
