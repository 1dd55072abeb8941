#include "generator/pipelines/sliding/ring.h"

#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

Spans::Lanes lanes_of_row(const Tiling &tiling, const Expr &start, const Expr &lane, int count) {
  if (has_unit_stride(tiling.geometry.width)) return {0, start, lane, count, false};
  return {start, 0, lane, count, true};
}

bool keeps_centres(const Tiling &tiling, const SlidingTerms &terms) {
  return terms.prefers_lifted_input && has_unit_stride(tiling.geometry.width) &&
         tiling.early.is_trivial() && tiling.geometry.depth.is_trivial();
}

Ring::Ring(const Tiling &tiling, const SlidingTerms &terms, Type type, KernelInterface &kernel,
           SlidingStages &stages)
    : tiling_(tiling),
      terms_(terms),
      stages_(stages),
      height_(tiling.late),
      keeps_centres_(keeps_centres(tiling, terms)),
      here_(coordinates(vars_)) {
  ring_(Var("index"), vars_[0], vars_[1], vars_[2]) = undef(type);
  stages.per_row.push_back(ring_);
  add_filling(type, kernel);
  if (tiling.form.down != Down::shared) return;
  type.is_float() || terms.is_idempotent ? add_scans() : add_running_sums();
}

Expr Ring::first_tap(const std::vector<Expr> &outer) const {
  return (outer[1] * tiling_.step_rows + outer[0]) * height_.stride;
}

Expr Ring::slot_of(const Expr &row) const {
  return remainder(row, tiling_.ring_rows);
}

FuncRef Ring::element(const Expr &slot, const Expr &start, const Expr &lane, int lanes,
                      const std::vector<Expr> &outer) const {
  return ring_(at_index(inside(tiling_.ring_room * (keeps_centres_ ? 2 : 1),
                               slot * tiling_.ring_pitch + start, lane, lanes),
                        outer));
}

// The start of each wide vector of a row, or of none unless `condition` holds.
Expr Ring::each_vector(Loops &loops, const Expr &condition) const {
  const Expr count = parts_in(tiling_.columns * tiling_.channels, tiling_.wide);
  return loops.range("vector", 0, select(condition, count, 0)) * tiling_.wide;
}

// The first row of each step brings in all the rows of x that the step is the first to need.
void Ring::add_filling(Type type, KernelInterface &kernel) {
  const Expr &row = here_[0], &step = here_[1];
  const TaskPlace place = tiling_.place(here_[2]);
  const Expr top = window_start(tiling_.late, place.first_row);
  const Expr rows = min(tiling_.step_rows, place.rows - step * tiling_.step_rows);
  const Expr first = first_tap(here_);
  const Expr begin = select(step == 0, 0, first + max(height_.span() - height_.stride, 0));
  const Expr end = select(row == 0, first + (rows - 1) * height_.stride + height_.span(), begin);
  const bool has_border = tiling_.late.has_border();
  const Expr inner_begin = has_border ? clamp(-top, begin, end) : begin;
  const Expr inner_end = has_border ? clamp(height_.input - top, inner_begin, end) : end;

  const Var chunk("chunk");
  const auto chunk_start = [&](const Expr &number) {
    return inner_begin + number * tiling_.line_rows;
  };
  const auto chunk_rows = [&](const Expr &number) {
    return min(tiling_.line_rows, inner_end - chunk_start(number));
  };
  const LineRows filling{
      {chunk, vars_[0], vars_[1], vars_[2]}, top + chunk_start(chunk), chunk_rows(chunk)};
  const Func line = define_line(tiling_, terms_, type, filling, kernel, stages_);
  const Spans spans(tiling_, terms_, line, filling, stages_);
  stages_.per_filling.push_back(line);

  // Strided pixels are taken one by one. A vector may be longer than a pixel, and what it writes
  // past that pixel is overwritten by the next.
  const bool is_dense = has_unit_stride(tiling_.geometry.width);
  const bool by_pixel = !is_dense && !Internal::is_const_one(tiling_.channels);
  const int64_t channels = Internal::as_const_int(tiling_.channels).value_or(tiling_.form.lanes);
  const int lanes = is_dense   ? tiling_.wide
                    : by_pixel ? fitting_lanes(2 * channels - 1, tiling_.wide)
                               : tiling_.form.lanes;
  Loops loops = keeps_centres_ ? Loops(lanes, {"vector", "half", "pixel", "line_row", "chunk"}, 2)
                               : Loops(lanes, {"vector", "pixel", "line_row", "chunk"});
  const RVar number = loops.range("chunk", 0, parts_in(inner_end - inner_begin, tiling_.line_rows));
  const Expr line_row = loops.range("line_row", 0, chunk_rows(number));
  const Expr pixel = loops.range("pixel", 0, by_pixel ? tiling_.columns : 1);
  const Expr length = by_pixel ? tiling_.channels : tiling_.columns * tiling_.channels;
  Expr start = loops.range("vector", 0, parts_in(length, lanes)) * lanes;
  // Strided lanes past the tile would read past the line.
  if (!is_dense && !by_pixel) start = min(start, length - lanes);
  const Spans::Lanes windows = by_pixel ? Spans::Lanes{pixel, start, loops.lane(), lanes, false}
                                        : lanes_of_row(tiling_, start, loops.lane(), lanes);
  const std::vector<Expr> outer = {number, here_[0], here_[1], here_[2]};
  Expr offset = pixel * tiling_.channels + start, value = spans.across(windows, line_row, outer);
  if (keeps_centres_) {
    offset += loops["half"] * tiling_.ring_room;
    value = select(loops["half"] == 0, value, spans.centres(windows, line_row, outer));
  }
  element(slot_of(chunk_start(number) + line_row), offset, loops.lane(), lanes, here_) = value;
  loops.note_update(ring_, stages_.updates);
  stages_.filling_loop = number;
  if (!has_border) return;

  Loops padding(tiling_.wide, {"vector", "padded_row"});
  const Expr above = inner_begin - begin;
  const Expr count = padding.range("padded_row", 0, above + end - inner_end);
  const Expr padded_row = select(count < above, begin + count, inner_end + count - above);
  element(slot_of(padded_row), each_vector(padding, Internal::const_true()), padding.lane(),
          tiling_.wide, here_) = cast(type, terms_.identity);
  padding.note_update(ring_, stages_.updates);
}

