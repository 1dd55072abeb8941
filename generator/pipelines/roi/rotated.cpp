#include "generator/pipelines/roi/rotated.h"

#include "generator/pipelines/look_ahead.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/merged_taps.h"
#include "generator/pipelines/roi/rotated_grid.h"
#include "generator/pipelines/roi/taps.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;

namespace {

class RotatedRoi {
 public:
  RotatedRoi(const RoiLayer &layer, const RotatedForm &form, KernelInterface &kernel)
      : layer_(layer),
        form_(form),
        kernel_(kernel),
        partials_(RoiPartials(layer, false).with_compensation(false)),
        rois_(rois_input(kernel)),
        box_(tabulate_box(layer, rois_, stages_.vars, stages_.tables)),
        grid_(layer, box_) {}

  RotatedRoiStages define() {
    define_steps();
    define_chunks();
    define_total();
    define_output();
    return stages_;
  }

 private:
  bool is_fixed(int axis) const { return layer_.samples[axis] > 0; }
  int64_t most_chunks(int axis) const { return ceil_div(layer_.most_samples(axis), chunk_side); }

  // A bin takes a step for each of its fixed samples, and for each adaptive one near the map.
  void define_steps() {
    const RoiVars &vars = stages_.vars;
    steps_ = {1, layer_.samples[roi_rows], layer_.samples[roi_columns]};
    if (!is_fixed(roi_rows)) {
      const CellRange rows = grid_.shadow(grid_.whole_map(), roi_rows).samples_of(vars.bin);
      Func near("near_rows");
      near(vars.bin, vars.box) = {rows.begin, rows.end - rows.begin};
      stages_.tables.per_bin.push_back(near);
      first_row_ = near(vars.h, vars.box)[0];
      steps_[roi_rows] = near(vars.h, vars.box)[1];
    }
    if (!is_fixed(roi_columns)) {
      Func most("near_columns");
      most(vars.box) = grid_.most_on_chord(grid_.whole_map());
      stages_.tables.per_box.push_back(most);
      steps_[roi_columns] = most(vars.box);
    }
  }

  // Otherwise each sample is a group of its own.
  bool merges() const { return layer_.is_average() && !form_.has_lanes_across_bins; }
  int side(int axis) const { return merges() ? group_side(layer_, axis) : 1; }

  // Loops over so many taps, the current chunk's groups across and down, and a gate of so many
  // steps.
  RDom chunk_loops(int taps, int gate) const {
    const auto most = [&](int axis) {
      return narrow_extent(ceil_div(std::min(layer_.most_samples(axis), chunk_side), side(axis)));
    };
    RDom loops(0, taps, 0, most(roi_columns), 0, most(roi_rows), 0, gate, "step");
    for (const int axis : layer_.axes()) {
      if (layer_.is_one_chunk(axis)) continue;
      const Expr steps = min(steps_in_chunk(axis), chunk_side);
      loops.where(in_range(axis == roi_rows ? loops.z : loops.y, 0, parts_of(steps, side(axis))));
    }
    return loops;
  }

  // From the current chunk's first step to the bin's last.
  Expr steps_in_chunk(int axis) const {
    return layer_.is_one_chunk(axis) ? steps_[axis] : steps_[axis] - chunks_[axis] * chunk_side;
  }

  RoiCell in_bin(const RoiCell &step) const {
    return {0, chunks_[roi_rows] * chunk_side + step[roi_rows],
            chunks_[roi_columns] * chunk_side + step[roi_columns]};
  }

  std::vector<Expr> in_chunk(std::vector<Expr> at) const {
    at.insert(at.end(), {chunks_[roi_columns], chunks_[roi_rows]});
    return at;
  }

  GroupTable keep(const std::string &name, int entries, const GroupTable &values) {
    const Func &table = stages_.per_chunk.emplace_back(name);
    const auto at = [this, table](const Expr &entry, const Expr &across, const Expr &down) {
      const RoiVars &vars = stages_.vars;
      return table(in_chunk({vars.w, entry, across, down, vars.h, vars.box, vars.turn}));
    };
    const RDom loops = chunk_loops(entries, 1);
    const std::vector<Expr> own = values(loops.x, loops.y, loops.z);
    at(Var("entry"), Var("across"), Var("down")) = unset_like(own);
    at(loops.x, loops.y, loops.z) = Tuple(own);
    return [at](const Expr &entry, const Expr &across, const Expr &down) {
      return values_of(at(entry, across, down));
    };
  }

  SampleCorners corners_of(const RoiCell &step_in_chunk) const {
    const RoiVars &vars = stages_.vars;
    RoiCell sample = in_bin(step_in_chunk);
    sample[roi_rows] += first_row_;
    if (!is_fixed(roi_columns)) {
      sample[roi_columns] += grid_.first_on_chord(grid_.whole_map(), {0, vars.h, vars.w},
                                                  sample[roi_rows], steps_[roi_columns]);
    }
    return grid_.corners({0, vars.h, vars.w}, sample);
  }

