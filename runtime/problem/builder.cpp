// Turns a line's values, each valid by itself, into a Problem. Defaults and shorthands get their
// meaning here, and each combination that has none is refused in the user's own terms.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <initializer_list>

#include "runtime/problem/stages.h"

namespace poolgen::core {
namespace {

class Builder {
 public:
  Builder(const Settings &settings, Problem &problem, ProblemError &error)
      : settings_(settings),
        problem_(problem),
        op_(problem.op),
        shape_(problem.shape),
        open_(problem.open),
        error_(error) {}

  bool build() {
    op_.kind = settings_.kind;
    for (const KeyInfo &info : key_table) {
      const Value &value = settings_[info.key];
      if (value.given && info.field.set != nullptr) info.field.set(problem_, value.number());
    }
    if (given(Key::dtype)) op_.type = tensor_types[settings_[Key::dtype].word];
    return read_shape() && read_expressions() && read_geometry() && check_kept_shape() &&
           read_divisor() && read_indices() && read_maximum() && read_quantisation() &&
           read_pad_mode();
  }

 private:
  bool given(Key key) const { return settings_[key].given; }
  Refusal refuse(Key key) { return {error_, settings_, key}; }

  bool forbid(std::initializer_list<Key> keys, const char *reason) {
    for (const Key key : keys) {
      if (given(key)) return refuse(key) << reason;
    }
    return true;
  }

  // A shorthand may stand beside the key it abbreviates, as long as both say the same.
  bool check_agreement(Key shorthand, Key key, bool agree) {
    if (agree || !given(key)) return true;
    Refusal refusal = refuse(shorthand);
    (refusal << "contradicts " << info_of(key).name << "=").out().quote(settings_[key].text);
    return refusal << "; keep one of the two";
  }

  template <typename Choice>
  void read_word(Key key, Choice &choice) const {
    if (settings_[key].is_word()) choice = static_cast<Choice>(settings_[key].word);
  }

  template <typename Real>
  void read_real(Key key, Real &real) const {
    // Adding zero turns -0 into 0.
    if (given(key)) real = static_cast<Real>(settings_[key].real) + 0;
  }

  int size(Key key, int axis, int otherwise) const {
    const Value &value = settings_[key];
    return value.count == 0 ? otherwise : static_cast<int>(value.list[value.count == 1 ? 0 : axis]);
  }

  bool read_shape() {
    const Value &value = settings_[Key::shape];
    if (!value.given) return refuse(Key::shape) << "missing; add x's, such as shape=1x64x112x112";
    shape_.rank = value.count - 2;
    bool spells_block = false;
    if (given(Key::layout)) {
      const LayoutChoice &choice = layout_choices[settings_[Key::layout].word];
      op_.layout = choice.layout;
      spells_block = block() > 1 && value.count == 5;
      if (!spells_block && shape_.rank != choice.rank) {
        return refuse(Key::shape) << "has " << value.count << " extents, but layout=" << choice.name
                                  << " has " << choice.rank + 2 << "; change one of the two";
      }
      shape_.rank = choice.rank;
    } else if (shape_.rank < 1 || shape_.rank > max_spatial_rank) {
      return refuse(Key::shape) << "needs 3 to 5 extents: the batch, the channels and 1 to 3 "
                                   "spatial axes, such as 1x64x112x112";
    }
    if (std::count(value.list.begin() + 1, value.list.begin() + value.count, 0) > 0) {
      return refuse(Key::shape) << "only the batch may be 0; make every other extent 1 or more";
    }

    const bool channels_last = op_.layout == Layout::channels_last;
    shape_.batch = value.list[0];
    shape_.channels = value.list[channels_last ? value.count - 1 : 1];
    std::copy_n(&value.list[channels_last ? 1 : 2], shape_.rank, shape_.spatial.begin());
    shape_.level_extents[0] = {shape_.spatial[0], shape_.spatial[1]};
    open_.batch = value.is_open(0);
    open_.channels = value.is_open(channels_last ? value.count - 1 : 1);
    for (int axis = 0; axis < shape_.rank; ++axis)
      open_.axes[axis].input = value.is_open(axis + (channels_last ? 1 : 2));
    if (spells_block) {
      if (value.list[4] != block()) {
        return refuse(Key::shape) << "a blocked shape of five extents ends in its block, "
                                  << block() << "; or write it as NxCxHxW";
      }
      shape_.channels *= block();
    }
    if (open_.channels) shape_.channels = block();
    if (shape_.channels % block() != 0) {
      return refuse(Key::shape) << shape_.channels << " channels do not fill blocks of " << block()
                                << "; pad them to " << (shape_.channels / block() + 1) * block();
    }
    return true;
  }

