#include "generator/pipelines/gradient/scatter_tiles.h"

#include <algorithm>

#include "generator/pipelines/explicit_loops.h"
#include "generator/pipelines/gradient/gradient.h"
#include "generator/pipelines/gradient/index_code.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/run_time.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;
using Internal::simplify;

namespace {

// Neighbouring windows often share a winner, and each addition to it must wait for the last. So the
// additions take turns among this many parts of a row.
constexpr int turns = 4;
// The elements in a row of a tile, unless the windows are wide.
constexpr int usual_row = 8192;

// Along one axis: a tile's elements of dx, and the windows that reach them.
struct Stretch {
  Expr first, count, first_window, windows;
};

// One vector of a row of pixels.
struct RowVector {
  Expr channel, column;  // of each lane
  Expr start;            // counted from the first of the pixels, as the buffers do
  std::vector<Expr> at;  // the coordinates of those two in an operand
};

class ScatterTiles {
 public:
  ScatterTiles(const Problem &problem, const ScatterTileForm &form, KernelInterface &kernel)
      : op_(problem.op),
        form_(form),
        kernel_(kernel),
        geometry_(window_geometry(problem)),
        axes_(spatial_axes(geometry_)),
        x_(input_view(geometry_)),
        y_(output_view(geometry_)),
        sum_(coverage(geometry_) > longest_scatter_chain ? Float(64) : real_type(op_.type)),
        channels_(form.by_pixel ? form.lanes : geometry_.channels),
        cells_(form.tile_bytes / sum_.bytes()) {
    if (form.lanes > 1)
      kernel.require((form.by_pixel ? x_[0] : x_[0] * min(x_[1], y_[1])) >= form.lanes);
  }

  ScatterTileStages define() {
    define_places();
    define_moves();
    define_totals();
    define_output();
    return stages_;
  }

 private:
  int most_columns() const {
    const int64_t wanted = std::max<int64_t>(usual_row / channels_, 4 * axes_[0].window.span());
    return narrow_extent(std::min<int64_t>(wanted, cells_ / channels_));
  }
  int least_columns() const { return narrow_extent(ceil_div(form_.lanes, channels_)); }
  int moves_room() const {
    const int64_t windows = most_columns() + axes_[0].window.span() + least_columns() + turns;
    return narrow_extent(windows * channels_ + 2 * form_.lanes);
  }
  // What falls outside the tile is added to a spare sum for each lane.
  int totals_room() const { return cells_ + 2 * form_.lanes; }

  // Tiles do not overlap, since their sums are made in different orders. Along each axis their
  // sizes differ by at most one.
  void define_places() {
    const Expr channel_tiles = form_.by_pixel ? parts_in(x_[0], channels_) : 1;
    Expr rest = quotient(task_, channel_tiles);
    std::vector<Expr> place = {min(remainder(task_, channel_tiles) * channels_, x_[0] - channels_)};
    tasks_ = channel_tiles * x_[4];
    Expr room = cells_ / channels_;
    for (int i = 0; i < 3; ++i) {
      const AxisNumbers axis(axes_[i]);
      const Expr tiles = simplify(parts_in(axis.input, i == 0 ? most_columns() : room));
      room = simplify(quotient(room, parts_in(axis.input, tiles)));
      const Expr tile = remainder(rest, tiles);
      const auto edge = [&](const Expr &number) {
        return number * quotient(axis.input, tiles) + min(number, remainder(axis.input, tiles));
      };
      const Expr first = edge(tile), end = edge(tile + 1);
      const Expr begin = max(first + axis.pad_before - axis.span() + axis.stride, 0) / axis.stride;
      const Expr reaching = min((end - 1 + axis.pad_before) / axis.stride + 1, axis.output) - begin;
      const Expr windows = max(reaching, i == 0 ? least_columns() : 0);
      place.insert(place.end(), {first, end - first, min(begin, axis.output - windows), windows});
      rest = quotient(rest, tiles);
      tasks_ = simplify(tasks_ * tiles);
    }
    place.push_back(rest);
    stages_.place = Func("place");
    stages_.place(task_) = Tuple(place);
  }

  Stretch stretch(const Expr &task, int axis) const {
    const Tuple place = stages_.place(task);
    return {place[4 * axis + 1], place[4 * axis + 2], place[4 * axis + 3], place[4 * axis + 4]};
  }
  Expr plane(const Expr &task) const { return inside(x_[4], stages_.place(task)[13]); }

  View view_of(const View &view) const {
    if (form_.by_pixel) return view;
    return {simplify(view[0] * view[1]), view[2], view[3], view[4]};
  }

  // Sets the range of "vector", for `count` pixels from `first` of `width`.
  RowVector each_vector(Loops &loops, const Expr &task, const Expr &first, const Expr &count,
                        const Expr &width) const {
    const int lanes = form_.lanes;
    const Expr length = count * channels_;
    const Expr vector = loops.range("vector", 0, parts_in(length, lanes));
    if (form_.by_pixel) {
      const Expr channel = inside(x_[0], stages_.place(task)[0], loops.lane(), lanes);
      const Expr column = inside(width, first + vector);
      return {channel, column, vector * lanes, {channel, column}};
    }
    const Expr start = min(vector * lanes, length - lanes);
    const Expr element = inside(width * channels_, first * channels_ + start, loops.lane(), lanes);
    return {simplify(element % channels_), simplify(element / channels_), start, {element}};
  }

