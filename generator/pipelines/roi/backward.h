// The backward pipeline of both ROI operators, for CPUs. One task owns each element of dx and adds
// to it in the boxes' order, so the result does not depend on the threads.
#pragma once

#include <vector>

#include "generator/pipelines/interface.h"
#include "schedules/roi/stages.h"

namespace poolgen::core {

struct ScatterForm {
  int rows;             // in a band of dx
  int columns;          // in a panel of a band, or 0 for all of them
  bool spare_channels;  // whether a schedule may ask for channels or planes past the last
};

// The stages for each level.
std::vector<ScatteredRoiStages> define_scattered_roi(const RoiLayer &layer, const ScatterForm &form,
                                                     KernelInterface &kernel);

}  // namespace poolgen::core
