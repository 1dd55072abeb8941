#include "generator/pipelines/roi/separable.h"

#include <optional>

#include "generator/pipelines/look_ahead.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/cell_lists.h"
#include "generator/pipelines/roi/forward.h"
#include "generator/pipelines/roi/running_sum.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// On an open map, a strip for each sample is worth its room if there are no more than this.
constexpr int most_spread_strips = 256;

// Which columns of the map a box's strips cover, and where they go in a row of partial results.
// They lie side by side, unless the box is so wide that one strip for each sample makes fewer.
class Strips {
 public:
  Strips(const RoiLayer &layer, int cells, const RoiBox &box, const AxisTaps &columns,
         const RoiVars &vars, BoxTables &tables)
      : columns_(columns),
        box_(vars.box),
        cells_(cells),
        samples_(layer.is_pool() ? 0 : layer.samples[roi_columns]),
        bins_(layer.bins[roi_columns]),
        limit_(parts_of(largest_map_extent(layer, roi_columns), cells)),
        can_spread_(samples_ > 0 && cells > 1 &&
                    samples_ * bins_ < Internal::as_const_int(limit_).value_or(most_spread_strips)),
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
    if (!can_spread_) return;

    const Expr own = (vars.bin * samples_ + vars.sample) * cells -
                     min(low_cell(vars.bin, vars.sample), last_start_);
    shifts_(vars.bin, vars.sample, box_) = select(is_spread_, own, -origin_);
    tables.per_bin.push_back(shifts_);
  }

  Expr limit() const { return limit_; }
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
    return can_spread_ ? Expr(shifts_(bin, step, box_)) : -origin_;
  }

 private:
  Expr low_cell(const Expr &bin, const Expr &step) const {
    return columns_.taps(bin, step, box_)[0].cell;
  }

  const AxisTaps &columns_;
  Var box_;
  int cells_, samples_, bins_;
  Expr limit_;
  bool can_spread_;
  Func shifts_{"shifts"};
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
        strips_(layer, form.strip, box_, columns_, stages_.vars, stages_.tables) {
    if (!layer.is_volume()) return;
    const AxisTaps slices(layer, box_, roi_slices, stages_.vars, stages_.tables);
    slice_lists_.emplace(layer, slices, roi_slices, stages_.vars, stages_.tables);
    row_lists_.emplace(layer, rows_, roi_rows, stages_.vars, stages_.tables);
  }

  SeparableRoiStages define() {
    const RoiVars &vars = stages_.vars;
    stages_.rows = Func("rows");
    stages_.rows(vars.c, vars.plane, vars.h, vars.d, vars.box, vars.turn) =
        unset_like(partials_.settled(partials_.identity()));
    const Expr packs = is_packed(layer_, form_.packing, vars.turn, kernel_);
    stages_.direct = place_strips(reduce_from_x(), !packs);
    if (form_.packing.cells_per_box > 0) {
      // It holds partial results, so that each element is converted only once.
      const auto convert = [&](const Expr &real) { return partials_.of(real, 0)[0]; };
      stages_.packed = define_packed(layer_, form_.packing, vars, convert, kernel_);
      stages_.from_packed = place_strips(reduce_from_packed(), packs);
    }
    define_along_row();
    const Turns turns = turns_of(layer_, form_.packing, form_.turns, rois_, vars.box);
    stages_.output =
        define_pooled(layer_, vars, partials_, stages_.along_row, rois_, turns, kernel_);
    return stages_;
  }

 private:
  // A strip is one run of elements, or one for each cell if its cells lie apart.
  int runs() const { return layer_.has_gaps() ? form_.strip : 1; }
  Expr run_elements() const { return form_.strip / runs() * channels_of(layer_); }
  Expr pieces_per_run() const { return parts_of(run_elements(), form_.piece); }

  Expr piece_run(const Expr &piece) const {
    return runs() == 1 ? 0 : unsafe_promise_clamped(piece / pieces_per_run(), 0, runs() - 1);
  }

  // A run's last piece overlaps the one before it.
  Expr piece_start(const Expr &piece) const {
    const Expr number = runs() == 1 ? piece : piece % pieces_per_run();
    return min(number * form_.piece, run_elements() - form_.piece);
  }

  Expr own_plane() const { return plane_to_read(layer_, form_.packing, stages_.vars.plane); }

  std::vector<Expr> piece_at(const Expr &slab = {}) const {
    const RoiVars &vars = stages_.vars;
    std::vector<Expr> at = {vars.c, vars.plane, vars.h,   vars.d,
                            piece_, strip_,     vars.box, vars.turn};
    if (slab.defined()) at.push_back(slab);
    return at;
  }

  // Where a strip is read from. `read` takes an element of a run, and the run's first cell.
  struct Source {
    Expr is_due;
    RoiCell extents;
    std::function<Expr(const Expr &, const RoiCell &)> read;
  };

  // The current piece of a strip, in one row.
  Expr read_piece(const Source &source, const Expr &slice, const Expr &row) const {
    const auto &[depth, height, width] = source.extents;
    const Expr column =
        unsafe_promise_clamped(strips_.first_column(strip_), 0, width - form_.strip);
    return source.read(piece_start(piece_) + stages_.vars.c,
                       {layer_.is_volume() ? unsafe_promise_clamped(slice, 0, depth - 1) : slice,
                        unsafe_promise_clamped(row, 0, height - 1), column + piece_run(piece_)});
  }

  // Each source has its own loop over a bin's rows, which takes no step unless it is due.
  StripStages reduce_rows(const std::vector<Source> &sources) const {
    const RoiVars &vars = stages_.vars;
    StripStages strip;
    Func &total = strip.down_strip = Func("down_strip");
    total(piece_at()) = Tuple(partials_.identity());
    for (const Source &source : sources) {
      const Expr end = rows_.end(vars.h, vars.box);
      RDom step(0, rows_.step_limit(), "row_step");
      step.where(in_range(step.x, rows_.begin(vars.h, vars.box),
                          sources.size() == 1 ? end : select(source.is_due, end, 0)));
      std::vector<BinTerm> terms;
      for (const WeightedCell &tap : rows_.taps(vars.h, step.x, vars.box)) {
        terms.push_back({{read_piece(source, 0, tap.cell), tap.cell}, tap.weight});
      }
      total(piece_at()) = Tuple(partials_.combine(values_of(total(piece_at())), terms));
    }
    return strip;
  }

  // A bin's slices are summed in slabs, each as thick as a plain sum allows.
  StripStages reduce_slices(const Source &source) const {
    const RoiVars &vars = stages_.vars;
    const int spare_steps = most_plain_steps - layer_.most_steps_in_all();
    const int thickness = std::clamp(spare_steps / row_lists_->most(), 1, slice_lists_->most());
    const bool is_one_slab = thickness == slice_lists_->most();
    const Expr slices = slice_lists_->count(vars.d);
    const Expr first = is_one_slab ? 0 : vars.sample * thickness;

    RDom step(0, std::max(row_lists_->most(), 2), 0, thickness, "row_step");
    step.where(in_range(step.x, 0, row_lists_->count(vars.h)));
    if (thickness > 1 || is_one_slab)
      step.where(in_range(step.y, 0, min(slices - first, thickness)));
    const WeightedCell slice = slice_lists_->at(vars.d, first + step.y);
    const WeightedCell row = row_lists_->at(vars.h, step.x);
    const Expr term =
        exact_multiply(slice.weight, row.weight) * read_piece(source, slice.cell, row.cell);
    const std::vector<Expr> at = piece_at(is_one_slab ? Expr() : vars.sample);
    Func of_slab("down_slab");
    of_slab(at) = Tuple(partials_.identity());
    // A plain addition fuses with the product. Its loop stays rolled, so nothing reorders the sum.
    const RunningSum sum = values_of(of_slab(at));
    of_slab(at) = Tuple(sum.size() == 1 ? RunningSum{sum[0] + term} : plus_term(sum, term));
    StripStages strip;
    strip.down_strip = of_slab;
    if (is_one_slab) return strip;

    RDom slab(0, narrow_extent(ceil_div(slice_lists_->most(), thickness)), "slab");
    slab.where(in_range(slab.x, 0, parts_of(slices, thickness)));
    strip.in_slab = of_slab;
    Func &total = strip.down_strip = Func("down_strip");
    total(piece_at()) = Tuple(partials_.identity());
    total(piece_at()) =
        Tuple(plus_term(values_of(total(piece_at())), values_of(of_slab(piece_at(slab.x)))[0]));
    return strip;
  }

  // A volume has no levels, and so one source.
  StripStages reduce_strip(const std::vector<Source> &sources) const {
    return layer_.is_volume() ? reduce_slices(sources.front()) : reduce_rows(sources);
  }

  StripStages reduce_from_x() const {
    std::vector<Source> sources;
    for (int level = 0; level < layer_.levels; ++level) {
      const auto read = [this, x = MapInput(layer_, level, kernel_)](const Expr &element,
                                                                     const RoiCell &cell) {
        return partials_.of(real_of(layer_.op, x(element, cell, own_plane(), box_.image)), 0)[0];
      };
      sources.push_back({box_.level == level, map_extents(layer_, level), read});
    }
    return reduce_strip(sources);
  }

  StripStages reduce_from_packed() const {
    const RoiVars &vars = stages_.vars;
    const auto read = [&](const Expr &element, const RoiCell &cell) -> Expr {
      return stages_.packed.map(
          vars.plane, packed_place(layer_, form_.packing, cell, form_.strip) + element, vars.turn);
    };
    return reduce_strip({{{}, packed_extents(layer_), read}});
  }

  StripStages place_strips(StripStages strip, const Expr &is_due) {
    const RoiVars &vars = stages_.vars;
    const Expr pieces = Internal::simplify(runs() * pieces_per_run());
    RDom placing(0, form_.piece, 0, pieces, 0, strips_.limit(), 0, 2, "placing");
    placing.where(in_range(placing.z, 0, strips_.count()));
    placing.where(once_if(placing.w, is_due));
    strip.placing = placing;
    strip.fetches = define_fetches(layer_, form_.packing, vars, form_.fetch_y, kernel_);
    Partial values = partials_.settled(values_of(strip.down_strip(
        placing.x, vars.plane, vars.h, vars.d, placing.y, placing.z, vars.box, vars.turn)));
    values[0] = after(strip.fetches(vars.plane, vars.h, vars.d, vars.box), values[0]);
    const Expr place = strips_.first_place(placing.z) + piece_run(placing.y);
    const Expr element = place * channels_of(layer_) + piece_start(placing.y) + placing.x;
    stages_.rows(element, vars.plane, vars.h, vars.d, vars.box, vars.turn) = Tuple(values);
    return strip;
  }

  void define_along_row() {
    const auto &[c, w, h, d, plane, box, turn, sample, bin] = stages_.vars;
    const std::vector<Var> at = stages_.vars.in_turn();
    RDom step(0, columns_.step_limit(), "column_step");
    step.where(in_range(step.x, columns_.begin(w, box), columns_.end(w, box)));
    Func &total = stages_.along_row = Func("along_row");
    const Expr is_empty =
        rows_.begin(h, box) >= rows_.end(h, box) || columns_.begin(w, box) >= columns_.end(w, box);
    total(at) = partials_.start(is_empty);
    std::vector<BinTerm> terms;
    for (const WeightedCell &tap : columns_.taps(w, step.x, box)) {
      const Expr place = unsafe_promise_clamped(tap.cell + strips_.shift(w, step.x), 0,
                                                strips_.limit() * form_.strip - 1);
      Partial column =
          values_of(stages_.rows(place * channels_of(layer_) + c, plane, h, d, box, turn));
      if (layer_.op.indices.present) {
        column[1] = column[1] * map_extent(layer_, box_.level, roi_columns) + tap.cell;
      }
      terms.push_back({column, tap.weight});
    }
    const Partial so_far = values_of(total(at));
    total(at) = Tuple(layer_.op.indices.present ? RoiPartials::merge(so_far, terms[0].value)
                                                : partials_.combine(so_far, terms));
  }

  const RoiLayer &layer_;
  SeparableForm form_;
  KernelInterface &kernel_;
  RoiPartials partials_;
  SeparableRoiStages stages_;
  ImageParam rois_;
  RoiBox box_;
  AxisTaps rows_, columns_;
  std::optional<CellLists> slice_lists_, row_lists_;  // for a volume
  Strips strips_;
  Var piece_{"piece"}, strip_{"strip"};
};

}  // namespace

SeparableRoiStages define_separable_roi(const RoiLayer &layer, const SeparableForm &form,
                                        KernelInterface &kernel) {
  return SeparableRoi(layer, form, kernel).define();
}

}  // namespace poolgen::core
