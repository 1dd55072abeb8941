#include "generator/pipelines/roi_forward.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi_values.h"

namespace poolgen::core {

using namespace Halide;

ImageParam map_input(const RoiLayer &layer, int level, KernelInterface &kernel) {
  return kernel.input(level_operand("x", level),
                      {layer.extent(level, roi_columns) * layer.channels,
                       layer.extent(level, roi_rows), layer.images * layer.planes});
}

Expr end_at_level(const RoiLayer &layer, const RoiBox &box, int level, const Expr &end) {
  return layer.levels == 1 ? end : select(box.level == level, end, 0);
}

Turns turns_by_map(const RoiLayer &layer, const ImageParam &rois, const Var &box) {
  const RoiBox checked = read_box(layer, rois, box);
  return {layer.images * layer.levels, checked.image * layer.levels + checked.level};
}

// Every turn asks about every box, so this is brief. Clamping the bits takes care of NaN.
Turns turns_by_row(const RoiLayer &layer, const ImageParam &rois, const Var &box, int count) {
  const double per_map = count / (static_cast<double>(layer.images) * layer.levels);
  const double per_unit = per_map * layer.op.roi.scale / layer.extent(0, roi_rows);
  const Expr map = exact_add(exact_multiply(rois(0, box), static_cast<float>(layer.levels)),
                             cast<float>(read_box(layer, rois, box).level));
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
