#include "generator/pipelines/roi/taps.h"

#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "generator/pipelines/roi/values.h"

namespace poolgen::core {

using namespace Halide;

namespace {

RDom visited_samples(const RoiLayer &layer, const SampleGrid &grid, int axis) {
  RDom sample(0, layer.most_samples(axis), "visited");
  if (layer.samples[axis] == 0) sample.where(in_range(sample.x, 0, grid.visited));
  return sample;
}

}  // namespace

Expr reciprocal(const Type &real, const Expr &count) {
  return exact_divide(Internal::make_one(real), cast(real, max(count, 1)));
}

RoiBox tabulate_box(const RoiLayer &layer, const ImageParam &rois, const RoiVars &vars,
                    BoxTables &tables) {
  Func checked("checked_box");
  checked(vars.box) = read_box(layer, rois, vars.box).to_tuple(layer);
  tables.per_box.push_back(checked);
  RoiBox box = RoiBox::from_tuple(layer, checked(vars.box));
  box.image = unsafe_promise_clamped(box.image, 0, max(images_of(layer) - 1, 0));
  return box;
}

Func tabulate_samples(const RoiLayer &layer, const SampleGrid &grid, int axis, const RoiVars &vars,
                      const std::function<Tuple(const std::array<Corner, 2> &)> &entry,
                      BoxTables &tables) {
  const auto entry_at = [&](const Expr &step) {
    const Expr sample = first_visited(layer, grid, axis, vars.bin) + step;
    return entry(corners_at(layer, grid, sample_position(grid, vars.bin, sample)));
  };
  Func table("samples");
  if (layer.takes_any_map && layer.has_open_samples(axis)) {
    table(vars.bin, vars.sample, vars.box) = entry_at(vars.sample);
    return table;
  }
  const RDom visited = visited_samples(layer, grid, axis);
  const Tuple values = entry_at(visited.x);
  table(vars.bin, vars.sample, vars.box) = unset_like(values.as_vector());
  table(vars.bin, visited.x, vars.box) = values;
  tables.per_bin.push_back(table);
  return table;
}

std::array<Expr, 2> tap_weights(const RoiLayer &layer, const SampleGrid &grid,
                                const std::array<Corner, 2> &corners) {
  const Type real = real_type(layer.op.type);
  const auto &[low, high] = corners;
  std::array<Expr, 2> weights = {low.weight, high.weight};
  if (layer.op.roi.border == RoiBorder::zero) {
    // At the map's edge both corners name the same cell, and share the weight of the inner one.
    const Expr half = exact_multiply(select(low.is_inside, low.weight, high.weight), 0.5F);
    for (Expr &weight : weights) weight = select(low.is_inside && high.is_inside, weight, half);
  }
  for (Expr &weight : weights) {
    weight = cast(real, weight);
    if (layer.is_average()) weight = exact_multiply(weight, reciprocal(real, grid.count));
  }
  return weights;
}

std::array<Corner, 2> as_taps(const RoiLayer &layer, const SampleGrid &grid,
                              const std::array<Corner, 2> &corners) {
  const std::array<Expr, 2> weights = tap_weights(layer, grid, corners);
  const Expr counts = corners[0].is_inside || corners[1].is_inside;
  return {Corner{corners[0].cell, weights[0], counts}, Corner{corners[1].cell, weights[1], counts}};
}

AxisTaps::AxisTaps(const RoiLayer &layer, const RoiBox &box, int axis, const RoiVars &vars,
                   BoxTables &tables)
    : layer_(layer), axis_(axis), vars_(vars), spans_("spans") {
  if (layer.is_pool()) {
    define_pooled(box);
  } else {
    define_sampled(box, tables);
  }
  tables.per_bin.push_back(spans_);
}

void AxisTaps::define_pooled(const RoiBox &box) {
  const auto [begin, end] = pooled_cells(layer_, box, axis_, vars_.bin);
  spans_(vars_.bin, vars_.box) = {begin, end, begin, end,
                                  reciprocal(real_type(layer_.op.type), end - begin)};
}

// A weight of 0 would let a NaN through, so what lies outside the map must not be read at all.
void AxisTaps::define_sampled(const RoiBox &box, BoxTables &tables) {
  const SampleGrid grid = sample_grid(layer_, box, axis_);
  const int beyond = layer_.extent_limit(axis_);
  const auto entry = [&](const std::array<Corner, 2> &corners) -> Tuple {
    const auto &[low, high] = corners;
    const std::array<Expr, 2> weights = tap_weights(layer_, grid, corners);
    const Expr counts = box.is_good && (low.is_inside || high.is_inside);
    return {select(counts, low.cell, beyond), select(counts, high.cell, -1), weights[0],
            weights[1]};
  };
  samples_ = tabulate_samples(layer_, grid, axis_, vars_, entry, tables);

  // Positions never turn back within a bin, so the samples that count are consecutive.
  const RDom step = visited_samples(layer_, grid, axis_);
  const Tuple sample = samples_(vars_.bin, step.x, vars_.box);
  const Expr counts = sample[1] >= 0;
  spans_(vars_.bin, vars_.box) = {step_limit(), 0, beyond, 0};
  const Tuple span = spans_(vars_.bin, vars_.box);
  spans_(vars_.bin, vars_.box) = {min(span[0], select(counts, step.x, step_limit())),
                                  select(counts, step.x + 1, span[1]), min(span[2], sample[0]),
                                  max(span[3], sample[1] + 1)};
}

Expr AxisTaps::begin(const Expr &bin, const Expr &box) const {
  return spans_(bin, box)[0];
}

Expr AxisTaps::end(const Expr &bin, const Expr &box) const {
  return spans_(bin, box)[1];
}

std::vector<WeightedCell> AxisTaps::taps(const Expr &bin, const Expr &step, const Expr &box) const {
  if (layer_.is_pool()) return {{step, spans_(bin, box)[4]}};
  const Tuple sample = samples_(bin, step, box);
  return {{sample[0], sample[2]}, {sample[1], sample[3]}};
}

CellRange AxisTaps::cells(const Expr &bin, const Expr &box) const {
  return {spans_(bin, box)[2], spans_(bin, box)[3]};
}

CellRange AxisTaps::reach(BoxTables &tables) const {
  const RDom bin(0, layer_.bins[axis_], "bin");
  const Var &box = vars_.box;
  Func reach("reach");
  reach(box) = {layer_.extent_limit(axis_), 0};
  reach(box) = {min(reach(box)[0], cells(bin, box).begin), max(reach(box)[1], cells(bin, box).end)};
  tables.per_box.push_back(reach);
  return {reach(box)[0], reach(box)[1]};
}

}  // namespace poolgen::core
