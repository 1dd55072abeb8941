#include "generator/pipelines/roi_forward.h"

#include "generator/pipelines/look_ahead.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi_partials.h"
#include "generator/pipelines/roi_taps.h"
#include "generator/pipelines/roi_values.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Over a row's elements, rows, and the planes of all images.
ImageParam map_input(const RoiLayer &layer, int level, KernelInterface &kernel) {
  return kernel.input(level_operand("x", level),
                      {layer.extent(level, roi_columns) * layer.channels,
                       layer.extent(level, roi_rows), layer.images * layer.planes});
}

// Each level has its own loop, which takes no step unless the box lies there.
Expr end_at_level(const RoiLayer &layer, const RoiBox &box, int level, const Expr &end) {
  return layer.levels == 1 ? end : select(box.level == level, end, 0);
}

// Lays the maps of every image and level end to end, and gives each turn an equal share of them.
// Every turn asks about every box, so this is brief. Clamping the bits takes care of NaN.
Expr turn_of(const RoiLayer &layer, const ImageParam &rois, const Expr &box, int turns) {
  const double per_map = turns / (static_cast<double>(layer.images) * layer.levels);
  const double per_unit = per_map * layer.op.roi.scale / layer.extent(0, roi_rows);
  const Expr map = exact_add(exact_multiply(rois(0, box), static_cast<float>(layer.levels)),
                             cast<float>(read_box(layer, rois, box).level));
  const Expr turn = exact_add(
      exact_multiply(map, static_cast<float>(per_map)),
      exact_multiply(exact_add(rois(2, box), rois(4, box)), static_cast<float>(per_unit / 2)));
  const auto last = Internal::reinterpret_bits<int32_t>(static_cast<float>(turns - 1));
  return cast<int32_t>(reinterpret<float>(clamp(reinterpret<int32_t>(turn), 0, last)));
}

PooledStage define_output(const RoiLayer &layer, const RoiVars &vars, const Partials &partials,
                          const Func &reduced, const ImageParam &rois, int turns,
                          KernelInterface &kernel) {
  const Partial total = values_of(reduced(vars.all()));
  std::vector<std::string> names = {"y"};
  Partial values = {stored_of(layer.op, partials.real(total))};
  if (layer.op.indices.present) {
    names.emplace_back("indices");
    values.push_back(stored_index(layer.op, total[1]));
  }
  Func y("pooled");
  RDom visit(0, 2, 0, turns, "visit");
  Func turn("turn");
  turn(vars.box) = turn_of(layer, rois, vars.box, turns);
  visit.where(once_if(visit.x, turn(vars.box) == visit.y));
  y(vars.all()) = unset_like(values);
  // An update loops over an RDom only if it names one of its variables.
  values[0] = select(visit.x >= 0, values[0], Internal::make_zero(values[0].type()));
  y(vars.all()) = Tuple(values);
  kernel.output(names, y, pooled_view(layer, kernel));
  report_bad_boxes(layer, rois, kernel);
  return {y, turn, visit.x, visit.y};
}

// Which columns of the map a box's strips cover, and where they go in a row of partial results.
// They lie side by side, unless the box is so wide that one strip for each sample makes fewer.
class Strips {
 public:
  Strips(const RoiLayer &layer, int cells, const RoiBox &box, const AxisTaps &columns,
         const RoiVars &vars, BoxTables &tables)
      : columns_(columns),
        box_(vars.box),
        cells_(cells),
        samples_(layer.is_pool() ? 0 : layer.op.roi.samples[roi_columns]),
        bins_(layer.bins[roi_columns]),
        limit_(narrow_extent(ceil_div(layer.largest_extent(roi_columns), cells))),
        can_spread_(samples_ > 0 && cells > 1 && samples_ * bins_ < limit_),
        last_start_(map_extent(layer, box.level, roi_columns) - cells) {
    if (can_spread_) limit_ = samples_ * bins_;
    const CellRange reach = columns.reach(tables);
    const Expr origin = min(reach.begin, last_start_);
    const Expr needed = (reach.end - origin + cells - 1) / cells;
    Func plan("strips");
    plan(box_) = {origin, min(needed, limit_), needed > limit_};
    tables.per_box.push_back(plan);
    origin_ = plan(box_)[0];
    count_ = plan(box_)[1];
    is_spread_ = plan(box_)[2];
  }

