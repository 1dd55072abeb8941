// The loops that a programmer would write for f32, left to the compiler's -O3. They are what
// x86-sse4 is compared with, and stand in for XNNPACK where it lacks the operator. Channels-last,
// they vectorise.
#include <algorithm>
#include <cmath>
#include <vector>

#include "box_loop.h"
#include "job.h"

namespace poolgen::peers {
namespace {

struct Range {
  int64_t begin, end;
};

Range valid_taps(const Layer &layer, int axis, int64_t output) {
  const int64_t start = output * layer.stride[axis] - layer.pad_before[axis];
  return {std::max<int64_t>(start, 0), std::min(start + layer.kernel[axis], layer.input[axis])};
}

// Whichever is one instruction.
float larger(float a, float b) {
#ifdef __aarch64__
  return std::fmax(a, b);
#else
  return a > b ? a : b;
#endif
}

template <bool channels_last>
void pool_pixel(const Layer &layer, const float *__restrict image, const Range (&taps)[3],
                float *__restrict y) {
  const int64_t channels = channels_last ? layer.channels : 1;
  const bool is_max = layer.kind == Kind::max;
  std::fill_n(y, channels, is_max ? -INFINITY : 0.0F);
  int64_t count = 0;
  for (int64_t z = taps[0].begin; z < taps[0].end; ++z) {
    for (int64_t h = taps[1].begin; h < taps[1].end; ++h) {
      for (int64_t w = taps[2].begin; w < taps[2].end; ++w, ++count) {
        const float *x = image + ((z * layer.input[1] + h) * layer.input[2] + w) * channels;
        for (int64_t c = 0; c < channels; ++c) y[c] = is_max ? larger(y[c], x[c]) : y[c] + x[c];
      }
    }
  }
  if (is_max) return;
  if (layer.counts_padding) count = layer.kernel[0] * layer.kernel[1] * layer.kernel[2];
  const float reciprocal = 1.0F / static_cast<float>(count);
  for (int64_t c = 0; c < channels; ++c) y[c] *= reciprocal;
}

template <bool channels_last>
void pool(const Layer &layer, const float *x, float *y) {
  const int64_t channels = channels_last ? layer.channels : 1;
  for (int64_t n = 0; n < layer.batch * layer.channels / channels; ++n) {
    const float *image = x + n * layer.input[0] * layer.input[1] * layer.input[2] * channels;
    for (int64_t z = 0; z < layer.output[0]; ++z) {
      for (int64_t h = 0; h < layer.output[1]; ++h) {
        for (int64_t w = 0; w < layer.output[2]; ++w, y += channels) {
          pool_pixel<channels_last>(
              layer, image,
              {valid_taps(layer, 0, z), valid_taps(layer, 1, h), valid_taps(layer, 2, w)}, y);
        }
      }
    }
  }
}

// One axis of a box that lies inside the map, as the benchmark's do.
class BoxAxis {
 public:
  struct Sample {
    int64_t low, high;
    float fraction;
  };

  BoxAxis(const Layer &layer, int axis, float from, float to) : last_(layer.input[axis] - 1) {
    const auto scale = static_cast<float>(layer.box_scale);
    const float offset = layer.aligned ? 0.5F : 0.0F;
    start_ = from * scale - offset;
    const float size = to * scale - offset - start_;
    bin_ = (layer.aligned ? size : std::max(size, 1.0F)) / static_cast<float>(layer.output[axis]);
    samples_ = layer.samples ? static_cast<float>(layer.samples) : std::ceil(bin_);
  }

  int samples() const { return static_cast<int>(samples_); }

  Sample sample(int bin, int index) const {
    const float within = (static_cast<float>(index) + 0.5F) * bin_ / samples_;
    const float at = std::max(start_ + static_cast<float>(bin) * bin_ + within, 0.0F);
    const int64_t low = std::min(static_cast<int64_t>(at), last_);
    return {low, std::min(low + 1, last_), at - static_cast<float>(low)};
  }

 private:
  int64_t last_;
  float start_, bin_, samples_;
};

void align_bin(const Layer &layer, const float *__restrict image, const BoxAxis &rows, int row,
               const BoxAxis &columns, int column, float *__restrict y) {
  const int64_t channels = layer.channels;
  const auto pixel = [&](int64_t h, int64_t w) {
    return image + (h * layer.input[2] + w) * channels;
  };
  const float share = 1.0F / static_cast<float>(rows.samples() * columns.samples());
  std::fill_n(y, channels, 0.0F);
  for (int i = 0; i < rows.samples(); ++i) {
    const auto [top, bottom, down] = rows.sample(row, i);
    for (int j = 0; j < columns.samples(); ++j) {
      const auto [left, right, across] = columns.sample(column, j);
      const float *x[] = {pixel(top, left), pixel(top, right), pixel(bottom, left),
                          pixel(bottom, right)};
      const float w[] = {share * (1 - down) * (1 - across), share * (1 - down) * across,
                         share * down * (1 - across), share * down * across};
      for (int64_t c = 0; c < channels; ++c) {
        y[c] += w[0] * x[0][c] + w[1] * x[1][c] + w[2] * x[2][c] + w[3] * x[3][c];
      }
    }
  }
}

void roi_align(const Layer &layer, const float *x, const float *box, float *y) {
  for (int64_t k = 0; k < layer.boxes; ++k, box += 5) {
    const float *image =
        x + static_cast<int64_t>(box[0]) * layer.input[1] * layer.input[2] * layer.channels;
    const BoxAxis rows(layer, 1, box[2], box[4]);
    const BoxAxis columns(layer, 2, box[1], box[3]);
    for (int row = 0; row < layer.output[1]; ++row) {
      for (int column = 0; column < layer.output[2]; ++column, y += layer.channels) {
        align_bin(layer, image, rows, row, columns, column, y);
      }
    }
  }
}

class PlainJob : public Job {
 public:
  PlainJob(const Layer &layer, void *const *operands)
      : layer_(layer), operands_(operands, operands + (layer.kind == Kind::roi_align ? 3 : 2)) {
    if (layer.type != Type::f32 || layer.backward || layer.kind == Kind::subsample ||
        (layer.kind == Kind::roi_align && !layer.channels_last) ||
        layer.dilation[0] * layer.dilation[1] * layer.dilation[2] != 1) {
      throw Unsupported("no such loop");
    }
  }

  void run() override {
    if (layer_.kind == Kind::roi_align) {
      roi_align(layer_, operand(0), operand(1), operand(2));
    } else {
      (layer_.channels_last ? pool<true> : pool<false>)(layer_, operand(0), operand(1));
    }
  }

 private:
  float *operand(int index) const { return static_cast<float *>(operands_[index]); }

  Layer layer_;
  std::vector<void *> operands_;
};

}  // namespace

extern "C" Job *make_job(const Layer *layer, void *const *operands, int64_t /*threads*/,
                         Outcome *outcome) {
  return guarded(outcome, [&]() -> Job * {
    if (layer->radians_per_unit != 0) return new BoxJob<2>(*layer, operands);
    if (layer->kind == Kind::roi_align && layer->rank == 3) return new BoxJob<3>(*layer, operands);
    return new PlainJob(*layer, operands);
  });
}

}  // namespace poolgen::peers
