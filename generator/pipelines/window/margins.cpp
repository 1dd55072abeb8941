#include "generator/pipelines/window/margins.h"

#include "generator/pipelines/explicit_loops.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// 1 where a mirror shows the element at its edge again.
int gap_of(PadMode mode) {
  return mode == PadMode::symmetric ? 1 : 0;
}

// Halide can wrongly drop the % from a small number and an open period, and no CPU has it for
// vectors. In f64 it is exact.
Expr modulo(const Expr &place, const Expr &period) {
  if (Internal::is_const(Internal::simplify(period))) return place % period;
  return place -
         cast<int32_t>(floor(exact_divide(cast<double>(place), cast<double>(period)))) * period;
}

// After how many elements the padded row repeats itself.
Expr period_of(PadMode mode, const Expr &length) {
  return mode == PadMode::wrap ? length : max(2 * (length - 1 + gap_of(mode)), 1);
}

// The element that stands at `place`, which counts from x's first and lies before it or after it.
Expr element_at(PadMode mode, const Expr &place, const Expr &length, bool is_before,
                bool are_short) {
  if (mode == PadMode::constant || mode == PadMode::edge) return is_before ? 0 : length - 1;
  const Expr period = period_of(mode, length);
  if (mode == PadMode::wrap) {
    if (!are_short) return modulo(place, length);
    return is_before ? place + length : place - length;
  }
  if (are_short) return (is_before ? 0 : period) - gap_of(mode) - place;
  const Expr phase = modulo(place, period);
  return min(phase, period - gap_of(mode) - phase);
}

// The places from `begin` up to `end` that are a whole number of periods from `place`.
struct Progression {
  Expr first, count;

  Progression(const Expr &place, const Expr &period, const Expr &begin, const Expr &end)
      : first(begin + modulo(place - begin, period)), count(parts_in(end - first, period)) {}
};

// Whether an element's mirror image is at other places than it is itself.
Expr has_own_image(PadMode mode, const Expr &position, const Expr &length) {
  if (mode != PadMode::reflect) return Internal::make_bool(mode == PadMode::symmetric);
  return position > 0 && position < length - 1;
}

}  // namespace

bool has_short_margins(const WindowGeometry &geometry, KernelInterface &kernel) {
  Expr are_short = Internal::const_true();
  bool are_stand_ins_short = true;
  for (const AxisGeometry &axis : {geometry.width, geometry.height, geometry.depth}) {
    const PadMode mode = axis.has_margins() ? axis.margins.mode : axis.repeats;
    if (mode == PadMode::none || mode == PadMode::constant || mode == PadMode::edge) continue;
    const AxisNumbers numbers(axis);
    are_short = are_short && max(max(numbers.margin_before, numbers.margin_after),
                                 max(numbers.pad_before, numbers.pad_after)) < numbers.stored;
    are_stand_ins_short = are_stand_ins_short &&
                          std::max({axis.margins.before, axis.margins.after, axis.window.pad_before,
                                    axis.window.pad_after}) < axis.stored();
  }
  if (Internal::can_prove(are_short)) return true;
  if (kernel.this_case().is_last_resort || !are_stand_ins_short) return false;
  kernel.require(are_short);
  return true;
}

Source source_of(const AxisGeometry &axis, const Expr &position, bool are_short) {
  if (!axis.has_margins()) return {position, Internal::const_true()};
  const PadMode mode = axis.margins.mode;
  const AxisNumbers numbers(axis);
  const Expr place = position - numbers.margin_before;
  Expr source = min(likely(max(likely(place), 0)), numbers.stored - 1);
  if (mode == PadMode::constant) return {source, place >= 0 && place < numbers.stored};
  if (axis.folded > 1 || mode != PadMode::edge) {
    const auto in_margin = [&](bool is_before) {
      const Expr element = margin_source(axis, position, is_before, are_short);
      return clamp(are_short ? element : unbounded(element), 0, numbers.stored - 1);
    };
    source = select(place >= numbers.stored, in_margin(false), likely(source));
    source = select(place < 0, in_margin(true), likely(source));
  }
  return {source, Internal::const_true()};
}

Expr margin_source(const AxisGeometry &axis, const Expr &position, bool is_before, bool are_short) {
  const AxisNumbers numbers(axis);
  const Expr place = position - numbers.margin_before;
  const Expr length = Internal::simplify(numbers.stored / axis.folded);
  return element_at(axis.margins.mode, place / axis.folded, length, is_before, are_short) *
             axis.folded +
         place % axis.folded;
}

Copies copies_of(const AxisGeometry &axis, const Expr &position) {
  const PadMode mode = axis.margins.mode;
  const AxisNumbers numbers(axis);
  const Expr own = position + numbers.margin_before;
  if (mode == PadMode::none || mode == PadMode::constant)
    return {1, [=](const Expr &) { return Expr(own); }};
  if (mode == PadMode::edge) {
    const Expr first = select(position == 0, 0, own);
    const Expr end = select(position == numbers.stored - 1, numbers.input, own + 1);
    return {end - first, [=](const Expr &number) { return first + number; }};
  }
  const Expr period = period_of(mode, numbers.stored);
  const Progression upright(own, period, 0, numbers.input);
  const Progression mirrored(numbers.margin_before - gap_of(mode) - position, period, 0,
                             numbers.input);
  return {upright.count + select(has_own_image(mode, position, numbers.stored), mirrored.count, 0),
          [=](const Expr &number) {
            return select(number < upright.count, upright.first + number * period,
                          mirrored.first + (number - upright.count) * period);
          }};
}

Expr taps_on(const AxisGeometry &axis, const Expr &position, const Expr &window, bool are_short) {
  const PadMode mode = axis.repeats;
  const Expr length = AxisNumbers(axis).input;
  const Expr begin = window_start(axis, window), end = begin + axis.window.size;
  if (mode == PadMode::edge) {
    return 1 + select(position == 0, max(-begin, 0), 0) +
           select(position == length - 1, max(end - length, 0), 0);
  }
  const Expr period = period_of(mode, length);
  const Expr image = -gap_of(mode) - position;
  if (are_short) {
    const Expr shows_edge = Internal::make_bool(mode == PadMode::symmetric);
    return 1 + select(image >= begin && (shows_edge || position > 0), 1, 0) +
           select(image + period < end && (shows_edge || position < length - 1), 1, 0);
  }
  return Progression(position, period, begin, end).count +
         select(has_own_image(mode, position, length), Progression(image, period, begin, end).count,
                0);
}

}  // namespace poolgen::core