  int limit() const { return limit_; }
  Expr count() const { return count_; }

  Expr first_column(const Expr &strip) const {
    Expr wanted = origin_ + strip * cells_;
    if (can_spread_) {
      wanted = select(is_spread_, low_cell(strip / samples_, strip % samples_), wanted);
    }
    return min(wanted, last_start_);
  }

  Expr first_place(const Expr &strip) const {
    const Expr packed = min(strip * cells_, last_start_ - origin_);
    const Expr place = can_spread_ ? select(is_spread_, strip * cells_, packed) : packed;
    return unsafe_promise_clamped(place, 0, (limit_ - 1) * cells_);
  }

  // What to add to the cells of a bin's step to find their places.
  Expr shift(const Expr &bin, const Expr &step) const {
    if (!can_spread_) return -origin_;
    const Expr own = (bin * samples_ + step) * cells_ - min(low_cell(bin, step), last_start_);
    return select(is_spread_, own, -origin_);
  }

 private:
  Expr low_cell(const Expr &bin, const Expr &step) const {
    return columns_.taps(bin, step, box_)[0].cell;
  }

  const AxisTaps &columns_;
  Var box_;
  int cells_, samples_, bins_, limit_;
  bool can_spread_;
  Expr last_start_, origin_, count_, is_spread_;
};

class SeparableRoi {
 public:
  SeparableRoi(const RoiLayer &layer, const SeparableForm &form, KernelInterface &kernel)
      : layer_(layer),
        form_(form),
        kernel_(kernel),
        partials_(layer, form.native_max),
        rois_(rois_input(kernel)),
        box_(tabulate_box(layer, rois_, stages_.vars, stages_.tables)),
        rows_(layer, box_, roi_rows, stages_.vars, stages_.tables),
        columns_(layer, box_, roi_columns, stages_.vars, stages_.tables),
        strips_(layer, form.strip, box_, columns_, stages_.vars, stages_.tables) {}

  SeparableRoiStages define() {
    define_fetches();
    define_down_strip();
    define_rows();
    define_along_row();
    stages_.output = define_output(layer_, stages_.vars, partials_, stages_.along_row, rois_, form_.turns, kernel_);
    return stages_;
  }

 private:
  int strip_elements() const { return form_.strip * layer_.channels; }

  // The last piece overlaps the one before it.
  Expr piece_start(const Expr &piece) const {
    return min(piece * form_.piece, strip_elements() - form_.piece);
  }

  Expr own_plane() const {
    const Var &plane = stages_.vars.plane;
    return form_.spare_planes ? min(plane, layer_.planes - 1) : plane;
  }

  // Each bin row of each box fetches one more line of the later plane, from its start to its end.
  Expr fetch_later_plane() {
    const int64_t plane_bytes = int64_t{layer_.extent(0, roi_rows)} *
                                layer_.extent(0, roi_columns) * element_bytes(layer_.op.type);
    const int rows = layer_.bins[roi_rows];
    const Expr per_row = static_cast<float>(plane_bytes * layer_.images) /
                         (cast<float>(kernel_.boxes()) * rows);
    const Expr planes = (cast<float>(stages_.vars.box) * rows + stages_.vars.h) *
                        min(per_row, cache_line_bytes) * (1 / static_cast<float>(plane_bytes));
    const Expr offset = cast<int64_t>((planes - floor(planes)) * static_cast<float>(plane_bytes));
    return look_ahead(map_input(layer_, 0, kernel_)(0, 0, box_.image * layer_.planes + own_plane()),
                      offset + Expr(plane_bytes * form_.planes_ahead));
  }