// The van Herk / Gil-Werman scheme. Whenever a window starts past the last turning point, its rows
// are replaced by their suffixes, and its end becomes the turning point. Every window up to the
// next is then one suffix, and a prefix of the rows after the turning point, which has a slot of
// its own.
void Ring::add_scans() {
  const int wide = tiling_.wide;
  const Expr first = first_tap(here_);
  const Expr period = tiling_.kept(parts_in(height_.size, height_.stride));
  const Expr turns = remainder(here_[1] * tiling_.step_rows + here_[0], period) == 0;
  const auto at = [&](const Expr &slot, const Expr &start, const Loops &loops) {
    return element(slot, start, loops.lane(), wide, here_);
  };

  Loops back(wide, {"vector", "tap"});
  const Expr row = first + height_.size - 1 - back.range("tap", 1, select(turns, height_.size, 0));
  const Expr start = each_vector(back, Internal::const_true());
  const Expr slot = slot_of(row);
  at(slot, start, back) = terms_.combine(
      {at(slot, start, back), at(select(slot + 1 == tiling_.ring_rows, 0, slot + 1), start, back)});
  back.note_update(ring_, stages_.updates);

  Loops clearing(wide, {"vector"});
  at(tiling_.ring_rows, each_vector(clearing, turns), clearing) =
      cast(ring_.type(), terms_.identity);
  clearing.note_update(ring_, stages_.updates);

  Loops forth(wide, {"vector", "tap"});
  const Expr added = first + height_.size - height_.stride +
                     forth.range("tap", 0, select(turns, 0, height_.stride));
  const Expr place = each_vector(forth, Internal::const_true());
  FuncRef prefix = at(tiling_.ring_rows, place, forth);
  prefix = terms_.combine({prefix, at(slot_of(added), place, forth)});
  forth.note_update(ring_, stages_.updates);
}

// Integers add and subtract exactly, even where they wrap round on the way.
void Ring::add_running_sums() {
  const int wide = tiling_.wide;
  const Type type = terms_.identity.type();
  const Type wrapping = UInt(type.bits());
  const Expr first = first_tap(here_);
  const Expr restarts = first == 0 || height_.stride >= height_.size;
  sums_ = Func("running_sums");
  sums_(ring_.args()) = undef(wrapping);
  stages_.per_row.push_back(sums_);
  const auto sum = [&](const Expr &start, const Loops &loops) {
    return sums_(at_index(inside(tiling_.tile_room, start, loops.lane(), wide), here_));
  };
  const auto term = [&](const Expr &row, const Expr &start, const Loops &loops) {
    return cast(wrapping, cast(type, element(slot_of(row), start, loops.lane(), wide, here_)));
  };

  Loops whole(wide, {"vector", "tap"});
  const Expr tap = whole.range("tap", 0, select(restarts, height_.size, 0));
  Expr start = each_vector(whole, Internal::const_true());
  sum(start, whole) =
      select(tap == 0, cast(wrapping, 0), sum(start, whole)) + term(first + tap, start, whole);
  whole.note_update(sums_, stages_.updates);

  Loops moved(wide, {"vector", "tap"});
  const Expr dropped =
      first - height_.stride + moved.range("tap", 0, select(restarts, 0, height_.stride));
  start = each_vector(moved, Internal::const_true());
  sum(start, moved) =
      sum(start, moved) + term(dropped + height_.size, start, moved) - term(dropped, start, moved);
  moved.note_update(sums_, stages_.updates);
}

Expr Ring::centres(const Expr &start, const Expr &lane, const std::vector<Expr> &outer) const {
  const Expr row = first_tap(outer) + height_.pad_before + height_.margin_before;
  return element(slot_of(row), tiling_.ring_room + start, lane, tiling_.form.lanes, outer);
}

Expr Ring::down(const Expr &start, const Expr &lane, const std::vector<Expr> &outer) const {
  const int lanes = tiling_.form.lanes;
  const Type type = terms_.identity.type();
  if (sums_.defined()) {
    return cast(type, sums_(at_index(inside(tiling_.tile_room, start, lane, lanes), outer)));
  }
  std::vector<Expr> slots;
  if (tiling_.form.down == Down::shared) {
    slots = {slot_of(first_tap(outer)), tiling_.ring_rows};
  } else {
    for (int tap = 0; tap < tiling_.late.window.size; ++tap)
      slots.push_back(slot_of(first_tap(outer) + tap * height_.dilation));
  }
  for (Expr &slot : slots) slot = cast(type, element(slot, start, lane, lanes, outer));
  return terms_.combine(slots);
}

}  // namespace poolgen::core
