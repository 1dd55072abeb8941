#include "generator/pipelines/roi/cell_lists.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"

namespace poolgen::core {

using namespace Halide;

// Adaptive samples always ascend, so they list no cell twice. Those of an inverted box descend, and
// then only share their entries if they have the same cells.
CellLists::CellLists(const RoiLayer &layer, const AxisTaps &taps, int axis, const RoiVars &vars,
                     BoxTables &tables)
    : box_(vars.box),
      most_(layer.samples[axis] > 0 ? 2 * layer.samples[axis] : layer.extent_limit(axis)) {
  const Var &bin = vars.bin;
  const auto over_steps = [&](int inner) {
    RDom loops(0, inner, 0, taps.step_limit(), "step");
    loops.where(in_range(loops.y, taps.begin(bin, box_), taps.end(bin, box_)));
    return loops;
  };

  // Before each step: the list's length, and the two cells of the step before.
  Func ends("list_ends");
  const auto before = [&](const Expr &step) {
    return ends(bin, unsafe_promise_clamped(step, 0, taps.step_limit()), box_);
  };
  ends(bin, vars.sample, box_) = unset_like({0, 0, 0});
  before(taps.begin(bin, box_)) = {0, -1, -1};
  const RDom scan = over_steps(1);
  const Expr low = taps.taps(bin, scan.y, box_)[0].cell,
             high = taps.taps(bin, scan.y, box_)[1].cell;
  const Tuple last = before(scan.y);
  const Expr overlaps = last[1] <= low && low <= last[2] && last[2] <= high;
  before(scan.y + 1) = {last[0] + high - select(overlaps, last[2], low - 1), low, high};
  counts_(bin, box_) = before(max(taps.begin(bin, box_), taps.end(bin, box_)))[0];

  // A step's high cell is the last that the list has after it.
  const RDom fill = over_steps(2);
  const std::vector<WeightedCell> own = taps.taps(bin, fill.y, box_);
  const Expr cell = select(fill.x == 0, own[0].cell, own[1].cell);
  const Expr weight = select(fill.x == 0, own[0].weight, own[1].weight);
  const Expr place = before(fill.y + 1)[0] - 1 - (own[1].cell - cell);
  const Expr is_new = place >= before(fill.y)[0] && (fill.x == 0 || own[0].cell != own[1].cell);
  lists_(bin, vars.sample, box_) = unset_like({cell, weight});
  FuncRef entry = lists_(bin, unsafe_promise_clamped(place, 0, most_ - 1), box_);
  entry = {cell, select(is_new, weight, entry[1] + weight)};
  tables.per_box.insert(tables.per_box.end(), {ends, counts_, lists_});
}

WeightedCell CellLists::at(const Expr &bin, const Expr &place) const {
  const Tuple entry = lists_(bin, unsafe_promise_clamped(place, 0, most_ - 1), box_);
  return {entry[0], entry[1]};
}

}  // namespace poolgen::core
