// The rules for windows that cover a whole plane.
#include "schedules/window/cpu_rules.h"
#include "schedules/window/layer.h"

namespace poolgen::core {

namespace {

bool is_global(const Problem &problem, Target target) {
  return on_cpu(problem, target) && window_geometry(problem).is_global();
}

// The pixels that lie one after another.
int64_t adjacent_pixels(const WindowLayer &layer) {
  return layer.is_strided ? layer.width.input : layer.pixels();
}

// Whole vectors of planes, unless the last tile would then repeat much of the one before it.
int planes_in_tile(const WindowLayer &layer, int lanes) {
  if (layer.has_open_planes()) return lanes;
  const int whole = lanes * even_part(ceil_div(layer.planes, lanes), 4);
  const bool repeats_much = round_up(layer.planes, whole) * 8 > int64_t{layer.planes} * 9;
  return repeats_much ? even_part(layer.planes, int64_t{4} * lanes) : whole;
}

}  // namespace

Rules global_runs_rules() {
  return {[](const Problem &problem, Target target) {
            return is_global(problem, target) && adjacent_channels(problem) < 128 &&
                   !window_geometry(problem).has_open_channels;
          },
          [](const Problem &problem, Target target) {
            const WindowLayer layer(problem, target);
            return layer.channels == 1 ||
                   (layer.channels % layer.lanes != 0 && layer.channels < 4 * layer.lanes &&
                    layer.pixels() >= int64_t{8} * layer.lanes);
          },
          [](const Problem &problem, Target target) -> std::vector<Choice> {
            const WindowLayer layer(problem, target);
            const int lanes = fitting_lanes(adjacent_pixels(layer), layer.lanes);
            // Folding several planes at once matters only where it is much of the work.
            const bool is_small = layer.channels == 1 && layer.pixels() < int64_t{64} * lanes;
            const int few_planes = layer.is_strided && !layer.has_open_planes() ? 4 : 1;
            return {{"lanes", lanes, 1, between_one_and(128, adjacent_pixels(layer))},
                    {"group", is_small && layer.has_open_pixels() ? 1 : 8, 1, 16},
                    {"planes", is_small ? planes_in_tile(layer, lanes) : few_planes, 1,
                     between_one_and(256, layer.planes)},
                    keys_choice(false)};
          },
          OpenImages::some};
}

Rules global_channels_rules() {
  return {is_global, nullptr,
          [](const Problem &problem, Target target) -> std::vector<Choice> {
            const WindowLayer layer(problem, target);
            // A group of codes is summed in 16 bits, whatever the total needs.
            const bool sums_groups = layer.sums_codes && layer.bytes == 4;
            const int lanes = fitting_lanes(layer.channels, layer.lanes * (sums_groups ? 2 : 1));
            const int vectors = static_cast<int>(ceil_div(layer.channels, lanes));
            // NEON's registers hold a whole tile's totals. On x86 they stay in the first cache,
            // and a step takes several pixels so that they are seldom stored.
            const bool in_registers = !layer.machine.has(Ability::memory_operands);
            const int most = in_registers ? (sums_groups ? 8 : 16) : 2048 / (lanes * layer.bytes);
            const int tile = layer.has_open_channels ? most : even_part(vectors, most);
            const int spare = std::clamp(24 / tile, 1, 4);
            return {lanes_choice(lanes),
                    {"vectors", tile, 1, 1024},
                    {"group",
                     sums_groups    ? 8
                     : in_registers ? spare
                                    : 7,
                     1, 16},
                    keys_choice(false)};
          },
          OpenImages::all};
}

}  // namespace poolgen::core
