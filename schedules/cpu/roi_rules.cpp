#include "schedules/cpu/roi_rules.h"

#include <algorithm>

#include "schedules/machine.h"
#include "schedules/roi_layer.h"

namespace poolgen::core {

namespace {

// What the rules look at.
struct Layer : RoiLayer {
  Layer(const Problem &problem, Target target)
      : RoiLayer(problem),
        machine(machine_of(target)),
        bytes(op.type == DataType::f64 ? 8 : 4),
        // Between planes and rows, squares are transposed, and few boxes are 16 cells wide.
        lanes(std::min(machine.vector_bytes / bytes, channels == 1 ? 8 : 16)),
        accumulators(machine.registers / (op.indices.present ? 4 : 2)) {}

  Machine machine;
  int bytes;  // of a partial result
  int lanes;
  int accumulators;  // vectors of partial results that fit in registers
};

bool on_cpu(const Problem &problem, Target target, Pass pass) {
  return !is_gpu(target) && is_roi(problem.op.kind) && problem.op.pass == pass;
}

bool is_separable(const Problem &problem) {
  return problem.op.kind == Kind::roi_pool || problem.op.roi.reduce == RoiReduce::avg;
}

int even_split(int64_t extent, int64_t largest) {
  return static_cast<int>(ceil_div(extent, ceil_div(extent, std::max<int64_t>(largest, 1))));
}

std::vector<Choice> separable_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const bool is_planar = layer.channels == 1;
  const int pixel_vectors = static_cast<int>(ceil_div(layer.channels, layer.lanes));
  const int cells =
      is_planar ? layer.lanes : std::clamp(layer.accumulators / pixel_vectors, 2, 8);
  const int vectors = is_planar ? 1 : even_split(pixel_vectors, layer.accumulators);
  const int planes = std::max(16 / layer.channels, 1);
  return {{"lanes", layer.lanes, 1, 16},
          {"strip", cells, 1, std::min(layer.smallest_extent(roi_columns), 16)},
          {"sums", layer.accumulators, 1, 16},
          {"rows", even_split(layer.bins[roi_rows], layer.accumulators / vectors), 1,
           std::min(layer.bins[roi_rows], 16)},
          {"planes", planes, 1, layer.planes},
          {"fetch_x", 0, 0, is_planar && layer.levels == 1 ? 1 : 0},
          {"fetch_y", 0, 0, is_planar ? 1 : 0},
          {"turns", 1, 1, 64},
{"boxes", 4, 1, 1024}};
}

std::vector<Choice> samples_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  return {{"lanes", layer.lanes, 1, 16},
          {"vectors", layer.channels == 1 ? 1 : 4, 1, 8},
          {"planes", std::max(32 / layer.channels, 1), 1, layer.planes},
          {"turns", 1, 1, 64},
{"boxes", 4, 1, 1024}};
}

std::vector<Choice> scatter_choices(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const int side_by_side = layer.channels == 1 ? layer.planes : layer.channels;
  const int tile = std::min(side_by_side, 32);
  const int64_t row_bytes = int64_t{layer.largest_extent(roi_columns)} * tile * layer.bytes;
  const int height = layer.largest_extent(roi_rows);
  return {{"lanes", layer.lanes, 1, 16},
          {"vectors", static_cast<int>(ceil_div(tile, layer.lanes)), 1, 16},
          {"rows", even_split(height, layer.machine.l2_bytes / row_bytes), 1, height}};
}

}  // namespace

Algorithm roi_separable_algorithm() {
  return {"roi_separable",
          [](const Problem &problem, Target target) {
            return on_cpu(problem, target, Pass::forward) && is_separable(problem);
          },
          nullptr, separable_choices};
}

Algorithm roi_samples_algorithm() {
  return {"roi_samples",
          [](const Problem &problem, Target target) {
            return on_cpu(problem, target, Pass::forward) && !is_separable(problem);
          },
          nullptr, samples_choices};
}

Algorithm roi_scatter_algorithm() {
  return {
      "roi_scatter",
      [](const Problem &problem, Target target) { return on_cpu(problem, target, Pass::backward); },
      nullptr, scatter_choices};
}

}  // namespace poolgen::core
