#include "generator/pipelines/roi/crowding.h"

#include "generator/pipelines/ranged_loop.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// Each term's weight takes up to 48 of the 2048 roundings that a sum may have.
constexpr int most_plain_terms = 2000;

// The part of `cells` that lies in `part`, counted from its start.
CellRange within(const CellRange &cells, const CellRange &part) {
  return {max(cells.begin, part.begin) - part.begin, min(cells.end, part.end) - part.begin};
}

}  // namespace

void define_crowding(const RoiLayer &layer, const ImageParam &rois, const CellRange &rows,
                     const CellRange &columns, ScatteredRoiStages &stages) {
  const RoiVars &vars = stages.vars;
  CrowdingStages &crowding = stages.crowding;
  constexpr int lanes = CrowdingStages::lanes;
  const Expr height = Internal::simplify(rows.end - rows.begin);
  const Expr vectors = Internal::simplify((columns.end - columns.begin + lanes - 1) / lanes);
  const auto in_task = [&](const std::vector<Expr> &at) { return stages.in_task(at); };

  const RoiBox box = read_box(layer, rois, vars.box);
  const Footprint down = footprint_of(layer, box, roi_rows);
  const Footprint across = footprint_of(layer, box, roi_columns);
  const CellRange own_rows = within(down.cells, rows);
  const CellRange own_columns = within(across.cells, columns);
  Expr counts = box.is_good && box.level == stages.level;
  Expr taps = down.taps * across.taps;
  if (layer.is_volume()) {
    const Footprint deep = footprint_of(layer, box, roi_slices);
    counts = counts && deep.cells.begin <= vars.d && vars.d < deep.cells.end;
    taps *= deep.taps;
  }
  crowding.footprints = Func("footprints");
  crowding.footprints(in_task({vars.box})) = {own_rows.begin, select(counts, own_rows.end, 0),
                                              own_columns.begin, own_columns.end,
                                              cast<uint16_t>(min(taps, most_plain_terms + 1.0F))};

  RDom mark(0, vectors, 0, height, 0, 2, 0, rois.parameter().extent_constraint(1), "mark");
  const Tuple footprint = crowding.footprints(in_task({mark.w}));
  mark.where(once_if(mark.z, may_be_in_image(rois, mark.w, stages.image)));
  mark.where(in_range(mark.y, footprint[0], footprint[1]));
  mark.where(in_range(mark.x, footprint[2] / lanes, (footprint[3] + lanes - 1) / lanes));
  const Expr column = mark.x * lanes + vars.c;
  const Expr none = Internal::make_zero(UInt(16));
  const std::vector<Expr> marked = in_task({vars.c, mark.x, mark.y});
  Func &terms = crowding.terms = Func("terms");
  terms(in_task({vars.c, vars.w, vars.h})) = none;
  terms(marked) = saturating_add(
      terms(marked), select(column >= footprint[2] && column < footprint[3], footprint[4], none));
  crowding.box_in_image = mark.z;

  const RDom cell(0, vectors, 0, height, "cell");
  Func &most = crowding.most = Func("most_terms");
  most(in_task({vars.c})) = none;
  most(in_task({vars.c})) = max(most(in_task({vars.c})), terms(in_task({vars.c, cell.x, cell.y})));
  Expr largest = none;
  for (int lane = 0; lane < lanes; ++lane) largest = max(largest, most(in_task({lane})));
  crowding.is_crowded = Func("is_crowded");
  crowding.is_crowded(in_task({})) = largest > most_plain_terms;
}

}  // namespace poolgen::core
