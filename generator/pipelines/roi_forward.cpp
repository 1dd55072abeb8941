#include "generator/pipelines/roi_forward.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi_values.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

ImageParam map_input(const RoiLayer &layer, int level, KernelInterface &kernel) {
  return kernel.input(level_operand("x", level),
                      {layer.extent(level, roi_columns) * layer.channels,
                       layer.extent(level, roi_rows), layer.images * layer.planes});
}

Expr plane_to_read(const RoiLayer &layer, const Packing &packing, const Var &plane) {
  return packing.spare_planes ? min(plane, layer.planes - 1) : plane;
}

Expr is_packed(const RoiLayer &layer, const Packing &packing, const Var &turn,
               const KernelInterface &kernel) {
  Expr packs = Internal::const_false();
  for (int level = 0; level < layer.levels && packing.cells_per_box > 0; ++level) {
    const int64_t cells = int64_t{layer.extent(level, roi_rows)} * layer.extent(level, roi_columns);
    const int64_t least = ceil_div(cells * layer.images * layer.levels, packing.cells_per_box);
    if (least > packing.boxes) continue;
    packs = packs || (turn % layer.levels == level && kernel.boxes() >= narrow_extent(least));
  }
  return packs;
}

PackedStages define_packed(const RoiLayer &layer, const Packing &packing, const RoiVars &vars,
                           const std::function<Expr(const Expr &)> &convert,
                           KernelInterface &kernel) {
  const Var strip("strip");
  const Expr plane =
      vars.turn / layer.levels * layer.planes + plane_to_read(layer, packing, vars.plane);
  PackedStages stages{Func("packed"), {}};
  stages.map(vars.plane, vars.w, vars.h, vars.turn) =
      undef(convert(Internal::make_zero(real_type(layer.op.type))).type());
  for (int level = 0; level < layer.levels; ++level) {
    const int width = layer.extent(level, roi_columns);
    const auto column = [&](const Expr &at) {
      return min(at * packing.cells, width - packing.cells);
    };
    const Expr stored = map_input(layer, level, kernel)(column(strip) + vars.c, vars.h, plane);
    Func loaded("loaded");
    loaded(vars.c, vars.plane, strip, vars.h, vars.turn) = convert(real_of(layer.op, stored));

    RDom copying(0, packing.cells, 0, narrow_extent(ceil_div(width, packing.cells)), 0,
                 layer.extent(level, roi_rows), 0, 2, "copying");
    copying.where(once_if(copying.w, is_packed(layer, packing, vars.turn, kernel) &&
                                         vars.turn % layer.levels == level));
    stages.map(vars.plane, column(copying.y) + copying.x, copying.z, vars.turn) =
        loaded(copying.x, vars.plane, copying.y, copying.z, vars.turn);
    stages.copies.push_back({loaded, copying});
  }
  return stages;
}

Turns turns_of(const RoiLayer &layer, const Packing &packing, int count, const ImageParam &rois,
               const Var &box) {
  const RoiBox checked = read_box(layer, rois, box);
  if (packing.cells_per_box > 0) {
    return {layer.images * layer.levels, checked.image * layer.levels + checked.level};
  }

  // Every turn asks about every box, so this is brief. Clamping the bits takes care of NaN.
  const double per_map = count / (static_cast<double>(layer.images) * layer.levels);
  const double per_unit = per_map * layer.op.roi.scale / layer.extent(0, roi_rows);
  const Expr map = exact_add(exact_multiply(rois(0, box), static_cast<float>(layer.levels)),
                             cast<float>(checked.level));
  const Expr turn = exact_add(
      exact_multiply(map, static_cast<float>(per_map)),
      exact_multiply(exact_add(rois(2, box), rois(4, box)), static_cast<float>(per_unit / 2)));
  const auto last = Internal::reinterpret_bits<int32_t>(static_cast<float>(count - 1));
  return {count, cast<int32_t>(reinterpret<float>(clamp(reinterpret<int32_t>(turn), 0, last)))};
}

PooledStage define_pooled(const RoiLayer &layer, const RoiVars &vars, const RoiPartials &partials,
                          const Func &reduced, const ImageParam &rois, const Turns &turns,
                          KernelInterface &kernel) {
  Func turn_of_box("turn_of_box");
  turn_of_box(vars.box) = turns.count == 1 ? 0 : turns.of_box;
  RDom visit(0, 2, 0, turns.count, "visit");
  visit.where(once_if(visit.x, turn_of_box(vars.box) == visit.y));

  const Partial total = values_of(reduced(vars.c, vars.w, vars.h, vars.plane, vars.box, visit.y));
  std::vector<std::string> names = {"y"};
  Partial values = {stored_of(layer.op, partials.real(total))};
  if (layer.op.indices.present) {
    names.emplace_back("indices");
    values.push_back(stored_index(layer.op, total[1]));
  }
  Func y("pooled");
  y(vars.all()) = unset_like(values);
  y(vars.all()) = Tuple(values);
  kernel.output(names, y, pooled_view(layer, kernel));
  report_bad_boxes(layer, rois, kernel);
  return {y, turn_of_box, visit.x, visit.y, turns.count};
}

}  // namespace poolgen::core