  void define_moves() {
    const Var index("index"), row("row"), slice("slice");
    const std::array<Stretch, 3> tile = {stretch(task_, 0), stretch(task_, 1), stretch(task_, 2)};
    const Type real = real_type(op_.type);
    Func &moves = stages_.moves = Func("moves");
    moves(index, row, slice, task_) = {undef(real), undef<int32_t>()};

    Loops filling(form_.lanes, {"vector"});
    const Expr past = filling.range("vector", 0, parts_in(turns * channels_, form_.lanes));
    moves(inside(moves_room(), tile[0].windows * channels_ + past * form_.lanes, filling.lane(),
                 form_.lanes),
          row, slice, task_) = {make_zero(real), cells_ + filling.lane()};
    filling.note_update(moves, stages_.updates);

    Loops loops(form_.lanes, {"vector"});
    RowVector vector = each_vector(loops, task_, tile[0].first_window, tile[0].windows, y_[1]);
    const Spatial window = {vector.column, inside(y_[2], tile[1].first_window + row),
                            inside(y_[3], tile[2].first_window + slice)};
    vector.at.insert(vector.at.end(), {window[1], window[2], plane(task_)});
    IndexCode code(op_.indices, geometry_, kernel_);
    code.divide_in_doubles();
    const Expr stored = kernel_.input(Role::indices, view_of(y_))(vector.at);
    const IndexCode::Place winner =
        code.locate(code.decode(stored, vector.channel, plane(task_)), window);
    Expr counts = winner.is_inside;
    Expr pixel = Expr(0U);
    for (int i = 2; i >= 0; --i) {
      const Expr offset = cast<uint32_t>(winner.position[i] - tile[i].first);
      counts = counts && offset < cast<uint32_t>(tile[i].count) &&
               is_tap_of(axes_[i], winner.position[i], window[i]);
      pixel = pixel * cast<uint32_t>(tile[i].count) + offset;
    }
    const Expr channel = form_.by_pixel ? Expr(loops.lane()) : vector.channel;
    const Expr cell = cast<int32_t>(pixel * channels_ + cast<uint32_t>(channel));
    moves(inside(moves_room(), vector.start, loops.lane(), form_.lanes), row, slice, task_) = {
        widen(kernel_.input(Role::dy, view_of(y_))(vector.at), op_.type),
        select(counts, cell, cells_ + loops.lane())};
    loops.note_update(moves, stages_.updates);
  }

  void define_totals() {
    const std::array<Stretch, 3> tile = {stretch(task_, 0), stretch(task_, 1), stretch(task_, 2)};
    Func &totals = stages_.totals = Func("totals");
    totals(Var("cell"), task_) = undef(sum_);

    Loops clearing(form_.lanes, {"vector"});
    const Expr vectors =
        parts_in(tile[0].count * tile[1].count * tile[2].count * channels_, form_.lanes);
    const Expr vector = clearing.range("vector", 0, vectors + 1);
    const Expr start = select(vector < vectors, vector * form_.lanes, cells_);
    totals(inside(totals_room(), start, clearing.lane(), form_.lanes), task_) = make_zero(sum_);
    clearing.note_update(totals, stages_.updates);

    // Each part is whole pixels, so a channel's order is the same in every tile that has it.
    Loops loops(turns, {"step", "row", "slice"});
    const Expr part = parts_in(tile[0].windows, turns) * channels_;
    stages_.turn_loop = loops.lane();
    stages_.row_loop = loops.range("row", 0, tile[1].windows);
    const Expr index = inside(moves_room(), loops.lane() * part + loops.range("step", 0, part));
    const Tuple move =
        stages_.moves(index, stages_.row_loop, loops.range("slice", 0, tile[2].windows), task_);
    FuncRef total = totals(inside(totals_room(), move[1]), task_);
    total = exact_add(total, cast(sum_, move[0]));
  }

  void define_output() {
    Loops loops(form_.lanes, {"vector", "row", "slice", "task"}, 0, tasks_);
    const RVar task = stages_.task_loop = loops["task"];
    const std::array<Stretch, 3> tile = {stretch(task, 0), stretch(task, 1), stretch(task, 2)};
    const Expr row = loops.range("row", 0, tile[1].count);
    const Expr slice = loops.range("slice", 0, tile[2].count);
    RowVector vector = each_vector(loops, task, tile[0].first, tile[0].count, x_[1]);
    vector.at.insert(vector.at.end(), {inside(x_[2], tile[1].first + row),
                                       inside(x_[3], tile[2].first + slice), plane(task)});
    const Expr start = (slice * tile[1].count + row) * tile[0].count * channels_ + vector.start;
    const Expr total =
        stages_.totals(inside(totals_room(), start, loops.lane(), form_.lanes), task);
    const Expr dx = narrow(cast(real_type(op_.type), total), op_.type);
    stages_.output = Func("dx");
    stages_.output(std::vector<Var>(vector.at.size())) = undef(dx.type());
    stages_.output(vector.at) = dx;
    loops.note_update(stages_.output, stages_.updates);
    kernel_.output({Role::dx}, stages_.output, view_of(x_));
  }

  Op op_;
  ScatterTileForm form_;
  KernelInterface &kernel_;
  WindowGeometry geometry_;
  std::array<AxisGeometry, 3> axes_;
  View x_, y_;
  Type sum_;
  int channels_;  // of a tile
  int cells_;     // the most sums that a tile has
  Var task_{"task"};
  Expr tasks_;
  ScatterTileStages stages_;
};

}  // namespace

ScatterTileStages define_scatter_tiles(const Problem &problem, const ScatterTileForm &form,
                                       KernelInterface &kernel) {
  return ScatterTiles(problem, form, kernel).define();
}

}  // namespace poolgen::core
