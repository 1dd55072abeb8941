// The forward ROI pipelines for CPUs. The maps' rows are dealt out among `turns`, and a box is
// computed in the turn of its middle row, so that boxes which overlap meet in the cache.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/stages/roi_stages.h"

namespace poolgen::core {

struct SeparableForm {
  int strip = 1;  // cells; at most the narrowest map's width
  int piece = 1;  // how many of a strip's elements are reduced at once
  int turns = 1;
  bool spare_planes = false;  // whether a schedule may ask for planes past an image's last
  bool native_max = false;    // whether the target's own maximum will do
  bool fetch_y = false;       // whether to prefetch each bin row's place in y
  int planes_ahead = 0;       // if not 0, the boxes between them prefetch the plane this far on
};

// ROIAlign's average, and RoIPool.
SeparableRoiStages define_separable_roi(const RoiLayer &layer, const SeparableForm &form,
                                        KernelInterface &kernel);

// ROIAlign's maxima, which cannot be taken one axis at a time.
SampledRoiStages define_sampled_roi(const RoiLayer &layer, int turns, KernelInterface &kernel);

}  // namespace poolgen::core
