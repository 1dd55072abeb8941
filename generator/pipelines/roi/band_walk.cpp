#include "generator/pipelines/roi/band_walk.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/merged_taps.h"
#include "generator/pipelines/roi/touches.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

WeightedCell tap_number(const std::vector<WeightedCell> &taps, const Expr &number) {
  return {select(number == 0, taps.front().cell, taps.back().cell),
          select(number == 0, taps.front().weight, taps.back().weight)};
}

// A step's cells ascend, so those in a range are consecutive.
Expr taps_before(const std::vector<WeightedCell> &taps, const Expr &cell) {
  Expr count = 0;
  for (const WeightedCell &tap : taps) count += select(tap.cell < cell, 1, 0);
  return count;
}

class BandWalk {
 public:
  BandWalk(const RoiLayer &layer, const ImageParam &rois, const MapPart &task,
           const ScatteredRoiStages &stages, BandSums &own)
      : layer_(layer),
        rois_(rois),
        task_(task),
        stages_(stages),
        own_(own),
        box_(tabulate_box(layer, rois, stages.vars, own.tables)) {}

  BandTap walk(const Expr &is_due) {
    BandTap tap = layer_.is_rotated() ? walk_rotated() : walk_upright();
    tap.box = number_;

    // Every task looks at every box, so the cheapest test comes first.
    const RoiVars &vars = stages_.vars;
    const RoiBox seen = read_box(layer_, rois_, vars.box);
    Expr reaches = seen.image == stages_.image && seen.level == stages_.level &&
                   may_reach(layer_, seen, roi_rows, task_.rows);
    if (layer_.is_volume())
      reaches = reaches && may_reach(layer_, seen, roi_slices, {vars.d, vars.d + 1});
    if (stages_.panel_columns > 0)
      reaches = reaches && may_reach(layer_, seen, roi_columns, task_.columns);
    own_.is_in_band = Func("is_in_band");
    own_.is_in_band(in_task({vars.box})) = reaches;
    loops_.where(
        once_if(own_.box_in_image, may_be_in_image(rois_, number_, stages_.image) && is_due));
    loops_.where(once_if(own_.box_in_band, own_.is_in_band(in_task({number_}))));
    return tap;
  }

 private:
  std::vector<Expr> in_task(std::vector<Expr> at) const { return stages_.in_task(std::move(at)); }

  // Makes the loops over one box's taps, with these extents, inside those over the boxes.
  void make_loops(const std::vector<int> &extents) {
    Region region;
    for (const int extent : extents) region.emplace_back(0, extent);
    region.insert(region.end(), {{0, 2}, {0, 2}, {0, rois_.parameter().extent_constraint(1)}});
    loops_ = RDom(region, "scatter");
    const auto count = static_cast<int>(extents.size());
    own_.box_in_band = loops_[count];
    own_.box_in_image = loops_[count + 1];
    number_ = loops_[count + 2];
  }

  // A table over `vars.box`, read for the current box.
  std::vector<Expr> for_box(Func &table, const std::string &name, std::vector<Expr> vars,
                            const Tuple &values, std::vector<Expr> at) const {
    vars.emplace_back(stages_.vars.box);
    at.emplace_back(number_);
    table = Func(name);
    table(in_task(vars)) = values;
    return values_of(table(in_task(at)));
  }

  CellRange box_range(const CellRange &range) {
    const std::vector<Expr> ends =
        for_box(own_.tables.per_box.emplace_back(), "near", {}, {range.begin, range.end}, {});
    return {ends[0], ends[1]};
  }

