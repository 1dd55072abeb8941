// The checks on a problem's sizes. Whatever passes them can be indexed by a kernel in 32 bits
// within a plane, and counted in bytes in 64 bits, so no later stage checks for overflow.
#include <algorithm>
#include <numeric>

#include "runtime/embedded/window_sizes.h"
#include "runtime/problem/extents.h"
#include "runtime/problem/operands.h"
#include "runtime/problem/stages.h"
#include "runtime/text/numbers.h"

namespace poolgen::core {
namespace {

int64_t volume(const Shape &shape, const Extents &extents) {
  return std::accumulate(extents.begin(), extents.begin() + shape.rank, int64_t{1},
                         saturating_product);
}

Extents output_extents(const Problem &problem) {
  Extents extents{};
  for (int axis = 0; axis < problem.shape.rank; ++axis)
    extents[axis] = output_extent(problem, axis);
  return extents;
}

class LimitChecker {
 public:
  LimitChecker(const Settings &settings, const Problem &problem, ProblemError &error)
      : settings_(settings),
        problem_(problem),
        op_(problem.op),
        shape_(problem.shape),
        error_(error) {}

  bool check() {
    for (int axis = 0; axis < shape_.rank; ++axis) {
      if (!check_window(axis) || !check_axis(axis) || !check_kept_extent(axis)) return false;
    }
    return check_tensors() && check_taps() && check_index_type();
  }

 private:
  bool within(Key key, const char *what, int64_t amount, int64_t limit,
              const char *fix = "split the work into smaller problems") {
    if (amount <= limit) return true;
    return Refusal(error_, settings_, key)
           << what << (amount == INT64_MAX ? " is at least " : " is ") << amount
           << ", over the limit of " << limit << "; " << fix;
  }

  bool check_window(int axis) {
    const WindowAxis &window = op_.window[axis];
    if (window.span() > max_extent) {
      return Refusal(error_, settings_, Key::dilation)
             << "the window spans " << window.span() << " elements, over the limit of "
             << max_extent;
    }
    if (op_.pad_mode == PadMode::none &&
        std::max(window.pad_before, window.pad_after) >= window.span()) {
      return Refusal(error_, settings_,
                     window.pad_before >= window.span() ? Key::pad : Key::pad_end)
             << "a pad must be smaller than the window, whose " << axis_name(shape_, axis)
             << " spans " << window.span() << "; use at most " << window.span() - 1;
    }
    if (!op_.has(Trait::expands) || op_.output[axis] >= 1) return true;
    return Refusal(error_, settings_, settings_[Key::pad].given ? Key::pad : Key::pad_end)
           << "leaves y no " << axis_name(shape_, axis) << "; pad less, or give output=";
  }

  bool check_axis(int axis) {
    const int64_t input = shape_.spatial[axis];
    const int64_t output = output_extent(problem_, axis);
    const WindowAxis &window = op_.window[axis];
    if (op_.has(Trait::boxes)) {
      return within(Key::shape, "the map's extent", input, max_roi_coordinate) &&
             within(Key::output, "the number of bins on an axis", output, max_roi_bins);
    }
    if (op_.adaptive) {
      return !(has_uneven_axis() || has_open_axes(problem_)) ||
             within(Key::output, "for uneven windows, (input + 1) * output on an axis",
                    (input + 1) * output, max_count);
    }
    if (output < 1) {
      return Refusal(error_, settings_, Key::kernel)
             << "the window fits nowhere: its " << axis_name(shape_, axis) << " of " << window.size
             << " at dilation " << window.dilation << " spans " << window.span()
             << ", but the padded input has " << input + window.pad_before + window.pad_after
             << "; use a smaller window or more padding";
    }
    const bool unpools = op_.has(Trait::expands);
    const int64_t windows = unpools ? input : output;
    const int64_t as_data = op_.pad_mode == PadMode::none ? 0 : window.pad_after;
    const int64_t padded = std::max((unpools ? output : input) + window.pad_before + as_data,
                                    (windows - 1) * window.stride + window.span());
    return within(Key::shape, "an extent with its padding", padded, max_extent);
  }

