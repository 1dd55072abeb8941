#include "generator/pipelines/sliding/line.h"

#include "generator/pipelines/sliding/column_table.h"
#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/axis_reduction.h"

namespace poolgen::core {

using namespace Halide;

namespace {

constexpr int most_written_out = 9;
// A loop takes this many rows of x at a time, so that the line is seldom stored.
constexpr int rows_at_once = 4;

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
        view_(input_view(tiling.geometry)),
        x_(kernel.input(terms.input, sliding_view(view_, tiling.form))),
        lift_(lift_table(type)) {
    std::vector<Var> vars = rows.outer;
    vars.insert(vars.begin(), Var("index"));
    line(vars) = undef(type);
  }

  // Writes out all the taps of a window's rows and slices.
  void load() {
    Loops loops(tiling_.form.lanes, {"vector", "pixel", "row"});
    const Expr row = loops.range("row", 0, rows_.count);
    const Run run = run_of(loops);
    std::vector<Expr> taps;
    for (int slice = 0; slice < tiling_.geometry.depth.window.size; ++slice) {
      for (int tap = 0; tap < tiling_.early.window.size; ++tap) {
        taps.push_back(term(run, loops, tap_of(tiling_.early, rows_.first + row, tap),
                            tap_of(tiling_.geometry.depth, place_.slice, slice)));
      }
    }
    element(row, loaded_start(run), loops, tiling_.form.lanes) = terms_.combine(taps);
    loops.note_update(line, stages_.updates);
  }

  // Adds a few rows at a time to a line that starts empty.
  void accumulate() {
    Loops clearing(tiling_.wide, {"vector"});
    const Expr vector =
        clearing.range("vector", 0, parts_in(rows_.count * tiling_.line_pitch, tiling_.wide));
    element(0, vector * tiling_.wide, clearing, tiling_.wide) = identity_;
    clearing.note_update(line, stages_.updates);

    Loops loops(tiling_.form.lanes, {"vector", "pixel", "group", "tap", "row"});
    const Expr row = loops.range("row", 0, rows_.count);
    const Run run = run_of(loops);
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
      taps.push_back(groups_rows ? term(run, loops, tap, other) : term(run, loops, other, tap));
    }
    Expr addend = terms_.combine(taps);
    if (!terms_.is_idempotent) addend = select(run.is_new, addend, identity_);
    FuncRef total = element(row, loaded_start(run), loops, tiling_.form.lanes);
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
        clamp(view_[1] - place_.window_begin, 0, place_.window_end - place_.window_begin) *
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
    return {max(place.window_begin, 0), min(place.window_end, view_[1])};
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

  Run run_of(Loops &loops) const {
    const auto [begin, end] = columns_read(place_);
    return {tiling_, place_, loops, begin, end, view_[1]};
  }

  Expr loaded_start(const Run &run) const {
    return place_.origin + (columns_read(place_).first - place_.window_begin) * tiling_.channels +
           run.start;
  }

  FuncRef element(const Expr &row, const Expr &start, const Loops &loops, int lanes) const {
    const Expr index =
        inside(tiling_.line_room, row * tiling_.line_pitch + start, loops.lane(), lanes);
    return line(at_index(index, coordinates(rows_.outer)));
  }

  Expr term(const Run &run, const Loops &loops, const Tap &row, const Tap &slice) const {
    OutputPoint point{run.channel, run.column, inside(view_[2], row.position),
                      inside(view_[3], slice.position), inside(view_[4], place_.plane)};
    const Expr stored = x_(run.coordinates(point));
    if (tiling_.form.turned) std::swap(point.column, point.row);
    const Expr borrowed =
        max(tiling_.form.lanes - (view_[1] - columns_read(place_).first) * view_[0], 0);
    Expr value = lift_.at(stored, point, run.start + borrowed, loops.lane(), rows_.outer.back())[0];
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

std::vector<Expr> Run::coordinates(const OutputPoint &point) const {
  if (tiling_.form.turned) return {channel, point.row, column, point.slice, point.plane};
  if (tiling_.form.by_pixel()) return {channel, column, point.row, point.slice, point.plane};
  return {element_, point.row, point.slice, point.plane};
}

Func define_line(const Tiling &tiling, const SlidingTerms &terms, Type type, const LineRows &rows,
                 KernelInterface &kernel, SlidingStages &stages) {
  LineFiller filler(tiling, terms, type, rows, kernel, stages);
  const AxisGeometry &depth = tiling.geometry.depth;
  const bool is_open = tiling.early.has_open_size() || depth.has_open_size();
  if (!is_open && int64_t{tiling.early.window.size} * depth.window.size <= most_written_out) {
    filler.load();
    if (tiling.geometry.width.has_border()) filler.pad();
  } else {
    filler.accumulate();
  }
  return filler.line;
}

}  // namespace poolgen::core