  // Keeps to the bins and samples that read the task's slice, and gives their weight on it. An
  // average takes all of a bin's samples in one step.
  Expr walk_slices(const RVar &gate, const RVar &step, const RVar &bin) {
    const RoiVars &vars = stages_.vars;
    const SampleGrid grid = sample_grid(layer_, box_, roi_slices);
    const CellRange bins = box_range(stretch_around(grid, layer_.bins[roi_slices], vars.d).bins());
    loops_.where(in_range(bin, bins.begin, bins.end));
    const Touch touch =
        layer_.is_average()
            ? touch_of_bin(layer_, grid, roi_slices, vars.d, vars.bin, {vars.bin, vars.d, vars.box})
            : touch_at(layer_, grid, vars.d, sample_position(grid, vars.bin, vars.sample));
    const std::vector<Expr> own = for_box(own_.on_slice, "on_slice", {vars.sample, vars.bin},
                                          {touch.is_read, touch.weight}, {step, bin});
    own_.placed = step;
    loops_.where(once_if(gate, own[0]));
    return own[1];
  }

  BandTap walk_upright() {
    const AxisTaps rows(layer_, box_, roi_rows, stages_.vars, own_.tables);
    const AxisTaps columns(layer_, box_, roi_columns, stages_.vars, own_.tables);
    make_loops({columns.taps_per_step(), columns.step_limit(), layer_.bins[roi_columns],
                rows.taps_per_step(), rows.step_limit(), 2, layer_.bins[roi_rows],
                layer_.is_volume() ? 2 : 1, layer_.is_average() ? 1 : layer_.samples[roi_slices],
                layer_.bins[roi_slices]});
    const RVar column_step = loops_[1], bin_column = loops_[2];
    const RVar row_tap = loops_[3], row_step = loops_[4], bin_row = loops_[6];
    const RVar slice_step = loops_[8], bin_slice = loops_[9];
    own_.column_tap = loops_[0];
    own_.bin_row_in_band = loops_[5];

    const CellRange &band = task_.rows;
    const CellRange bin_cells = rows.cells(bin_row, number_);
    const std::vector<WeightedCell> row_taps = rows.taps(bin_row, row_step, number_);
    loops_.where(
        once_if(own_.bin_row_in_band, bin_cells.begin < band.end && bin_cells.end > band.begin));
    loops_.where(in_range(row_step, rows.begin(bin_row, number_), rows.end(bin_row, number_)));
    loops_.where(
        in_range(row_tap, taps_before(row_taps, band.begin), taps_before(row_taps, band.end)));
    loops_.where(in_range(column_step, columns.begin(bin_column, number_),
                          columns.end(bin_column, number_)));

    WeightedCell row = tap_number(row_taps, row_tap);
    if (layer_.is_volume())
      row.weight = exact_multiply(row.weight, walk_slices(loops_[7], slice_step, bin_slice));
    const WeightedCell column =
        tap_number(columns.taps(bin_column, column_step, number_), own_.column_tap);
    const Expr index = layer_.is_pool()
                           ? row.cell * map_extent(layer_, stages_.level, roi_columns) + column.cell
                           : sample_number(layer_, {slice_step, row_step, column_step});
    return {{},          {bin_slice, bin_row, bin_column},          row.cell,
            column.cell, exact_multiply(row.weight, column.weight), index};
  }

  // The first sample down a row of bins that may reach the task, and how many steps it takes down
  // and across. They are tables over the row and `vars.box`.
  std::pair<Func, Func> rotated_steps(const RotatedGrid &grid) {
    const RoiVars &vars = stages_.vars;
    // The shadow of a whole band would cover the box at almost any angle.
    const CellRange covered = footprint_of(layer_, box_, roi_columns).cells;
    const MapPart part{
        task_.rows, {max(covered.begin, task_.columns.begin), min(covered.end, task_.columns.end)}};
    const CellRange near = grid.shadow(part, roi_rows).samples_of(vars.bin);
    Func down("steps_down"), across("steps_across");
    down(in_task({vars.bin, vars.box})) = {near.begin, near.end - near.begin};
    own_.tables.per_bin.push_back(down);
    const int fixed = layer_.samples[roi_columns];
    across(in_task({vars.box})) = fixed > 0 ? fixed : grid.most_on_chord(task_);
    if (fixed == 0) own_.tables.per_box.push_back(across);
    return {down, across};
  }