  int64_t block() const { return block_of(op_.layout); }

  bool read_expressions() {
    if (op_.pass == Pass::backward || given(Key::indices)) {
      return forbid({Key::pre, Key::post, Key::out_dtype},
                    "only a forward pass without indices takes this key; remove one of the two");
    }
    for (const Key key : {Key::pre, Key::post}) {
      if (given(key) && !parse_expression(settings_, key, problem_, error_)) return false;
    }
    // An expression that changes nothing is none.
    if (op_.pre.count == 1 && uses(op_.pre, Operation::x)) op_.pre = {};
    if (op_.post.count == 1 && uses(op_.post, Operation::y)) op_.post = {};
    if (given(Key::out_dtype)) op_.out_type = tensor_types[settings_[Key::out_dtype].word];
    if (op_.out_type == op_.type) op_.out_type.reset();
    return true;
  }

  // The limits compare the extents themselves. This sees to it that a `?` can keep them equal.
  bool check_kept_shape() {
    for (int axis = 0; axis < shape_.rank && keeps_shape(op_); ++axis) {
      const OpenAxis &open = open_.axes[axis];
      const bool has_open_window = open.size || open.dilation;
      const bool can_follow = !op_.adaptive && !open_.global && !open.stride &&
                              op_.window[axis].stride == 1 &&
                              (!has_open_window || open.pads || open_.same != Same::none);
      if (can_follow || !(open.input || open.stride || open.pads || has_open_window)) continue;
      return refuse(Key::post) << "reads x, or an operand that pre reads, so y must have x's "
                               << axis_name(shape_, axis)
                               << " whatever each ? is; use stride=1 with same=upper or pad=?";
    }
    return true;
  }

  bool read_geometry() {
    if (op_.has(Trait::boxes) && !check_box_rank()) return false;
    for (const Key key : {Key::kernel, Key::stride, Key::dilation, Key::pad, Key::pad_end,
                          Key::output, Key::samples}) {
      const int count = settings_[key].count;
      if (count <= 1 || count == shape_.rank) continue;
      return refuse(key) << "has " << count << " numbers, but the shape is " << shape_.rank
                         << "-D; give one number, or one for each spatial axis"
                         << (key == Key::pad ? ", with the far sides in pad_end" : "");
    }
    if (!check_open_keys()) return false;
    for (int axis = 0; axis < shape_.rank; ++axis) {
      op_.output[axis] = size(Key::output, axis, 0);
      open_.axes[axis].output = settings_[Key::output].is_open(axis);
    }
    if (op_.has(Trait::boxes)) return read_roi() && read_levels();
    if (op_.has(Trait::expands)) return read_unpool();
    if (given(Key::output)) {
      op_.adaptive = true;
      return forbid({Key::kernel}, "output= already sets adaptive windows; keep one of the two") &&
             forbid_window_keys("adaptive windows follow from output= alone; remove this key");
    }
    if (!given(Key::kernel)) {
      return refuse(Key::kernel) << "missing; add the window, such as kernel=3x3 or kernel=global";
    }
    open_.global = settings_[Key::kernel].is_word();
    if (open_.global &&
        !forbid_window_keys("kernel=global is one window over all of x; remove this key")) {
      return false;
    }
    return read_rounding() && read_window();
  }

  bool check_open_keys() {
    if (settings_[Key::output].open != 0 && !op_.has(Trait::expands)) {
      return refuse(Key::output) << "only unpool's output may be ?; give numbers";
    }
    if (op_.pass == Pass::forward && !op_.has(Trait::expands) && !given(Key::indices)) return true;
    for (const Key key : {Key::kernel, Key::stride, Key::dilation, Key::pad, Key::pad_end}) {
      if (settings_[key].open == 0) continue;
      return refuse(key) << "a window may have a ? only in the forward pass of max, min, avg, lp "
                            "and subsample, without indices; give numbers";
    }
    return true;
  }

  bool forbid_window_keys(const char *reason) {
    return forbid({Key::stride, Key::dilation, Key::pad, Key::pad_end, Key::same, Key::rounding,
                   Key::ceil_mode},
                  reason);
  }

