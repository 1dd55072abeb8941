#include "schedules/roi/gpu_rules.h"

#include <algorithm>

#include "schedules/machine.h"

namespace poolgen::core {

namespace {

bool serves(const Problem &problem, Target target, Pass pass) {
  return is_gpu(target) && problem.op.has(Trait::boxes) && problem.op.pass == pass;
}

}  // namespace

ChannelVectors::ChannelVectors(const RoiLayer &layer, const Schedule &schedule)
    : is_planar(layer.channels == 1),
      lanes(is_planar
                ? schedule.used_as(
                      "lanes", fitting_lanes(layer.planes, fitting_lanes(schedule["lanes"], 16)))
                : schedule.used_as("lanes", dividing_lanes(layer.channels, schedule["lanes"]))),
      vectors(std::min(schedule["vectors"], (is_planar ? layer.planes : layer.channels) / lanes)) {
  schedule.used_as("vectors", vectors);
}

// Forward. A block tabulates one box's samples, and computes all its bins for some channels.
Rules gpu_roi_bins_rules() {
  return {
      [](const Problem &problem, Target target) { return serves(problem, target, Pass::forward); },
      nullptr,
      [](const Problem &problem, Target) -> std::vector<Choice> {
        // Each lane holds four corners of a few samples in registers. Adaptive samples are not
        // tabulated, so more lanes share the work of placing them.
        const RoiLayer layer(problem);
        const bool places_samples = !layer.is_pool() && layer.op.roi.samples[roi_columns] == 0;
        const int usual = layer.channels == 1 ? 4 : std::min(access_lanes(layer.op.type), 8);
        return {{"lanes", places_samples ? 8 : usual, 1, 8},
                {"vectors", layer.channels == 1 ? 8 : 16, 1, 256},
                warps_choice(8)};
      },
      OpenImages::all};
}

// Backward. A block finds the boxes that reach its tile of cells, and each thread adds up a cell.
Rules gpu_roi_gather_rules() {
  return {
      [](const Problem &problem, Target target) { return serves(problem, target, Pass::backward); },
      nullptr,
      [](const Problem &problem, Target) -> std::vector<Choice> {
        // Many lanes share the search for a cell's samples, unless each has its own winner.
        const RoiLayer layer(problem);
        const int most = layer.op.type == DataType::f64 ? 8 : 16;
        const bool is_planar = layer.channels == 1;
        return {{"lanes", layer.is_average() || layer.is_pool() ? most : 4, 1, most},
                {"vectors", is_planar ? 1 : 8, 1, 8},
                {"columns", is_planar ? 16 : 8, 1, 32},
                warps_choice(8)};
      },
      OpenImages::all};
}

}  // namespace poolgen::core
