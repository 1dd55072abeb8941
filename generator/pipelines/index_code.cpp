#include "generator/pipelines/index_code.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/window_axis.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;

IndexCode::IndexCode(const IndexOptions &options, const WindowGeometry &geometry)
    : options_(options), geometry_(geometry), axes_(spatial_axes(geometry)) {
  for (int i = 0; i < 3; ++i) {
    const int axis = options.order == IndexOrder::row ? i : 2 - i;
    extents_[axis] =
        options.scope == IndexScope::window ? axes_[axis].window.size : axes_[axis].input;
    weights_[axis] = labels_;
    labels_ *= extents_[axis];
  }
  if (options.scope == IndexScope::tensor) spacing_ = geometry.channels;
}

uint32_t IndexCode::tap_step(int axis) const {
  return weights_[axis] * (options_.scope == IndexScope::window ? 1 : axes_[axis].window.dilation);
}

Expr IndexCode::label(const Spatial &position, const Spatial &number) const {
  const Spatial &digits = options_.scope == IndexScope::window ? number : position;
  Expr sum = Expr(0U);
  for (int axis = 2; axis >= 0; --axis) sum += cast<uint32_t>(digits[axis]) * Expr(weights_[axis]);
  return sum;
}

Expr IndexCode::origin(const Expr &channel, const Expr &plane) const {
  const Type type = UInt(std::max(32, 8 * element_bytes(options_.type)));
  if (options_.scope != IndexScope::tensor) return make_const(type, 0);
  return cast(type, plane) * make_const(type, geometry_.pixels() * geometry_.channels) +
         cast(type, channel);
}

Expr IndexCode::mark(const Expr &label) const {
  return label * Expr(spacing_);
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
  const Expr offset = cast(first.type(), stored) - first;
  if (offset.type().bits() == 32) return offset;
  return select(cast<uint32_t>(offset >> 32) == 0, cast<uint32_t>(offset), no_label());
}

IndexCode::Place IndexCode::locate(const Expr &decoded, const Spatial &window) const {
  const int spacing = static_cast<int>(spacing_);
  const Expr offset = cast<int32_t>(decoded);
  const Expr label = clamp(offset, 0, static_cast<int>(labels_ - 1) * spacing) / spacing;
  Place place{{}, 0, label * spacing == offset};
  for (int i = 2; i >= 0; --i) {
    const AxisGeometry &axis = axes_[i];
    Expr position = label / static_cast<int>(weights_[i]) % static_cast<int>(extents_[i]);
    if (options_.scope == IndexScope::window) {
      position = window_start(axis, window[i]) + position * axis.window.dilation;
      place.is_inside = place.is_inside && position >= 0 && position < axis.input;
      position = clamp(position, 0, axis.input - 1);
    }
    place.position[i] = position;
    place.pixel = place.pixel * axis.input + position;
  }
  if (options_.scope != IndexScope::window && options_.order == IndexOrder::row) {
    place.pixel = label;
  }
  return place;
}

}  // namespace poolgen::core
