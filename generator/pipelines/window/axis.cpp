#include "generator/pipelines/window/axis.h"

#include <limits>

#include "generator/pipelines/run_time.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// (output * input + bias) / outputs, whose numerator may need 64 bits. The limits keep it within 32
// for uneven windows, and even ones leave a remainder of at most 1.
Expr adaptive_edge(const AxisGeometry &axis, const Expr &output, int bias) {
  const Expr input = AxisNumbers(axis).input;
  if (axis.is_open()) {
    const Expr edge =
        output * (input / axis.output) + (output * (input % axis.output) + bias) / axis.output;
    return clamp(edge, 0, input);
  }
  const bool fits = int64_t{axis.input + 1} * (axis.output + 1) < std::numeric_limits<int>::max();
  if (fits) return (output * input + bias) / axis.output;
  return clamp(cast<int32_t>((cast<int64_t>(output) * input + bias) / axis.output), 0, input);
}

Expr adaptive_end(const AxisGeometry &axis, const Expr &output) {
  return adaptive_edge(axis, output + 1, axis.output - 1);
}

// How many of an output's taps lie in x or, if so asked, in the padding after it.
Expr taps_before_end(const AxisGeometry &axis, const Expr &output, bool with_padding) {
  const AxisNumbers numbers(axis);
  const bool has_known_pad = with_padding && !axis.is_open(AxisField::pad_after);
  if (axis.overrun(axis.output) <= (has_known_pad ? axis.window.pad_after : 0)) return numbers.size;
  const Expr limit = with_padding ? numbers.input + numbers.pad_after : numbers.input;
  const Expr room = limit - window_start(axis, output) + numbers.dilation - 1;
  return min(max(room / numbers.dilation, 0), likely(numbers.size));
}

}  // namespace

Expr window_start(const AxisGeometry &axis, const Expr &output) {
  if (axis.adaptive) return adaptive_edge(axis, output, 0);
  const AxisNumbers numbers(axis);
  return output * numbers.stride - numbers.pad_before;
}

Tap tap_of(const AxisGeometry &axis, const Expr &output, const Expr &tap, int wrap) {
  const WindowAxis &window = axis.window;
  const AxisNumbers numbers(axis);
  const Expr &input = numbers.input;
  const Expr position = window_start(axis, output) + tap * numbers.dilation;
  // Neighbours share a tap only if they spell it alike, and open checks never simplify away.
  const bool is_like_any = axis.has_open_size() || (axis.is_open() && axis.overlap() > 1);
  const auto known = is_like_any ? std::nullopt : Internal::as_const_int(tap);
  if (axis.adaptive) {
    if (known && *known < axis.input / axis.output) {
      return {min(position, input - 1), Internal::const_true()};
    }
    const Expr end = min(adaptive_end(axis, output), input);
    const Expr last = axis.is_open() ? max(end - 1, 0) : end - 1;
    return {min(position, last), position < end};
  }

  const int64_t taps_after = known ? window.size - 1 - *known : 0;
  const int least_dilation = axis.is_open(AxisField::dilation) ? 1 : window.dilation;
  const bool may_precede = known.value_or(0) * least_dilation < axis.underrun();
  const bool may_follow = taps_after * least_dilation < axis.overrun(axis.output);
  Tap result{position, Internal::const_true()};
  if (may_precede) {
    if (wrap > 0) result.position += select(position < 0, wrap, likely(Expr(0)));
    result.is_valid = position >= 0;
  }
  if (may_follow) {
    if (wrap > 0) result.position -= select(position >= input, wrap, likely(Expr(0)));
    result.is_valid = result.is_valid && position < input;
  }
  const bool is_moved = wrap > 0 && (may_precede || may_follow);
  if (may_precede || is_moved) result.position = max(likely(result.position), 0);
  if (may_follow || is_moved) result.position = min(likely(result.position), input - 1);
  return result;
}

Expr taps_before_input(const AxisGeometry &axis, const Expr &output) {
  if (axis.underrun() == 0) return 0;
  const Expr dilation = AxisNumbers(axis).dilation;
  return max((dilation - 1 - window_start(axis, output)) / dilation, likely(Expr(0)));
}

Expr valid_taps(const AxisGeometry &axis, const Expr &output) {
  if (axis.adaptive) return adaptive_end(axis, output) - window_start(axis, output);
  Expr below_end = taps_before_end(axis, output, false);
  return axis.underrun() == 0 ? below_end : below_end - taps_before_input(axis, output);
}

Expr padded_taps(const AxisGeometry &axis, const Expr &output) {
  return axis.adaptive ? valid_taps(axis, output) : taps_before_end(axis, output, true);
}

}  // namespace poolgen::core
