#include "generator/pipelines/sliding/line.h"

#include "generator/pipelines/sliding/column_table.h"
#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "generator/pipelines/window/margins.h"

namespace poolgen::core {

using namespace Halide;

namespace {

constexpr int most_written_out = 9;
// A loop takes this many rows of x at a time, so that the line is seldom stored.
constexpr int rows_at_once = 4;

// Of a row of the line buffer.
enum class Part { x, margin_before, margin_after };

class LineFiller {
 public:
  LineFiller(const Tiling &tiling, const SlidingTerms &terms, Type type, const LineRows &rows,
             KernelInterface &kernel, SlidingStages &stages)
      : tiling_(tiling),
        terms_(terms),
        rows_(rows),
        stages_(stages),
        identity_(cast(type, terms.identity)),
        place_(tiling.place(rows.outer.back())),
        view_(stored_view(tiling.geometry)),
        width_(tiling.geometry.width),
        has_short_margins_(has_short_margins(tiling.geometry, kernel)),
        x_(terms.view_input ? terms.view_input(sliding_view(view_, tiling.form))
                            : kernel.input(terms.input, sliding_view(view_, tiling.form))),
        lift_(lift_table(type)) {
    std::vector<Var> vars = rows.outer;
    vars.insert(vars.begin(), Var("index"));
    line(vars) = undef(type);
  }

  // Writes out all the taps of a window's rows and slices.
  void load(Part part) {
    Loops loops(lanes_of(part), {"vector", "pixel", "row"});
    const Expr row = loops.range("row", 0, rows_.count);
    const Run run = run_of(part, loops);
    std::vector<Expr> taps;
    for (int slice = 0; slice < tiling_.geometry.depth.window.size; ++slice) {
      for (int tap = 0; tap < tiling_.early.window.size; ++tap) {
        taps.push_back(term(part, run, loops, tap_of(tiling_.early, rows_.first + row, tap),
                            tap_of(tiling_.geometry.depth, place_.slice, slice)));
      }
    }
    element(row, start_of(part, run), loops, lanes_of(part)) = terms_.combine(taps);
    loops.note_update(line, stages_.updates);
  }

  void clear() {
    Loops clearing(tiling_.wide, {"vector"});
    const Expr vector =
        clearing.range("vector", 0, parts_in(rows_.count * tiling_.line_pitch, tiling_.wide));
    element(0, vector * tiling_.wide, clearing, tiling_.wide) = identity_;
    clearing.note_update(line, stages_.updates);
  }

  // Adds a few rows at a time to a line that has been cleared.
  void accumulate(Part part) {
    Loops loops(lanes_of(part), {"vector", "pixel", "group", "tap", "row"});
    const Expr row = loops.range("row", 0, rows_.count);
    const Run run = run_of(part, loops);
    // The groups run along the rows, or along the slices where a ring takes the rows.
    const bool groups_rows = !tiling_.early.is_trivial();
    const AxisGeometry &depth = tiling_.geometry.depth;
    const AxisGeometry &inner = groups_rows ? tiling_.early : depth;
    const AxisGeometry &outer = groups_rows ? depth : tiling_.early;
    const Expr inner_at = groups_rows ? rows_.first + row : place_.slice;
    const Expr outer_at = groups_rows ? place_.slice : rows_.first + row;
    const Expr number =
        taps_before_input(outer, outer_at) + loops.range("tap", 0, valid_taps(outer, outer_at));
    const Tap other{tap_of(outer, outer_at, number).position, Internal::const_true()};
    const Expr count = max(valid_taps(inner, inner_at), 0);
    const Expr first = loops.range("group", 0, parts_in(count, rows_at_once)) * rows_at_once;
    std::vector<Expr> taps;
    for (int i = 0; i < rows_at_once; ++i) {
      const Expr own = taps_before_input(inner, inner_at) + min(first + i, count - 1);
      const Tap tap{tap_of(inner, inner_at, own).position,
                    i == 0 || terms_.is_idempotent ? Internal::const_true() : first + i < count};
      taps.push_back(groups_rows ? term(part, run, loops, tap, other)
                                 : term(part, run, loops, other, tap));
    }
    Expr addend = terms_.combine(taps);
    if (!terms_.is_idempotent) addend = select(run.is_new, addend, identity_);
    FuncRef total = element(row, start_of(part, run), loops, lanes_of(part));
    total = terms_.combine({total, addend});
    loops.note_update(line, stages_.updates);
  }

