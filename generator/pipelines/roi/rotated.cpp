#include "generator/pipelines/roi/rotated.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/rotated_grid.h"
#include "generator/pipelines/roi/taps.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;
using Internal::make_const;

namespace {

constexpr int chunk_side = RotatedRoiStages::chunk_side;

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
    define_samples();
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
    stages_.output = define_pooled(pooled, vars, partials_, stages_.in_order, rois_,
                                   turns_of(layer_, form_.packing, form_.turns, rois_, vars.box), kernel_);
    stages_.row_length = pooled.bins[roi_columns];
    return stages_;
  }

 private:
  bool is_fixed(int axis) const { return layer_.samples[axis] > 0; }
  int64_t most_chunks(int axis) const { return ceil_div(layer_.most_samples(axis), chunk_side); }
  bool is_one_chunk(int axis) const { return is_fixed(axis) && most_chunks(axis) == 1; }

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

  // Loops over some of a sample's taps, a gate, the current chunk's columns and rows, and a gate.
  RDom chunk_loops(int taps, int inner_gate, int outer_gate) const {
    const auto most = [&](int axis) { return std::min(layer_.most_samples(axis), chunk_side); };
    RDom loops({{0, taps}, {0, inner_gate}, {0, most(roi_columns)}, {0, most(roi_rows)}, {0, outer_gate}}, "step");
    for (const int axis : layer_.axes()) {
      if (is_one_chunk(axis)) continue;
      loops.where(in_range(axis == roi_rows ? loops.w : loops.z, 0,
                           min(steps_[axis] - chunks_[axis] * chunk_side, chunk_side)));
    }
    return loops;
  }

  RoiCell step_at(const RDom &loops) const {
    return {0, chunks_[roi_rows] * chunk_side + loops.w, chunks_[roi_columns] * chunk_side + loops.z};
  }

  std::vector<Expr> in_chunk(std::vector<Expr> at) const {
    at.insert(at.end(), {chunks_[roi_columns], chunks_[roi_rows]});
    return at;
  }

  FuncRef entry(const Expr &tap, const Expr &column, const Expr &row) const {
    const RoiVars &vars = stages_.vars;
    return stages_.samples(in_chunk({vars.w, tap, column, row, vars.h, vars.box, vars.turn}));
  }

  // Each of a sample's four taps has a weight, which is negative if it lies outside the map, and a
  // cell. Except under `max_corner`, all four lie inside or none does.
  void define_samples() {
    const RoiVars &vars = stages_.vars;
    const RDom loops = chunk_loops(4, 1, 1);
    RoiCell sample = step_at(loops);
    sample[roi_rows] += first_row_;
    if (!is_fixed(roi_columns)) {
      const Stretch chord = grid_.chord(grid_.whole_map(), vars.h, sample[roi_rows]);
      const Expr last_start = grid_.along(roi_columns).count - steps_[roi_columns];
      sample[roi_columns] += min(chord.samples_of(vars.w).begin, last_start);
    }
    SampleCorners corners = grid_.corners({0, vars.h, vars.w}, sample);
    for (const int axis : layer_.axes()) {
      if (!ranks_corners()) corners[axis] = as_taps(layer_, grid_.along(axis), corners[axis]);
    }

    const Expr pitch = select(is_packed(layer_, form_.packing, vars.turn, kernel_),
                              packed_extents(layer_)[roi_columns], grid_.along(roi_columns).extent);
    std::vector<Expr> weights, rows, columns;
    for (const auto &[cell, weight, is_inside] : map_corners(layer_, corners)) {
      weights.push_back(select(is_inside, weight, make_const(weight.type(), -1)));
      rows.push_back(cell[roi_rows]);
      columns.push_back(layer_.is_flat ? cell[roi_rows] * pitch + cell[roi_columns] : cell[roi_columns]);
    }
    std::vector<Expr> values = {mux(loops.x, weights), mux(loops.x, columns)};
    if (!layer_.is_flat) values.push_back(mux(loops.x, rows));
    stages_.samples = Func("samples");
    entry(Var("tap"), vars.sample, Var("row")) = unset_like(values);
    entry(loops.x, loops.z, loops.w) = Tuple(values);
  }

  bool ranks_corners() const { return layer_.op.roi.reduce == RoiReduce::max_corner; }

  MapCorner tap_of(const MapSource &source, const Expr &tap, const RDom &loops) const {
    const Tuple values = entry(tap, loops.z, loops.w);
    const auto promised = [&](int axis, const Expr &cell) {
      return unsafe_promise_clamped(cell, 0, source.extents[axis] - 1);
    };
    return {{0, layer_.is_flat ? 0 : promised(roi_rows, values[2]), promised(roi_columns, values[1])}, values[0], values[0] >= 0};
  }

  Expr sample_at(const MapSource &source, const RDom &loops) const {
    std::vector<MapCorner> taps;
    for (const int tap : {0, 1, 2, 3}) taps.push_back(tap_of(source, tap, loops));
    if (ranks_corners()) return sample_value(layer_.op, taps, source.read);
    const auto pair = [&](const MapCorner &left, const MapCorner &right) {
      return RoiPartials::weighted_sum({{{source.read(left.cell)}, left.weight}, {{source.read(right.cell)}, right.weight}});
    };
    const Expr sum = exact_add(pair(taps[0], taps[1]), pair(taps[2], taps[3]));
    return select(taps[0].is_inside, sum, Internal::make_zero(sum.type()));
  }

  void define_chunks() {
    const RoiVars &vars = stages_.vars;
    const std::vector<Var> bin = vars.in_turn();
    const std::vector<Expr> at = in_chunk({bin.begin(), bin.end()});
    const bool adds_taps = layer_.is_average() && !form_.has_lanes_across_bins;
    Func &total = stages_.of_chunk = Func("of_chunk");
    total(at) = partials_.start(!box_.is_good);
    for (const MapSource &source : map_sources(layer_, form_.packing, vars, box_, stages_.packed, kernel_)) {
      RDom loops = adds_taps ? chunk_loops(4, 2, 2) : chunk_loops(1, 1, 2);
      loops.where(once_if(loops[4], source.is_due && box_.is_good));
      if (adds_taps) {
        // A step is one fused multiply-add. Its loop stays rolled, so that nothing reorders the sum.
        loops.where(once_if(loops.y, tap_of(source, 0, loops).is_inside));
        const MapCorner tap = tap_of(source, loops.x, loops);
        total(at) += tap.weight * source.read(tap.cell);
      } else {
        const Partial sample = partials_.of(sample_at(source, loops), sample_number(layer_, step_at(loops)));
        total(at) = Tuple(partials_.combine(values_of(total(at)), {{sample, 1}}));
      }
    }
  }

  void define_total() {
    const std::vector<Var> bin = stages_.vars.in_turn();
    const auto chunk = [&](const Expr &column, const Expr &row) {
      std::vector<Expr> at(bin.begin(), bin.end());
      at.insert(at.end(), {column, row});
      return values_of(stages_.of_chunk(at));
    };
    Func &total = stages_.total = Func("total");
    if (is_one_chunk(roi_rows) && is_one_chunk(roi_columns)) {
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
  PerAxis<Var> chunks_;
  RoiCell steps_;       // of the current bin
  Expr first_row_ = 0;  // the sample at which its steps down start
};

}  // namespace

RotatedRoiStages define_rotated_roi(RoiLayer layer, const RotatedForm &form, KernelInterface &kernel) {
  layer.is_flat = !layer.strided;
  return RotatedRoi(layer, form, kernel).define();
}

}  // namespace poolgen::core
