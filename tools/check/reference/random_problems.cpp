// Writes lines at random, as a user might, until the parser takes one of the wanted family.
#include "tools/check/reference/random_problems.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <vector>

#include "runtime/problem/operands.h"
#include "runtime/problem/text.h"
#include "tools/check/reference/evaluation.h"
#include "tools/check/reference/random_expressions.h"
#include "tools/check/reference/sizes.h"

namespace poolgen::core {
namespace {

// Which numbers of a line become `?`. Each mask has a bit for each axis, the innermost lowest.
struct Openness {
  bool batch = false;
  bool channels = false;
  uint64_t spatial = 0;
  std::map<std::string, uint64_t> keys;
  bool strided = false;
};

Openness random_openness(Random &random) {
  const auto axes = [&] { return random.one_in(4) ? random.bits() : ~uint64_t{0}; };
  Openness openness;
  openness.batch = !random.one_in(3);
  openness.channels = random.one_in(2);
  openness.spatial = random.one_in(4) ? 0 : axes();
  openness.strided = random.one_in(3);
  if (random.one_in(2)) return openness;
  for (const char *key : {"kernel", "stride", "dilation", "pad", "output"}) {
    if (random.one_in(2)) openness.keys[key] = axes();
  }
  openness.keys["pad_end"] = openness.keys["pad"];
  return openness;
}

class LineWriter {
 public:
  // The line's numbers are the same whatever `openness` hides of them.
  explicit LineWriter(Random &random, const Openness &openness = {})
      : random_(random), openness_(openness) {}

  std::string write() {
    kind_ =
        random_.pick({Kind::max, Kind::max, Kind::max, Kind::min, Kind::avg, Kind::avg, Kind::avg,
                      Kind::lp, Kind::subsample, Kind::unpool, Kind::roi_align, Kind::roi_pool});
    line_ = name_of(kind_);
    is_backward_ = maybe(3, "pass", {"backward"});
    write_shape();
    write_type();
    if (info_of(kind_).has(Trait::boxes)) {
      write_roi();
    } else {
      const bool fuses = has(Trait::fuses) && !is_backward_ && random_.one_in(4);
      const bool keeps_shape = fuses && random_.one_in(3);
      write_window(keeps_shape);
      write_window_options();
      if (fuses) write_expressions(keeps_shape);
    }
    if (openness_.strided) add("strided", "true");
    return line_;
  }

 private:
  using Sizes = std::vector<int64_t>;

  bool has(Trait trait) const { return info_of(kind_).has(trait); }

  void add(const std::string &key, const std::string &value) { line_ += " " + key + "=" + value; }
  void add(const std::string &key, const Sizes &sizes) {
    const auto open = openness_.keys.find(key);
    add(key, sizes, open == openness_.keys.end() ? 0 : open->second);
  }
  void add(const std::string &key, const Sizes &sizes, uint64_t open) {
    std::string text;
    for (size_t i = 0; i < sizes.size(); ++i) {
      const bool is_open = (open >> (sizes.size() - 1 - i) & 1) != 0;
      text += (i > 0 ? "x" : "") + (is_open ? "?" : std::to_string(sizes[i]));
    }
    add(key, text);
  }

  bool maybe(int one_in, const char *key, std::initializer_list<const char *> values) {
    if (!random_.one_in(one_in)) return false;
    add(key, random_.pick(values));
    return true;
  }

  // One for each axis; real layers mostly have the same on all.
  template <typename Draw>
  Sizes sizes(Draw draw) {
    Sizes list(rank_, draw(0));
    if (random_.one_in(2)) {
      for (int axis = 1; axis < rank_; ++axis) list[axis] = draw(axis);
    }
    return list;
  }
  Sizes sizes(int64_t low, int64_t high) {
    return sizes([&](int) { return random_.integer(low, high); });
  }

