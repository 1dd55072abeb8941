#include "schedules/cpu/window_rules.h"

#include <algorithm>

#include "schedules/partials.h"

namespace poolgen::core {

namespace {

// What the rules look at.
struct Layer : WindowGeometry {
  Layer(const Problem &problem, Target on)
      : WindowGeometry(window_geometry(problem)),
        target(on),
        machine(machine_of(on)),
        bytes(partial_bytes(problem)),
        lanes(partial_lanes(problem, on)),
        is_max(problem.op.kind == Kind::max) {}

  Target target;
  Machine machine;
  int bytes;  // of a partial result
  int lanes;
  bool is_max;
};

int at_most(int64_t value, int64_t limit) {
  return static_cast<int>(std::max<int64_t>(std::min(value, limit), 1));
}

bool on_cpu(const Problem &problem, Target target) {
  return !is_gpu(target) && is_window_reduction(problem);
}

bool is_global(const Problem &problem, Target target) {
  return on_cpu(problem, target) && window_geometry(problem).is_global();
}

int even_split(int extent, int largest) {
  return static_cast<int>(ceil_div(extent, ceil_div(extent, std::max(largest, 1))));
}

Choice lanes_choice(int lanes) {
  return {"lanes", lanes, 1, 128};
}
Choice keys_choice(bool keys) {
  return {"keys", keys ? 1 : 0, 0, 1};
}
Choice share_choice(const char *name, const AxisGeometry &axis) {
  const int most = axis.window.size > 64 ? 1 : std::min(axis.overlap(), 16);
  return {name, most >= 3 ? even_split(axis.output, most) : 1, 1, most};
}

}  // namespace

Algorithm global_runs_algorithm() {
  return {
      "global_runs",
      [](const Problem &problem, Target target) {
        return is_global(problem, target) && adjacent_channels(problem) < 64;
      },
      [](const Problem &problem, Target target) {
        const Layer layer(problem, target);
        return layer.channels == 1 || (layer.channels < 2 * layer.lanes && layer.pixels() > 256);
      },
      [](const Problem &problem, Target target) -> std::vector<Choice> {
        const Layer layer(problem, target);
        return {
            {"lanes", fitting_lanes(layer.pixels(), layer.lanes), 1, at_most(layer.pixels(), 128)},
            {"group", 8, 1, 16},
            {"planes", layer.channels == 1 ? 4 * layer.lanes : 1, 1, at_most(layer.planes, 256)},
            keys_choice(false)};
      }};
}

Algorithm global_channels_algorithm() {
  return {"global_channels", is_global, nullptr,
          [](const Problem &problem, Target target) -> std::vector<Choice> {
            const Layer layer(problem, target);
            return {lanes_choice(layer.lanes),
                    {"vectors", 64, 1, 1024},
                    {"group", 7, 1, 16},
                    keys_choice(false)};
          }};
}

Algorithm direct_algorithm() {
  return {"direct",
          [](const Problem &problem, Target target) {
            if (!on_cpu(problem, target)) return false;
            const Layer layer(problem, target);
            return layer.taps() <= 64 &&
                   std::max({layer.width.window.size, layer.height.window.size,
                             layer.depth.window.size}) <= longest_unrolled_window;
          },
          [](const Problem &problem, Target target) {
            const Layer layer(problem, target);
            return layer.channels >= layer.lanes && layer.width.overlap() < 4;
          },
          [](const Problem &problem, Target target) -> std::vector<Choice> {
            const Layer layer(problem, target);
            return {lanes_choice(layer.lanes),
                    {"vectors", 1, 1, 16},
                    {"columns", 1, 1, at_most(layer.width.output, 8)},
                    {"rows", 1, 1, at_most(layer.height.output, 16)},
                    {"fold", 0, 0, layer.can_fold_channels() ? 1 : 0},
                    {"width_first", 1, 0, 1},
                    {"peel", 0, 0, 2},{"prefetch", 0, 0, 4096},
                    {"task_axes", layer.planes >= 16 ? 1 : 2, 0, 3},
                    keys_choice(false)};
          }};
}

Algorithm separable_algorithm() {
  return {"separable", on_cpu,
          [](const Problem &problem, Target target) {
            const Layer layer(problem, target);
            return layer.channels >= layer.lanes;
          },
          [](const Problem &problem, Target target) -> std::vector<Choice> {
            const Layer layer(problem, target);
            return {lanes_choice(layer.lanes),
                    {"vectors", 4, 1, 256},
                    share_choice("share_w", layer.width),
                    share_choice("share_h", layer.height),
                    {"blocks_w", 16, 1, 1024},
                    {"blocks_h", 1, 1, 64},{"prefetch", 0, 0, 4096},
                    keys_choice(true)};
          }};
}

Algorithm rows_algorithm() {
  return {"rows", on_cpu, nullptr,
          [](const Problem &problem, Target target) -> std::vector<Choice> {
            const Layer layer(problem, target);
            return {lanes_choice(layer.lanes),
                    share_choice("share_h", layer.height),
                    {"blocks_h", 4, 1, 256},{"prefetch", 0, 0, 4096},
                    {"planes", 1, 1, at_most(layer.planes, 64)},
                    {"radix", layer.width.overlap() > 6 ? 4 : 1, 1, layer.width.adaptive ? 1 : 8},
                    {"fold", 1, 0, layer.can_fold_channels() ? 1 : 0},
                    {"task_axes", layer.planes >= 16 ? 1 : 2, 0, 2},
                    keys_choice(layer.width.overlap() > 3)};
          }};
}

}  // namespace poolgen::core
