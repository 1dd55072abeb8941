// Writes a problem's canonical line: the keys that differ from their defaults, in the table's
// order.
#include <algorithm>
#include <cmath>

#include "runtime/problem/stages.h"
#include "runtime/problem/text.h"
#include "runtime/text/numbers.h"

namespace poolgen::core {
namespace {

template <typename Choice>
void set_word(Value &value, Choice choice, Choice usual = {}) {
  value.given = choice != usual;
  value.word = static_cast<int>(choice);
}

void set_real(Value &value, double real, double usual) {
  value.given = real != usual;
  value.real = real;
}

void append(Value &value, int64_t number, bool unusual = true) {
  value.given = value.given || unusual;
  value.list[value.count++] = number;
}

void append_or_open(Value &value, bool is_open, int64_t number, bool unusual = true) {
  if (is_open) value.open |= 1U << value.count;
  append(value, number, unusual || is_open);
}

// Each `?` stays, since each is one argument of a run.
void shorten_if_uniform(Value &value) {
  if (value.open == 0 && std::count(value.list.begin(), value.list.begin() + value.count,
                                    value.list[0]) == value.count) {
    value.count = 1;
  }
}

bool same_windows(const Op &a, const Op &b) {
  const auto same = [](const WindowAxis &x, const WindowAxis &y) {
    return x.stride == y.stride && x.pad_after == y.pad_after;
  };
  return a.rounding == b.rounding && a.divisor == b.divisor && a.lp.scale == b.lp.scale &&
         a.pad_mode == b.pad_mode &&
         std::equal(a.window.begin(), a.window.end(), b.window.begin(), same);
}

// The normal form has uneven pads where people write `pad=1` or `rounding=ceil`. This finds such a
// spelling of the same layer, if there is one.
Op familiar_spelling(const Problem &problem) {
  Problem spelling = problem;
  for (WindowAxis &window : spelling.op.window) window.pad_after = window.pad_before;
  if (problem.op.has(Trait::expands) && !problem.open.unpools_by_window) return spelling.op;
  if (has_open_axes(problem)) return problem.op;
  for (const Rounding rounding : {Rounding::floor, Rounding::ceil, Rounding::ceil_keep}) {
    spelling.op.rounding = rounding;
    bool same_size = true;
    for (int axis = 0; axis < problem.shape.rank; ++axis) {
      same_size = same_size && output_extent(spelling, axis) == output_extent(problem, axis);
    }
    if (!same_size) continue;
    for (const Divisor divisor : {Divisor::padded, problem.op.divisor}) {
      spelling.op.divisor = divisor;
      Problem normalised = spelling;
      normalise(normalised);
      if (same_windows(normalised.op, problem.op)) return spelling.op;
    }
  }
  return problem.op;
}

void set_type(Value &value, DataType type, DataType usual) {
  value.given = type != usual;
  value.word = find_choice(info_of(Key::dtype).takes.words, name_of(type)).value_or(0);
}

void describe_tensor(const Op &op, const Shape &shape, const Open &open, Settings &settings) {
  Value &extents = settings[Key::shape];
  append_or_open(extents, open.batch, shape.batch);
  if (op.layout != Layout::channels_last) append_or_open(extents, open.channels, shape.channels);
  for (int axis = 0; axis < shape.rank; ++axis)
    append_or_open(extents, open.axes[axis].input, shape.spatial[axis]);
  if (op.layout == Layout::channels_last) append_or_open(extents, open.channels, shape.channels);

  set_type(settings[Key::dtype], op.type, DataType::f32);
  set_type(settings[Key::out_dtype], output_type(op), op.type);

  Value &layout = settings[Key::layout];
  layout.given = op.layout != Layout::channels_first;
  layout.word =
      find_choice(info_of(Key::layout).takes.words, layout_name(op.layout, shape.rank)).value_or(0);

  append(settings[Key::levels], shape.levels, shape.levels > 1);
  for (int level = 0; level < shape.levels; ++level) {
    for (int axis = 0; axis < 2; ++axis) {
      const int64_t extent = shape.level_extents[level][axis];
      append(settings[axis == 0 ? Key::level_heights : Key::level_widths], extent,
             level > 0 && !open.axes[axis].input &&
                 extent != halved(shape.level_extents[level - 1][axis]));
    }
  }
}

void describe_window(const Op &op, const Shape &shape, const Open &open, Settings &settings) {
  if (open.global) return set_word(settings[Key::kernel], 0, -1);
  bool covers_input = !op.has(Trait::expands);
  for (int axis = 0; axis < shape.rank; ++axis) {
    const WindowAxis &window = op.window[axis];
    const OpenAxis &is = open.axes[axis];
    covers_input = covers_input && window.size == shape.spatial[axis] && !is.input && !is.size;
    append_or_open(settings[Key::kernel], is.size, window.size);
    append_or_open(settings[Key::stride], is.stride, window.stride,
                   is.size || window.stride != window.size);
    append_or_open(settings[Key::dilation], is.dilation, window.dilation, window.dilation != 1);
    if (open.same != Same::none) continue;
    append_or_open(settings[Key::pad], is.pads, window.pad_before, window.pad_before != 0);
    append_or_open(settings[Key::pad_end], is.pads, window.pad_after,
                   window.pad_after != window.pad_before);
  }
  set_word(settings[Key::same], static_cast<int>(open.same) - 1, -1);
  for (const Key key : {Key::stride, Key::dilation, Key::pad, Key::pad_end}) {
    shorten_if_uniform(settings[key]);
    covers_input = covers_input && !settings[key].given;
  }
  set_word(settings[Key::rounding], op.rounding);
  if (covers_input && op.rounding == Rounding::floor) settings[Key::kernel].word = 0;
}

void describe_roi(const Op &op, int rank, Settings &settings) {
  const RoiOptions &roi = op.roi;
  for (int axis = 0; axis < rank; ++axis)
    append(settings[Key::samples], roi.samples[axis], roi.samples[axis] != 0);
  shorten_if_uniform(settings[Key::samples]);
  if (roi.offset == 0.5F && !roi.has_min_size) {
    set_word(settings[Key::aligned], true);
  } else {
    set_real(settings[Key::roi_offset], roi.offset, 0);
    set_real(settings[Key::roi_min_size], roi.min_size, 1);
    if (!roi.has_min_size) set_word(settings[Key::roi_min_size], 0, -1);
  }
  set_word(settings[Key::roi_reduce], roi.reduce,
           op.has(Trait::interpolates) ? RoiReduce::avg : RoiReduce::max);
}

void describe_indices(const Op &op, Settings &settings) {
  const IndexOptions &indices = op.indices;
  Value &type = settings[Key::indices];
  type.given = !op.has(Trait::expands) || indices.type != DataType::i64;
  type.word = find_choice(info_of(Key::indices).takes.words, name_of(indices.type)).value_or(0);
  if (op.has(Trait::boxes)) return;
  set_word(settings[Key::index_scope], indices.scope,
           indices.type == DataType::u8 ? IndexScope::window : IndexScope::plane);
}

void describe_arithmetic(const Op &op, Settings &settings) {
  if (op.divisor == Divisor::fixed) {
    append(settings[Key::divisor], op.fixed_divisor);
  } else {
    set_word(settings[Key::divisor], op.divisor);
  }

  const Quantisation &codes = op.quantisation;
  set_real(settings[Key::out_scale], codes.out_scale, codes.in_scale);
  append(settings[Key::out_zero], codes.out_zero, codes.out_zero != codes.in_zero);

  if (op.pad_mode == PadMode::constant) {
    set_real(settings[Key::pad_value], op.pad_value, codes.in_zero);
    if (std::isinf(op.pad_value)) settings[Key::pad_value].word = op.pad_value > 0 ? 0 : 1;
  }
  settings[Key::pre].given = op.pre.is_given();
  settings[Key::post].given = op.post.is_given();
}

void describe_fields(const Problem &problem, Settings &settings) {
  for (const KeyInfo &info : key_table) {
    if (info.field.get == nullptr) continue;
    const double number = info.field.get(problem);
    Value &value = settings[info.key];
    set_real(value, number, info.field.get(Problem()));
    if (info.takes.numbers == Numbers::none) value.word = static_cast<int>(number);
    if (info.takes.numbers == Numbers::integer) append(value, static_cast<int64_t>(number), false);
  }
}

void write_value(TextWriter &out, const KeyInfo &info, const Value &value, const Op &op) {
  const bool is_f64 = op.type == DataType::f64;
  if (info.takes.numbers == Numbers::expression) {
    write_expression(out << "{", info.key == Key::pre ? op.pre : op.post, op.parameters, is_f64);
    out << "}";
  } else if (value.is_word()) {
    out << choice_name(info.takes.words, value.word);
  } else if (value.count == 0) {
    const Numbers numbers = info.takes.numbers;
    write_real(out, value.real,
               numbers == Numbers::element ? !is_f64 : numbers != Numbers::positive_double);
  } else {
    for (int i = 0; i < value.count; ++i) {
      out << (i > 0 ? "x" : "");
      value.is_open(i) ? out << "?" : out << value.list[i];
    }
  }
}

}  // namespace

ProblemLine format_problem(const Problem &problem) {
  const Open &open = problem.open;
  const Op op = has_window(problem.op) ? familiar_spelling(problem) : problem.op;
  Settings settings;
  describe_fields(problem, settings);
  describe_tensor(op, problem.shape, open, settings);
  if (has_window(op) || open.unpools_by_window) describe_window(op, problem.shape, open, settings);
  for (int axis = 0; axis < problem.shape.rank && !open.unpools_by_window; ++axis) {
    append_or_open(settings[Key::output], open.axes[axis].output, op.output[axis],
                   op.output[axis] != 0);
  }
  if (op.has(Trait::boxes)) describe_roi(op, problem.shape.rank, settings);
  if (op.indices.present) describe_indices(op, settings);
  describe_arithmetic(op, settings);

  ProblemLine line{};
  TextWriter out(line);
  out << name_of(op.kind);
  for (const KeyInfo &info : key_table) {
    if (!settings[info.key].given) continue;
    out << " " << info.name << "=";
    write_value(out, info, settings[info.key], op);
  }
  return line;
}

}  // namespace poolgen::core