  // The vectors on the left end where x begins, and those on the right begin where it ends.
  void pad() {
    const int wide = tiling_.wide;
    const Expr &channels = tiling_.channels;
    const Expr length = (place_.window_end - place_.window_begin) * channels;
    const Expr left = min(max(-place_.window_begin, 0) * channels, length);
    const Expr right =
        clamp(width_.input - place_.window_begin, 0, place_.window_end - place_.window_begin) *
        channels;
    for (const bool is_left : {true, false}) {
      Loops loops(wide, {"vector", "row"});
      const Expr vector = loops.range("vector", 0, parts_in(is_left ? left : length - right, wide));
      const Expr start = is_left ? left - (vector + 1) * wide : right + vector * wide;
      element(loops.range("row", 0, rows_.count), place_.origin + start, loops, wide) = identity_;
      loops.note_update(line, stages_.updates);
    }
  }

  Func line{"line"};

 private:
  // The columns of x that a task reads.
  std::pair<Expr, Expr> columns_read(const TaskPlace &place) const {
    if (!tiling_.geometry.width.has_margins())
      return {max(place.window_begin, 0), min(place.window_end, view_[1])};
    return {clamp(place.window_begin - width_.margin_before, 0, view_[1]),
            clamp(place.window_end - width_.margin_before, 0, view_[1])};
  }

  // A run shorter than a vector borrows elements before it, so its table starts that much earlier.
  ColumnTable lift_table(Type type) const {
    const int lanes = tiling_.form.lanes;
    const auto range_of = [&](const Expr &task) -> ColumnTable::Range {
      const TaskPlace place = tiling_.place(task);
      const auto [begin, end] = columns_read(place);
      const Expr first = min(begin * view_[0], view_[1] * view_[0] - lanes);
      return {first, max(end * view_[0] - first, lanes), 0, inside(view_[4], place.plane)};
    };
    const auto formula = [&](const Expr &stored, const OutputPoint &point) -> std::vector<Expr> {
      return {cast(type, terms_.lift(stored, point))};
    };
    const bool has_table =
        !tiling_.form.by_pixel() && tiling_.geometry.depth.is_trivial() && !tiling_.form.turned;
    return {formula, x_.type(), view_[0], range_of, lanes, has_table ? tiling_.line_room : 0,
            stages_};
  }

  int lanes_of(Part part) const {
    return part == Part::x || tiling_.form.by_pixel() ? tiling_.form.lanes : 1;
  }

  // Where a part begins, in columns that count the margins too.
  Expr first_column(Part part) const {
    if (part == Part::x) return columns_read(place_).first + width_.margin_before;
    if (part == Part::margin_before) return place_.window_begin;
    return max(place_.window_begin, width_.margin_before + width_.stored);
  }

  Run run_of(Part part, Loops &loops) const {
    const auto [begin, end] = columns_read(place_);
    if (part == Part::x) return {tiling_, place_, loops, begin, end, view_[1]};
    const Expr limit = part == Part::margin_before ? width_.margin_before : width_.input;
    const Expr first = first_column(part);
    return {tiling_, place_, loops, min(place_.window_end, limit) - first, [&](const Expr &pixel) {
              return margin_source(tiling_.geometry.width, first + pixel,
                                   part == Part::margin_before, has_short_margins_);
            }};
  }

  Expr start_of(Part part, const Run &run) const {
    return place_.origin + (first_column(part) - place_.window_begin) * tiling_.channels +
           run.start;
  }

  FuncRef element(const Expr &row, const Expr &start, const Loops &loops, int lanes) const {
    const Expr index =
        inside(tiling_.line_room, row * tiling_.line_pitch + start, loops.lane(), lanes);
    return line(at_index(index, coordinates(rows_.outer)));
  }

  // The partial result of an element of x, or of what stands for one in a margin.
  Expr lifted(Part part, const Run &run, const Loops &loops, const Expr &row,
              const Expr &slice) const {
    const WindowGeometry &geometry = tiling_.geometry;
    if (part != Part::x && geometry.width.margins.mode == PadMode::constant)
      return cast(identity_.type(), terms_.margin);
    const Source rows = source_of(geometry.height, row, has_short_margins_);
    const Source slices = source_of(geometry.depth, slice, has_short_margins_);
    OutputPoint point{run.channel, run.column, inside(view_[2], rows.position),
                      inside(view_[3], slices.position), inside(view_[4], place_.plane)};
    const Expr stored = x_(run.coordinates(point));
    if (tiling_.form.turned) std::swap(point.column, point.row);
    const Expr borrowed =
        max(tiling_.form.lanes - (view_[1] - columns_read(place_).first) * view_[0], 0);
    Expr value = part == Part::x ? lift_.at(stored, point, run.start + borrowed, loops.lane(),
                                            rows_.outer.back())[0]
                                 : cast(identity_.type(), terms_.lift(stored, point));
    if (Internal::is_const_one(rows.is_in_x) && Internal::is_const_one(slices.is_in_x))
      return value;
    return select(rows.is_in_x && slices.is_in_x, value, cast(value.type(), terms_.margin));
  }