  void write_shape() {
    rank_ = has(Trait::interpolates) ? random_.pick({2, 2, 2, 3})
            : has(Trait::boxes)      ? 2
                                     : random_.pick({1, 2, 2, 2, 2, 2, 2, 3});
    Layout layout = random_.pick({Layout::channels_first, Layout::channels_last});
    int64_t channels = random_.one_in(3)   ? random_.integer(1, 10)
                       : random_.one_in(2) ? random_.pick({8, 15, 16, 17, 31, 32, 33, 64, 65})
                                           : random_.integer(1, 67);
    if (random_.one_in(40)) channels = random_.integer(68, 1100);
    if (rank_ == 2 && random_.one_in(8)) {
      layout = random_.pick({Layout::blocked8, Layout::blocked16});
      channels = random_.integer(1, 3) * (layout == Layout::blocked8 ? 8 : 16);
    }
    Sizes shape{random_.one_in(60) ? 0 : random_.pick({1, 1, 2, 3})};
    for (int axis = 0; axis < rank_; ++axis) {
      const int64_t longest = axis == rank_ - 1 ? (rank_ == 1 ? 300 : 90) : (rank_ == 2 ? 30 : 9);
      shape.push_back(random_.integer(1, random_.one_in(3) ? 8 : longest));
    }
    if (random_.one_in(10)) {  // one long axis among short ones
      for (int axis = 1; axis <= rank_; ++axis) shape[axis] = random_.integer(1, 4);
      shape[random_.integer(1, rank_)] = static_cast<int64_t>(random_.log_uniform(90, 9000));
    }
    spatial_.assign(shape.begin() + 1, shape.end());
    shape.insert(layout == Layout::channels_last ? shape.end() : shape.begin() + 1, channels);
    const uint64_t spatial = openness_.spatial & ((1 << rank_) - 1);
    const uint64_t open_channels = openness_.channels ? 1 : 0;
    add("shape", shape,
        (openness_.batch ? 2 << rank_ : 0) |
            (layout == Layout::channels_last ? spatial << 1 | open_channels
                                             : spatial | open_channels << rank_));
    add("layout", layout_name(layout, rank_));
  }

  DataType random_type() {
    return random_.pick({DataType::f32, DataType::f16, DataType::f16, DataType::bf16, DataType::f64,
                         DataType::u8, DataType::u8, DataType::i8, DataType::i8, DataType::u16,
                         DataType::i16});
  }

  Sizes code_of(DataType type) { return {random_.integer(lowest_code(type), highest_code(type))}; }

  void write_type() {
    if (!random_.one_in(3)) return;
    type_ = random_type();
    add("dtype", name_of(type_));
    if (!is_quantised(type_)) return;
    if (!random_.one_in(4)) add("in_zero", code_of(type_));
    if (kind_ == Kind::unpool) return;
    if (random_.one_in(2)) add("out_zero", code_of(type_));
    if (maybe(2, "in_scale", {"0.5", "0.1", "0.0437"}))
      add("out_scale", random_.pick({"1", "0.2", "0.07"}));
    maybe(1, "quant_round", {"even", "even_stored", "away"});
  }

  // Returns whether it wrote one.
  bool write_pad_mode() {
    if (!has(Trait::slides) || !random_.one_in(4)) return false;
    if (maybe(5, "pad_mode", {"constant"})) {
      if (is_quantised(type_)) {
        add("pad_value", code_of(type_));
      } else {
        maybe(1, "pad_value", {"0", "0.3", "0.3", "1.5", "-1", "-inf", "inf"});
      }
      return true;
    }
    return maybe(1, "pad_mode", {"edge", "reflect", "symmetric", "wrap"});
  }

  void write_expressions(bool keeps_shape) {
    if (random_.one_in(2)) add("pre", random_expression(random_, "x", "x", rank_));
    if (random_.one_in(6)) {
      add("post", random_.pick({"{clamp(y, 0, 6)}", "{relu(y)}", "{min(max(0.7, y), top[c])}"}));
    } else if (keeps_shape || random_.one_in(2)) {
      add("post", random_expression(random_, "y", keeps_shape ? "x" : "y", rank_));
    }
    if (!random_.one_in(4)) return;
    const DataType type = random_type();
    add("out_dtype", name_of(type));
    if (!is_quantised(type) || is_quantised(type_)) return;
    add("out_zero", code_of(type));
    add("out_scale", random_.pick({"1", "0.02", "0.001"}));
  }

