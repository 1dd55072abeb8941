// A pooling problem as plain data: an Op (what to compute) and a Shape (on how much).
//
// Every Problem outside the parser is valid and normalised: `same`, `global` and the defaults have
// become explicit numbers, and options that cannot change the result hold their default. Spatial
// axes are listed outermost first, as in the text form, and only the first `shape.rank` are used.
//
// An open problem leaves some numbers to run time, each written `?`. Their fields hold stand-ins
// that make it valid, and whatever depends on them is left as it was written.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "runtime/problem/expression.h"
#include "runtime/problem/operators.h"

namespace poolgen::core {

constexpr int max_spatial_rank = 3;
constexpr int max_levels = 8;

// Limits that keep kernels' 32-bit coordinates and callers' 64-bit sizes from overflowing.
constexpr int64_t max_extent = int64_t{1} << 30;  // of any axis, with its padding and overhang
constexpr int64_t max_count = INT32_MAX;          // planes, a plane's elements, a window's taps
constexpr int64_t max_tensor_elements = int64_t{1} << 48;
constexpr int64_t max_quantised_taps = 1 << 23;
constexpr int64_t max_roi_coordinate = 1 << 24;
constexpr int64_t max_roi_bins = 4096;     // per axis
constexpr int64_t max_roi_samples = 1024;  // per bin and axis

enum class Pass : uint8_t { forward, backward };
// Only indices have i32, i64 or u32, and they may have u8 too.
enum class DataType : uint8_t { f32, f16, bf16, u8, i8, f64, i32, i64, u32, u16, i16 };
// A blocked tensor is stored as N x ceil(C / block) x H x W x block.
enum class Layout : uint8_t { channels_first, channels_last, blocked8, blocked16 };
enum class Rounding : uint8_t { floor, ceil, ceil_keep };
enum class Same : uint8_t { none, upper, lower };
// Under `none`, padding is no data. The others pad x as numpy.pad does, and then pool that.
enum class PadMode : uint8_t { none, constant, edge, reflect, symmetric, wrap };
enum class Divisor : uint8_t { padded, valid, fixed };
enum class NanRule : uint8_t { propagate, ignore };
enum class IndexScope : uint8_t { plane, tensor, window };
enum class IndexOrder : uint8_t { row, column };
enum class MaxGrad : uint8_t { first, all };
enum class LpScale : uint8_t { kernel, sum, mean };
enum class QuantRound : uint8_t { even, even_stored, away };
enum class RoiBorder : uint8_t { clamp, zero };
enum class RoiReduce : uint8_t { avg, max, max_corner };
enum class AngleUnit : uint8_t { radians, degrees };

using Extents = std::array<int64_t, max_spatial_rank>;

// Output o has taps at o * stride - pad_before + j * dilation, for 0 <= j < size.
struct WindowAxis {
  int size = 1;
  int stride = 1;
  int dilation = 1;  // 1 is dense
  int pad_before = 0;
  // Only as much as the last window reaches. A ceiling's overhang is part of it unless that would
  // change a divisor or leave a window wholly in the padding; `rounding` is then not `floor`.
  int pad_after = 0;

  constexpr int64_t span() const { return int64_t{size - 1} * dilation + 1; }
};

struct IndexOptions {
  bool present = false;
  DataType type = DataType::i64;
  IndexScope scope = IndexScope::plane;
  IndexOrder order = IndexOrder::row;
};

struct LpOptions {
  double p = 2;
  bool absolute = false;
  LpScale scale = LpScale::kernel;
};

struct Quantisation {
  float in_scale = 1;
  float out_scale = 1;
  int in_zero = 0;
  int out_zero = 0;
  QuantRound round = QuantRound::even;
};

struct RoiOptions {
  float scale = 1;                              // of the first level; each further level has half
  std::array<int, max_spatial_rank> samples{};  // per bin; 0 is adaptive
  float offset = 0;
  bool has_min_size = true;
  float min_size = 1;
  RoiBorder border = RoiBorder::clamp;
  RoiReduce reduce = RoiReduce::avg;
  bool rotated = false;
  AngleUnit angle_unit = AngleUnit::radians;
  bool clockwise = false;
};

struct Op {
  Kind kind = Kind::max;
  Pass pass = Pass::forward;
  DataType type = DataType::f32;
  std::optional<DataType> out_type;  // if it is not `type`
  Layout layout = Layout::channels_first;
  std::array<WindowAxis, max_spatial_rank> window{};
  PadMode pad_mode = PadMode::none;
  double pad_value = 0;  // for an integer type, a code
  Rounding rounding = Rounding::floor;
  // Uneven adaptive windows; `window` is then unused. Even ones become ordinary windows.
  bool adaptive = false;
  Extents output{};  // adaptive windows' output, ROI bins, or unpool's output; otherwise zero
  Divisor divisor = Divisor::padded;
  int64_t fixed_divisor = 0;
  NanRule nan = NanRule::propagate;
  MaxGrad max_grad = MaxGrad::first;
  IndexOptions indices;
  LpOptions lp;
  Quantisation quantisation;
  RoiOptions roi;
  Expression pre, post;
  Parameters parameters;

