// Unpooling: each x goes to the place in y that its index names.
#include "poolgen_library.h"
#include "tools/check/reference/evaluation.h"

namespace poolgen::core::reference {
namespace {

class IndexDecoder {
 public:
  explicit IndexDecoder(const Problem &problem)
      : problem_(problem),
        in_(input_extents(problem)),
        out_(output_extents(problem)),
        kernel_(kernel_extents(problem)) {}

  // The position within `y` that the index of x's `position` names, if it is there.
  std::optional<int64_t> decode(double index, int64_t position, const Slice &y) const {
    const IndexOptions &options = problem_.op.indices;
    if (options.scope == IndexScope::window) return decode_tap(index, position);
    if (options.scope == IndexScope::tensor) {
      index = (index - static_cast<double>(y.first)) / static_cast<double>(y.step);
    }
    if (!counts_below(index, volume(out_))) return std::nullopt;
    return flatten(unflatten(static_cast<int64_t>(index), out_, options.order), out_);
  }

 private:
  static bool counts_below(double number, int64_t limit) {
    return number >= 0 && number < static_cast<double>(limit) && number == std::floor(number);
  }

  std::optional<int64_t> decode_tap(double index, int64_t position) const {
    if (!counts_below(index, volume(kernel_))) return std::nullopt;
    const Point tap = unflatten(static_cast<int64_t>(index), kernel_, problem_.op.indices.order);
    Point at = unflatten(position, in_);
    for (int axis = 0; axis < problem_.shape.rank; ++axis) {
      const WindowAxis &window = problem_.op.window[axis];
      at[axis] = at[axis] * window.stride - window.pad_before + tap[axis] * window.dilation;
      if (at[axis] < 0 || at[axis] >= out_[axis]) return std::nullopt;
    }
    return flatten(at, out_);
  }

  const Problem &problem_;
  Point in_, out_, kernel_;
};

}  // namespace

void evaluate_unpool(Evaluation &call) {
  const Problem &problem = call.problem();
  const bool forward = problem.op.pass == Pass::forward;
  const std::vector<double> &indices = call.input(Role::indices);
  const std::vector<double> &from = call.input(forward ? Role::x : Role::dy);
  std::vector<double> &to = call.output(forward ? Role::y : Role::dx).values;
  std::fill(to.begin(), to.end(), problem.op.quantisation.in_zero);

  const IndexDecoder decoder(problem);
  const int64_t x_positions = volume(input_extents(problem));
  const int64_t y_positions = volume(output_extents(problem));
  int64_t x_at = 0;
  for (int64_t plane = 0; plane < problem.shape.batch * planes_per_image(problem); ++plane) {
    for (int64_t position = 0; position < x_positions; ++position) {
      for (int64_t lane = 0; lane < adjacent_channels(problem); ++lane, ++x_at) {
        if (indices[x_at] == no_index(problem.op)) continue;
        const Slice y = slice_of(problem, y_positions, plane, lane);
        const std::optional<int64_t> target = decoder.decode(indices[x_at], position, y);
        if (!target) {
          call.result().status = POOLGEN_BAD_INDEX;
        } else if (forward) {
          to[y[*target]] = from[x_at];
        } else {
          to[x_at] = from[y[*target]];
        }
      }
    }
  }
}

}  // namespace poolgen::core::reference