  void write_window(bool keeps_shape) {
    if (!keeps_shape && kind_ != Kind::unpool && maybe(8, "kernel", {"global"})) return;
    if (!keeps_shape && has(Trait::adapts) && random_.one_in(8)) return add("output", sizes(1, 9));
    const Sizes kernel = sizes([&](int) {
      if (random_.one_in(40)) return random_.integer(14, 40);
      return random_.one_in(4) && rank_ < 3 ? random_.integer(4, 13)
                                            : random_.pick({1, 2, 2, 3, 3, 3, 4, 5});
    });
    const Sizes dilation = random_.one_in(6) ? sizes(1, 3) : Sizes(rank_, 1);
    add("kernel", kernel);
    add("dilation", dilation);
    const bool may_pad_widely = write_pad_mode() && random_.one_in(3);
    if (keeps_shape) {
      line_ += " stride=1";
      if (maybe(3, "same", {"upper", "lower"})) return;
      Sizes before(rank_), after(rank_);
      for (int axis = 0; axis < rank_; ++axis) {
        const int64_t pads = (kernel[axis] - 1) * dilation[axis];
        before[axis] = random_.one_in(4) ? random_.integer(0, pads) : pads / 2;
        after[axis] = pads - before[axis];
      }
      add("pad", before);
      return add("pad_end", after);
    }
    if (!random_.one_in(4))
      add("stride", sizes([&](int) { return random_.pick({1, 1, 1, 2, 2, 2, 3, 4, 5}); }));
    if (kind_ == Kind::unpool && random_.one_in(3)) add("output", sizes(1, 40));
    if (kind_ != Kind::unpool && maybe(8, "same", {"upper", "lower"})) return;
    const auto pad = [&](int axis) {
      const int64_t span = (kernel[axis] - 1) * dilation[axis] + 1;
      return random_.one_in(2) ? span / 2
                               : random_.integer(0, may_pad_widely ? span + 9 : span - 1);
    };
    if (!random_.one_in(3)) add("pad", sizes(pad));
    if (random_.one_in(4)) add("pad_end", sizes(pad));
    if (kind_ != Kind::unpool) maybe(3, "rounding", {"ceil", "ceil", "ceil_keep"});
  }

  void write_window_options() {
    if (kind_ == Kind::avg || kind_ == Kind::lp)
      maybe(2, "divisor", {"valid", "valid", "valid", "1", "6"});
    if (kind_ == Kind::lp) {
      add("p", random_.pick({"1", "2", "2", "3", "4", "1.5", "0.5"}));
      maybe(2, "lp_abs", {"true"});
      maybe(2, "lp_scale", {"sum", "mean"});
    }
    if (!has(Trait::selects) && kind_ != Kind::unpool) return;
    if (maybe(has(Trait::selects) ? 2 : 1, "indices", {"i64", "i64", "i32", "u32", "u8"})) {
      maybe(2, "index_scope", {"tensor", "window"});
      maybe(4, "index_order", {"column"});
    } else if (is_backward_) {
      maybe(2, "max_grad", {"all"});
    }
    if (has(Trait::selects)) maybe(8, "nan", {"ignore"});
  }

  // Levels usually halve. Those of an odd map are listed instead, and shrink faster or slower.
  void write_levels(int levels) {
    add("levels", std::to_string(levels));
    if (openness_.spatial != 0 || spatial_[0] % 2 == 0) return;
    Sizes heights = {spatial_[0]}, widths = {spatial_[1]};
    for (int level = 1; level < levels; ++level) {
      heights.push_back(heights.back() / 3 + 1);
      widths.push_back(widths.back() * 2 / 3 + 1);
    }
    add("level_heights", heights);
    add("level_widths", widths);
  }

  void write_roi() {
    add("output", sizes([&](int) { return random_.pick({1, 2, 3, 5, 7, 7, 9, 14}); }));
    const bool is_pyramid = rank_ == 2 && random_.one_in(4);
    if (is_pyramid) write_levels(random_.pick({2, 3, 4}));
    add("scale", is_pyramid ? random_.pick({"0.25", "0.125"})
                            : random_.pick({"1", "0.25", "0.0625", "0.3", "1.7"}));
    bool is_max = false;
    if (kind_ == Kind::roi_pool) {
      is_max = !maybe(3, "roi_reduce", {"avg"});
    } else {
      if (!random_.one_in(4))
        add("samples", sizes([&](int) { return random_.pick({0, 1, 2, 2, 2, 3, 4}); }));
      if (!maybe(2, "aligned", {"true"})) {
        maybe(3, "roi_offset", {"0.5", "0.25"});
        maybe(3, "roi_min_size", {"none", "0", "2.5"});
      }
      if (rank_ == 2 && maybe(3, "rotated", {"true"})) {
        maybe(3, "angle_unit", {"degrees"});
        maybe(3, "clockwise", {"true"});
      }
      maybe(6, "roi_border", {"zero"});
      is_max = maybe(5, "roi_reduce", {"max"});
      if (!is_max) maybe(10, "roi_reduce", {"max_corner"});
    }
    if (!is_max) return;
    maybe(2, "indices", {"i32", "i32", "i64", "u32", "u8"});
    maybe(8, "nan", {"ignore"});
  }

