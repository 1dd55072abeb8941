// What the benchmark's Python sees of a native library: a job that is set up once and then run in
// a loop here, so that neither its set-up nor Python is timed. native.py mirrors these structs.
#pragma once

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>

namespace poolgen::peers {

enum class Kind : int64_t { max, avg, subsample, roi_align };
enum class Type : int64_t { f32, f16, bf16, u8, i8 };

// Spatial axes are depth, height and width; a layer of lower rank has the last of them.
struct Layer {
  Kind kind;
  Type type;
  int64_t rank, channels_last, backward, batch, channels;
  int64_t counts_padding;  // only if there is any
  int64_t zero_point, boxes, samples, aligned;
  double box_scale;
  double radians_per_unit;  // of a box's angle: negative if clockwise, and 0 for upright boxes
  int64_t input[3], output[3], kernel[3], stride[3], dilation[3];
  int64_t pad_before[3], pad_after[3];  // the latter with a ceiling's overhang
};

class Job {
 public:
  virtual ~Job() = default;
  virtual void run() = 0;
};

// The library lacks the layer. Any other exception is a failure.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Outcome {
  int64_t unsupported;
  char message[512];  // empty on success
};

// Keeps exceptions from crossing into Python.
template <typename Action>
auto guarded(Outcome *outcome, Action action) -> decltype(action()) {
  try {
    return action();
  } catch (const std::exception &error) {
    outcome->unsupported = dynamic_cast<const Unsupported *>(&error) != nullptr;
    std::string(error.what()).copy(outcome->message, sizeof outcome->message - 1);
    return {};
  }
}

}  // namespace poolgen::peers
