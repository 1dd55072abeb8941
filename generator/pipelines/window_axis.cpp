#include "generator/pipelines/window_axis.h"

#include <limits>

namespace poolgen::core {

using namespace Halide;

namespace {

// (output * input + bias) / outputs, whose numerator may need 64 bits.
Expr adaptive_edge(const AxisGeometry &axis, const Expr &output, int bias) {
  const bool fits = int64_t{axis.input + 1} * (axis.output + 1) < std::numeric_limits<int>::max();
  if (fits) return (output * axis.input + bias) / axis.output;
  const Expr edge = cast<int32_t>((cast<int64_t>(output) * axis.input + bias) / axis.output);
  return clamp(edge, 0, axis.input);
}

Expr adaptive_end(const AxisGeometry &axis, const Expr &output) {
  return adaptive_edge(axis, output + 1, axis.output - 1);
}

// How many of an output's taps lie below `limit`.
Expr taps_below(const AxisGeometry &axis, const Expr &output, int limit) {
  const WindowAxis &window = axis.window;
  if (axis.input + axis.overrun(axis.output) <= limit) return window.size;
  const Expr room = limit - window_start(axis, output) + window.dilation - 1;
  return min(max(room / window.dilation, 0), likely(Expr(window.size)));
}

}  // namespace

Expr window_start(const AxisGeometry &axis, const Expr &output) {
  if (axis.adaptive) return adaptive_edge(axis, output, 0);
  return output * axis.window.stride - axis.window.pad_before;
}

Tap tap_of(const AxisGeometry &axis, const Expr &output, const Expr &tap, int wrap) {
  const WindowAxis &window = axis.window;
  const Expr position = window_start(axis, output) + tap * window.dilation;
  const auto known = Internal::as_const_int(tap);
  if (axis.adaptive) {
    if (known && *known < axis.input / axis.output) {
      return {min(position, axis.input - 1), Internal::const_true()};
    }
    const Expr end = min(adaptive_end(axis, output), axis.input);
    return {min(position, end - 1), position < end};
  }

  const int64_t taps_after = known ? window.size - 1 - *known : 0;
  const bool may_precede = known.value_or(0) * window.dilation < window.pad_before;
  const bool may_follow = taps_after * window.dilation < axis.overrun(axis.output);
  Tap result{position, Internal::const_true()};
  if (may_precede) {
    if (wrap > 0) result.position += select(position < 0, wrap, likely(Expr(0)));
    result.is_valid = position >= 0;
  }
  if (may_follow) {
    if (wrap > 0) result.position -= select(position >= axis.input, wrap, likely(Expr(0)));
    result.is_valid = result.is_valid && position < axis.input;
  }
  const bool is_moved = wrap > 0 && (may_precede || may_follow);
  if (may_precede || is_moved) result.position = max(likely(result.position), 0);
  if (may_follow || is_moved) result.position = min(likely(result.position), axis.input - 1);
  return result;
}

Expr valid_taps(const AxisGeometry &axis, const Expr &output) {
  if (axis.adaptive) return adaptive_end(axis, output) - window_start(axis, output);
  Expr below_end = taps_below(axis, output, axis.input);
  if (axis.window.pad_before == 0) return below_end;
  const Expr gap = axis.window.dilation - 1 - window_start(axis, output);
  return below_end - max(gap / axis.window.dilation, likely(Expr(0)));
}

Expr padded_taps(const AxisGeometry &axis, const Expr &output) {
  if (axis.adaptive) return valid_taps(axis, output);
  return taps_below(axis, output, axis.input + axis.window.pad_after);
}

}  // namespace poolgen::core