  // A place in a flat map, or else a column and a row.
  std::vector<Expr> address_of(const RoiCell &cell) const {
    if (!layer_.is_flat) return {cell[roi_columns], cell[roi_rows]};
    const Expr pitch = select(is_packed(layer_, form_.packing, stages_.vars.turn, kernel_),
                              packed_extents(layer_)[roi_columns], grid_.along(roi_columns).extent);
    return {cell[roi_rows] * pitch + cell[roi_columns]};
  }

  // From an address and a weight, which is negative if the tap lies outside the map.
  MapCorner tap_of(const MapSource &source, const std::vector<Expr> &values) const {
    const auto promised = [&](int axis, const Expr &cell) {
      return unsafe_promise_clamped(cell, 0, source.extents[axis] - 1);
    };
    const Expr row = layer_.is_flat ? 0 : promised(roi_rows, values[1]);
    return {{0, row, promised(roi_columns, values[0])}, values.back(), values.back() >= 0};
  }

  bool ranks_corners() const { return layer_.op.roi.reduce == RoiReduce::max_corner; }

  // Except under `max_corner`, all four of a sample's taps lie inside the map or none does.
  std::vector<Expr> tap_of_sample(const Expr &tap, const Expr &across, const Expr &down) const {
    SampleCorners corners = corners_of({0, down, across});
    for (const int axis : layer_.axes()) {
      if (!ranks_corners()) corners[axis] = as_taps(layer_, grid_.along(axis), corners[axis]);
    }
    std::vector<Expr> weights, rows, columns;
    for (const auto &[cell, weight, is_inside] : map_corners(layer_, corners)) {
      weights.push_back(select(is_inside, weight, make_const(weight.type(), -1)));
      rows.push_back(cell[roi_rows]);
      columns.push_back(cell[roi_columns]);
    }
    std::vector<Expr> values = address_of({0, mux(tap, rows), mux(tap, columns)});
    values.push_back(mux(tap, weights));
    return values;
  }

  Expr sample_value_of(const std::vector<MapCorner> &taps, const ReadCell &read) const {
    if (ranks_corners()) return sample_value(layer_.op, taps, read);
    const auto pair = [&](const MapCorner &left, const MapCorner &right) {
      return RoiPartials::weighted_sum(
          {{{read(left.cell)}, left.weight}, {{read(right.cell)}, right.weight}});
    };
    const Expr sum = exact_add(pair(taps[0], taps[1]), pair(taps[2], taps[3]));
    return select(taps[0].is_inside, sum, Internal::make_zero(sum.type()));
  }

  // Each source has its own update, which takes no step unless it is due.
  void define_chunks() {
    const RoiVars &vars = stages_.vars;
    const std::vector<Var> bin = vars.in_turn();
    const std::vector<Expr> at = in_chunk({bin.begin(), bin.end()});
    const std::vector<MapSource> sources =
        map_sources(layer_, form_.packing, vars, box_, stages_.packed, kernel_);
    stages_.of_chunk = Func("of_chunk");
    stages_.of_chunk(at) = partials_.start(!box_.is_good);
    merges() ? add_merged_taps(at, sources) : reduce_samples(at, sources);
  }

  RDom loops_if_due(int taps, const MapSource &source) const {
    RDom loops = chunk_loops(taps, 2);
    loops.where(once_if(loops.w, source.is_due && box_.is_good));
    return loops;
  }

  void add_merged_taps(const std::vector<Expr> &at, const std::vector<MapSource> &sources) {
    Grouping grouping;
    grouping.steps = {1, steps_in_chunk(roi_rows), steps_in_chunk(roi_columns)};
    grouping.corners = [&](const RoiCell &step) { return corners_of(step); };
    grouping.address = [&](const RoiCell &cell) { return address_of(cell); };
    grouping.is_wanted = [](const std::vector<Expr> &) { return Internal::const_true(); };
    grouping.keep = [&](const auto &...arguments) { return keep(arguments...); };
    const MergedTaps taps(layer_, grid_, grouping);
    for (const MapSource &source : sources) {
      RDom loops = loops_if_due(group_taps(layer_), source);
      loops.where(in_range(loops.x, 0, taps.count(loops.y, loops.z)));
      const MapCorner tap = tap_of(source, taps.at(loops.x, loops.y, loops.z));
      stages_.of_chunk(at) += tap.weight * source.read(tap.cell);
    }
  }

