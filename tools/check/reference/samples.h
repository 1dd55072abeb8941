// Where ROIAlign's samples lie, and which cells they interpolate. Their positions and each axis's
// two weights are f32, and the products of weights are double.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tools/check/reference/boxes.h"

namespace poolgen::core::reference {

struct Corner {
  int64_t position;
  double weight;
};

// A sample along one axis, or on the map. Corners outside the map are left out.
struct Sample {
  int64_t number = 0;
  int corner_count = 0;
  std::array<Corner, 8> corners{};

  void add(const Corner &corner) { corners[corner_count++] = corner; }
  const Corner *begin() const { return corners.data(); }
  const Corner *end() const { return corners.data() + corner_count; }
};

struct Bin {
  // In scan order. Of the samples outside the map, one stands for all that follow it directly.
  std::vector<Sample> samples;
  double count = 0;  // of all samples

  void add(const Sample &sample) {
    if (sample.corner_count > 0 || samples.empty() || samples.back().corner_count > 0)
      samples.push_back(sample);
  }
};

// In row-major order.
std::vector<Bin> sampled_bins(const Problem &problem, const Box &box);

}  // namespace poolgen::core::reference
