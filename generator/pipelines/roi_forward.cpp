#include "generator/pipelines/roi_forward.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi_taps.h"
#include "generator/pipelines/roi_values.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_zero;

namespace {

// A sum; or a rank, and its index if the problem has indices.
using Partial = std::vector<Expr>;

Partial empty_partial(const RoiLayer &layer) {
  if (layer.is_average()) return {make_zero(real_type(layer.op.type))};
  if (!layer.op.indices.present) return {no_rank(layer.op.type)};
  return {no_rank(layer.op.type), -1};
}

Partial chosen(const Expr &takes_later, const Partial &later, const Partial &best) {
  Partial result = {max(later[0], best[0])};
  if (best.size() > 1) result.push_back(select(takes_later, later[1], best[1]));
  return result;
}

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

// Counts the rows of every image and level in a row, and gives each turn an equal share of them.
Expr turn_of(const RoiLayer &layer, const RoiBox &box, int turns) {
  int rows = 0;
  Expr row = (box.low[roi_rows] + box.high[roi_rows]) * 0.5F;
  for (int level = 0; level < layer.levels; ++level) {
    if (level > 0) row = exact_add(row, select(box.level == level, static_cast<float>(rows), 0.0F));
    rows += layer.extent(level, roi_rows);
  }
  row = exact_add(row, exact_multiply(cast<float>(box.image), static_cast<float>(rows)));
  const auto share = static_cast<float>(turns / (static_cast<double>(rows) * layer.images));
  return clamp(cast<int32_t>(exact_multiply(row, share)), 0, turns - 1);
}

PooledStage define_output(const RoiLayer &layer, const RoiVars &vars, const Func &reduced,
                          const ImageParam &rois, int turns, KernelInterface &kernel) {
  const Partial total = values_of(reduced(vars.all()));
  std::vector<std::string> names = {"y"};
  Partial values = {stored_of(layer.op, layer.is_average() ? total[0] : real_of_rank(total[0]))};
  if (layer.op.indices.present) {
    names.emplace_back("indices");
    values.push_back(stored_index(layer.op, total[1]));
  }
  Func y("pooled");
  RDom visit(0, 2, 0, turns, "visit");
  visit.where(once_if(visit.x, turn_of(layer, read_box(layer, rois, vars.box), turns) == visit.y));
  y(vars.all()) = unset_like(values);
  // An update loops over an RDom only if it names one of its variables.
  values[0] = select(visit.x >= 0, values[0], Internal::make_zero(values[0].type()));
  y(vars.all()) = Tuple(values);
  kernel.output(names, y,
                {layer.channels, layer.bins[roi_columns], layer.bins[roi_rows], layer.planes,
                 kernel.boxes()});
  report_bad_boxes(layer, rois, kernel);
  return {y, visit.x, visit.y};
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
  SeparableRoi(const RoiLayer &layer, const StripForm &form, KernelInterface &kernel)
      : layer_(layer),
        form_(form),
        kernel_(kernel),
        rois_(rois_input(kernel)),
        box_(tabulate_box(layer, rois_, stages_.vars, stages_.tables)),
        rows_(layer, box_, roi_rows, stages_.vars, stages_.tables),
        columns_(layer, box_, roi_columns, stages_.vars, stages_.tables),
        strips_(layer, form.cells, box_, columns_, stages_.vars, stages_.tables) {}

  SeparableRoiStages define(int turns) {
    define_down_strip();
    define_rows();
    define_along_row();
    stages_.output = define_output(layer_, stages_.vars, stages_.along_row, rois_, turns, kernel_);
    return stages_;
  }

 private:
  int strip_elements() const { return form_.cells * layer_.channels; }

  // The last piece overlaps the one before it.
  Expr piece_start(const Expr &piece) const {
    return min(piece * form_.piece, strip_elements() - form_.piece);
  }

  void define_down_strip() {
    const auto &[c, w, h, plane, box, sample, bin] = stages_.vars;
    const Var piece("piece"), strip("strip");
    const std::vector<Var> at = {c, plane, h, piece, strip, box};
    const Expr own_plane = form_.spare_planes ? min(plane, layer_.planes - 1) : plane;
    Func &total = stages_.down_strip = Func("down_strip");
    total(at) = Tuple(empty_partial(layer_));
    for (int level = 0; level < layer_.levels; ++level) {
      const ImageParam x = map_input(layer_, level, kernel_);
      RDom step(0, rows_.step_limit(), "row_step");
      step.where(in_range(step.x, rows_.begin(h, box),
                          end_at_level(layer_, box_, level, rows_.end(h, box))));
      const Expr column = unsafe_promise_clamped(strips_.first_column(strip), 0,
                                                 layer_.extent(level, roi_columns) - form_.cells);
      Partial partial = values_of(total(at));
      for (const Tap &tap : rows_.taps(h, step.x, box)) {
        const Expr row = unsafe_promise_clamped(tap.cell, 0, layer_.extent(level, roi_rows) - 1);
        const Expr value = real_of(layer_.op, x(column * layer_.channels + piece_start(piece) + c,
                                                row, box_.image * layer_.planes + own_plane));
        if (layer_.is_average()) {
          partial[0] += tap.weight * value;
        } else {
          partial = chosen(displaces(rank_of(value), partial[0]), {rank_of(value), row}, partial);
        }
      }
      total(at) = Tuple(partial);
    }
  }

  void define_rows() {
    const auto &[c, w, h, plane, box, sample, bin] = stages_.vars;
    const int pieces = narrow_extent(ceil_div(strip_elements(), form_.piece));
    RDom &placing = stages_.placing = RDom(0, form_.piece, 0, pieces, 0, strips_.limit(), "placing");
    placing.where(in_range(placing.z, 0, strips_.count()));
    Func &rows = stages_.rows = Func("rows");
    rows(c, plane, h, box) = unset_like(empty_partial(layer_));
    rows(strips_.first_place(placing.z) * layer_.channels + piece_start(placing.y) + placing.x,
         plane, h, box) = stages_.down_strip(placing.x, plane, h, placing.y, placing.z, box);
  }

  void define_along_row() {
    const auto &[c, w, h, plane, box, sample, bin] = stages_.vars;
    const std::vector<Var> at = stages_.vars.all();
    RDom step(0, columns_.step_limit(), "column_step");
    step.where(in_range(step.x, columns_.begin(w, box), columns_.end(w, box)));
    Func &total = stages_.along_row = Func("along_row");
    total(at) = Tuple(empty_partial(layer_));
    Partial partial = values_of(total(at));
    for (const Tap &tap : columns_.taps(w, step.x, box)) {
      const Expr place = unsafe_promise_clamped(tap.cell + strips_.shift(w, step.x), 0,
                                                strips_.limit() * form_.cells - 1);
      const Partial column = values_of(stages_.rows(place * layer_.channels + c, plane, h, box));
      if (layer_.is_average()) {
        partial[0] += tap.weight * column[0];
      } else {
        partial = with_column(partial, column, tap.cell);
      }
    }
    total(at) = Tuple(partial);
  }

  // Columns do not come in scan order, so a tie goes by the indices.
  Partial with_column(const Partial &best, const Partial &column, const Expr &cell) const {
    if (best.size() == 1) return {max(best[0], column[0])};
    const Expr index = column[1] * map_extent(layer_, box_.level, roi_columns) + cell;
    const Expr wins_tie = (index < best[1]) != is_nan_rank(column[0]);
    return chosen(column[0] > best[0] || (column[0] == best[0] && wins_tie), {column[0], index},
                  best);
  }

  const RoiLayer &layer_;
  StripForm form_;
  KernelInterface &kernel_;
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

SeparableRoiStages define_separable_roi(const RoiLayer &layer, const StripForm &form, int turns,
                                        KernelInterface &kernel) {
  return SeparableRoi(layer, form, kernel).define(turns);
}

// Where not all samples are visited, some that are lie outside the map, and stand for the rest.
SampledRoiStages define_sampled_roi(const RoiLayer &layer, int turns, KernelInterface &kernel) {
  SampledRoiStages stages;
  const RoiVars &vars = stages.vars;
  const ImageParam rois = rois_input(kernel);
  const RoiBox box = tabulate_box(layer, rois, vars, stages.tables);
  const SampledAxis rows(layer, box, roi_rows, stages);
  const SampledAxis columns(layer, box, roi_columns, stages);

  Func &best = stages.best = Func("best");
  best(vars.all()) = Tuple(empty_partial(layer));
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
    const Expr rank = rank_of(sample_value(
        layer.op, rows.corners(vars.h, step.y, vars.box, layer.extent(level, roi_rows)),
        columns.corners(vars.w, step.x, vars.box, layer.extent(level, roi_columns)), read));
    const Partial so_far = values_of(best(vars.all()));
    const Expr number = step.y * layer.op.roi.samples[roi_columns] + step.x;
    best(vars.all()) = Tuple(chosen(displaces(rank, so_far[0]), {rank, number}, so_far));
  }
  stages.output = define_output(layer, vars, best, rois, turns, kernel);
  return stages;
}

}  // namespace poolgen::core
