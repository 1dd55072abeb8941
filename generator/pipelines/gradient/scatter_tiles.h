// The gradient of a maximum with saved indices, for any window on an image of any size. A task
// keeps the sums of one tile of dx. It visits every window that reaches the tile, and adds that
// window's gradient at its index, so the cost for each window does not depend on the window's size.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/gradient/stages.h"

namespace poolgen::core {

struct ScatterTileForm {
  int lanes;
  bool by_pixel;  // a tile has one vector of channels; otherwise vectors run along rows of pixels
  int tile_bytes;
};

ScatterTileStages define_scatter_tiles(const Problem &problem, const ScatterTileForm &form,
                                       KernelInterface &kernel);

}  // namespace poolgen::core