  bool check_kept_extent(int axis) {
    const int64_t input = shape_.spatial[axis], output = output_extent(problem_, axis);
    if (input == output || !keeps_shape(op_)) return true;
    return Refusal(error_, settings_, Key::post)
           << "reads x, or an operand that pre reads, so y must have x's shape, but x's "
           << axis_name(shape_, axis) << " is " << input << " and y's is " << output
           << "; use stride=1, with pads that add up to one less than the window";
  }

  bool has_uneven_axis() const {
    return !std::equal(shape_.spatial.begin(), shape_.spatial.begin() + shape_.rank,
                       op_.output.begin(), is_even_adaptive);
  }

  bool check_plane(Key key, const Extents &extents) {
    const int64_t plane = saturating_product(volume(shape_, extents), adjacent_channels(problem_));
    return within(key, "the number of elements in one plane", plane, max_count);
  }

  bool check_tensors() {
    const Key output_key = settings_[Key::output].given ? Key::output : Key::shape;
    if (!within(Key::shape, "the number of channels", shape_.channels, max_extent) ||
        !within(Key::shape, "the number of planes", shape_.batch * planes_per_image(problem_),
                max_count) ||
        !check_plane(Key::shape, shape_.spatial) ||
        !check_plane(output_key, output_extents(problem_))) {
      return false;
    }
    for (int level = 1; level < shape_.levels; ++level) {
      const auto [height, width] = shape_.level_extents[level];
      const Key key = settings_[Key::level_heights].given ? Key::level_heights : Key::level_widths;
      if (!check_plane(key, {height, width, 1})) return false;
    }
    for (const Operand &operand : operands_of(problem_)) {
      const bool per_box = operand.extents[0] == box_count_extent;
      if (!within(per_box ? Key::output : Key::shape,
                  per_box ? "the number of elements for one box" : "the number of elements",
                  element_count(operand, 1),
                  per_box || operand.role == Role::parameter ? max_count : max_tensor_elements) ||
          !check_image(operand)) {
        return false;
      }
    }
    return true;
  }

  bool check_image(Operand operand) {
    if (!is_image(operand) || !has_open_images(problem_)) return true;
    operand.extents[0] = 1;
    return within(Key::shape, "the number of elements in one image", element_count(operand, 1),
                  max_count, "use a kernel without strides, and with no ? but the batch");
  }

  bool check_taps() {
    const Key key = op_.adaptive ? Key::output : Key::kernel;
    const char *what = "the number of taps in a window";
    if (op_.has(Trait::averages) && is_quantised(pooled_type(op_))) {
      return within(key, what, window_taps(problem_), max_quantised_taps,
                    "a sum could overflow, so use a smaller window or a floating-point type");
    }
    return within(key, what, window_taps(problem_), max_count, "use a smaller window");
  }

  // How many values an index can take, besides *none*.
  int64_t index_count() const {
    if (op_.has(Trait::interpolates)) return fixed_samples(problem_);
    if (op_.indices.scope == IndexScope::window) return window_taps(problem_);
    int64_t plane = volume(shape_, op_.has(Trait::expands) ? op_.output : shape_.spatial);
    for (int level = 1; level < shape_.levels; ++level) {
      plane = std::max(plane, shape_.level_extents[level][0] * shape_.level_extents[level][1]);
    }
    if (op_.indices.scope == IndexScope::plane) return plane;
    return saturating_product(plane, shape_.batch * shape_.channels);
  }

  bool check_index_type() {
    return within(Key::indices, "the number of places that an index can name", index_count(),
                  index_room(op_.indices), "use a wider type, such as indices=i64");
  }

  const Settings &settings_;
  const Problem &problem_;
  const Op &op_;
  const Shape &shape_;
  ProblemError &error_;
};

}  // namespace

int64_t window_taps(const Problem &problem) {
  Extents taps{};
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const Op &op = problem.op;
    taps[axis] = op.adaptive ? poolgen_adaptive_taps(problem.shape.spatial[axis], op.output[axis])
                             : op.window[axis].size;
  }
  return volume(problem.shape, taps);
}

bool check_limits(const Settings &settings, const Problem &problem, ProblemError &error) {
  return LimitChecker(settings, problem, error).check();
}

}  // namespace poolgen::core
