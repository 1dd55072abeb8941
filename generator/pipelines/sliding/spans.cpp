#include "generator/pipelines/sliding/spans.h"

#include <cmath>
#include <numeric>

#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/window/axis.h"
#include "generator/pipelines/window/axis_reduction.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

using Passes = std::vector<Spans::Pass>;

// An open window's passes each make spans four times as long.
constexpr int open_bits = 2;
constexpr int open_radix = 1 << open_bits;

std::vector<int> counting(int first, int count, int step = 1) {
  std::vector<int> numbers(count);
  for (int i = 0; i < count; ++i) numbers[i] = first + i * step;
  return numbers;
}

// In loads. A store costs about as much as two.
int cost_of(const Passes &passes) {
  return std::accumulate(passes.begin(), passes.end(), 0, [](int sum, const Spans::Pass &pass) {
    return sum + static_cast<int>(pass.spans.size() + pass.singles.size()) + 2;
  });
}

// The cheapest passes that reach `size` taps. Spans may overlap in a maximum. A sum makes up the
// remainder with single taps.
const Passes &passes_for(int size, int radix, bool may_overlap, std::map<int, Passes> &known) {
  if (const auto found = known.find(size); found != known.end()) return found->second;
  Passes best;
  if (size <= radix) best = {{{}, counting(0, size), size}};
  for (int copies = 2; copies <= radix && size > radix; ++copies) {
    const int part = may_overlap ? static_cast<int>(ceil_div(size, copies)) : size / copies;
    Passes passes = passes_for(part, radix, may_overlap, known);
    Spans::Pass last{counting(0, copies, part), {}, size};
    for (int &offset : last.spans) offset = std::min(offset, size - part);
    if (!may_overlap) last.singles = counting(copies * part, size % copies);
    passes.push_back(last);
    if (best.empty() || cost_of(passes) < cost_of(best)) best = passes;
  }
  return known[size] = best;
}

// Each tap of a strided vector takes shuffles, or a load for each lane.
size_t most_last_taps(const Tiling &tiling) {
  const AxisGeometry &width = tiling.geometry.width;
  if (width.adaptive) return 0;
  if (has_unit_stride(width)) return SIZE_MAX;
  if (!Internal::is_const_one(tiling.channels)) {
    return tiling.form.by_pixel() ? SIZE_MAX : 4;
  }
  return !width.is_open(AxisField::stride) && width.window.stride <= 4 ? 4 : 1;
}

}  // namespace

Spans::Spans(const Tiling &tiling, const SlidingTerms &terms, const Func &line,
             const LineRows &rows, SlidingStages &stages)
    : tiling_(tiling),
      terms_(terms),
      line_(line),
      step_(Internal::simplify(AxisNumbers(tiling.geometry.width).dilation * tiling.channels)) {
  spans_(line.args()) = undef(line.type());
  if (tiling.form.run_lanes > 0) {
    add_runs(rows, stages);
  } else if (const auto size = Internal::as_const_int(tiling.taps)) {
    std::map<int, Passes> known;
    Passes passes = passes_for(narrow_extent(*size), tiling.form.radix, terms.is_idempotent, known);
    if (passes.back().spans.size() + passes.back().singles.size() <= most_last_taps(tiling)) {
      last_ = passes.back();
      passes.pop_back();
    }
    for (const Pass &pass : passes) add_pass(pass, rows, stages);
  } else {
    add_open_passes(rows, stages);
  }
  if (spans_.has_update_definition()) stages.per_filling.push_back(spans_);
}

// A pass runs over all the rows as if they were one. What it makes of the gaps is never used.
Expr Spans::vectors_for(const Expr &length, const LineRows &rows) const {
  const TaskPlace place = tiling_.place(rows.outer.back());
  const Expr last_row = place.origin + (place.window_end - place.window_begin) * tiling_.channels;
  return parts_in((rows.count - 1) * tiling_.line_pitch + last_row - (length - 1) * step_,
                  tiling_.wide);
}

