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

// A whole box is then kept in scratch.
bool joins_rows(const RoiLayer &layer) {
  return layer.is_planar() && !layer.strided && layer.bins_in_box() <= 256;
}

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
    const RoiVars &vars = stages_.vars;
    define_steps();
    define_taps();
    define_chunks();
    define_total();
    // Short rows of bins fill vectors better end to end.
    RoiLayer pooled = layer_;
    std::vector<Expr> at = {vars.c, vars.w, vars.h, vars.d, vars.plane, vars.box, vars.turn};
    if (joins_rows(layer_) && !form_.has_lanes_across_bins) {
      pooled.bins = {1, 1, narrow_extent(layer_.bins_in_box())};
      at[1] = vars.w % layer_.bins[roi_columns];
      at[2] = vars.w / layer_.bins[roi_columns];
    }
    stages_.in_order = Func("in_order");
    stages_.in_order(vars.in_turn()) = Tuple(partials_.settled(values_of(stages_.total(at))));
    stages_.output =
        define_pooled(pooled, vars, partials_, stages_.in_order, rois_,
                      turns_of(layer_, form_.packing, form_.turns, rois_, vars.box), kernel_);
    stages_.row_length = pooled.bins[roi_columns];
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

  // An average's samples are merged in groups of up to two by two. Otherwise a group is one sample.
  bool merges() const { return layer_.is_average() && !form_.has_lanes_across_bins; }
  int group_side(int axis) const { return merges() ? std::min(layer_.most_samples(axis), 2) : 1; }
  int group_taps() const { return 4 * group_side(roi_rows) * group_side(roi_columns); }

  // Loops over so many taps, the current chunk's groups across and down, and a gate of so many
  // steps.
  RDom chunk_loops(int taps, int gate) const {
    const auto most = [&](int axis) {
      return narrow_extent(
          ceil_div(std::min(layer_.most_samples(axis), chunk_side), group_side(axis)));
    };
    RDom loops(0, taps, 0, most(roi_columns), 0, most(roi_rows), 0, gate, "step");
    for (const int axis : layer_.axes()) {
      if (layer_.is_one_chunk(axis)) continue;
      const Expr steps = min(steps_[axis] - chunks_[axis] * chunk_side, chunk_side);
      loops.where(
          in_range(axis == roi_rows ? loops.z : loops.y, 0, parts_of(steps, group_side(axis))));
    }
    return loops;
  }

  // Of a group's first sample.
  RoiCell step_at(const RDom &loops) const {
    return {0, chunks_[roi_rows] * chunk_side + loops.z * group_side(roi_rows),
            chunks_[roi_columns] * chunk_side + loops.y * group_side(roi_columns)};
  }

  std::vector<Expr> in_chunk(std::vector<Expr> at) const {
    at.insert(at.end(), {chunks_[roi_columns], chunks_[roi_rows]});
    return at;
  }

  std::vector<Expr> in_table(const Expr &tap, const Expr &column, const Expr &row) const {
    const RoiVars &vars = stages_.vars;
    return in_chunk({vars.w, tap, column, row, vars.h, vars.box, vars.turn});
  }

  Func tabulate(const std::string &name, const RDom &loops, const std::vector<Expr> &values) {
    Func table(name);
    table(in_table(Var("tap"), Var("column"), Var("row"))) = unset_like(values);
    table(in_table(loops.x, loops.y, loops.z)) = Tuple(values);
    return stages_.per_chunk.emplace_back(table);
  }

  SampleCorners corners_of(const RoiCell &step) const {
    const RoiVars &vars = stages_.vars;
    RoiCell sample = {0, first_row_ + step[roi_rows], step[roi_columns]};
    if (!is_fixed(roi_columns)) {
      const Stretch chord = grid_.chord(grid_.whole_map(), vars.h, sample[roi_rows]);
      const Expr last_start = grid_.along(roi_columns).count - steps_[roi_columns];
      sample[roi_columns] += min(chord.samples_of(vars.w).begin, last_start);
    }
    return grid_.corners({0, vars.h, vars.w}, sample);
  }

  // A tap outside the map has a negative weight. Except under `max_corner`, all four do or none.
  std::vector<MapCorner> taps_of_sample(const RoiCell &step) const {
    SampleCorners corners = corners_of(step);
    for (const int axis : layer_.axes()) {
      if (!ranks_corners()) corners[axis] = as_taps(layer_, grid_.along(axis), corners[axis]);
    }
    std::vector<MapCorner> taps = map_corners(layer_, corners);
    for (MapCorner &tap : taps)
      tap.weight = select(tap.is_inside, tap.weight, make_const(tap.weight.type(), -1));
    return taps;
  }

  // A group may reach past a bin's last step.
  std::vector<MapCorner> taps_of_group(const RoiCell &first) const {
    std::vector<SampleCorners> samples;
    for (int down = 0; down < group_side(roi_rows); ++down) {
      for (int across = 0; across < group_side(roi_columns); ++across) {
        const RoiCell step = {0, first[roi_rows] + down, first[roi_columns] + across};
        SampleCorners &corners = samples.emplace_back(corners_of(step));
        const Expr counts = (down == 0 || step[roi_rows] < steps_[roi_rows]) &&
                            (across == 0 || step[roi_columns] < steps_[roi_columns]);
        for (Corner &corner : corners[roi_rows]) corner.is_inside = corner.is_inside && counts;
      }
    }
    std::vector<MapCorner> taps = merged_taps(layer_, samples);
    const Type real = real_type(layer_.op.type);
    const Expr share = exact_multiply(reciprocal(real, grid_.along(roi_rows).count),
                                      reciprocal(real, grid_.along(roi_columns).count));
    for (MapCorner &tap : taps) tap.weight = exact_multiply(tap.weight, share);
    return taps;
  }

  void define_taps() {
    const RDom loops = chunk_loops(group_taps(), 1);
    const Expr pitch = select(is_packed(layer_, form_.packing, stages_.vars.turn, kernel_),
                              packed_extents(layer_)[roi_columns], grid_.along(roi_columns).extent);
    std::vector<Expr> weights, rows, columns;
    for (const auto &[cell, weight, is_inside] :
         merges() ? taps_of_group(step_at(loops)) : taps_of_sample(step_at(loops))) {
      weights.push_back(weight);
      rows.push_back(cell[roi_rows]);
      columns.push_back(layer_.is_flat ? cell[roi_rows] * pitch + cell[roi_columns]
                                       : cell[roi_columns]);
    }
    std::vector<Expr> values = {mux(loops.x, weights), mux(loops.x, columns)};
    if (!layer_.is_flat) values.push_back(mux(loops.x, rows));
    taps_ = tabulate("taps", loops, values);
    if (!merges()) return;

    const RDom groups = chunk_loops(1, 1);
    std::vector<Expr> is_read(group_taps());
    for (int tap = 0; tap < group_taps(); ++tap)
      is_read[tap] = taps_(in_table(tap, groups.y, groups.z))[0] > 0;
    const TapList list = TapList::of(is_read);
    lists_ = tabulate("lists", groups, {list.count, list.numbers});
  }

  bool ranks_corners() const { return layer_.op.roi.reduce == RoiReduce::max_corner; }

  MapCorner tap_of(const MapSource &source, const Expr &tap, const RDom &loops) const {
    const Tuple values = taps_(in_table(tap, loops.y, loops.z));
    const auto promised = [&](int axis, const Expr &cell) {
      return unsafe_promise_clamped(cell, 0, source.extents[axis] - 1);
    };
    return {
        {0, layer_.is_flat ? 0 : promised(roi_rows, values[2]), promised(roi_columns, values[1])},
        values[0],
        values[0] >= 0};
  }

  Expr sample_at(const MapSource &source, const RDom &loops) const {
    std::vector<MapCorner> taps;
    for (const int tap : {0, 1, 2, 3}) taps.push_back(tap_of(source, tap, loops));
    if (ranks_corners()) return sample_value(layer_.op, taps, source.read);
    const auto pair = [&](const MapCorner &left, const MapCorner &right) {
      return RoiPartials::weighted_sum(
          {{{source.read(left.cell)}, left.weight}, {{source.read(right.cell)}, right.weight}});
    };
    const Expr sum = exact_add(pair(taps[0], taps[1]), pair(taps[2], taps[3]));
    return select(taps[0].is_inside, sum, Internal::make_zero(sum.type()));
  }

  void define_chunks() {
    const RoiVars &vars = stages_.vars;
    const std::vector<Var> bin = vars.in_turn();
    const std::vector<Expr> at = in_chunk({bin.begin(), bin.end()});
    Func &total = stages_.of_chunk = Func("of_chunk");
    total(at) = partials_.start(!box_.is_good);
    for (const MapSource &source :
         map_sources(layer_, form_.packing, vars, box_, stages_.packed, kernel_)) {
      RDom loops = chunk_loops(merges() ? group_taps() : 1, 2);
      loops.where(once_if(loops.w, source.is_due && box_.is_good));
      if (merges()) {
        const Tuple entry = lists_(in_table(0, loops.y, loops.z));
        const TapList list{entry[0], entry[1]};
        loops.where(in_range(loops.x, 0, list.count));
        const MapCorner tap =
            tap_of(source, unsafe_promise_clamped(list[loops.x], 0, group_taps() - 1), loops);
        total(at) += tap.weight * source.read(tap.cell);
      } else {
        const Partial sample =
            partials_.of(sample_at(source, loops), sample_number(layer_, step_at(loops)));
        total(at) = Tuple(partials_.combine(values_of(total(at)), {{sample, 1}}));
      }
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

  const RoiLayer &layer_;
  RotatedForm form_;
  KernelInterface &kernel_;
  RoiPartials partials_;
  RotatedRoiStages stages_;
  ImageParam rois_;
  RoiBox box_;
  RotatedGrid grid_;
  Func taps_;   // a weight, a column or a place in a flat map, and else a row
  Func lists_;  // each group's TapList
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