  void define_fetches() {
    const auto &[c, w, h, plane, box, sample, bin] = stages_.vars;
    Expr zero = form_.planes_ahead > 0 ? fetch_later_plane() : 0;
    for (const Operand &operand : operands_of(layer_)) {
      if (!operand.is_output || !form_.fetch_y) continue;
      const ImageParam y = kernel_.input(operand.name, pooled_view(layer_, kernel_));
      const int columns = layer_.bins[roi_columns];
      const int per_line = cache_line_bytes / element_bytes(operand.type);
      for (int column = columns - 1; column >= std::max(columns - 4 * per_line, 0); column -= per_line) {
        zero += look_ahead(y(0, column, h, own_plane(), box), 0);
      }
    }
    stages_.fetches = Func("fetches");
    stages_.fetches(plane, h, box) = zero;
  }

  void define_down_strip() {
    const auto &[c, w, h, plane, box, sample, bin] = stages_.vars;
    const Var piece("piece"), strip("strip");
    const std::vector<Var> at = {c, plane, h, piece, strip, box};
    Func &total = stages_.down_strip = Func("down_strip");
    total(at) = Tuple(partials_.identity());
    for (int level = 0; level < layer_.levels; ++level) {
      const ImageParam x = map_input(layer_, level, kernel_);
      RDom step(0, rows_.step_limit(), "row_step");
      step.where(in_range(step.x, rows_.begin(h, box),
                          end_at_level(layer_, box_, level, rows_.end(h, box))));
      const Expr column = unsafe_promise_clamped(strips_.first_column(strip), 0,
                                                 layer_.extent(level, roi_columns) - form_.strip);
      Partial partial = values_of(total(at));
      for (const Tap &tap : rows_.taps(h, step.x, box)) {
        const Expr row = unsafe_promise_clamped(tap.cell, 0, layer_.extent(level, roi_rows) - 1);
        const Expr value = real_of(layer_.op, x(column * layer_.channels + piece_start(piece) + c,
                                                row, box_.image * layer_.planes + own_plane()));
        partial = partials_.combine(partial, partials_.of(value, row), tap.weight);
      }
      total(at) = Tuple(partial);
    }
  }

  void define_rows() {
    const auto &[c, w, h, plane, box, sample, bin] = stages_.vars;
    const int pieces = narrow_extent(ceil_div(strip_elements(), form_.piece));
    RDom &placing = stages_.placing = RDom(0, form_.piece, 0, pieces, 0, strips_.limit(), "placing");
    placing.where(in_range(placing.z, 0, strips_.count()));
    Partial values = values_of(stages_.down_strip(placing.x, plane, h, placing.y, placing.z, box));
    values[0] = after(stages_.fetches(plane, h, box), values[0]);
    Func &rows = stages_.rows = Func("rows");
    rows(c, plane, h, box) = unset_like(partials_.identity());
    rows(strips_.first_place(placing.z) * layer_.channels + piece_start(placing.y) + placing.x,
         plane, h, box) = Tuple(values);
  }

  void define_along_row() {
    const auto &[c, w, h, plane, box, sample, bin] = stages_.vars;
    const std::vector<Var> at = stages_.vars.all();
    RDom step(0, columns_.step_limit(), "column_step");
    step.where(in_range(step.x, columns_.begin(w, box), columns_.end(w, box)));
    Func &total = stages_.along_row = Func("along_row");
    const Expr is_empty =
        rows_.begin(h, box) >= rows_.end(h, box) || columns_.begin(w, box) >= columns_.end(w, box);
    total(at) = partials_.start(is_empty);
    Partial partial = values_of(total(at));
    for (const Tap &tap : columns_.taps(w, step.x, box)) {
      const Expr place = unsafe_promise_clamped(tap.cell + strips_.shift(w, step.x), 0,
                                                strips_.limit() * form_.strip - 1);
      const Partial column = values_of(stages_.rows(place * layer_.channels + c, plane, h, box));
      if (layer_.op.indices.present) {
        const Expr index = column[1] * map_extent(layer_, box_.level, roi_columns) + tap.cell;
        partial = Partials::merge(partial, {column[0], index});
      } else {
        partial = partials_.combine(partial, column, tap.weight);
      }
    }
    total(at) = Tuple(partial);
  }

