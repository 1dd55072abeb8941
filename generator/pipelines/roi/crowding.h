// Whether the boxes give any cell of a task's part of dx more terms than a plain sum may take.
#pragma once

#include "generator/pipelines/roi/geometry.h"
#include "schedules/roi/stages.h"

namespace poolgen::core {

// Defines `stages.crowding`. `rows` and `columns` are the task's, and their lengths are the same in
// every task. The count errs upwards, by about three times.
void define_crowding(const RoiLayer &layer, const Halide::ImageParam &rois, const CellRange &rows,
                     const CellRange &columns, ScatteredRoiStages &stages);

}  // namespace poolgen::core
