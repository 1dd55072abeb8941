// The keys of the problem line, one row each. The row drives parsing, error messages, suggestions
// and the canonical line.
//
// A key that only sets one field names that field in its row, and needs nothing else. A key whose
// meaning or default depends on other keys is read in builder.cpp and written in format.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "runtime/problem/problem.h"

namespace poolgen::core {

// In the order of the canonical line.
// clang-format off
enum class Key : uint8_t {
  shape, layout, dtype, out_dtype, levels, level_heights, level_widths,
  kernel, stride, dilation, pad, pad_end, pad_mode, pad_value, same, rounding, ceil_mode, output,
  p, lp_abs, lp_scale, divisor, count_include_pad,
  scale, samples, aligned, roi_offset, roi_min_size, roi_border, roi_reduce,
  rotated, angle_unit, clockwise,
  indices, index_scope, index_order, nan,
  in_scale, in_zero, out_scale, out_zero, quant_round,
  pre, post,
  pass, max_grad, strided,
};
// clang-format on
constexpr int key_count = static_cast<int>(Key::strided) + 1;

// The numbers that a key takes, besides its words.
enum class Numbers : uint8_t {
  none,
  integer,
  list,
  real,  // within a range
  positive_float,
  positive_double,
  element,  // any that the problem's type holds
  expression,
};

// Choices are written `first|second,alias,alias|third`, in the order of their enumeration.
using Choices = std::string_view;

struct Takes {
  Choices words;
  Numbers numbers = Numbers::none;
  int64_t lowest = 0;
  int64_t highest = 0;
};

// A member of Problem, as a number. A word is its place among the key's choices.
struct Field {
  double (*get)(const Problem &) = nullptr;
  void (*set)(Problem &, double) = nullptr;
};

// The member that is reached through each of `path` in turn.
template <auto... path>
constexpr Field field{
    [](const Problem &problem) { return static_cast<double>((problem.*....*path)); },
    [](Problem &problem, double value) {
      auto &member = (problem.*....*path);
      using Member = std::remove_reference_t<decltype(member)>;
      using Number = std::conditional_t<std::is_enum_v<Member>, int, double>;
      member = static_cast<Member>(static_cast<Number>(value));
    }};

struct KeyInfo {
  Key key;
  std::string_view name;
  Trait traits;  // an operator takes the key if it has any of these
  Takes takes;
  std::string_view foreign_names{};  // what other libraries call it; only for suggestions
  Field field{};

