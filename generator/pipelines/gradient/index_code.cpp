#include "generator/pipelines/gradient/index_code.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"
#include "generator/pipelines/window/axis.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;
using Internal::simplify;

namespace {

// The most that f32 divides exactly; see quotient().
constexpr int few_labels = 1 << 20;

Expr as_unsigned(const Expr &number) {
  return simplify(cast<uint32_t>(number));
}

}  // namespace

IndexCode::IndexCode(const IndexOptions &options, const WindowGeometry &geometry,
                     const KernelInterface &kernel)
    : options_(options), geometry_(geometry), axes_(spatial_axes(geometry)) {
  for (int i = 0; i < 3; ++i) {
    const int axis = options.order == IndexOrder::row ? i : 2 - i;
    const AxisNumbers numbers(axes_[axis]);
    extents_[axis] = options.scope == IndexScope::window ? numbers.size : numbers.input;
    weights_[axis] = labels_;
    labels_ = simplify(labels_ * extents_[axis]);
  }
  if (options.scope == IndexScope::tensor) spacing_ = channels_of(geometry);
  if (kernel.repeats_for_images()) first_plane_ = image_parameter() * planes_of(geometry);
  has_few_labels_ = Internal::can_prove(labels_ <= few_labels);
}

void IndexCode::require_few_labels(KernelInterface &kernel) {
  if (Internal::is_const(labels_)) return;
  kernel.require(labels_ <= few_labels);
  has_few_labels_ = true;
}

Expr IndexCode::first_label(const Spatial &window) const {
  Expr sum = Expr(0U);
  for (int axis = 2; axis >= 0 && options_.scope != IndexScope::window; --axis) {
    sum += cast<uint32_t>(window_start(axes_[axis], window[axis])) * as_unsigned(weights_[axis]);
  }
  return sum;
}

Expr IndexCode::distance(const Spatial &number) const {
  Expr sum = Expr(0U);
  for (int axis = 2; axis >= 0; --axis) {
    const int dilation = options_.scope == IndexScope::window ? 1 : axes_[axis].window.dilation;
    sum += cast<uint32_t>(number[axis]) * simplify(as_unsigned(weights_[axis]) * dilation);
  }
  return sum;
}

Expr IndexCode::origin(const Expr &channel, const Expr &plane) const {
  const Type type = UInt(std::max(32, 8 * element_bytes(options_.type)));
  if (options_.scope != IndexScope::tensor) return make_const(type, 0);
  return cast(type, first_plane_ + plane) * simplify(cast(type, labels_ * spacing_)) +
         cast(type, channel);
}

Expr IndexCode::mark(const Expr &label) const {
  return label * as_unsigned(spacing_);
}

Expr IndexCode::last_mark() const {
  return simplify((labels_ - 1) * spacing_);
}

Expr IndexCode::encode(const Expr &label, bool may_be_none, const Expr &channel,
                       const Expr &plane) const {
  const Expr first = origin(channel, plane);
  Expr index = first + cast(first.type(), mark(label));
  if (may_be_none) index = select(label == no_label(), first.type().max(), index);
  return cast(storage_type(options_.type), index);
}

Expr IndexCode::decode(const Expr &stored, const Expr &channel, const Expr &plane) const {
  const Expr first = origin(channel, plane);
  Expr offset = cast(first.type(), stored) - first;
  if (offset.type().bits() == 32) return offset;
  // A number or its negative has the top bit, which no mark has, unless it is zero.
  const Expr high = cast<uint32_t>(offset >> 32);
  return cast<uint32_t>(offset) | high | (Expr(0U) - high);
}

Expr IndexCode::quotient(const Expr &label, const Expr &divisor) const {
  if (Internal::can_prove(divisor >= labels_)) return 0;
  const bool is_power_of_two = Internal::is_const_power_of_two_integer(divisor).has_value();
  if (divides_in_doubles_ && !has_few_labels_ && !Internal::is_const(divisor)) {
    return cast<int32_t>((cast<double>(label) + Expr(0.5)) * (Expr(1.0) / cast<double>(divisor)));
  }
  if (is_power_of_two || !has_few_labels_) return label / divisor;
  // Vectors divide faster in f32. The half keeps the product farther from a whole than its error.
  return cast<int32_t>((cast<float>(label) + 0.5F) * simplify(1.0F / cast<float>(divisor)));
}

IndexCode::Place IndexCode::locate(const Expr &decoded, const Spatial &window) const {
  const Expr offset = cast<int32_t>(decoded);
  const Expr label = clamp(offset, 0, last_mark()) / spacing_;
  return place_of(label, label * spacing_ == offset, window);
}

IndexCode::Place IndexCode::locate_unclamped(const Expr &stored, const Expr &channel,
                                             const Expr &plane, const Spatial &window) const {
  if (options_.scope == IndexScope::window) return locate(decode(stored, channel, plane), window);
  const Expr first = origin(channel, plane);
  const Expr offset = cast(first.type(), stored) - first;
  const Expr is_mark = offset <= cast(offset.type(), last_mark()) &&
                       cast<uint32_t>(offset) % as_unsigned(spacing_) == 0;
  const Expr inside = unsafe_promise_clamped(cast<int32_t>(offset), 0, last_mark());
  return place_of(inside / spacing_, is_mark, window);
}

IndexCode::Place IndexCode::place_of(const Expr &label, const Expr &is_label,
                                     const Spatial &window) const {
  Place place{{}, 0, is_label};
  for (int i = 2; i >= 0; --i) {
    const AxisGeometry &axis = axes_[i];
    const Expr input = AxisNumbers(axis).input;
    Expr position = quotient(label, weights_[i]) -
                    quotient(label, simplify(weights_[i] * extents_[i])) * extents_[i];
    if (options_.scope == IndexScope::window) {
      position = window_start(axis, window[i]) + position * axis.window.dilation;
      place.is_inside = place.is_inside && position >= 0 && position < input;
    }
    place.position[i] = position;
    place.pixel = place.pixel * input + clamp(position, 0, input - 1);
  }
  if (options_.scope != IndexScope::window && options_.order == IndexOrder::row) {
    place.pixel = label;
  }
  return place;
}

}  // namespace poolgen::core