  // The tables are for one group of samples in each of a row of bins. They list only taps in the
  // band.
  BandTap walk_rotated() {
    const RoiVars &vars = stages_.vars;
    const auto most_groups = [&](int axis) {
      const int64_t samples = layer_.samples[axis] > 0 ? layer_.samples[axis] : max_extent;
      return narrow_extent(ceil_div(samples, group_side(layer_, axis)));
    };
    make_loops({group_taps(layer_), 2, layer_.bins[roi_columns], most_groups(roi_columns),
                most_groups(roi_rows), 2, layer_.bins[roi_rows]});
    const RVar place = loops_[0], bin_column = loops_[2], bin_row = loops_[6];
    const RVar across = own_.placed = loops_[3], down = loops_[4];
    own_.bin_in_band = loops_[1];
    own_.bin_row_in_band = loops_[5];

    const RotatedGrid grid(layer_, box_);
    const auto [steps_down, steps_across] = rotated_steps(grid);
    const Tuple rows = steps_down(in_task({vars.h, vars.box}));
    const RoiCell bin = {0, vars.h, vars.bin};
    Grouping grouping;
    grouping.steps = {1, rows[1], steps_across(in_task({vars.box}))};
    grouping.corners = [&](const RoiCell &step) {
      RoiCell sample = {0, rows[0] + step[roi_rows], step[roi_columns]};
      if (layer_.samples[roi_columns] == 0) {
        sample[roi_columns] +=
            grid.first_on_chord(task_, bin, sample[roi_rows], grouping.steps[roi_columns]);
      }
      return grid.corners(bin, sample);
    };
    grouping.address = [](const RoiCell &cell) {
      return std::vector{cell[roi_rows], cell[roi_columns]};
    };
    grouping.is_wanted = [&](const std::vector<Expr> &address) {
      return task_.rows.begin <= address[0] && address[0] < task_.rows.end;
    };
    grouping.keep = [&](const std::string &name, int, const GroupTable &values) -> GroupTable {
      const Func &table = own_.per_group.emplace_back(name);
      const auto at = [this, table](const Expr &entry, const Expr &column, const Expr &row) {
        return table(
            in_task({stages_.vars.bin, entry, column, row, stages_.vars.h, stages_.vars.box}));
      };
      const Var column("column"), row("row");
      at(vars.sample, column, row) = Tuple(values(vars.sample, column, row));
      return [at](const auto &...arguments) { return values_of(at(arguments...)); };
    };
    const MergedTaps taps(layer_, grid, grouping);

    const auto here = [&](const Expr &value) {
      return Internal::substitute(
          {{vars.bin.name(), bin_column}, {vars.h.name(), bin_row}, {vars.box.name(), number_}},
          value);
    };
    const auto groups = [&](int axis) {
      return parts_of(here(grouping.steps[axis]), group_side(layer_, axis));
    };
    const Expr count = here(taps.count(across, down));
    loops_.where(once_if(own_.bin_row_in_band, here(rows[1]) > 0));
    if (most_groups(roi_rows) > 1) loops_.where(in_range(down, 0, groups(roi_rows)));
    if (layer_.samples[roi_columns] == 0) loops_.where(in_range(across, 0, groups(roi_columns)));
    loops_.where(once_if(own_.bin_in_band, count > 0));
    loops_.where(in_range(place, 0, count));
    const std::vector<Expr> tap = taps.at(place, across, down);
    return {{},           {0, bin_row, bin_column},
            here(tap[0]), here(tap[1]),
            here(tap[2]), sample_number(layer_, {0, here(rows[0]) + down, across})};
  }

  const RoiLayer &layer_;
  const ImageParam &rois_;
  const MapPart &task_;
  const ScatteredRoiStages &stages_;
  BandSums &own_;
  RoiBox box_;
  RDom loops_;
  RVar number_;
};

}  // namespace

BandTap walk_band(const RoiLayer &layer, const ImageParam &rois, const MapPart &task,
                  const Expr &is_due, const ScatteredRoiStages &stages, BandSums &own) {
  return BandWalk(layer, rois, task, stages, own).walk(is_due);
}

}  // namespace poolgen::core
