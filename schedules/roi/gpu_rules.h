// The ROI algorithms on GPUs: when each applies, and how its parameters are chosen.
#pragma once

#include "schedules/gpu/rules.h"
#include "schedules/roi/layer.h"

namespace poolgen::core {

// A block's channels: `vectors` of `lanes`. They are adjacent ones, or else whole planes.
struct ChannelVectors {
  ChannelVectors(const RoiLayer &layer, const Schedule &schedule);

  bool is_planar;
  int lanes, vectors;

  int channels() const { return is_planar ? 1 : lanes * vectors; }
  int planes() const { return is_planar ? lanes * vectors : 1; }
};

}  // namespace poolgen::core