  Expr term(Part part, const Run &run, const Loops &loops, const Tap &row, const Tap &slice) const {
    const Expr value = lifted(part, run, loops, row.position, slice.position);
    const auto is_certain = [&](const Tap &tap, const AxisGeometry &axis) {
      return terms_.is_idempotent && axis.clamping_stays_inside() ? Internal::const_true()
                                                                  : tap.is_valid;
    };
    const Expr is_valid =
        is_certain(row, tiling_.early) && is_certain(slice, tiling_.geometry.depth);
    return select(is_valid, value, identity_);
  }

  const Tiling &tiling_;
  const SlidingTerms &terms_;
  const LineRows &rows_;
  SlidingStages &stages_;
  Expr identity_;
  TaskPlace place_;
  View view_;
  AxisNumbers width_;
  bool has_short_margins_;
  ImageParam x_;
  ColumnTable lift_;
};

}  // namespace

std::vector<Expr> at_index(const Expr &index, const std::vector<Expr> &outer) {
  std::vector<Expr> at = {index};
  at.insert(at.end(), outer.begin(), outer.end());
  return at;
}

View sliding_view(View view, const SlidingForm &form) {
  if (form.turned) std::swap(view[1], view[2]);
  if (form.by_pixel() || form.turned) return view;
  return {Internal::simplify(view[0] * view[1]), view[2], view[3], view[4]};
}

// The last vector overlaps the one before it, so that every access is whole.
Run::Run(const Tiling &tiling, const TaskPlace &place, Loops &loops, const Expr &begin,
         const Expr &end, const Expr &width)
    : tiling_(tiling) {
  const int lanes = tiling.form.lanes;
  const bool by_pixel = tiling.form.by_pixel();
  const Expr channels = channels_of(tiling.geometry);
  const Expr length = by_pixel ? tiling.channels : max(end - begin, 0) * channels;
  const Expr pixel = loops.range("pixel", 0, by_pixel ? end - begin : 1);
  const Expr unshifted = loops.range("vector", 0, parts_in(length, lanes)) * lanes;
  // A run that is shorter than a vector takes in its neighbours, on whichever side x has them.
  const Expr last =
      by_pixel ? length - lanes : min(max(length - lanes, 0), (width - begin) * channels - lanes);
  const Expr shifted = min(unshifted, last);
  is_new = shifted + loops.lane() >= unshifted;
  if (by_pixel) {
    start = pixel * tiling.channels + shifted;
    channel = inside(channels, place.first_channel + shifted, loops.lane(), lanes);
    column = inside(width, begin + pixel);
  } else {
    start = shifted;
    element_ = inside(width * channels, begin * channels + shifted, loops.lane(), lanes);
    channel = element_ % channels;
    column = inside(width, element_ / channels);
    if (Internal::is_const_one(channels)) column = element_;
  }
}

Run::Run(const Tiling &tiling, const TaskPlace &place, Loops &loops, const Expr &count,
         const std::function<Expr(const Expr &)> &column_of)
    : tiling_(tiling) {
  const int lanes = tiling.form.by_pixel() ? tiling.form.lanes : 1;
  const Expr channels = channels_of(tiling.geometry);
  const Expr width = AxisNumbers(tiling.geometry.width).stored;
  const Expr pixel = loops.range("pixel", 0, count);
  const Expr unshifted = loops.range("vector", 0, parts_in(tiling.channels, lanes)) * lanes;
  const Expr shifted = min(unshifted, tiling.channels - lanes);
  is_new = shifted + loops.lane() >= unshifted;
  start = pixel * tiling.channels + shifted;
  channel = inside(channels, place.first_channel + shifted, loops.lane(), lanes);
  column = inside(width, column_of(pixel));
  element_ = inside(width * channels, column * channels + channel);
}

std::vector<Expr> Run::coordinates(const OutputPoint &point) const {
  if (tiling_.form.turned) return {channel, point.row, column, point.slice, point.plane};
  if (tiling_.form.by_pixel()) return {channel, column, point.row, point.slice, point.plane};
  return {element_, point.row, point.slice, point.plane};
}

Func define_line(const Tiling &tiling, const SlidingTerms &terms, Type type, const LineRows &rows,
                 KernelInterface &kernel, SlidingStages &stages) {
  LineFiller filler(tiling, terms, type, rows, kernel, stages);
  const AxisGeometry &depth = tiling.geometry.depth;
  std::vector<Part> parts = {Part::x};
  if (tiling.geometry.width.has_margins())
    parts.insert(parts.end(), {Part::margin_before, Part::margin_after});
  const bool is_open = tiling.early.has_open_size() || depth.has_open_size();
  if (!is_open && int64_t{tiling.early.window.size} * depth.window.size <= most_written_out) {
    for (const Part part : parts) filler.load(part);
    if (tiling.geometry.width.has_border()) filler.pad();
  } else {
    filler.clear();
    for (const Part part : parts) filler.accumulate(part);
  }
  return filler.line;
}

}  // namespace poolgen::core
