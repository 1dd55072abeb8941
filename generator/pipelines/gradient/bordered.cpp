#include "generator/pipelines/gradient/bordered.h"

#include "generator/pipelines/numbers.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

// The values at `at`, checking the spatial axes from `first_axis` on.
Tuple checked(const Func &inside, std::vector<Expr> at, const Border &border, int first_axis) {
  Expr is_inside = Internal::const_true();
  for (int axis = first_axis; axis < 3; ++axis) {
    Expr &coordinate = at[axis + 1];
    const Expr wanted = coordinate;
    if (border.overhangs[axis].before > 0) {
      is_inside = is_inside && wanted >= 0;
      coordinate = max(likely(coordinate), 0);
    }
    if (border.overhangs[axis].after > 0) {
      is_inside = is_inside && wanted < border.extents[axis];
      coordinate = min(likely(coordinate), border.extents[axis] - 1);
    }
  }
  std::vector<Expr> values = values_of(inside(at));
  for (size_t i = 0; i < values.size(); ++i) {
    if (!border.values[i].defined() || Internal::is_const_one(is_inside)) continue;
    values[i] = select(is_inside, likely(values[i]), border.values[i]);
  }
  return Tuple(values);
}

}  // namespace

BorderedStage define_bordered(const Func &inside, const WindowVars &vars, const Border &border,
                              int row_lanes, KernelInterface &kernel) {
  const auto &[c, w, h, d, n] = vars;
  BorderedStage stage{Func(inside.name() + "_bordered"), {}, {}};
  if (row_lanes == 0) {
    stage.values(vars.all()) = checked(inside, {c, w, h, d, n}, border, 0);
    return stage;
  }

  std::vector<Expr> unset;
  std::vector<Expr> outside;
  for (size_t i = 0; i < border.values.size(); ++i) {
    const Type type = inside.types()[i];
    unset.push_back(undef(type));
    outside.push_back(border.values[i].defined() ? border.values[i] : Internal::make_zero(type));
  }
  stage.values(vars.all()) = Tuple(unset);

  const Expr &width = border.extents[0];
  const auto known = Internal::as_const_int(width);
  const int lanes = std::min(row_lanes, narrow_extent(known.value_or(row_lanes)));
  if (!known && lanes > 1) kernel.require(width >= lanes);
  if (const Overhang &ends = border.overhangs[0]; ends.any()) {
    const int before = narrow_extent(ceil_div(ends.before, lanes));
    const int after = narrow_extent(ceil_div(ends.after, lanes));
    stage.margins = RDom(0, lanes, -before, before + after, "margin");
    const Expr start = stage.margins.y * lanes + select(stage.margins.y < 0, 0, width);
    stage.values(c, start + stage.margins.x, h, d, n) = Tuple(outside);
  }
  stage.interior = RDom(0, lanes, 0, Internal::simplify((width + lanes - 1) / lanes), "interior");
  const Expr column = min(stage.interior.y * lanes, width - lanes) + stage.interior.x;
  stage.values(c, column, h, d, n) = checked(inside, {c, column, h, d, n}, border, 1);
  return stage;
}

}  // namespace poolgen::core