  Random &random_;
  Openness openness_;
  std::string line_;
  Kind kind_ = Kind::max;
  DataType type_ = DataType::f32;
  bool is_backward_ = false;
  int rank_ = 2;
  Sizes spatial_;
};

// Verifying has to be quick under an emulator too.
bool is_small(const Problem &problem) {
  const int64_t taps = reference::volume(reference::kernel_extents(problem));
  const int64_t outputs = reference::volume(reference::output_extents(problem));
  const Operands operands = operands_of(problem);
  return problem.shape.batch * problem.shape.channels * outputs * taps <= 400'000 &&
         std::all_of(operands.begin(), operands.end(),
                     [](const Operand &operand) { return element_count(operand, 12) <= 40'000; });
}

bool belongs(const Problem &problem, Family family, const Families &allowed) {
  const Families families = families_of(problem);
  return families.count(family) > 0 &&
         std::includes(allowed.begin(), allowed.end(), families.begin(), families.end());
}

// `start` becomes the state from which the problem's line was written.
Problem draw_problem(Family family, const Families &allowed, Random &random, Random &start) {
  for (int tries = 0; tries < 100'000; ++tries) {
    start = random;
    Problem problem;
    ProblemError error;
    if (parse_problem(LineWriter(random).write(), problem, error) && is_small(problem) &&
        belongs(problem, family, allowed)) {
      return problem;
    }
  }
  throw std::logic_error("this family has no problems within the allowed families");
}

}  // namespace

Families all_families() {
  Families all;
  for (int i = 0; i <= static_cast<int>(Family::volumes); ++i) all.insert(static_cast<Family>(i));
  return all;
}

Families families_of(const Problem &problem) {
  const Op &op = problem.op;
  const bool is_dilated = std::any_of(op.window.begin(), op.window.end(),
                                      [](const WindowAxis &axis) { return axis.dilation > 1; });
  const bool is_blocked = op.layout == Layout::blocked8 || op.layout == Layout::blocked16;
  Families families;
  const auto add_if = [&](bool has, Family family) {
    if (has) families.insert(family);
  };
  add_if(problem.shape.rank != 2 || is_blocked || is_dilated || op.adaptive, Family::shapes);
  add_if(op.type != DataType::f32, Family::types);
  add_if(op.has(Trait::selects) && op.indices.present, Family::indices);
  add_if(op.kind == Kind::lp || op.kind == Kind::subsample, Family::lp_subsample);
  add_if(op.pass == Pass::backward, Family::backward);
  add_if(op.kind == Kind::unpool, Family::unpool);
  add_if(op.kind == Kind::roi_align, Family::roi_align);
  add_if(op.kind == Kind::roi_align &&
             (op.roi.reduce != RoiReduce::avg || op.roi.border != RoiBorder::clamp),
         Family::roi_options);
  add_if(op.kind == Kind::roi_pool, Family::roi_pool);
  add_if(problem.shape.levels > 1, Family::pyramid);
  add_if(op.kind == Kind::min || op.pad_mode != PadMode::none, Family::filters);
  add_if(is_fused(op), Family::fused);
  add_if(op.roi.rotated, Family::rotated);
  add_if(op.kind == Kind::roi_align && problem.shape.rank == 3, Family::volumes);
  add_if(families.empty(), Family::windows);
  return families;
}

Problem random_problem(Family family, const Families &allowed, Random &random) {
  Random start = random;
  return draw_problem(family, allowed, random, start);
}

Problem random_open_problem(Family family, const Families &allowed, Random &random) {
  for (;;) {
    Random start = random;
    draw_problem(family, allowed, random, start);
    // Not every operator takes a `?` in every key.
    for (int tries = 0; tries < 20; ++tries) {
      Random again = start;
      Problem problem;
      ProblemError error;
      if (parse_problem(LineWriter(again, random_openness(random)).write(), problem, error) &&
          has_sizes(problem) && belongs(problem, family, allowed)) {
        return problem;
      }
    }
  }
}

}  // namespace poolgen::core