// A pass may overwrite the spans that it reads, because each vector reads only from its own place
// onwards.
void Spans::add_pass(const Pass &pass, const LineRows &rows, SlidingStages &stages) {
  const int wide = tiling_.wide;
  Loops loops(wide, {"vector"});
  const Expr start = loops.range("vector", 0, vectors_for(pass.length, rows)) * wide;
  const auto at = [&](int offset) {
    return at_index(inside(tiling_.line_room, start + offset * step_, loops.lane(), wide),
                    coordinates(rows.outer));
  };
  std::vector<Expr> parts;
  for (const int offset : pass.spans) parts.push_back(spans_(at(offset)));
  for (const int offset : pass.singles) parts.push_back(line_(at(offset)));
  spans_(at(0)) = terms_.combine(parts);
  loops.note_update(spans_, stages.updates);
}

void Spans::add_runs(const LineRows &rows, SlidingStages &stages) {
  const AxisGeometry &width = tiling_.geometry.width;
  const int lanes = tiling_.form.run_lanes;
  const Expr identity = cast(line_.type(), terms_.identity);
  const std::vector<Expr> outer = coordinates(rows.outer);
  const auto at = [&](const Expr &start, const Expr &offset, int reach) {
    return at_index(inside(tiling_.line_room, start, offset, reach), outer);
  };

  const TaskPlace place = tiling_.place(outer.back());
  const Var lane("lane"), pixel("pixel"), row("row_of_line");
  const Expr column = place.first_column + pixel;
  const Expr size = width.adaptive ? valid_taps(width, column) : tiling_.taps;
  const Expr first =
      row * tiling_.line_pitch + place.origin + window_start(width, column) - place.window_begin;
  std::vector<Var> vars = {lane, pixel, row};
  vars.insert(vars.end(), rows.outer.begin(), rows.outer.end());
  // A window's last vector ends with it, so a sum leaves out the lanes that the others hold.
  const Expr whole = quotient(size - 1, lanes);
  const Expr last = line_(at(first + size - lanes, lane, lanes));
  Func run("run");
  run(vars) =
      terms_.is_idempotent ? last : select(lane >= (whole + 1) * lanes - size, last, identity);
  RDom vector(0, any_length());
  vector.where(in_range(vector, 0, whole));
  run(vars) = terms_.combine({run(vars), line_(at(first + vector * lanes, lane, lanes))});
  run.update().never_partition_all();

  Loops each(lanes, {"pixel", "row"});
  std::vector<Expr> window = {each.lane(), each.range("pixel", 0, tiling_.columns),
                              each.range("row", 0, rows.count)};
  const Expr number = window[2] * tiling_.columns + window[1];
  window.insert(window.end(), outer.begin(), outer.end());
  spans_(at(number * lanes, each.lane(), lanes)) = run(window);
  each.note_update(spans_, stages.updates);

  const int whole_vector = tiling_.form.vector_bytes / line_.type().bytes();
  for (int left = lanes / 2; left >= 1; left /= 2) {
    Loops halving(whole_vector, {"vector"});
    const Expr start =
        halving.range("vector", 0, parts_in(rows.count * tiling_.columns * left, whole_vector)) *
        whole_vector;
    const auto half = [&](int which) -> Expr {
      return spans_(at(2 * start, 2 * halving.lane() + which, 2 * whole_vector));
    };
    spans_(at(start, halving.lane(), whole_vector)) = terms_.combine({half(0), half(1)});
    halving.note_update(spans_, stages.updates);
  }
}