  constexpr bool serves(Kind kind) const { return info_of(kind).has(traits); }
};

inline constexpr std::array<KeyInfo, key_count> key_table = [] {
  constexpr Trait windowed = Trait::slides | Trait::expands;
  constexpr Trait every = windowed | Trait::boxes;
  constexpr Trait indexed = Trait::selects | Trait::expands;
  constexpr Trait dividing = Trait::averages | Trait::powers;
  constexpr Trait coded = Trait::requantises | Trait::expands;
  constexpr Trait encoding = Trait::requantises | Trait::fuses;

  constexpr Takes boolean{"false,0,no,off|true,1,yes,on"};
  constexpr Takes positive{{}, Numbers::positive_float};
  constexpr Takes code{{}, Numbers::integer, INT16_MIN, UINT16_MAX};
  constexpr Takes types{
      "f32,float32,fp32,float|f16,float16,fp16,half|bf16,bfloat16|u8,uint8|i8,int8,s8|"
      "f64,float64,fp64,double|u16,uint16|i16,int16,s16"};
  constexpr auto sizes = [](int64_t lowest, int64_t highest = max_extent, Choices words = {}) {
    return Takes{words, Numbers::list, lowest, highest};
  };
  constexpr auto coordinate = [](Choices words) {
    return Takes{words, Numbers::real, -max_roi_coordinate, max_roi_coordinate};
  };
  constexpr auto op = &Problem::op;
  constexpr auto codes = &Op::quantisation;

  // clang-format off
  return std::array<KeyInfo, key_count>{{
      {Key::shape, "shape", every, sizes(0), "input,input_shape,dims"},
      {Key::layout, "layout", every, {"nchw|nhwc|ncw|nwc|ncdhw|ndhwc|nchw8c|nchw16c"},
       "format,data_format,memory_format"},
      {Key::dtype, "dtype", every, types, "type,data_type"},
      {Key::out_dtype, "out_dtype", Trait::fuses, types, "out_type,output_type,ddepth"},
      {Key::levels, "levels", Trait::boxes, {{}, Numbers::integer, 1, max_levels}},
      {Key::level_heights, "level_heights", Trait::boxes, sizes(1, max_roi_coordinate)},
      {Key::level_widths, "level_widths", Trait::boxes, sizes(1, max_roi_coordinate)},

      {Key::kernel, "kernel", windowed, sizes(1, max_extent, "global"),
       "k,ksize,kernel_size,kernel_shape,pool_size,window,size"},
      {Key::stride, "stride", windowed, sizes(1), "s"},
      {Key::dilation, "dilation", windowed, sizes(1), "d"},
      {Key::pad, "pad", windowed, sizes(0), "padding,pad_begin"},
      {Key::pad_end, "pad_end", windowed, sizes(0), "pad_after"},
      {Key::pad_mode, "pad_mode", Trait::slides,
       {"none|constant|edge,replicate,nearest|reflect,mirror,reflect_101|symmetric|wrap,circular"},
       "padding_mode,border_type,border_mode", field<op, &Op::pad_mode>},
      {Key::pad_value, "pad_value", Trait::slides, {"inf,+inf,infinity|-inf,-infinity", Numbers::element},
       "cval,border_value,constant_value"},
      {Key::same, "same", Trait::slides, {"upper,same_upper|lower,same_lower"}, "auto_pad"},
      {Key::rounding, "rounding", Trait::slides, {"floor|ceil|ceil_keep"}},
      {Key::ceil_mode, "ceil_mode", Trait::slides, boolean},
      {Key::output, "output", Trait::adapts | Trait::expands | Trait::boxes, sizes(1),
       "output_size,output_shape,pooled_shape,bins"},

      {Key::p, "p", Trait::powers, {{}, Numbers::positive_double}, "norm_type,power",
       field<op, &Op::lp, &LpOptions::p>},
      {Key::lp_abs, "lp_abs", Trait::powers, boolean, {}, field<op, &Op::lp, &LpOptions::absolute>},
      {Key::lp_scale, "lp_scale", Trait::powers, {"kernel|sum|mean"}, {},
       field<op, &Op::lp, &LpOptions::scale>},
      {Key::divisor, "divisor", dividing, {"padded|valid", Numbers::integer, 1, max_count},
       "divisor_override,exclude_padding"},
      {Key::count_include_pad, "count_include_pad", dividing, boolean},

      {Key::scale, "scale", Trait::boxes, positive, "spatial_scale",
       field<op, &Op::roi, &RoiOptions::scale>},
      {Key::samples, "samples", Trait::interpolates, sizes(0, max_roi_samples),
       "sampling_ratio,sample_points"},
      {Key::aligned, "aligned", Trait::interpolates, boolean, "half_pixel"},
      {Key::roi_offset, "roi_offset", Trait::interpolates, coordinate({}), "offset"},
      {Key::roi_min_size, "roi_min_size", Trait::interpolates, coordinate("none"), "min_size"},
      {Key::roi_border, "roi_border", Trait::interpolates, {"clamp|zero"}, "border",
       field<op, &Op::roi, &RoiOptions::border>},
      {Key::roi_reduce, "roi_reduce", Trait::boxes, {"avg|max|max_corner"}, "mode,reduce"},
      {Key::rotated, "rotated", Trait::interpolates, boolean, "oriented",
       field<op, &Op::roi, &RoiOptions::rotated>},
      {Key::angle_unit, "angle_unit", Trait::interpolates, {"radians,radian,rad|degrees,degree,deg"},
       {}, field<op, &Op::roi, &RoiOptions::angle_unit>},
      {Key::clockwise, "clockwise", Trait::interpolates, boolean, "clockwise_mode",
       field<op, &Op::roi, &RoiOptions::clockwise>},

      {Key::indices, "indices", indexed | Trait::boxes, {"i32,int32|i64,int64|u32,uint32|u8,uint8"},
       "return_indices,argmax"},
      {Key::index_scope, "index_scope", indexed, {"plane|tensor|window"}},
      {Key::index_order, "index_order", indexed, {"row|column"}, "storage_order",
       field<op, &Op::indices, &IndexOptions::order>},
      {Key::nan, "nan", Trait::selects | Trait::boxes, {"propagate|ignore"}, {}, field<op, &Op::nan>},

      {Key::in_scale, "in_scale", coded, positive, "x_scale",
       field<op, codes, &Quantisation::in_scale>},
      {Key::in_zero, "in_zero", coded, code, "zero_point,x_zero_point",
       field<op, codes, &Quantisation::in_zero>},
      {Key::out_scale, "out_scale", encoding, positive, "y_scale"},
      {Key::out_zero, "out_zero", encoding, code, "y_zero_point"},
      {Key::quant_round, "quant_round", encoding, {"even|even_stored|away"}, {},
       field<op, codes, &Quantisation::round>},

      {Key::pre, "pre", Trait::fuses, {{}, Numbers::expression}, "prologue"},
      {Key::post, "post", Trait::fuses, {{}, Numbers::expression}, "epilogue,activation"},

      {Key::pass, "pass", every, {"forward|backward"}, "direction", field<op, &Op::pass>},
      {Key::max_grad, "max_grad", Trait::selects, {"first|all"}, {}, field<op, &Op::max_grad>},
      {Key::strided, "strided", every, boolean, "view,views", field<&Problem::strided>},
  }};
  // clang-format on
}();
static_assert(is_in_order(key_table, &KeyInfo::key));

constexpr const KeyInfo &info_of(Key key) {
  return key_table[static_cast<size_t>(key)];
}

}  // namespace poolgen::core
