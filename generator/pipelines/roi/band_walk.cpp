#include "generator/pipelines/roi/band_walk.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/touches.h"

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
    own_.column_tap = loops_[0];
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

  // Neighbouring steps are in different bins, so they seldom wait for each other's sums.
  BandTap walk_rotated() {
    const RoiVars &vars = stages_.vars;
    const auto most = [&](int axis) {
      return layer_.samples[axis] > 0 ? layer_.samples[axis] : narrow_extent(max_extent);
    };
    make_loops({2, 2, layer_.bins[roi_columns], most(roi_columns), most(roi_rows), 2,
                layer_.bins[roi_rows]});
    const RVar row_tap = loops_[1], bin_column = loops_[2], bin_row = loops_[6];
    const RVar column_step = own_.placed = loops_[3], row_step = loops_[4];
    own_.bin_row_in_band = loops_[5];

    const RotatedGrid grid(layer_, box_);
    // The shadow of a whole band would cover the box at almost any angle.
    const CellRange covered = footprint_of(layer_, box_, roi_columns).cells;
    const MapPart part{
        task_.rows, {max(covered.begin, task_.columns.begin), min(covered.end, task_.columns.end)}};
    const CellRange near = grid.shadow(part, roi_rows).samples_of(vars.bin);
    const std::vector<Expr> rows = for_box(own_.tables.per_bin.emplace_back(), "near_rows",
                                           {vars.bin}, {near.begin, near.end}, {bin_row});
    loops_.where(once_if(own_.bin_row_in_band, rows[0] < rows[1]));
    loops_.where(in_range(row_step, rows[0], rows[1]));

    const Var row("row");
    RoiCell sample = {0, row, vars.sample};
    if (layer_.samples[roi_columns] == 0) {
      const CellRange steps = box_range({0, grid.most_on_chord(task_)});
      loops_.where(in_range(column_step, 0, steps.end));
      const Expr last_start =
          grid.along(roi_columns).count - own_.tables.per_box.back()(in_task({vars.box}))[1];
      sample[roi_columns] +=
          min(grid.chord(task_, vars.h, row).samples_of(vars.bin).begin, last_start);
    }

    // A sample outside the map gets rows before every band.
    const SampleCorners corners = grid.corners({0, vars.h, vars.bin}, sample);
    const auto down = as_taps(layer_, grid.along(roi_rows), corners[roi_rows]);
    const auto across = as_taps(layer_, grid.along(roi_columns), corners[roi_columns]);
    const Expr is_inside = down[0].is_inside && across[0].is_inside;
    const std::vector<Expr> entry = for_box(
        own_.turned, "turned", {vars.bin, vars.sample, row, vars.h},
        {select(is_inside, down[0].cell, -1), down[0].weight, select(is_inside, down[1].cell, -1),
         down[1].weight, across[0].cell, across[0].weight, across[1].cell, across[1].weight},
        {bin_column, column_step, row_step, bin_row});
    const std::vector<WeightedCell> row_taps = {{entry[0], entry[1]}, {entry[2], entry[3]}};
    loops_.where(in_range(row_tap, taps_before(row_taps, task_.rows.begin),
                          taps_before(row_taps, task_.rows.end)));
    const WeightedCell own_row = tap_number(row_taps, row_tap);
    const WeightedCell column =
        tap_number({{entry[4], entry[5]}, {entry[6], entry[7]}}, own_.column_tap);
    return {{},
            {0, bin_row, bin_column},
            own_row.cell,
            column.cell,
            exact_multiply(own_row.weight, column.weight),
            sample_number(layer_, {0, row_step, column_step})};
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