  bool read_rounding() {
    read_word(Key::rounding, op_.rounding);
    if (given(Key::ceil_mode)) {
      const Rounding meant = settings_[Key::ceil_mode].word == 1 ? Rounding::ceil : Rounding::floor;
      if (!check_agreement(Key::ceil_mode, Key::rounding, op_.rounding == meant)) return false;
      op_.rounding = meant;
    }
    if (!given(Key::same)) return true;
    open_.same = settings_[Key::same].word == 0 ? Same::upper : Same::lower;
    return forbid({Key::pad, Key::pad_end}, "same= works out the pads; keep one of the two") &&
           (op_.rounding == Rounding::floor ||
            forbid({Key::rounding, Key::ceil_mode},
                   "same= sets the output size; keep one of the two"));
  }

  bool read_window() {
    for (int axis = 0; axis < shape_.rank; ++axis) {
      WindowAxis &window = op_.window[axis];
      window.size = size(Key::kernel, axis, 1);
      window.stride = size(Key::stride, axis, window.size);
      window.dilation = size(Key::dilation, axis, 1);
      window.pad_before = size(Key::pad, axis, 0);
      window.pad_after = size(Key::pad_end, axis, window.pad_before);

      OpenAxis &open = open_.axes[axis];
      open.size = settings_[Key::kernel].is_open(axis);
      open.stride = given(Key::stride) ? settings_[Key::stride].is_open(axis) : open.size;
      open.dilation = settings_[Key::dilation].is_open(axis);
      open.pads = settings_[Key::pad].is_open(axis);
      if (given(Key::pad_end) && settings_[Key::pad_end].is_open(axis) != open.pads) {
        return refuse(Key::pad_end) << "an axis's two pads are both ? or both numbers; write pad=? "
                                       "alone to leave both to run time";
      }
    }
    choose_stand_ins(problem_);
    apply_rules(problem_);
    return true;
  }

  bool read_unpool() {
    if (settings_[Key::kernel].is_word()) {
      return refuse(Key::kernel) << "unpool cannot infer y's size from this; give output=";
    }
    if (!given(Key::kernel)) {
      if (!given(Key::output)) {
        return refuse(Key::kernel) << "missing; add the pooling's window, or y's size as output=";
      }
      return forbid_window_keys("describes a window, but there is none; add kernel= or remove it");
    }
    open_.unpools_by_window = !given(Key::output);
    return read_window();
  }

  bool check_box_rank() {
    if (shape_.rank == 2) return true;
    if (!op_.has(Trait::interpolates)) {
      return refuse(Key::shape) << name_of(op_.kind) << " is 2-D only; give four extents"
                                << (shape_.rank == 3 ? ", or use roi_align for a volume" : "");
    }
    if (shape_.rank != 3)
      return refuse(Key::shape) << name_of(op_.kind) << " is 2-D or 3-D; give four or five extents";
    if (op_.roi.rotated) {
      return refuse(Key::rotated) << "one angle turns a box only in a plane, but the shape is 3-D; "
                                     "give four extents, or remove this key";
    }
    constexpr const char *reason =
        "a pyramid chooses a box's level by its area, so it is 2-D "
        "only; make each level a problem of its own";
    return forbid({Key::level_heights, Key::level_widths}, reason) &&
           (size(Key::levels, 0, 1) == 1 || forbid({Key::levels}, reason));
  }

  bool read_roi() {
    if (!given(Key::output))
      return refuse(Key::output) << "missing; add the bins, such as output=7x7";
    RoiOptions &roi = op_.roi;
    if (!roi.rotated &&
        !forbid({Key::angle_unit, Key::clockwise},
                "upright boxes have no angle; add rotated=true or remove this key")) {
      return false;
    }
    for (int axis = 0; axis < shape_.rank; ++axis) roi.samples[axis] = size(Key::samples, axis, 0);
    roi.reduce = op_.has(Trait::interpolates) ? RoiReduce::avg : RoiReduce::max;
    roi.has_min_size = !settings_[Key::roi_min_size].is_word();
    if (roi.has_min_size) read_real(Key::roi_min_size, roi.min_size);
    read_real(Key::roi_offset, roi.offset);
    read_word(Key::roi_reduce, roi.reduce);
    if (roi.reduce == RoiReduce::max_corner &&
        (!op_.has(Trait::interpolates) || op_.pass == Pass::backward)) {
      return refuse(Key::roi_reduce) << "only roi_align's forward pass has this; use avg or max";
    }
    if (!given(Key::aligned)) return true;
    const bool aligned = settings_[Key::aligned].word == 1;
    const float offset = aligned ? 0.5F : 0.0F;
    const bool same_minimum = roi.has_min_size != aligned && roi.min_size == 1;
    if (!check_agreement(Key::aligned, Key::roi_offset, roi.offset == offset) ||
        !check_agreement(Key::aligned, Key::roi_min_size, same_minimum)) {
      return false;
    }
    roi.offset = offset;
    roi.has_min_size = !aligned;
    return true;
  }

