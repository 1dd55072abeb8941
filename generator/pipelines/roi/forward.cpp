#include "generator/pipelines/roi/forward.h"

#include "generator/pipelines/look_ahead.h"
#include "generator/pipelines/numbers.h"
#include "generator/pipelines/ranged_loop.h"
#include "schedules/machine.h"

namespace poolgen::core {

using namespace Halide;

namespace {

int most_cells(const RoiLayer &layer, const Packing &packing) {
  return std::min(layer.most_packed_cells(),
                  most_packed_bytes / (packing.planes * real_type(layer.op.type).bytes()));
}

int packed_cells(const RoiLayer &layer, const Packing &packing) {
  const int most = most_cells(layer, packing);
  return layer.has_open_map() ? most : narrow_extent(std::min<int64_t>(layer.packed_cells(), most));
}

Expr cells_of(const RoiCell &extents, Type type) {
  return Internal::simplify(cast(type, extents[roi_slices]) * extents[roi_rows] *
                            extents[roi_columns]);
}

// Where there are too many to pack, it is any such number.
Expr map_count(const RoiLayer &layer) {
  return Internal::simplify(clamp(images_of(layer), 0, most_packed_maps + 1) * layer.levels);
}

constexpr int regions_along = 4;  // each axis of a volume

// Rounds any f32 down into 0 to `limit` - 1. Clamping the bits takes care of NaN.
Expr whole_below(const Expr &number, int limit) {
  const auto last = Internal::reinterpret_bits<int32_t>(static_cast<float>(limit - 1));
  return cast<int32_t>(reinterpret<float>(clamp(reinterpret<int32_t>(number), 0, last)));
}

// From 0 to 1 for a box whose middle is on the map, and close for boxes that are. Every turn asks
// about every box, so this is brief.
Expr place_in_map(const RoiLayer &layer, const ImageParam &rois, const Var &box) {
  const auto along = [&](int axis) {
    const int first = 1 + roi_columns - axis;
    const Expr sum = exact_add(rois(first, box),
                               rois(layer.is_rotated() ? first : first + layer.shape.rank, box));
    return exact_multiply(sum, layer.op.roi.scale / 2 / cast<float>(map_extent(layer, 0, axis)));
  };
  if (!layer.is_volume()) return along(roi_rows);
  // The regions follow a path that turns back at the end of each row of them.
  Expr region = 0;
  for (const int axis : layer.axes()) {
    const Expr own = whole_below(exact_multiply(along(axis), float{regions_along}), regions_along);
    region = region * regions_along + select(region % 2 == 0, own, regions_along - 1 - own);
  }
  return cast<float>(region) / (regions_along * regions_along * regions_along);
}

}  // namespace

Expr plane_to_read(const RoiLayer &layer, const Packing &packing, const Var &plane) {
  return packing.spare_planes ? min(plane, planes_of(layer) - 1) : plane;
}

Expr is_packed(const RoiLayer &layer, const Packing &packing, const Var &turn,
               const KernelInterface &kernel) {
  Expr packs = Internal::const_false();
  if (packing.cells_per_box == 0) return packs;
  const Expr maps = map_count(layer);
  const Expr room = cells_of(packed_extents(layer), Int(64));
  const int most = most_cells(layer, packing);
  const Expr fits = maps > 0 && maps <= most_packed_maps && room <= most;
  for (int level = 0; level < layer.levels; ++level) {
    const Expr cells = cells_of(map_extents(layer, level), Int(32));
    const Expr least = (min(cells, most) * maps - 1) / packing.cells_per_box + 1;
    const Expr may_pack = Internal::simplify(fits && least <= packing.boxes);
    packs = packs || (may_pack && turn % layer.levels == level && kernel.boxes() >= least);
  }
  return packs;
}

RoiCell packed_extents(const RoiLayer &layer) {
  RoiCell extents = largest_map_extents(layer);
  if (layer.pitch_bits() != 0)
    extents[roi_columns] = Internal::simplify(extents[roi_columns] | layer.pitch_bits());
  return extents;
}

Expr packed_place(const RoiLayer &layer, const Packing &packing, const RoiCell &first, int run) {
  const auto [depth, height, width] = packed_extents(layer);
  const Expr row =
      layer.is_volume() ? first[roi_slices] * height + first[roi_rows] : first[roi_rows];
  return unsafe_promise_clamped(row * width + first[roi_columns], 0,
                                packed_cells(layer, packing) - run);
}

PackedStages define_packed(const RoiLayer &layer, const Packing &packing, const RoiVars &vars,
                           const std::function<Expr(const Expr &)> &convert,
                           KernelInterface &kernel) {
  const Var strip("strip");
  const Expr plane = plane_to_read(layer, packing, vars.plane);
  PackedStages stages{Func("packed"), packed_cells(layer, packing), {}};
  stages.map(vars.plane, vars.w, vars.turn) =
      undef(convert(Internal::make_zero(real_type(layer.op.type))).type());
  for (int level = 0; level < layer.levels; ++level) {
    const Expr width = map_extent(layer, level, roi_columns);
    const auto column = [&](const Expr &at) {
      return min(at * packing.cells, width - packing.cells);
    };
    const Expr stored = MapInput(layer, level, kernel)(vars.c, {vars.d, vars.h, column(strip)},
                                                       plane, vars.turn / layer.levels);
    Func loaded("loaded");
    loaded(vars.c, vars.plane, strip, vars.h, vars.d, vars.turn) =
        convert(real_of(layer.op, stored));

    RDom copying({{0, packing.cells},
                  {0, parts_of(width, packing.cells)},
                  {0, map_extent(layer, level, roi_rows)},
                  {0, map_extent(layer, level, roi_slices)},
                  {0, 2}},
                 "copying");
    copying.where(once_if(copying[4], is_packed(layer, packing, vars.turn, kernel) &&
                                          vars.turn % layer.levels == level));
    const Expr first =
        packed_place(layer, packing, {copying.w, copying.z, column(copying.y)}, packing.cells);
    stages.map(vars.plane, first + copying.x, vars.turn) =
        loaded(copying.x, vars.plane, copying.y, copying.z, copying.w, vars.turn);
    stages.copies.push_back({loaded, copying});
  }
  return stages;
}

std::vector<MapSource> map_sources(const RoiLayer &layer, const Packing &packing,
                                   const RoiVars &vars, const RoiBox &box, PackedStages &packed,
                                   KernelInterface &kernel) {
  const Expr packs = is_packed(layer, packing, vars.turn, kernel);
  const Expr plane = plane_to_read(layer, packing, vars.plane);
  const auto as_read = [&](const RoiCell &extents) {
    return layer.is_flat ? RoiCell{1, 1, cells_of(extents, Int(32))} : extents;
  };
  std::vector<MapSource> sources;
  for (int level = 0; level < layer.levels; ++level) {
    const MapInput x(layer, level, kernel);
    sources.push_back({!packs && box.level == level, as_read(map_extents(layer, level)),
                       [=](const RoiCell &cell) {
                         return real_of(layer.op, x(vars.c, cell, plane, box.image));
                       }});
  }
  if (packing.cells_per_box == 0) return sources;
  RoiLayer by_rows = layer;
  by_rows.is_flat = false;
  packed = define_packed(by_rows, packing, vars, [](const Expr &real) { return real; }, kernel);
  sources.push_back({packs, as_read(packed_extents(layer)), [=](const RoiCell &cell) -> Expr {
                       return packed.map(vars.plane, packed_place(layer, packing, cell, 1),
                                         vars.turn);
                     }});
  return sources;
}

// The first lines of a long row are enough to set the hardware's prefetcher going.
Func define_fetches(const RoiLayer &layer, const Packing &packing, const RoiVars &vars,
                    bool is_wanted, KernelInterface &kernel) {
  const Expr plane = plane_to_read(layer, packing, vars.plane);
  Expr zero = 0;
  for (const Operand &operand : operands_of(layer)) {
    if (!operand.is_output || !is_wanted) continue;
    const ImageParam y = kernel.input(operand.role, pooled_view(layer, kernel));
    const int per_line = cache_line_bytes / element_bytes(operand.type);
    const int columns = std::min(layer.bins[roi_columns], 4 * per_line);
    for (int column = columns - 1; column >= 0; column -= per_line) {
      zero += look_ahead(y(0, column, vars.h, vars.d, plane, vars.box), 0);
    }
  }
  Func fetches("fetches");
  fetches(vars.plane, vars.h, vars.d, vars.box) = zero;
  return fetches;
}

Turns turns_of(const RoiLayer &layer, const Packing &packing, int count, const ImageParam &rois,
               const Var &box) {
  const RoiBox checked = read_box(layer, rois, box);
  const Expr place = place_in_map(layer, rois, box);
  if (packing.cells_per_box > 0) {
    const Expr turns = Internal::simplify(clamp(map_count(layer), 1, most_packed_maps));
    const int rounds = layer.is_volume() ? regions_along * regions_along * regions_along : 1;
    return {turns, narrow_extent(Internal::as_const_int(turns).value_or(most_packed_maps)),
            (checked.image % most_packed_maps * layer.levels + checked.level) % most_packed_maps,
            rounds, rounds == 1 ? 0 : whole_below(place * rounds, rounds)};
  }
  const Expr per_map = count / (cast<float>(max(images_of(layer), 1)) * layer.levels);
  const Expr map = exact_add(exact_multiply(rois(0, box), static_cast<float>(layer.levels)),
                             cast<float>(checked.level));
  return {count, count, whole_below(exact_multiply(exact_add(map, place), per_map), count)};
}

PooledStage define_pooled(const RoiLayer &layer, const RoiVars &vars, const RoiPartials &partials,
                          const Func &reduced, const ImageParam &rois, const Turns &turns,
                          KernelInterface &kernel) {
  Func turn_of_box("turn_of_box");
  turn_of_box(vars.box) = (turns.most == 1 ? 0 : turns.of_box) * turns.rounds + turns.round_of_box;
  RDom visit(0, 2, 0, turns.rounds, 0, turns.count, "visit");
  visit.where(once_if(visit.x, turn_of_box(vars.box) == visit.z * turns.rounds + visit.y));

  const Partial total =
      values_of(reduced(vars.c, vars.w, vars.h, vars.d, vars.plane, vars.box, visit.z));
  std::vector<Role> roles = {Role::y};
  Partial values = {stored_of(layer.op, partials.real(total))};
  if (layer.op.indices.present) {
    roles.push_back(Role::indices);
    values.push_back(stored_index(layer.op, total[1]));
  }
  Func y("pooled");
  y(vars.all()) = unset_like(values);
  y(vars.all()) = Tuple(values);
  kernel.output(roles, y, pooled_view(layer, kernel));
  report_bad_boxes(layer, rois, kernel);
  return {y, turn_of_box, visit.x, visit.y, visit.z, turns.most, turns.rounds};
}

}  // namespace poolgen::core
