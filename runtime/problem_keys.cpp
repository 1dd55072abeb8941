#include "runtime/problem_keys.h"

#include "runtime/names.h"

namespace poolgen::core {
namespace {

constexpr unsigned bit(Kind kind) {
  return 1U << static_cast<int>(kind);
}
constexpr unsigned max = bit(Kind::max);
constexpr unsigned avg = bit(Kind::avg);
constexpr unsigned lp = bit(Kind::lp);
constexpr unsigned unpool = bit(Kind::unpool);
constexpr unsigned roi_align = bit(Kind::roi_align);
constexpr unsigned roi = roi_align | bit(Kind::roi_pool);
constexpr unsigned sliding = max | avg | lp | bit(Kind::subsample);
constexpr unsigned windowed = sliding | unpool;
constexpr unsigned requantising = max | avg | roi_align;
constexpr unsigned every = windowed | roi;

constexpr Choices boolean = "false,0,no,off|true,1,yes,on";
constexpr Choices tensor_types =
    "f32,float32,fp32,float|f16,float16,fp16,half|bf16,bfloat16|u8,uint8|i8,int8,s8|"
    "f64,float64,fp64,double";

constexpr KeyInfo words(Key key, std::string_view name, unsigned kinds, Choices choices,
                        std::string_view foreign_names = {}) {
  return {key, name, kinds, choices, Numbers::none, 0, 0, foreign_names};
}

constexpr KeyInfo sizes(Key key, std::string_view name, unsigned kinds, int64_t lowest,
                        int64_t highest, std::string_view foreign_names = {}) {
  return {key, name, kinds, {}, Numbers::list, lowest, highest, foreign_names};
}

constexpr KeyInfo positive(Key key, std::string_view name, unsigned kinds,
                           std::string_view foreign_names) {
  return {key, name, kinds, {}, Numbers::positive_float, 0, 0, foreign_names};
}

constexpr std::array<KeyInfo, key_count> table{{
    sizes(Key::shape, "shape", every, 0, max_extent, "input,input_shape,dims"),
    words(Key::layout, "layout", every, "nchw|nhwc|ncw|nwc|ncdhw|ndhwc|nchw8c|nchw16c",
          "format,data_format,memory_format"),
    words(Key::dtype, "dtype", every, tensor_types, "type,data_type"),
    {Key::levels, "levels", roi, {}, Numbers::integer, 1, max_levels, {}},
    sizes(Key::level_heights, "level_heights", roi, 1, max_roi_coordinate),
    sizes(Key::level_widths, "level_widths", roi, 1, max_roi_coordinate),
    {Key::kernel, "kernel", windowed, "global", Numbers::list, 1, max_extent,
     "k,ksize,kernel_size,kernel_shape,pool_size,window,size"},
    sizes(Key::stride, "stride", windowed, 1, max_extent, "s"),
    sizes(Key::dilation, "dilation", windowed, 1, max_extent, "d"),
    sizes(Key::pad, "pad", windowed, 0, max_extent, "padding,pad_begin"),
    sizes(Key::pad_end, "pad_end", windowed, 0, max_extent, "pad_after"),
    words(Key::same, "same", sliding, "upper,same_upper|lower,same_lower", "auto_pad"),
    words(Key::rounding, "rounding", sliding, "floor|ceil|ceil_keep"),
    words(Key::ceil_mode, "ceil_mode", sliding, boolean),
    sizes(Key::output, "output", max | avg | unpool | roi, 1, max_extent,
          "output_size,output_shape,pooled_shape,bins"),
    {Key::p, "p", lp, {}, Numbers::positive_double, 0, 0, "norm_type,power"},
    words(Key::lp_abs, "lp_abs", lp, boolean),
    words(Key::lp_scale, "lp_scale", lp, "kernel|sum|mean"),
    {Key::divisor, "divisor", avg | lp, "padded|valid", Numbers::integer, 1, max_count,
     "divisor_override,exclude_padding"},
    words(Key::count_include_pad, "count_include_pad", avg | lp, boolean),
    positive(Key::scale, "scale", roi, "spatial_scale"),
    sizes(Key::samples, "samples", roi_align, 0, max_roi_samples, "sampling_ratio,sample_points"),
    words(Key::aligned, "aligned", roi_align, boolean, "half_pixel"),
    {Key::roi_offset,
     "roi_offset",
     roi_align,
     {},
     Numbers::real,
     -max_roi_coordinate,
     max_roi_coordinate,
     "offset"},
    {Key::roi_min_size, "roi_min_size", roi_align, "none", Numbers::real, -max_roi_coordinate,
     max_roi_coordinate, "min_size"},
    words(Key::roi_border, "roi_border", roi_align, "clamp|zero", "border"),
    words(Key::roi_reduce, "roi_reduce", roi, "avg|max|max_corner", "mode,reduce"),
    words(Key::indices, "indices", max | unpool | roi, "i32,int32|i64,int64|u32,uint32|u8,uint8",
          "return_indices,argmax"),
    words(Key::index_scope, "index_scope", max | unpool, "plane|tensor|window"),
    words(Key::index_order, "index_order", max | unpool, "row|column", "storage_order"),
    words(Key::nan, "nan", max | roi, "propagate|ignore"),
    positive(Key::in_scale, "in_scale", requantising | unpool, "x_scale"),
    {Key::in_zero,
     "in_zero",
     requantising | unpool,
     {},
     Numbers::integer,
     -128,
     255,
     "zero_point,x_zero_point"},
    positive(Key::out_scale, "out_scale", requantising, "y_scale"),
    {Key::out_zero, "out_zero", requantising, {}, Numbers::integer, -128, 255, "y_zero_point"},
    words(Key::quant_round, "quant_round", requantising, "even|even_stored|away"),
    words(Key::pass, "pass", every, "forward|backward", "direction"),
    words(Key::max_grad, "max_grad", max, "first|all"),
    words(Key::strided, "strided", every, boolean, "view,views"),
}};

constexpr bool table_follows_enumeration() {
  for (int i = 0; i < key_count; ++i) {
    if (table[i].key != static_cast<Key>(i)) return false;
  }
  return true;
}
static_assert(table_follows_enumeration());

void consider_spellings(NearestName &nearest, std::string_view spellings, std::string_view name) {
  while (!spellings.empty()) nearest.consider(take_until(spellings, ','), name);
}

}  // namespace

const std::array<KeyInfo, key_count> &key_table() {
  return table;
}

const KeyInfo *find_key(std::string_view name) {
  for (const KeyInfo &info : table) {
    if (same_name(name, info.name)) return &info;
  }
  return nullptr;
}

bool is_problem_key(std::string_view word) {
  return find_key(word) != nullptr;
}

std::string_view nearest_problem_key(std::string_view word) {
  NearestName nearest(word);
  for (const KeyInfo &info : table) nearest.consider(info.name);
  for (const KeyInfo &info : table) consider_spellings(nearest, info.foreign_names, info.name);
  return nearest.best();
}

std::string_view nearest_operator(std::string_view word) {
  return nearest_choice(
      "max,max_pool,adaptive_max_pool,global_max_pool|"
      "avg,average,mean,avg_pool,average_pool,adaptive_avg_pool,global_average_pool|"
      "lp,lp_pool,l2_pool|subsample,subsampling|unpool,max_unpool|roi_align|roi_pool,max_roi_pool",
      word);
}

std::optional<int> find_choice(Choices choices, std::string_view word) {
  for (int index = 0; !choices.empty(); ++index) {
    for (std::string_view spellings = take_until(choices, '|'); !spellings.empty();) {
      if (same_name(word, take_until(spellings, ','))) return index;
    }
  }
  return std::nullopt;
}

std::string_view choice_name(Choices choices, int index) {
  for (; index > 0; --index) take_until(choices, '|');
  std::string_view spellings = take_until(choices, '|');
  return take_until(spellings, ',');
}

std::string_view nearest_choice(Choices choices, std::string_view word) {
  NearestName nearest(word);
  while (!choices.empty()) {
    const std::string_view spellings = take_until(choices, '|');
    consider_spellings(nearest, spellings, choice_name(spellings, 0));
  }
  return nearest.best();
}

void write_choices(TextWriter &out, Choices choices) {
  for (bool first = true; !choices.empty(); first = false) {
    const std::string_view name = choice_name(take_until(choices, '|'), 0);
    if (!first) out << (choices.empty() ? " or " : ", ");
    out << name;
  }
}

Refusal::Refusal(ProblemError &error, std::string_view key, std::string_view value)
    : out_(error.message) {
  TextWriter(error.key).quote(key);
  if (key.empty()) return;
  out_.quote(key);
  if (!value.empty()) (out_ << "=").quote(value);
  out_ << ": ";
}

const char *name_of(Kind kind) {
  constexpr std::array<const char *, kind_count> names{
      "max", "avg", "lp", "subsample", "unpool", "roi_align", "roi_pool"};
  return names[static_cast<int>(kind)];
}

const char *name_of(DataType type) {
  constexpr std::array<const char *, 9> names{"f32", "f16", "bf16", "u8", "i8",
                                              "f64", "i32", "i64",  "u32"};
  return names[static_cast<int>(type)];
}

const char *layout_name(Layout layout, int spatial_rank) {
  for (const LayoutChoice &choice : layout_choices) {
    if (choice.layout == layout && choice.rank == spatial_rank) return choice.name;
  }
  return "unknown";
}

}  // namespace poolgen::core
