// ROIAlign's average and RoIPool on CPUs. Each bin's rows are reduced across the box's whole width,
// which reads x in long runs, and then each bin's columns.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/stages/roi_stages.h"

namespace poolgen::core {

struct SeparableForm {
  int strip = 1;  // cells; at most the narrowest map's width
  int piece = 1;  // how many of a strip's elements are reduced at once
  int turns = 1;
  // If not 0, each map has a turn of its own. That first copies the map, for a schedule to put the
  // planes side by side, if there is a box for every `pack` cells among at most `boxes` boxes.
  int pack = 0;
  int boxes = 1;
  bool spare_planes = false;  // whether a schedule may ask for planes past an image's last
  bool native_max = false;    // whether the target's own maximum will do
  bool fetch_y = false;       // whether to prefetch each bin row's place in y
};

SeparableRoiStages define_separable_roi(const RoiLayer &layer, const SeparableForm &form,
                                        KernelInterface &kernel);

}  // namespace poolgen::core
