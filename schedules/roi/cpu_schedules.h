// The CPU schedules of the ROI pipelines. Vectors run across adjacent channels, or across planes
// where a layout has none.
#pragma once

#include "schedules/roi/gpu_stages.h"
#include "schedules/schedule.h"

namespace poolgen::core {

// The channels that are worked on at once.
struct ChannelTile {
  int lanes;
  int extent;   // whole vectors, or else all channels
  int rounded;  // to whole vectors
};

// Vectors of a power of two lanes, in tiles as even as may be.
ChannelTile vector_tile(const RoiLayer &layer, int wanted_lanes, int most_vectors);
// One vector of planes, in whole blocks for transposing.
ChannelTile plane_tile(const RoiLayer &layer, int planes);

void schedule_roi_separable(const RoiLayer &layer, const SeparableRoiStages &stages,
                            const ChannelTile &tile, int strip_lanes, const Schedule &schedule);
void schedule_roi_samples(const RoiLayer &layer, const SampledRoiStages &stages,
                          const ChannelTile &tile, int copy_lanes, const Schedule &schedule);
// The tile shares a chunk's tables, and is summed in so many `passes`.
void schedule_roi_rotated(const RoiLayer &layer, const RotatedRoiStages &stages,
                          const ChannelTile &tile, int passes, int copy_lanes,
                          const Schedule &schedule);
void schedule_roi_bins(const RoiLayer &layer, const BinnedRoiStages &stages, int lanes);
void schedule_roi_scatter(const RoiLayer &layer, const ScatteredRoiStages &stages,
                          const ChannelTile &tile, const Schedule &schedule);

}  // namespace poolgen::core