  bool read_levels() {
    const int listed =
        std::max(settings_[Key::level_heights].count, settings_[Key::level_widths].count);
    shape_.levels = size(Key::levels, 0, std::max(listed, 1));
    for (int axis = 0; axis < 2; ++axis) {
      const Key key = axis == 0 ? Key::level_heights : Key::level_widths;
      const Value &extents = settings_[key];
      const unsigned all_open = (1U << extents.count) - 1;
      if (extents.open != (open_.axes[axis].input ? all_open : 0)) {
        return refuse(key) << "every level's " << axis_name(shape_, axis) << " is ? if the "
                           << "shape's is, and otherwise none; count the levels with levels=";
      }
      if (extents.given &&
          (extents.count != shape_.levels || extents.list[0] != shape_.spatial[axis])) {
        return refuse(key) << "must list all " << shape_.levels << " levels, starting with the "
                           << "shape's " << axis_name(shape_, axis) << ", " << shape_.spatial[axis];
      }
      for (int level = 1; level < shape_.levels; ++level) {
        shape_.level_extents[level][axis] =
            extents.given ? extents.list[level] : halved(shape_.level_extents[level - 1][axis]);
      }
    }
    int exponent = 0;
    const bool names_level = std::frexp(op_.roi.scale, &exponent) == 0.5F && op_.roi.scale <= 1 &&
                             op_.roi.scale * max_roi_coordinate >= 1;
    if (shape_.levels == 1 || names_level) return true;
    return refuse(Key::scale) << "a pyramid's scale is 2^-l for its lowest level l, from 0 to 24; "
                                 "use 0.25 if that level is 2";
  }

  bool read_divisor() {
    read_word(Key::divisor, op_.divisor);
    op_.fixed_divisor = size(Key::divisor, 0, 0);
    if (op_.fixed_divisor != 0) {
      op_.divisor = Divisor::fixed;
      if (op_.adaptive) {
        return refuse(Key::divisor)
               << "an adaptive window divides by its own size; remove this key";
      }
    }
    if (!given(Key::count_include_pad)) return true;
    const Divisor meant =
        settings_[Key::count_include_pad].word == 1 ? Divisor::padded : Divisor::valid;
    if (!check_agreement(Key::count_include_pad, Key::divisor, op_.divisor == meant)) return false;
    op_.divisor = meant;
    return true;
  }

  bool read_indices() {
    IndexOptions &indices = op_.indices;
    const bool roi_needs_them =
        op_.has(Trait::boxes) && op_.pass == Pass::backward && op_.roi.reduce == RoiReduce::max;
    indices.present = given(Key::indices) || op_.has(Trait::expands) || roi_needs_them;
    if (!indices.present) {
      return forbid({Key::index_scope, Key::index_order},
                    "there are no indices; add indices=i64 or remove this key");
    }
    if (roi_needs_them) indices.type = DataType::i32;
    if (given(Key::indices)) indices.type = index_types[settings_[Key::indices].word];
    if (op_.has(Trait::boxes)) {
      if (op_.roi.reduce != RoiReduce::max) {
        return refuse(Key::indices) << "only roi_reduce=max has indices; set it or remove this key";
      }
      if (!op_.has(Trait::interpolates) || fixed_samples(problem_) > 0) return true;
      return refuse(Key::samples) << "the indices of roi_reduce=max number a bin's samples, so "
                                     "their count must be fixed; set it above 0, such as samples=2";
    }
    if (indices.type == DataType::u8) indices.scope = IndexScope::window;
    read_word(Key::index_scope, indices.scope);
    if (indices.scope != IndexScope::window || given(Key::kernel)) return true;
    return refuse(given(Key::index_scope) ? Key::index_scope : Key::indices)
           << "indices within a window need a fixed window; give kernel=, or use index_scope=plane";
  }