// The spans' lengths are the leading digits of the window's size in base 4. For a maximum they are
// rounded up instead, and the spans overlap.
void Spans::add_open_passes(const LineRows &rows, SlidingStages &stages) {
  const int wide = tiling_.wide;
  const bool overlaps = terms_.is_idempotent;
  const Expr digits = overlaps ? tiling_.taps - 1 : tiling_.taps;
  const Expr passes = tiling_.kept((31 - count_leading_zeros(max(digits, 1))) / open_bits + 1);
  const auto length_after = [&](const Expr &pass) {
    return (digits >> ((passes - 1 - pass) * open_bits)) + (overlaps ? 1 : 0);
  };
  for (const bool is_first : {true, false}) {
    // A sum has a loop for each number of single taps, of which one runs.
    Loops loops(wide, {"vector", "singles", "pass"}, overlaps ? 1 : open_radix);
    const Expr pass = loops.range("pass", is_first ? 0 : 1, is_first ? 1 : passes);
    const Expr length = length_after(pass);
    const Expr part = is_first ? 1 : length_after(pass - 1);
    const Expr singles = loops["singles"];
    const Expr runs = overlaps ? Internal::const_true() : length % open_radix == singles;
    const Expr start = loops.range("vector", 0, select(runs, vectors_for(length, rows), 0)) * wide;
    const auto at = [&](const Expr &offset) {
      return at_index(inside(tiling_.line_room, start + offset * step_, loops.lane(), wide),
                      coordinates(rows.outer));
    };
    Expr total = line_(at(0));
    if (overlaps || !is_first) {
      std::vector<Expr> parts(open_radix);
      for (int i = 0; i < open_radix; ++i)
        parts[i] = (is_first ? line_ : spans_)(at(min(i * part, length - part)));
      total = terms_.combine(parts);
    }
    for (int i = is_first ? 1 : 0; i < open_radix - 1 && !overlaps; ++i) {
      const Expr single = line_(at(is_first ? Expr(i) : open_radix * part + i));
      total = select(i < singles, terms_.combine({total, single}), total);
    }
    spans_(at(0)) = total;
    loops.note_update(spans_, stages.updates);
  }
}

Expr Spans::centres(const Lanes &lanes, const Expr &row, const std::vector<Expr> &outer) const {
  const AxisNumbers width(tiling_.geometry.width);
  const Expr column = lanes.pixel + width.pad_before + width.margin_before;
  const Expr start = row * tiling_.line_pitch + tiling_.place(outer.back()).origin +
                     column * tiling_.channels + lanes.start;
  return line_(at_index(inside(tiling_.line_room, start, lanes.lane, lanes.count), outer));
}

Expr Spans::across(const Lanes &lanes, const Expr &row, const std::vector<Expr> &outer) const {
  if (tiling_.form.run_lanes > 0) {
    const Expr first = row * tiling_.columns + lanes.pixel + lanes.start;
    return spans_(at_index(inside(tiling_.line_room, first, lanes.lane, lanes.count), outer));
  }
  const AxisGeometry &width = tiling_.geometry.width;
  const TaskPlace place = tiling_.place(outer.back());
  const Expr column = place.first_column + lanes.pixel + (lanes.are_pixels ? lanes.lane : 0);
  const Expr row_start = row * tiling_.line_pitch + place.origin + lanes.start;
  const auto read = [&](const Func &buffer, const Expr &offset) -> Expr {
    const int room = tiling_.line_room;
    if (lanes.are_pixels && (width.adaptive || width.is_open(AxisField::stride))) {
      return buffer(at_index(
          inside(room, row_start + window_start(width, column) - place.window_begin + offset),
          outer));
    }
    const Expr begin = width.adaptive ? window_start(width, column) - place.window_begin
                                      : lanes.pixel * AxisNumbers(width).stride;
    const int apart = lanes.are_pixels ? width.window.stride : 1;
    const Expr start = row_start + begin * tiling_.channels + offset;
    return buffer(
        at_index(inside(room, start, lanes.lane * apart, (lanes.count - 1) * apart + 1), outer));
  };
  std::vector<Expr> parts;
  for (const int offset : last_.spans) parts.push_back(read(spans_, offset * step_));
  for (const int offset : last_.singles) parts.push_back(read(line_, offset * step_));
  if (width.adaptive) {
    const Expr size = valid_taps(width, column);
    const Expr last = read(line_, (size - 1) * step_);
    parts.push_back(terms_.is_idempotent
                        ? last
                        : select(size > tiling_.taps, last, cast(last.type(), terms_.identity)));
  }
  return terms_.combine(parts);
}

}  // namespace poolgen::core
