// Sliding and adaptive windows: where their taps lie, and the operators that only they have.
#include <stdexcept>
#include "tools/check/reference/pooling.h"

namespace poolgen::core::reference {
namespace {

// One output's taps along one axis.
struct AxisTaps {
  struct Item {
    int64_t coordinate;
    int64_t number;  // within the kernel, padding counted
  };
  std::vector<Item> valid;
  int64_t padded = 0;  // how many lie in the input or its padding
};

// Steps towards x one mirror or one period at a time, as numpy.pad builds wide padding. A constant
// has no element, which is -1.
int64_t padded_from(PadMode mode, int64_t at, int64_t extent) {
  while (at < 0 || at >= extent) {
    const bool is_before = at < 0;
    if (mode == PadMode::constant) return -1;
    if (mode == PadMode::edge || extent == 1) return is_before ? 0 : extent - 1;
    if (mode == PadMode::wrap) at += is_before ? extent : -extent;
    if (mode == PadMode::reflect) at = is_before ? -at : 2 * extent - 2 - at;
    if (mode == PadMode::symmetric) at = is_before ? -1 - at : 2 * extent - 1 - at;
  }
  return at;
}

AxisTaps taps_along(const Problem &problem, int axis, int64_t output, int64_t outputs) {
  if (axis >= problem.shape.rank) return {{{0, 0}}, 1};
  const int64_t extent = problem.shape.spatial[axis];
  AxisTaps taps;
  if (problem.op.adaptive) {
    for (int64_t at = output * extent / outputs; at * outputs < (output + 1) * extent; ++at) {
      taps.valid.push_back({at, taps.padded++});
    }
    return taps;
  }
  const WindowAxis &window = problem.op.window[axis];
  for (int64_t j = 0; j < window.size; ++j) {
    const int64_t at = output * window.stride - window.pad_before + j * window.dilation;
    if (at < extent + window.pad_after) ++taps.padded;
    const PadMode mode = problem.op.pad_mode;
    if (mode == PadMode::none ? at >= 0 && at < extent : at < extent + window.pad_after)
      taps.valid.push_back({padded_from(mode, at, extent), j});
  }
  return taps;
}

class SlidingWindows {
 public:
  explicit SlidingWindows(const Problem &problem)
      : problem_(problem),
        in_(input_extents(problem)),
        out_(output_extents(problem)),
        kernel_(kernel_extents(problem)) {
    for (int axis = 0; axis < 3; ++axis) {
      for (int64_t o = 0; o < out_[axis]; ++o) {
        axes_[axis].push_back(taps_along(problem, axis, o, out_[axis]));
      }
    }
  }

  void operator()(const std::function<void(const Window &)> &visit) const {
    const int64_t planes = planes_per_image(problem_);
    const int64_t lanes = adjacent_channels(problem_);
    Window window;
    const Op &op = problem_.op;
    window.constant = is_quantised(op.type) ? op.pad_value
                                            : tensor_of(pooled_type(op), {}, {op.pad_value}).get(0);
    for (int64_t plane = 0; plane < problem_.shape.batch * planes; ++plane) {
      const int64_t first_channel = plane % planes * lanes;
      for (const AxisTaps &outer : axes_[0]) {
        for (const AxisTaps &middle : axes_[1]) {
          for (const AxisTaps &inner : axes_[2]) {
            combine(outer, middle, inner, window);
            for (int64_t lane = 0; lane < lanes; ++lane, ++window.y) {
              window.x = slice_of(problem_, volume(in_), plane, lane);
              window.channel = first_channel + lane;
              visit(window);
            }
          }
        }
      }
    }
  }

 private:
  void combine(const AxisTaps &outer, const AxisTaps &middle, const AxisTaps &inner,
               Window &window) const {
    const Op &op = problem_.op;
    window.taps.resize(outer.valid.size() * middle.valid.size() * inner.valid.size());
    auto tap = window.taps.begin();
    for (const AxisTaps::Item &a : outer.valid) {
      for (const AxisTaps::Item &b : middle.valid) {
        for (const AxisTaps::Item &c : inner.valid) {
          const Point at{a.coordinate, b.coordinate, c.coordinate};
          *tap++ = {std::min({at[0], at[1], at[2]}) < 0 ? -1 : flatten(at, in_),
                    op.indices.scope == IndexScope::window
                        ? flatten({a.number, b.number, c.number}, kernel_, op.indices.order)
                        : flatten(at, in_, op.indices.order)};
        }
      }
    }
    window.divisor = outer.padded * middle.padded * inner.padded;
    if (op.divisor == Divisor::valid) window.divisor = static_cast<int64_t>(window.taps.size());
    if (op.divisor == Divisor::fixed) window.divisor = op.fixed_divisor;
  }

