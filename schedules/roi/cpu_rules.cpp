// The CPU algorithms for ROIAlign and RoIPool, and the rules that set their parameters.
#include "schedules/algorithms.h"

#include <algorithm>

#include "runtime/problem/extents.h"
#include "schedules/machine.h"
#include "schedules/roi/layer.h"
#include "schedules/streaming.h"
#include "schedules/window/geometry.h"

namespace poolgen::core {

namespace {

constexpr int most_boxes = 8192;  // in a task

// What the rules look at.
struct Layer : RoiLayer {
  Layer(const Problem &problem, Target target)
      : RoiLayer(problem),
        machine(machine_of(target)),
        bytes(op.type == DataType::f64 ? 8 : 4),
        // Without adjacent channels a vector runs along a box's row, and few are 16 cells wide.
        lanes(std::min(machine.vector_bytes / bytes, channels == 1 ? 8 : 16)),
        // NEON's arithmetic takes no operand from memory, so loads need registers too.
        accumulators(machine.registers / (machine.has(Ability::memory_operands) ? 2 : 4) /
                     (op.indices.present ? 2 : 1)) {}

  // Of one plane of x, in every image and at every level.
  int64_t plane_bytes() const {
    int64_t cells = 0;
    for (int level = 0; level < levels; ++level) {
      cells +=
          int64_t{extent(level, roi_slices)} * extent(level, roi_rows) * extent(level, roi_columns);
    }
    return cells * images * channels * element_bytes(op.type);
  }