  constexpr bool has(Trait trait) const { return info_of(kind).has(trait); }
};

// The extents of the forward pass's x, whatever the layout.
struct Shape {
  int rank = 2;  // spatial axes
  int64_t batch = 1;
  int64_t channels = 1;  // a multiple of the block in blocked layouts
  Extents spatial{1, 1, 1};
  // A feature pyramid's height and width at each level; level 0 repeats `spatial`.
  int levels = 1;
  std::array<std::array<int64_t, 2>, max_levels> level_extents{};
};

struct OpenAxis {
  bool input = false;
  bool output = false;  // unpool's alone
  bool size = false;
  bool stride = false;
  bool dilation = false;
  bool pads = false;  // both
};

// Which numbers are `?`, and the rules that give others from them. See extents.h.
struct Open {
  bool batch = false;
  bool channels = false;
  std::array<OpenAxis, max_spatial_rank> axes{};  // a pyramid's levels are open with the first
  Same same = Same::none;                         // gives the pads
  bool global = false;                            // the window is the input
  bool unpools_by_window = false;                 // the window gives unpool's output
};

struct Problem {
  Op op;
  Shape shape;
  Open open;
  // Whether each image operand has run-time strides, on every axis but its innermost.
  bool strided = false;
};

constexpr bool is_quantised(DataType type) {
  return type == DataType::u8 || type == DataType::i8 || type == DataType::u16 ||
         type == DataType::i16;
}

constexpr DataType output_type(const Op &op) {
  return op.out_type.value_or(op.type);
}

// That of an expression's arithmetic and of its operands.
constexpr DataType arithmetic_type(const Op &op) {
  return op.type == DataType::f64 ? DataType::f64 : DataType::f32;
}

// That of the taps which a window reduces.
constexpr DataType pooled_type(const Op &op) {
  return op.pre.is_given() ? arithmetic_type(op) : op.type;
}

constexpr bool is_fused(const Op &op) {
  return op.pre.is_given() || op.post.is_given() || op.out_type.has_value();
}

// Whether `post` reads something that has x's extents, so that y must have them too.
inline bool keeps_shape(const Op &op) {
  const auto is_shared = [](const Parameter &parameter) {
    return parameter.is_in_pre && parameter.is_in_post && parameter.is_spatial();
  };
  return uses(op.post, Operation::x) ||
         std::any_of(op.parameters.begin(), op.parameters.end(), is_shared);
}

struct TypeInfo {
  DataType type;
  const char *name;
  int bytes;
};

constexpr std::array<TypeInfo, 11> type_table{{{DataType::f32, "f32", 4},
                                               {DataType::f16, "f16", 2},
                                               {DataType::bf16, "bf16", 2},
                                               {DataType::u8, "u8", 1},
                                               {DataType::i8, "i8", 1},
                                               {DataType::f64, "f64", 8},
                                               {DataType::i32, "i32", 4},
                                               {DataType::i64, "i64", 8},
                                               {DataType::u32, "u32", 4},
                                               {DataType::u16, "u16", 2},
                                               {DataType::i16, "i16", 2}}};
static_assert(is_in_order(type_table, &TypeInfo::type));

constexpr const char *name_of(DataType type) {
  return type_table[static_cast<size_t>(type)].name;
}

constexpr int element_bytes(DataType type) {
  return type_table[static_cast<size_t>(type)].bytes;
}

// Of a quantised type.
constexpr int lowest_code(DataType type) {
  const bool is_signed = type == DataType::i8 || type == DataType::i16;
  return is_signed ? -(1 << (8 * element_bytes(type) - 1)) : 0;
}

constexpr int highest_code(DataType type) {
  return lowest_code(type) + (1 << 8 * element_bytes(type)) - 1;
}

// The channels in a block; 1 for a layout without blocks.
constexpr int64_t block_of(Layout layout) {
  if (layout == Layout::blocked8) return 8;
  return layout == Layout::blocked16 ? 16 : 1;
}

// Every layout is an array of planes x spatial axes x adjacent channels. This is the last extent.
constexpr int64_t adjacent_channels(const Problem &problem) {
  const Layout layout = problem.op.layout;
  return layout == Layout::channels_last ? problem.shape.channels : block_of(layout);
}

// The numbers in a row of `rois`: the image, and then two corners, or a rotated box's centre, sides
// and angle.
constexpr int box_width(const Problem &problem) {
  return 1 + 2 * problem.shape.rank + (problem.op.roi.rotated ? 1 : 0);
}

// What those numbers are, for messages and generated headers.
constexpr const char *box_columns(const Problem &problem) {
  if (problem.op.roi.rotated) return "batch index, centre x, centre y, width, height, angle";
  return problem.shape.rank == 3 ? "batch index, x1, y1, z1, x2, y2, z2"
                                 : "batch index, x1, y1, x2, y2";
}

// The samples in a bin of ROIAlign, or 0 if their number depends on the box.
constexpr int64_t fixed_samples(const Problem &problem) {
  int64_t count = 1;
  for (int axis = 0; axis < problem.shape.rank; ++axis) count *= problem.op.roi.samples[axis];
  return count;
}

// The planes of one image: its channels, its channel blocks, or 1 for channels-last.
constexpr int64_t planes_per_image(const Problem &problem) {
  return problem.shape.channels / adjacent_channels(problem);
}

// Whether every window has taps that can be listed: not so for adaptive windows and boxes, nor for
// an unpool whose indices do not count within a window.
constexpr bool has_window(const Op &op) {
  if (op.has(Trait::expands)) return op.indices.scope == IndexScope::window;
  return !op.adaptive && !op.has(Trait::boxes);
}

// The extent of the forward pass's y along a spatial axis. The one output-size function.
int64_t output_extent(const Problem &problem, int axis);

}  // namespace poolgen::core