  const Problem &problem_;
  Point in_, out_, kernel_;
  std::array<std::vector<AxisTaps>, 3> axes_;
};

void lp_forward(Evaluation &call, const Windows &windows) {
  const LpOptions &lp = call.problem().op.lp;
  const std::vector<double> &x = call.input(Role::x);
  Sums y(call.output(Role::y));
  windows([&](const Window &window) {
    if (window.taps.empty()) return;
    Sum sum;
    for (const Tap &tap : window.taps) {
      const double value = window.value_of(tap, x);
      sum.add(std::pow(lp.absolute ? std::abs(value) : value, lp.p));
    }
    sum = sum.times(lp_factor(call.problem(), window));
    y.add(window.y, {std::pow(sum.value, 1 / lp.p), std::pow(sum.magnitude, 1 / lp.p), sum.terms});
  });
  y.finish(Sums::Powers::with);
}

void lp_backward(Evaluation &call, const Windows &windows) {
  const LpOptions &lp = call.problem().op.lp;
  const std::vector<double> &x = call.input(Role::x);
  const std::vector<double> &y = call.input(Role::y);
  const std::vector<double> &dy = call.input(Role::dy);
  Sums dx(call.output(Role::dx));
  windows([&](const Window &window) {
    if (y[window.y] == 0) return;
    for (const Tap &tap : window.taps) {
      const int64_t at = window.x[tap.position];
      const double base = lp.absolute ? std::abs(x[at]) : x[at];
      double slope = std::pow(base / y[window.y], lp.p - 1);
      if (lp.absolute) slope *= (x[at] > 0 ? 1 : 0) - (x[at] < 0 ? 1 : 0);
      dx.add(at, dy[window.y] * lp_factor(call.problem(), window) * slope);
      // The formula has no value there: an infinite slope times a sign of 0, or the sign of NaN.
      if (lp.absolute && ((lp.p < 1 && x[at] == 0) || (lp.p == 1 && std::isnan(x[at])))) {
        dx.leave_unspecified(at);
      }
    }
  });
  dx.finish(Sums::Powers::with);
}

void subsample_forward(Evaluation &call, const Windows &windows) {
  const std::vector<double> &x = call.input(Role::x);
  const std::vector<double> &weight = call.input(Role::weight);
  const std::vector<double> &bias = call.input(Role::bias);
  Sums y(call.output(Role::y));
  windows([&](const Window &window) {
    y.add(window.y, sum_of(window, x).times(weight[window.channel]));
    y.add(window.y, bias[window.channel]);
  });
  y.finish();
}

void subsample_backward(Evaluation &call, const Windows &windows) {
  const std::vector<double> &x = call.input(Role::x);
  const std::vector<double> &weight = call.input(Role::weight);
  const std::vector<double> &dy = call.input(Role::dy);
  Sums dx(call.output(Role::dx));
  Sums dweight(call.output(Role::dweight));
  Sums dbias(call.output(Role::dbias));
  windows([&](const Window &window) {
    for (const Tap &tap : window.taps) {
      dx.add(window.x[tap.position], weight[window.channel] * dy[window.y]);
    }
    dweight.add(window.channel, sum_of(window, x).times(dy[window.y]));
    dbias.add(window.channel, dy[window.y]);
  });
  for (Sums *output : {&dx, &dweight, &dbias}) output->finish();
}

}  // namespace

void evaluate_windows(Evaluation &call) {
  const Op &op = call.problem().op;
  const Windows windows = SlidingWindows(call.problem());
  const bool forward = op.pass == Pass::forward;
  if (is_fused(op)) return pool_fused(call, windows);
  switch (op.kind) {
    case Kind::max:
    case Kind::min:
      return pool_max(call, windows, losing_value(op));
    case Kind::avg:
      return pool_average(call, windows);
    case Kind::lp:
      return forward ? lp_forward(call, windows) : lp_backward(call, windows);
    case Kind::subsample:
      return forward ? subsample_forward(call, windows) : subsample_backward(call, windows);
    default:
      throw std::logic_error(std::string("the reference lacks the operator ") + name_of(op.kind));
  }
}

}  // namespace poolgen::core::reference