  bool read_maximum() {
    if (given(Key::nan) && op_.has(Trait::boxes) && op_.roi.reduce == RoiReduce::avg) {
      return refuse(Key::nan) << "applies to maxima, but roi_reduce is avg; remove this key";
    }
    if (given(Key::max_grad) && op_.pass == Pass::forward) {
      return refuse(Key::max_grad) << "applies to gradients; add pass=backward or remove this key";
    }
    if (op_.max_grad == MaxGrad::all && op_.indices.present) {
      return refuse(Key::max_grad) << "an index names one winner, not every tie; remove indices=";
    }
    return true;
  }

  bool check_code(Key key, double code, DataType type, const char *what) {
    if (code >= lowest_code(type) && code <= highest_code(type) && code == std::floor(code))
      return true;
    return refuse(key) << what << " is a code of " << name_of(type) << "; use " << lowest_code(type)
                       << " to " << highest_code(type);
  }

  bool read_quantisation() {
    constexpr const char *reason =
        "applies to quantised tensors; set dtype=u8 or another integer type, or remove this key";
    const bool reads_codes = is_quantised(op_.type), writes_codes = is_quantised(output_type(op_));
    if (!reads_codes && !forbid({Key::in_scale, Key::in_zero}, reason)) return false;
    if (!writes_codes &&
        !forbid({Key::out_scale, Key::out_zero, Key::quant_round},
                op_.out_type ? "applies to a quantised y; set out_dtype=u8, or remove this key"
                             : reason)) {
      return false;
    }
    if (reads_codes && (op_.pass == Pass::backward || !info_of(Key::in_zero).serves(op_.kind))) {
      return refuse(Key::dtype) << "only the forward passes of max, min, avg, unpool and roi_align "
                                   "take quantised tensors; use a floating-point type";
    }
    Quantisation &codes = op_.quantisation;
    codes.out_scale = codes.in_scale;
    read_real(Key::out_scale, codes.out_scale);
    codes.out_zero = size(Key::out_zero, 0, codes.in_zero);
    if ((reads_codes && !check_code(Key::in_zero, codes.in_zero, op_.type, "a zero point")) ||
        (writes_codes &&
         !check_code(Key::out_zero, codes.out_zero, output_type(op_),
                     given(Key::out_zero) ? "a zero point" : "it defaults to in_zero, but it"))) {
      return false;
    }
    if (double{codes.in_scale} / codes.out_scale <= FLT_MAX) return true;
    return refuse(Key::out_scale) << "in_scale / out_scale overflows an f32; use closer scales";
  }

  bool read_pad_mode() {
    if (op_.pad_mode != PadMode::none) {
      if (op_.adaptive || open_.global)
        return refuse(Key::pad_mode) << "this window has no padding; remove this key";
      if (op_.indices.present || (op_.pass == Pass::backward && !op_.has(Trait::averages))) {
        return refuse(Key::pad_mode) << "only forward passes without indices, and avg's backward "
                                        "pass, pad with data; remove this key";
      }
    }
    if (op_.pad_mode != PadMode::constant)
      return forbid({Key::pad_value}, "add pad_mode=constant, or remove this key");

    const Value &value = settings_[Key::pad_value];
    op_.pad_value = op_.quantisation.in_zero;
    read_real(Key::pad_value, op_.pad_value);
    if (op_.type != DataType::f64) op_.pad_value = static_cast<float>(op_.pad_value) + 0.0F;
    if (!std::isfinite(op_.pad_value))
      return refuse(Key::pad_value) << "is too large for the type; write inf or -inf";
    if (value.is_word()) op_.pad_value = value.word == 0 ? HUGE_VAL : -HUGE_VAL;
    return !is_quantised(op_.type) ||
           check_code(Key::pad_value, op_.pad_value, op_.type, "an integer type's pad_value");
  }

  const Settings &settings_;
  Problem &problem_;
  Op &op_;
  Shape &shape_;
  Open &open_;
  ProblemError &error_;
};

}  // namespace

bool build_problem(const Settings &settings, Problem &problem, ProblemError &error) {
  return Builder(settings, problem, error).build();
}

}  // namespace poolgen::core