  Machine machine;
  int bytes;  // of a partial result
  int lanes;
  int accumulators;  // vectors of partial results that fit in registers
};

bool on_cpu(const Problem &problem, Target target, Pass pass) {
  return !is_gpu(target) && problem.op.has(Trait::boxes) && problem.op.pass == pass;
}

bool is_separable(const Problem &problem) {
  return !problem.op.has(Trait::interpolates) || problem.op.roi.reduce == RoiReduce::avg;
}

// Whether each tile of at most so many vectors of adjacent channels is whole cache lines.
bool has_whole_tiles(const Layer &layer, int most_vectors) {
  const int vectors = even_part(ceil_div(layer.channels, layer.lanes), most_vectors);
  return has_whole_lines(layer) && element_bytes(layer.op.type) == layer.bytes &&
         vectors * layer.lanes * layer.bytes % cache_line_bytes == 0;
}

bool can_pack(const Layer &layer) {
  return layer.is_planar() && layer.packed_cells() <= layer.most_packed_cells() &&
         int64_t{layer.images} * layer.levels <= most_packed_maps;
}

// The most planes that a packed map has room for. An open one should hold a detector's finest map.
int packable_planes(const Layer &layer) {
  const int64_t open_cells = layer.is_volume() ? layer.most_packed_cells() : 1 << 17;
  const int64_t cells = layer.has_open_map() ? open_cells : layer.packed_cells();
  return can_pack(layer) ? fitting_lanes(most_packed_bytes / (cells * layer.bytes), 64) : 64;
}

// A few planes go in one tile, if its strip fits in the registers.
int planes_per_tile(const Layer &layer) {
  if (!layer.is_planar()) return 1;
  const int room = packable_planes(layer);
  if (layer.planes <= std::min({layer.accumulators * 3 / 2, 12, room})) return layer.planes;
  return std::min(std::max(layer.machine.vector_bytes / layer.bytes, layer.bytes == 4 ? 8 : 4),
                  room);
}

// More planes share a box's tables, but they should stay in the cache from one box to the next.
int planes_per_task(const Layer &layer) {
  const int64_t fitting = layer.machine.l2_bytes / 2 / layer.plane_bytes();
  const int least = layer.channels == 1 ? planes_per_tile(layer) : std::max(16 / layer.channels, 1);
  if (layer.has_open_planes()) return std::min(least, layer.planes);
  if (layer.planes < 2 * least) return layer.planes;
  const int groups =
      even_part(ceil_div(layer.planes, least), std::min<int64_t>(fitting / least, 8));
  return std::min(least * groups, layer.planes);
}

// Turns are worth having once the planes that a task reads outgrow the cache. Each of them looks at
// every box, which must cost little beside the box's own work.
std::vector<Choice> task_choices(const Layer &layer, int least_boxes) {
  const int planes = planes_per_task(layer);
  const int64_t read = layer.plane_bytes() * planes;
  const int64_t written = int64_t{planes} * layer.channels * layer.bins_in_box();
  const int64_t turns = read <= layer.machine.l2_bytes
                            ? 1
                            : std::min(3 * read / layer.machine.l2_bytes, written / 32);
  // A rotated box spans more rows, so fine turns would bring its neighbours no closer.
  const int most_turns = layer.is_rotated() ? 16 : layer.is_volume() ? 64 : 48;
  return {{"planes", planes, 1, layer.planes},
          {"turns", static_cast<int>(std::min<int64_t>(turns, most_turns)), 1, 64},
          {"boxes", std::max(least_boxes, turns > 1 ? 64 : 8), 1, most_boxes}};
}

// Packing this many cells costs about what it saves one box.
int cells_worth_a_box(const Layer &layer) {
  return layer.is_volume() ? 1600 : 200;
}

Choice pack_choice(const Layer &layer, int cells_per_box) {
  return {"pack", cells_per_box, 0, can_pack(layer) ? 1 << 24 : 0};
}

// A task needs enough boxes to repay its packing, unless the planes alone make enough tasks.
int boxes_per_packing(const Layer &layer) {
  const int64_t cells = layer.plane_bytes() / element_bytes(layer.op.type) * layer.levels;
  const int64_t repaying = std::max<int64_t>(4 * cells / cells_worth_a_box(layer), 64);
  return static_cast<int>(layer.planes >= 64 ? most_boxes
                                             : std::min<int64_t>(repaying, most_boxes));
}

std::vector<Choice> separable_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const int tile = planes_per_tile(layer);
  const int64_t pixel_vectors = ceil_div(layer.channels, layer.lanes);
  const int cells = layer.channels == 1
                        ? 8
                        : std::clamp(static_cast<int>(layer.accumulators / pixel_vectors), 2, 8);
  // Where a tile's sums take one register, a band of rows may take all but those of two weights.
  const bool has_light_rows =
      layer.is_planar() && layer.is_average() && tile * layer.bytes <= layer.machine.vector_bytes;
  const int planar_rows = has_light_rows ? 14 : 8;
  const int rows = layer.channels == 1
                       ? planar_rows
                       : layer.accumulators / even_part(pixel_vectors, layer.accumulators);
  const int band = even_part(layer.bins[roi_rows], rows);
  const bool packs = can_pack(layer) && layer.planes >= 8;
  std::vector<Choice> choices = task_choices(layer, packs ? boxes_per_packing(layer) : 0);
  choices.insert(choices.end(),
                 {{"lanes", layer.lanes, 1, 16},
                  {"tile", tile, 1, layer.is_planar() ? std::min(layer.planes, 16) : 1},
                  {"sums", layer.accumulators, 1, 16},
                  {"strip", cells, 1, std::min(layer.smallest_extent(roi_columns), 16)},
                  {"rows", band, 1, std::min(layer.bins[roi_rows], 16)},
                  pack_choice(layer, packs ? cells_worth_a_box(layer) : 0),
                  stream_choice(target, !problem.strided && band <= 2 &&
                                            has_whole_tiles(layer, layer.accumulators / band)),
                  {"fetch_y", layer.planes >= 64 ? 1 : 0, 0, layer.is_planar() ? 1 : 0}});
  return choices;
}

std::vector<Choice> samples_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const bool packs = can_pack(layer);
  std::vector<Choice> choices = task_choices(layer, packs ? boxes_per_packing(layer) : 0);
  // Without a packed map, each vector is gathered, so packing repays much sooner.
  // A volume's planes often share their place in the cache, so it gathers from only a few.
  const int planes = !packs && layer.is_volume() ? 4 : packable_planes(layer);
  const int lanes = layer.is_planar() ? std::min(layer.lanes, planes) : layer.lanes;
  choices.insert(choices.end(),
                 {{"lanes", lanes, 1, 16},
                  {"vectors", layer.channels == 1 ? std::clamp(planes / lanes, 1, 2) : 4, 1, 8},
                  pack_choice(layer, packs ? 10 * cells_worth_a_box(layer) : 0)});
  return choices;
}

