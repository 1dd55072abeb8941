#include "schedules/roi/gpu_rules.h"

#include <algorithm>

#include "schedules/machine.h"

namespace poolgen::core {

namespace {

bool serves(const Problem &problem, Target target, Pass pass) {
  return is_gpu(target) && problem.op.has(Trait::boxes) && problem.op.pass == pass;
}

int real_bytes(const RoiLayer &layer) {
  return std::max(element_bytes(layer.op.type), 4);
}

// Adjacent channels give a warp whole cache lines as it is.
bool can_split_bins(const RoiLayer &layer) {
  return layer.channels == 1 && !layer.is_pool() && layer.is_average();
}

int threads_for_row(int parts) {
  if (parts >= warp_threads) return static_cast<int>(round_up(parts, warp_threads));
  return fitting_lanes(2 * parts - 1, warp_threads);
}

}  // namespace

ChannelVectors::ChannelVectors(const RoiLayer &layer, const Schedule &schedule)
    : is_planar(layer.channels == 1),
      lanes(is_planar
                ? schedule.used_as(
                      "lanes", fitting_lanes(layer.planes, fitting_lanes(schedule["lanes"], 16)))
                : schedule.used_as("lanes", dividing_lanes(layer.channels, schedule["lanes"]))),
      vectors(std::min(schedule["vectors"], (is_planar ? layer.planes : layer.channels) / lanes)),
      word_lanes(is_planar ? lanes : std::min(lanes, access_lanes(layer.op.type))) {
  schedule.used_as("vectors", vectors);
}

BinTile::BinTile(const RoiLayer &layer, const Schedule &schedule) : channels(layer, schedule) {
  const int wanted = fitting_lanes(schedule["parts"], 4);
  if (wanted > 1 && layer.bins[roi_columns] <= max_block_threads) {
    const int threads = threads_for_row(wanted * layer.bins[roi_columns]);
    const int64_t room =
        roi_sum_bytes / (int64_t{threads} * layer.bins[roi_rows] * layer.bins[roi_slices] *
                         channels.lanes * real_bytes(layer));
    if (room > 0) {
      parts = wanted;
      row_threads = threads;
      channels.vectors =
          schedule.used_as("vectors", std::min(channels.vectors, static_cast<int>(room)));
    }
  }
  schedule.used_as("parts", parts);
}

GatherTile::GatherTile(const RoiLayer &layer, const Schedule &schedule)
    : channels(layer, schedule) {
  // Each sum is compensated, and so is two numbers.
  const int cells =
      std::min(block_threads(schedule) / channels.vectors,
               roi_sum_bytes / (2 * real_bytes(layer) * channels.lanes * channels.vectors));
  constexpr int most_rows = 64;
  columns = schedule.at_most("columns", std::min(cells, layer.largest_extent(roi_columns)));
  rows = std::min({cells / columns, layer.largest_extent(roi_rows), most_rows});

  constexpr int table_room = max_shared_bytes - roi_sum_bytes - (2 << 10);
  int64_t bytes_per_box = 0;
  for (const int axis : layer.axes()) {
    if (!layer.is_rotated())
      bytes_per_box += cells_along(axis) * (8 + int64_t{layer.bins[axis]} * real_bytes(layer));
  }
  batch = 16 * bytes_per_box <= table_room && is_plain_batch(layer, 16) ? 16 : 8;
  tabulates_weights = batch * bytes_per_box <= table_room;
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
        const bool places_samples = !layer.is_pool() && layer.samples[roi_columns] == 0;
        const int usual = layer.channels == 1 ? 4 : std::min(access_lanes(layer.op.type), 8);
        const bool splits = can_split_bins(layer);
        const int parts = 4 * layer.bins[roi_columns] <= warp_threads ? 4 : 2;
        const int lanes = places_samples && splits ? 16 : places_samples || splits ? 8 : usual;
        return {{"lanes", lanes, 1, splits ? 16 : 8},
                {"parts", parts, 1, splits ? 4 : 1},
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
        return {{"lanes", layer.is_average() || layer.is_pool() || layer.is_rotated() ? most : 4, 1,
                 most},
                {"vectors", is_planar ? 4 : 8, 1, 8},
                {"columns", is_planar ? 8 : 4, 1, 32},
                warps_choice(4)};
      },
      OpenImages::all};
}

}  // namespace poolgen::core
