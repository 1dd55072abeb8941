#include "generator/pipelines/run_time.h"

#include <map>
#include <string>

#include "runtime/problem/open_problem.h"

namespace poolgen::core {

using namespace Halide;
using Internal::simplify;

namespace {

Expr slot_or(int slot, int fixed, int scale) {
  return slot == 0 ? fixed : simplify(slot_parameter(slot) * scale);
}

Expr field_of(const AxisGeometry &axis, AxisField field, int fixed, int scale = 1) {
  return slot_or(axis.slots[static_cast<int>(field)], fixed, scale);
}

View view_of(const WindowGeometry &geometry, Expr AxisNumbers::*extent) {
  return {channels_of(geometry), AxisNumbers(geometry.width).*extent,
          AxisNumbers(geometry.height).*extent, AxisNumbers(geometry.depth).*extent,
          planes_of(geometry)};
}

Expr volume_of(const WindowGeometry &geometry, Expr AxisNumbers::*extent) {
  const View view = view_of(geometry, extent);
  return simplify(view[1] * view[2] * view[3]);
}

}  // namespace

// Halide tells parameters apart by identity, so each is made once.
const Param<int32_t> &slot_parameter(int slot) {
  static std::map<int, Param<int32_t>> parameters;
  const std::string name = slot == boxes_slot ? "boxes" : "slot" + std::to_string(slot);
  return parameters.try_emplace(slot, name).first->second;
}

const Param<int32_t> &image_parameter() {
  static const Param<int32_t> image("image");
  return image;
}

Expr number_at(const Problem &problem, int slot) {
  if (is_run_time(problem, slot)) return slot_parameter(slot);
  return narrow_extent(extent_values(problem, 0)[slot]);
}

std::vector<Expr> image_extents(const Problem &problem, int operand) {
  const Operand image = operands_of(problem).items[operand];
  std::vector<Expr> extents(1);
  for (int axis = 1; axis < image.rank; ++axis) {
    const auto [slot, divisor] = image.sources[axis];
    extents.push_back(slot == ExtentSource::no_slot
                          ? narrow_extent(divisor)
                          : simplify(number_at(problem, slot) / narrow_extent(divisor)));
  }
  return extents;
}

Expr wide_slot(int slot) {
  return Internal::Variable::make(Int(64), slot_parameter(slot).name() + "_wide");
}

Expr image_stride(const Problem &problem, int operand) {
  if (problem.strided) return wide_slot(stride_slot(operand, 0));
  const std::vector<Expr> extents = image_extents(problem, operand);
  Expr stride = Internal::make_one(Int(64));
  for (size_t axis = 1; axis < extents.size(); ++axis) stride *= extents[axis];
  return simplify(stride);
}

AxisNumbers::AxisNumbers(const AxisGeometry &axis)
    : input(field_of(axis, AxisField::input, axis.input, axis.folded)),
      output(field_of(axis, AxisField::output, axis.output, axis.folded)),
      size(field_of(axis, AxisField::size, axis.window.size)),
      stride(field_of(axis, AxisField::stride, axis.window.stride)),
      dilation(field_of(axis, AxisField::dilation, axis.window.dilation, axis.folded)),
      pad_before(field_of(axis, AxisField::pad_before, axis.window.pad_before, axis.folded)),
      pad_after(field_of(axis, AxisField::pad_after, axis.window.pad_after, axis.folded)),
      stored(input) {
  if (const Margins &margins = axis.margins; axis.has_margins()) {
    stored = slot_or(margins.input_slot, axis.stored(), axis.folded);
    margin_before = slot_or(margins.before_slot, margins.before, axis.folded);
    margin_after = slot_or(margins.after_slot, margins.after, axis.folded);
    input = simplify(stored + margin_before + margin_after);
  }
  if (axis.block > 1) output = simplify((output + axis.block - 1) / axis.block * axis.block);
  if (axis.adaptive && axis.is_open(AxisField::input)) {
    size = input / output + min(input % output, 2);
  }
}

Expr AxisNumbers::span() const {
  return simplify((size - 1) * dilation + 1);
}

Expr AxisNumbers::overrun() const {
  return simplify((output - 1) * stride - pad_before + span() - input);
}

Expr channels_of(const WindowGeometry &geometry) {
  return geometry.has_open_channels ? Expr(slot_parameter(channels_slot)) : geometry.channels;
}

Expr planes_of(const WindowGeometry &geometry) {
  if (geometry.open_plane_channels == 0) return geometry.planes;
  return simplify(slot_parameter(channels_slot) / geometry.open_plane_channels);
}

Expr pixels_of(const WindowGeometry &geometry) {
  return volume_of(geometry, &AxisNumbers::input);
}

Expr taps_of(const WindowGeometry &geometry) {
  return volume_of(geometry, &AxisNumbers::size);
}

View input_view(const WindowGeometry &geometry) {
  return view_of(geometry, &AxisNumbers::input);
}

View stored_view(const WindowGeometry &geometry) {
  return view_of(geometry, &AxisNumbers::stored);
}

View output_view(const WindowGeometry &geometry) {
  return view_of(geometry, &AxisNumbers::output);
}

}  // namespace poolgen::core
