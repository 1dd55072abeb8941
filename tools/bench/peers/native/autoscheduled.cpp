// A plain Halide pipeline for 2-D max and avg in f32, scheduled by one of Halide's autoschedulers.
// It knows its shapes, as poolgen's kernels do, and is spared their care for NaN.
#include <Halide.h>

#include <functional>
#include <limits>
#include <vector>

#include "job.h"

namespace poolgen::peers {
namespace {

using namespace Halide;

constexpr int longest_written_window = 16;

// Channel, column, row and image, from innermost to outermost in the layer's layout.
template <typename T>
std::vector<T> in_order(const Layer &layer, const T &c, const T &w, const T &h, const T &n) {
  return layer.channels_last ? std::vector<T>{c, w, h, n} : std::vector<T>{w, h, c, n};
}

Buffer<float> buffer_at(void *data, const Layer &layer, const int64_t *size) {
  const auto extents = in_order(layer, layer.channels, size[2], size[1], layer.batch);
  return Buffer<float>(static_cast<float *>(data),
                       std::vector<int>(extents.begin(), extents.end()));
}

void fix_shape(OutputImageParam image, const Buffer<float> &buffer) {
  for (int i = 0; i < buffer.dimensions(); ++i) {
    const int extent = buffer.dim(i).extent();
    image.dim(i).set_bounds(0, extent).set_stride(buffer.dim(i).stride()).set_estimate(0, extent);
  }
}

Expr reduce_axis(const Layer &layer, int axis, const Expr &output,
                 const std::function<Expr(const Expr &)> &source) {
  const auto of_axis = [&](const int64_t *values) { return static_cast<int>(values[axis]); };
  const bool is_max = layer.kind == Kind::max;
  const auto tap = [&](const Expr &number) -> Expr {
    const Expr at = output * of_axis(layer.stride) + number - of_axis(layer.pad_before);
    if (layer.pad_before[axis] + layer.pad_after[axis] == 0) return source(at);
    Expr value = source(clamp(likely(at), 0, of_axis(layer.input) - 1));
    return is_max ? value : select(at >= 0 && at < of_axis(layer.input), value, 0.0F);
  };
  if (layer.kernel[axis] > longest_written_window) {
    const RDom number(0, of_axis(layer.kernel));
    return is_max ? maximum(tap(number)) : sum(tap(number));
  }
  Expr total = tap(0);
  for (int i = 1; i < layer.kernel[axis]; ++i) total = is_max ? max(total, tap(i)) : total + tap(i);
  return total;
}

class AutoscheduledJob : public Job {
 public:
  AutoscheduledJob(const Layer &layer, const char *scheduler, void *const *operands)
      : x_(buffer_at(operands[0], layer, layer.input)),
        y_(buffer_at(operands[1], layer, layer.output)) {
    const ImageParam x(Float(32), 4);
    const Var c, w, h, n;
    Func down, y;
    down(in_order(layer, c, w, h, n)) = reduce_axis(
        layer, 1, h, [&](const Expr &row) { return x(in_order<Expr>(layer, c, w, row, n)); });
    const Expr total = reduce_axis(layer, 2, w, [&](const Expr &column) -> Expr {
      return down(in_order<Expr>(layer, c, column, h, n));
    });
    const auto taps = static_cast<float>(layer.kernel[1] * layer.kernel[2]);
    y(in_order(layer, c, w, h, n)) = layer.kind == Kind::max ? total : total * (1 / taps);
    fix_shape(x, x_);
    fix_shape(y.output_buffer(), y_);
    for (int i = 0; i < y_.dimensions(); ++i) y.set_estimate(y.args()[i], 0, y_.dim(i).extent());

    Target target = get_host_target();
    target.set_features({Target::NoAsserts, Target::NoBoundsQuery});
    Pipeline pipeline(y);
    pipeline.apply_autoscheduler(target, {scheduler, {{"parallelism", "1"}}});
    kernel_ = pipeline.compile_to_callable({x}, target);
    Internal::JITSharedRuntime::set_num_threads(1);
  }

  void run() override {
    if (kernel_(x_, y_) != 0) throw std::runtime_error("the pipeline failed");
  }

 private:
  Buffer<float> x_, y_;
  Callable kernel_;
};

bool is_plain(const Layer &layer) {
  bool has_one_divisor = true;
  for (const int axis : {1, 2}) {
    if (layer.dilation[axis] != 1) return false;
    if (layer.pad_before[axis] + layer.pad_after[axis] > 0) has_one_divisor = layer.counts_padding;
  }
  return layer.type == Type::f32 && layer.rank == 2 && !layer.backward &&
         (layer.kind == Kind::max || (layer.kind == Kind::avg && has_one_divisor));
}

}  // namespace

extern "C" Job *make_job(const Layer *layer, const char *plugin, const char *scheduler,
                         void *const *operands, int64_t /*threads*/, Outcome *outcome) {
  return guarded(outcome, [&] {
    if (!is_plain(*layer)) throw Unsupported("no such operator");
    try {
      load_plugin(plugin);
      return new AutoscheduledJob(*layer, scheduler, operands);
    } catch (const Halide::Error &error) {  // which is no std::exception
      throw std::runtime_error(error.what());
    }
  });
}

}  // namespace poolgen::peers