std::vector<Choice> rotated_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const int side_by_side = layer.is_planar() ? layer.planes : layer.channels;
  // So few channels would leave most of a vector empty, so the vectors run across a row of bins.
  const bool is_across = side_by_side < 4;
  const bool packs = can_pack(layer) && !is_across;
  std::vector<Choice> choices = task_choices(layer, packs ? boxes_per_packing(layer) : 0);
  const int lanes =
      std::min({layer.machine.vector_bytes / layer.bytes, 16, packable_planes(layer)});
  const int vectors = layer.is_planar() ? std::min(packable_planes(layer) / lanes, 8)
                                        : even_part(ceil_div(layer.channels, lanes),
                                                    std::min(layer.accumulators, 8));
  // A bin of one chunk shares its tables among all adjacent channels as it is.
  const bool has_chunks = !layer.is_one_chunk(roi_rows) || !layer.is_one_chunk(roi_columns);
  const int most_passes = has_chunks && !layer.is_planar() && !is_across ? 4 : 1;
  // Gathering one sample from x costs about as much as packing four cells.
  const int64_t cells_per_box =
      4 * layer.bins_in_box() * std::max<int64_t>(fixed_samples(layer), 4);
  choices.insert(
      choices.end(),
      {{"lanes", lanes, 1, 16},
       {"vectors", vectors, 1, 8},
       {"passes", most_passes, 1, most_passes},
       flag("across", is_across),
       flag("fetch_y", packs, layer.is_planar()),
       pack_choice(layer, packs ? static_cast<int>(std::min<int64_t>(cells_per_box, 1 << 24)) : 0),
       stream_choice(target, !problem.strided && !is_across && has_whole_tiles(layer, 8))});
  return choices;
}

std::vector<Choice> bins_choices(const Problem &problem, Target target) {
  return {{"lanes", Layer(problem, target).lanes, 1, 16}};
}

std::vector<Choice> scatter_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const int side_by_side = layer.channels == 1 ? layer.planes : layer.channels;
  // Its vectors run across planes too, and never along a box's row.
  const int lanes = std::min(layer.machine.vector_bytes / layer.bytes, 16);
  // Neighbouring samples add to the same cells, so it takes many vectors to hide that wait.
  const int most = layer.machine.vector_bytes >= cache_line_bytes ? 16 * lanes : 8 * lanes;
  const int64_t columns = layer.largest_extent(roi_columns);
  // Many planes in a band of few rows would be written in short, scattered runs.
  const int64_t in_tall_band = layer.machine.l2_bytes / (12 * columns * layer.bytes);
  int tile = std::min(side_by_side, problem.open.channels ? std::min(most, 32) : most);
  if (layer.channels == 1) tile = std::min(tile, std::max(fitting_lanes(in_tall_band, most), 64));
  const int64_t row_bytes = columns * tile * layer.bytes;
  // A rotated box crosses more bands, and each of them places all its samples.
  const int64_t band_bytes = int64_t{layer.machine.l2_bytes} * (layer.is_rotated() ? 2 : 1);
  const int height = layer.largest_extent(roi_rows);
  const int vectors = static_cast<int>(ceil_div(tile, lanes));
  bool has_whole_rows = element_bytes(layer.op.type) == layer.bytes && !has_open_rows(problem);
  for (int level = 0; level < layer.levels; ++level) {
    has_whole_rows = has_whole_rows && has_whole_vectors(problem, layer.extent(level, roi_columns));
  }
  // Streaming into several planes at once is slower than not streaming, if their addresses differ
  // only in the high bits.
  const int64_t plane_bytes = int64_t{layer.extent(0, roi_slices)} * layer.extent(0, roi_rows) *
                              layer.extent(0, roi_columns) * layer.bytes;
  const bool planes_collide = layer.planes > 1 && plane_bytes % 2048 == 0;
  const bool fills_lines = (has_whole_rows && !planes_collide) || has_whole_tiles(layer, vectors);
  return {{"lanes", lanes, 1, 16},
          {"vectors", vectors, 1, 16},
          {"rows", even_part(height, band_bytes / row_bytes), 1, height},
          stream_choice(target, is_worth_streaming(problem, target) && fills_lines)};
}

}  // namespace

Rules roi_separable_rules() {
  return {[](const Problem &problem, Target target) {
            return on_cpu(problem, target, Pass::forward) && !problem.op.roi.rotated &&
                   is_separable(problem);
          },
          nullptr, separable_choices, OpenImages::some};
}

Rules roi_samples_rules() {
  return {[](const Problem &problem, Target target) {
            return on_cpu(problem, target, Pass::forward) && !problem.op.roi.rotated &&
                   !is_separable(problem);
          },
          nullptr, samples_choices, OpenImages::some};
}

Rules roi_rotated_rules() {
  return {[](const Problem &problem, Target target) {
            return on_cpu(problem, target, Pass::forward) && problem.op.roi.rotated;
          },
          nullptr, rotated_choices, OpenImages::some};
}

Rules roi_bins_rules() {
  return {[](const Problem &problem, Target target) {
            return on_cpu(problem, target, Pass::forward) && has_open_images(problem);
          },
          nullptr, bins_choices, OpenImages::all};
}

Rules roi_scatter_rules() {
  return {
      [](const Problem &problem, Target target) { return on_cpu(problem, target, Pass::backward); },
      nullptr, scatter_choices, OpenImages::all};
}

}  // namespace poolgen::core
