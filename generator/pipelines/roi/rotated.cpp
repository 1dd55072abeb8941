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

// A sample's entry in the table: two rows, two columns, four weights, and a mask that is 0 if the
// sample lies outside the map. Under `max_corner`, a corner outside it has a negative weight.
class Entry {
 public:
  explicit Entry(Tuple values) : values_(std::move(values)) {}

  static Tuple of(const RoiLayer &layer, const RotatedGrid &grid, SampleCorners corners) {
    const Type real = real_type(layer.op.type);
    std::vector<Expr> values;
    for (const int axis : layer.axes()) {
      if (!ranks_corners(layer)) corners[axis] = as_taps(layer, grid.along(axis), corners[axis]);
      for (const Corner &corner : corners[axis]) values.push_back(corner.cell);
    }
    const std::vector<MapCorner> crossed = map_corners(layer, corners);
    for (const auto &[cell, weight, is_inside] : crossed) {
      values.push_back(ranks_corners(layer) ? select(is_inside, weight, make_const(real, -1))
                                            : weight);
    }
    values.push_back(cast(Int(real.bits()), select(crossed[0].is_inside, -1, 0)));
    return Tuple(values);
  }

  // Tiles of channels overlap, and must agree to the bit. See RoiPartials::combine.
  Expr value(const RoiLayer &layer, const MapSource &source) const {
    std::vector<MapCorner> corners;
    for (int i = 0; i < 4; ++i) {
      const Expr row = unsafe_promise_clamped(values_[i / 2], 0, source.extents[roi_rows] - 1);
      const Expr column =
          unsafe_promise_clamped(values_[2 + i % 2], 0, source.extents[roi_columns] - 1);
      corners.push_back({{0, row, column}, values_[4 + i], values_[4 + i] >= 0});
    }
    if (ranks_corners(layer)) return sample_value(layer.op, corners, source.read);
    const auto pair = [&](const MapCorner &left, const MapCorner &right) {
      return exact_multiply(left.weight, source.read(left.cell)) +
             right.weight * source.read(right.cell);
    };
    const Expr sum = exact_add(pair(corners[0], corners[1]), pair(corners[2], corners[3]));
    return reinterpret(sum.type(), reinterpret(values_[8].type(), sum) & values_[8]);
  }

 private:
  static bool ranks_corners(const RoiLayer &layer) {
    return layer.op.roi.reduce == RoiReduce::max_corner;
  }

  Tuple values_;
};

class RotatedRoi {
 public:
  RotatedRoi(const RoiLayer &layer, const Packing &packing, KernelInterface &kernel)
      : layer_(layer),
        packing_(packing),
        kernel_(kernel),
        partials_(RoiPartials(layer, false).with_compensation(false)),
        rois_(rois_input(kernel)),
        box_(tabulate_box(layer, rois_, stages_.vars, stages_.tables)),
        grid_(layer, box_) {}

  RotatedRoiStages define(int turns) {
    const RoiVars &vars = stages_.vars;
    define_steps();
    define_samples();
    define_chunks();
    define_total();
    stages_.output = define_pooled(layer_, vars, partials_, stages_.total, rois_,
                                   turns_of(layer_, packing_, turns, rois_, vars.box), kernel_);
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

  // Over the current chunk's columns and rows, and then a loop of two steps.
  RDom chunk_loops(int gates) const {
    const auto most = [&](int axis) { return std::min(layer_.most_samples(axis), chunk_side); };
    RDom loops(0, most(roi_columns), 0, most(roi_rows), 0, gates, "step");
    for (const int axis : layer_.axes()) {
      if (is_one_chunk(axis)) continue;
      loops.where(in_range(axis == roi_rows ? loops.y : loops.x, 0,
                           min(steps_[axis] - chunks_[axis] * chunk_side, chunk_side)));
    }
    return loops;
  }

  RoiCell step_at(const RDom &loops) const {
    return {0, chunks_[roi_rows] * chunk_side + loops.y,
            chunks_[roi_columns] * chunk_side + loops.x};
  }

  std::vector<Expr> in_chunk(std::vector<Expr> at) const {
    at.insert(at.end(), {chunks_[roi_columns], chunks_[roi_rows]});
    return at;
  }

  void define_samples() {
    const RoiVars &vars = stages_.vars;
    const RDom loops = chunk_loops(1);
    RoiCell sample = step_at(loops);
    sample[roi_rows] += first_row_;
    if (!is_fixed(roi_columns)) {
      const Stretch chord = grid_.chord(grid_.whole_map(), vars.h, sample[roi_rows]);
      const Expr last_start = grid_.along(roi_columns).count - steps_[roi_columns];
      sample[roi_columns] += min(chord.samples_of(vars.w).begin, last_start);
    }
    const Tuple entry = Entry::of(layer_, grid_, grid_.corners({0, vars.h, vars.w}, sample));
    Func &table = stages_.samples = Func("samples");
    table(in_chunk({vars.w, vars.sample, Var("row"), vars.h, vars.box})) =
        unset_like(entry.as_vector());
    table(in_chunk({vars.w, loops.x, loops.y, vars.h, vars.box})) = entry;
  }

  void define_chunks() {
    const RoiVars &vars = stages_.vars;
    const std::vector<Var> bin = vars.in_turn();
    const std::vector<Expr> at = in_chunk({bin.begin(), bin.end()});
    Func &total = stages_.of_chunk = Func("of_chunk");
    total(at) = partials_.start(!box_.is_good);
    for (const MapSource &source :
         map_sources(layer_, packing_, vars, box_, stages_.packed, kernel_)) {
      RDom loops = chunk_loops(2);
      loops.where(once_if(loops.z, source.is_due && box_.is_good));
      const Entry entry(stages_.samples(in_chunk({vars.w, loops.x, loops.y, vars.h, vars.box})));
      const Partial sample =
          partials_.of(entry.value(layer_, source), sample_number(layer_, step_at(loops)));
      total(at) = Tuple(partials_.combine(values_of(total(at)), {{sample, 1}}));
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
        most_chunks(roi_rows) * most_chunks(roi_columns) + chunk_side * chunk_side;
    const RoiPartials partials = partials_.with_compensation(additions > most_plain_steps);
    total(bin) = partials.start(has_zero);
    const Partial so_far = values_of(total(bin));
    const Partial next = chunk(chunks.x, chunks.y);
    total(bin) = Tuple(layer_.op.indices.present ? RoiPartials::merge(so_far, next)
                                                 : partials.combine(so_far, {{next, 1}}));
  }

  const RoiLayer &layer_;
  Packing packing_;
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

RotatedRoiStages define_rotated_roi(const RoiLayer &layer, const Packing &packing, int turns,
                                    KernelInterface &kernel) {
  return RotatedRoi(layer, packing, kernel).define(turns);
}

}  // namespace poolgen::core
