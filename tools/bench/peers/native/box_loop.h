// The plain loops for rotated boxes and for volumes, in both passes and both layouts. Each box's
// cells and weights are listed once, and that list then serves every channel.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "job.h"

namespace poolgen::peers {

template <int rank>
class BoxLoop {
 public:
  explicit BoxLoop(const Layer &layer)
      : layer_(layer),
        cells_(layer.input[0] * layer.input[1] * layer.input[2]),
        bins_(layer.output[0] * layer.output[1] * layer.output[2]) {}

  // `map` is x or dx, and `pooled` is y or dy.
  void run(float *map, const float *box, float *pooled) {
    const int64_t channels = layer_.channels;
    if (layer_.backward) std::fill_n(map, layer_.batch * channels * cells_, 0.0F);
    for (int64_t k = 0; k < layer_.boxes; ++k, box += rank == 2 ? 6 : 7) {
      list_samples(box);
      float *image = map + static_cast<int64_t>(box[0]) * channels * cells_;
      float *bins = pooled + k * channels * bins_;
      if (layer_.channels_last) {
        apply<true>(image, bins);
      } else {
        for (int64_t c = 0; c < channels; ++c) apply<false>(image + c * cells_, bins + c * bins_);
      }
    }
  }

 private:
  static constexpr int corner_count = 1 << rank;
  static constexpr int first_axis = 3 - rank;
  using Point = std::array<float, 3>;

  struct Sample {
    int32_t cells[corner_count];
    float weights[corner_count];
  };

  // Sets the coordinates of the samples along one axis, and returns how many each bin has.
  int lay_out(const float *box, int axis) {
    const auto scale = static_cast<float>(layer_.box_scale);
    const float first = box[3 - axis] * scale - offset();
    const float second = box[3 - axis + rank] * scale;
    float side = rank == 2 ? second : second - offset() - first;
    if (!layer_.aligned) side = std::max(side, 1.0F);
    const float start = rank == 2 ? -side / 2 : first;
    const float size = side / static_cast<float>(layer_.output[axis]);
    const float count = layer_.samples ? static_cast<float>(layer_.samples) : std::ceil(size);
    along_[axis].clear();
    for (int bin = 0; bin < layer_.output[axis]; ++bin) {
      for (int i = 0; i < static_cast<int>(count); ++i) {
        along_[axis].push_back(start + static_cast<float>(bin) * size +
                               (static_cast<float>(i) + 0.5F) * size / count);
      }
    }
    return static_cast<int>(count);
  }

  void list_samples(const float *box) {
    const int counts[] = {rank == 2 ? 1 : lay_out(box, 0), lay_out(box, 1), lay_out(box, 2)};
    per_bin_ = counts[0] * counts[1] * counts[2];
    const auto angle = static_cast<float>(box[5] * layer_.radians_per_unit);
    const float sin = std::sin(angle);
    const float cos = std::cos(angle);
    const float x = box[1] * static_cast<float>(layer_.box_scale) - offset();
    const float y = box[2] * static_cast<float>(layer_.box_scale) - offset();
    samples_.clear();
    for (int64_t bin = 0; bin < bins_; ++bin) {
      const int64_t row = bin / layer_.output[2];
      const float *depths = &along_[0][row / layer_.output[1] * counts[0]];
      const float *downs = &along_[1][row % layer_.output[1] * counts[1]];
      const float *rights = &along_[2][bin % layer_.output[2] * counts[2]];
      for (int d = 0; d < counts[0]; ++d) {
        for (int h = 0; h < counts[1]; ++h) {
          for (int w = 0; w < counts[2]; ++w) {
            const float v = downs[h];
            const float u = rights[w];
            add_sample(rank == 2 ? Point{0, v * cos - u * sin + y, v * sin + u * cos + x}
                                 : Point{depths[d], v, u});
          }
        }
      }
    }
  }

  // Each axis doubles the corners that the sample has so far.
  void add_sample(const Point &point) {
    Sample sample{{0}, {1.0F / static_cast<float>(per_bin_)}};
    for (int axis = first_axis, corners = 1; axis < 3; ++axis, corners *= 2) {
      const auto extent = static_cast<int32_t>(layer_.input[axis]);
      const bool is_inside = point[axis] >= -1 && point[axis] <= static_cast<float>(extent);
      const float at = std::clamp(point[axis], 0.0F, static_cast<float>(extent - 1));
      const auto low = static_cast<int32_t>(at);
      for (int i = 0; i < corners; ++i) {
        const float weight = is_inside ? sample.weights[i] : 0.0F;
        sample.cells[corners + i] = sample.cells[i] * extent + std::min(low + 1, extent - 1);
        sample.cells[i] = sample.cells[i] * extent + low;
        sample.weights[corners + i] = weight * (at - static_cast<float>(low));
        sample.weights[i] = weight - sample.weights[corners + i];
      }
    }
    samples_.push_back(sample);
  }

  template <bool channels_last>
  void apply(float *image, float *bin) const {
    const int64_t channels = channels_last ? layer_.channels : 1;
    for (int64_t b = 0; b < bins_; ++b, bin += channels) {
      const Sample *first = samples_.data() + b * per_bin_;
      if (layer_.backward) {
        scatter(first, channels, bin, image);
      } else {
        gather(first, channels, image, bin);
      }
    }
  }

  void gather(const Sample *samples, int64_t channels, const float *__restrict x,
              float *__restrict y) const {
    std::fill_n(y, channels, 0.0F);
    for (int s = 0; s < per_bin_; ++s) {
      const Sample sample = samples[s];
      for (int64_t c = 0; c < channels; ++c) {
        float sum = sample.weights[0] * x[sample.cells[0] * channels + c];
        for (int i = 1; i < corner_count; ++i) {
          sum += sample.weights[i] * x[sample.cells[i] * channels + c];
        }
        y[c] += sum;
      }
    }
  }

  void scatter(const Sample *samples, int64_t channels, const float *__restrict dy,
               float *__restrict dx) const {
    for (int s = 0; s < per_bin_; ++s) {
      for (int i = 0; i < corner_count; ++i) {
        const float weight = samples[s].weights[i];
        float *cell = dx + samples[s].cells[i] * channels;
        for (int64_t c = 0; c < channels; ++c) cell[c] += weight * dy[c];
      }
    }
  }

  float offset() const { return layer_.aligned ? 0.5F : 0.0F; }

  Layer layer_;
  int64_t cells_, bins_;
  int per_bin_ = 0;
  std::vector<float> along_[3] = {{0.0F}, {}, {}};  // a rotated box keeps that one depth
  std::vector<Sample> samples_;
};

template <int rank>
class BoxJob : public Job {
 public:
  BoxJob(const Layer &layer, void *const *operands)
      : loop_(layer),
        map_(static_cast<float *>(operands[layer.backward ? 2 : 0])),
        boxes_(static_cast<const float *>(operands[1])),
        pooled_(static_cast<float *>(operands[layer.backward ? 0 : 2])) {
    if (layer.type != Type::f32) throw Unsupported("no such loop");
  }

  void run() override { loop_.run(map_, boxes_, pooled_); }

 private:
  BoxLoop<rank> loop_;
  float *map_;
  const float *boxes_;
  float *pooled_;
};

}  // namespace poolgen::peers