  const RoiLayer &layer_;
  SeparableForm form_;
  KernelInterface &kernel_;
  Partials partials_;
  SeparableRoiStages stages_;
  ImageParam rois_;
  RoiBox box_;
  AxisTaps rows_, columns_;
  Strips strips_;
};

// One axis of a box's samples, with those outside the map, which a maximum must count as 0.
struct SampledAxis {
  SampledAxis(const RoiLayer &layer, const RoiBox &box, int axis, SampledRoiStages &stages)
      : grid(sample_grid(layer, box, axis)) {
    const auto entry = [](const std::array<Corner, 2> &corners) -> Tuple {
      const auto &[low, high] = corners;
      return {select(low.is_inside, low.cell, -1), select(high.is_inside, high.cell, -1),
              low.weight, high.weight};
    };
    table = tabulate_samples(layer, grid, axis, stages.vars, entry, stages.tables);
  }

  std::array<Corner, 2> corners(const Expr &bin, const Expr &step, const Expr &box,
                                int extent) const {
    const Tuple entry = table(bin, step, box);
    const auto corner = [&](int i) {
      return Corner{clamp(entry[i], 0, extent - 1), entry[2 + i], entry[i] >= 0};
    };
    return {corner(0), corner(1)};
  }

  SampleGrid grid;
  Func table;
};

}  // namespace

SeparableRoiStages define_separable_roi(const RoiLayer &layer, const SeparableForm &form,
                                        KernelInterface &kernel) {
  return SeparableRoi(layer, form, kernel).define();
}

// Where not all samples are visited, some that are lie outside the map, and stand for the rest.
SampledRoiStages define_sampled_roi(const RoiLayer &layer, int turns, KernelInterface &kernel) {
  SampledRoiStages stages;
  const RoiVars &vars = stages.vars;
  const ImageParam rois = rois_input(kernel);
  const RoiBox box = tabulate_box(layer, rois, vars, stages.tables);
  const SampledAxis rows(layer, box, roi_rows, stages);
  const SampledAxis columns(layer, box, roi_columns, stages);

  const Partials partials(layer, false);
  const Expr is_empty = !box.is_good || rows.grid.count == 0 || columns.grid.count == 0;
  Func &best = stages.best = Func("best");
  best(vars.all()) = partials.start(is_empty);
  for (int level = 0; level < layer.levels; ++level) {
    const ImageParam x = map_input(layer, level, kernel);
    RDom step(0, layer.most_samples(roi_columns), 0, layer.most_samples(roi_rows), "step");
    step.where(in_range(step.x, 0, columns.grid.visited));
    step.where(
        in_range(step.y, 0, end_at_level(layer, box, level, select(box.is_good, rows.grid.visited, 0))));
    const auto read = [&](const Expr &row, const Expr &column) {
      return real_of(layer.op, x(column * layer.channels + vars.c, row,
                                 box.image * layer.planes + vars.plane));
    };
    const Expr value = sample_value(
        layer.op, rows.corners(vars.h, step.y, vars.box, layer.extent(level, roi_rows)),
        columns.corners(vars.w, step.x, vars.box, layer.extent(level, roi_columns)), read);
    const Expr number = step.y * layer.op.roi.samples[roi_columns] + step.x;
    best(vars.all()) = Tuple(partials.combine(values_of(best(vars.all())), partials.of(value, number), {}));
  }
  stages.output = define_output(layer, vars, partials, best, rois, turns, kernel);
  return stages;
}

}  // namespace poolgen::core