  void reduce_samples(const std::vector<Expr> &at, const std::vector<MapSource> &sources) {
    const GroupTable table =
        keep("taps", 4, [&](const auto &...arguments) { return tap_of_sample(arguments...); });
    Func &total = stages_.of_chunk;
    for (const MapSource &source : sources) {
      const RDom loops = loops_if_due(1, source);
      std::vector<MapCorner> taps;
      for (const int tap : {0, 1, 2, 3})
        taps.push_back(tap_of(source, table(tap, loops.y, loops.z)));
      const Partial sample = partials_.of(sample_value_of(taps, source.read),
                                          sample_number(layer_, in_bin({0, loops.z, loops.y})));
      total(at) = Tuple(partials_.combine(values_of(total(at)), {{sample, 1}}));
    }
  }

  void define_total() {
    const RoiVars &vars = stages_.vars;
    const std::vector<Var> bin = vars.in_turn();
    stages_.fetches = define_fetches(layer_, form_.packing, vars, form_.fetch_y, kernel_);
    const auto chunk = [&](const Expr &column, const Expr &row) {
      std::vector<Expr> at(bin.begin(), bin.end());
      at.insert(at.end(), {column, row});
      Partial partial = values_of(stages_.of_chunk(at));
      if (form_.fetch_y)
        partial[0] = after(stages_.fetches(vars.plane, vars.h, vars.d, vars.box), partial[0]);
      return partial;
    };
    Func &total = stages_.total = Func("total");
    if (layer_.is_one_chunk(roi_rows) && layer_.is_one_chunk(roi_columns)) {
      total(bin) = Tuple(chunk(0, 0));
      return;
    }

    constexpr int most = max_extent / chunk_side;
    RDom chunks(0, most, 0, most, "chunk");
    chunks.where(in_range(chunks.x, 0, parts_of(steps_[roi_columns], chunk_side)));
    chunks.where(in_range(chunks.y, 0, parts_of(steps_[roi_rows], chunk_side)));
    // A maximum starts at 0 if the bin has no samples, or skips some, which then lie outside.
    Expr has_zero = Internal::const_false();
    for (const int axis : layer_.axes()) {
      if (!is_fixed(axis)) has_zero = has_zero || steps_[axis] < max(grid_.along(axis).count, 1);
    }
    const int64_t additions =
        most_chunks(roi_rows) * most_chunks(roi_columns) + 4 * chunk_side * chunk_side;
    const RoiPartials partials = partials_.with_compensation(additions > most_plain_steps);
    total(bin) = partials.start(has_zero);
    const Partial so_far = values_of(total(bin));
    const Partial next = chunk(chunks.x, chunks.y);
    total(bin) = Tuple(layer_.op.indices.present ? RoiPartials::merge(so_far, next)
                                                 : partials.combine(so_far, {{next, 1}}));
  }

  // y is viewed with as many rows, and then planes, laid end to end as the form asks for.
  void define_output() {
    const RoiVars &vars = stages_.vars;
    const auto at = [&](const Expr &column, const Expr &row, const Expr &plane) {
      return std::vector<Expr>{vars.c, column, row, vars.d, plane, vars.box, vars.turn};
    };
    RoiLayer pooled = layer_;
    const int columns = layer_.bins[roi_columns];
    if (form_.joins_rows) pooled.bins = {1, 1, narrow_extent(layer_.bins_in_box())};
    const int length = stages_.row_length = pooled.bins[roi_columns];
    const std::vector<Expr> bin = form_.joins_rows
                                      ? at(vars.w % columns, vars.w / columns, vars.plane)
                                      : at(vars.w, vars.h, vars.plane);
    Func ordered = stages_.in_order = Func("in_order");
    ordered(vars.in_turn()) = Tuple(partials_.settled(values_of(stages_.total(bin))));

    if (const int joined = stages_.joined_planes = form_.joined_planes; joined > 1) {
      pooled.planes /= joined;
      pooled.bins[roi_columns] *= joined;
      ordered = Func("joined");
      ordered(vars.in_turn()) =
          stages_.in_order(at(vars.w % length, vars.h, vars.plane * joined + vars.w / length));
    }
    const Turns turns = turns_of(layer_, form_.packing, form_.turns, rois_, vars.box);
    stages_.output = define_pooled(pooled, vars, partials_, ordered, rois_, turns, kernel_);
  }

  const RoiLayer &layer_;
  RotatedForm form_;
  KernelInterface &kernel_;
  RoiPartials partials_;
  RotatedRoiStages stages_;
  ImageParam rois_;
  RoiBox box_;
  RotatedGrid grid_;
  PerAxis<Var> chunks_;
  RoiCell steps_;       // of the current bin
  Expr first_row_ = 0;  // the sample at which its steps down start
};

}  // namespace

RotatedRoiStages define_rotated_roi(RoiLayer layer, const RotatedForm &form,
                                    KernelInterface &kernel) {
  layer.is_flat = !layer.strided;
  return RotatedRoi(layer, form, kernel).define();
}

}  // namespace poolgen::core
