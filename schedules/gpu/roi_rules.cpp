#include "schedules/gpu/roi_rules.h"

#include <algorithm>

#include "schedules/machine.h"

namespace poolgen::core {

namespace {

bool serves(const Problem &problem, Target target, Pass pass) {
  return is_gpu(target) && is_roi(problem.op.kind) && problem.op.pass == pass;
}

}  // namespace

ChannelVectors::ChannelVectors(const RoiLayer &layer, const Schedule &schedule)
    : is_planar(layer.channels == 1),
      lanes(is_planar ? fitting_lanes(layer.planes, fitting_lanes(schedule["lanes"], 16))
                      : dividing_lanes(layer.channels, schedule["lanes"])),
      vectors(std::min(schedule["vectors"], (is_planar ? layer.planes : layer.channels) / lanes)) {}

Algorithm gpu_roi_bins_algorithm() {
  return {
      "gpu_roi_bins",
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

Algorithm gpu_roi_gather_algorithm() {
  return {
      "gpu_roi_gather",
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
