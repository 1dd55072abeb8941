// When the sliding pipeline serves a window, and with which parameters.
#include "schedules/algorithms.h"
#include "schedules/gradient/geometry.h"
#include "schedules/window/layer.h"
#include "schedules/window/sliding_form.h"

namespace poolgen::core {
namespace {

// A fixed window's buffers are as large as it needs, up to this.
constexpr int64_t most_buffer_bytes = 32 << 20;
constexpr int key_bytes = 8;  // of a winner's rank and place

// What the rules look at.
struct Layer : WindowGeometry {
  Layer(const Problem &problem, Target target)
      : WindowGeometry(sliding_windows(problem)),
        machine(machine_of(target)),
        bytes(problem.op.indices.present ? key_bytes : partial_bytes(problem)),
        // Codes are summed along a row in twice their width, even where the whole window needs
        // more.
        lanes(machine.vector_bytes /
              (sums_codes(problem.op) ? 2 * element_bytes(problem.op.type) : bytes)),
        can_turn(problem.shape.rank == 1 && has_pixels(*this) && !width.adaptive &&
                 width.window.size <= longest_sliding_chain &&
                 width.window.span() + width.window.stride <= 1 << 14) {}

  Machine machine;
  int bytes;  // of a partial result
  int lanes;
  bool can_turn;
};

// How many windows hold each element along an axis.
int overlap_of(const AxisGeometry &axis) {
  if (axis.adaptive) return 1;
  return axis.has_open_size() ? INT32_MAX : axis.window.size / axis.window.stride;
}

// A picture has few planes, and so its rows are likely to be long.
bool is_image(const WindowGeometry &geometry) {
  return has_pixels(geometry) || (!geometry.has_open_planes() && geometry.planes < 8);
}

// The longest run that fits in every window, and between any two. 0 if the rows do not allow runs.
int longest_run(const WindowGeometry &geometry) {
  const AxisGeometry &row = geometry.width;
  if (has_pixels(geometry) || row.window.dilation > 1 || row.is_open(AxisField::dilation)) return 0;
  const int shortest =
      row.adaptive ? row.input / row.output : std::min(row.window.size, row.window.stride);
  return shortest >= 2 ? fitting_lanes(shortest, 64) : 0;
}

bool has_terms(const Problem &problem) {
  const Op &op = problem.op;
  if (writes_window_indices(problem)) {
    return op.type != DataType::f64 && op.indices.order == IndexOrder::row &&
           op.indices.scope != IndexScope::window;
  }
  if (op.pass == Pass::forward || !op.has(Trait::averages)) return is_window_reduction(problem);
  const WindowGeometry geometry = window_geometry(problem);
  const bool has_plain_padding =
      op.pad_mode == PadMode::none || (op.pad_mode == PadMode::constant && !geometry.has_margins());
  return has_plain_padding && has_unit_stride(geometry.width) && has_unit_stride(geometry.height) &&
         has_unit_stride(geometry.depth) && !geometry.has_open_taps();
}

bool applies(const Problem &problem, Target target) {
  if (is_gpu(target) || !has_terms(problem) || problem.open.global) return false;
  const Layer layer(problem, target);
  const int64_t rows = int64_t{layer.height.window.size} * layer.depth.window.size;
  const int64_t line = layer.width.window.span() + int64_t{2} * 64 * layer.width.window.stride;
  const int64_t ring =
      (layer.height.window.span() + layer.height.window.stride) * std::max(layer.channels, 256);
  return rows <= longest_sliding_chain &&
         std::max(line * layer.channels, ring) <= most_buffer_bytes / key_bytes;
}

bool is_preferred(const Problem &problem, Target target) {
  const Layer layer(problem, target);
  const AxisGeometry &width = layer.width;
  const int across = overlap_of(width), down = overlap_of(layer.height);
  if (!is_window_reduction(problem)) return std::max(across, down) > 12;
  if (std::max(across, down) > 24) return true;
  const WindowLayer usual(problem, target);
  if (usual.repeats_dear_pre) return true;
  if (usual.has_wide_pixels()) return false;
  // A copy would cost a short window along a sequence more than its taps do.
  if (!has_pixels(layer) && layer.height.is_trivial() && layer.depth.is_trivial() &&
      !width.adaptive && !width.has_open_window() && width.window.span() <= 4 &&
      width.window.stride <= 4) {
    return false;
  }
  const bool is_long =
      width.is_open() ? layer.height.is_trivial() : usual.row_bytes() > layer.machine.l1_bytes;
  return is_long || (is_image(layer) && width.is_open()) ||
         (has_pixels(layer) && !has_unit_stride(width)) ||
         (usual.sums_codes && layer.taps() > 200) || width.window.stride >= 16 ||
         overlap_of(layer.depth) > 1;
}

// lanes:    the elements in a vector that reads x or writes y
// channels: vectors of channels in a tile, which takes the pixels one by one; 0 takes whole rows
// turn, short_sums, down, radix, run, line_kb, ring_kb: see SlidingForm
// unroll:   the registers in a vector that goes from one buffer to another
std::vector<Choice> choices(const Problem &problem, Target target) {
  const Layer whole(problem, target);
  const Machine &machine = whole.machine;
  const bool turns =
      whole.can_turn && whole.channels >= 2 * whole.lanes && overlap_of(whole.width) > 4;
  const WindowGeometry layer = sliding_geometry(whole, turns);
  const AxisGeometry &width = layer.width, &height = layer.height;

  const int64_t window_bytes = width.window.span() * layer.channels * whole.bytes;
  const bool is_dense = has_unit_stride(width);
  const bool by_pixel = turns || (layer.channels >= whole.lanes &&
                                  (!is_dense || window_bytes > machine.l1_bytes / 4));
  const int vectors =
      between_one_and(64, machine.l1_bytes / 8 / (width.window.span() * machine.vector_bytes));
  const int64_t row = int64_t{std::min(width.stored(), width.output)} * layer.channels;
  const int run = longest_run(layer) >= whole.lanes / 2 && overlap_of(width) <= 8
                      ? std::min(longest_run(layer), whole.lanes)
                      : 0;
  const bool gathers =
      !has_pixels(layer) && run == 0 &&
      (width.adaptive || width.is_open(AxisField::stride) || width.window.stride > 4);
  int lanes = fitting_lanes(by_pixel ? layer.channels : row,
                            gathers ? std::min(whole.lanes, 8) : whole.lanes);
  // Each step tests for the row's end, so a long row takes two vectors at a time.
  const bool has_long_rows = !width.is_open() || is_image(layer) || height.is_trivial();
  if (is_dense && !by_pixel && has_long_rows && row >= int64_t{4} * lanes)
    lanes = std::min(2 * lanes, 64);

  // A ring lifts and reduces each row of x only once, which pays sooner where that is dear.
  const bool is_dear =
      problem.op.has(Trait::powers) || problem.op.indices.present || !layer.depth.is_trivial();
  Down down = Down::first;
  if (overlap_of(height) > (is_dear ? 1 : 5) ||
      (has_dear_pre(problem.op) && height.window.size > height.window.stride))
    down = overlap_of(height) > 7 ? Down::shared : Down::direct;

  const auto neutral = [](const char *name, int value, int lowest, int highest) {
    return Choice{name, value, lowest, highest, Choice::Role::neutral};
  };
  const bool has_open_sums = sums_codes(problem.op) && layer.has_open_taps();
  const int lines = machine.has(Ability::prefetches) ? 16 : 0;
  // A prefetch for each of several rows would take as long as their loads.
  const bool reads_one_row =
      layer.depth.is_trivial() && (height.is_trivial() || down != Down::first);
  return {
      {"lanes", lanes, 1, 64},
      {"channels", by_pixel ? vectors : 0, 0, problem.op.layout == Layout::channels_first ? 0 : 64},
      flag("turn", turns, whole.can_turn),
      flag("short_sums", has_open_sums, has_open_sums),
      {"run", run, 0, longest_run(layer)},
      neutral("down", static_cast<int>(nearest_down(down, height)), 0, 2),
      neutral("radix", 5, 2, 8),
      neutral("unroll", machine.has(Ability::memory_operands) ? 2 : 4, 1, 4),
      neutral("line_kb", 8, 1, 64),
      neutral("ring_kb", 1024, 16, 1024),
      neutral(optional::read_ahead.name, reads_one_row ? lines : 0, 0, 4096),
      neutral(optional::write_ahead.name, lines, 0, 4096),
      neutral("keys", std::max(overlap_of(width), overlap_of(height)) > 5 ? 1 : 0, 0, 1)};
}

// At stride 1, each element of x is in as many consecutive windows as a window has taps.
AxisGeometry reversed(AxisGeometry axis) {
  std::swap(axis.input, axis.output);
  std::swap(axis.slots[static_cast<int>(AxisField::input)],
            axis.slots[static_cast<int>(AxisField::output)]);
  for (int *pad : {&axis.window.pad_before, &axis.window.pad_after})
    *pad = static_cast<int>(axis.window.span()) - 1 - *pad;
  axis.rounding = Rounding::floor;
  return axis;
}

}  // namespace

WindowGeometry sliding_windows(const Problem &problem) {
  WindowGeometry geometry = window_geometry(problem);
  if (problem.op.pass == Pass::forward) return geometry;
  for (AxisGeometry *axis : {&geometry.width, &geometry.height, &geometry.depth})
    *axis = reversed(*axis);
  return geometry;
}

WindowGeometry sliding_geometry(WindowGeometry geometry, bool turned) {
  if (turned) std::swap(geometry.width, geometry.height);
  return geometry;
}

Down nearest_down(Down down, const AxisGeometry &height) {
  if (height.adaptive || height.is_trivial() || height.is_open(AxisField::dilation))
    return Down::first;
  const bool can_write_out =
      !height.has_open_size() && height.window.size <= longest_unrolled_window;
  if (down == Down::direct && !can_write_out) down = Down::shared;
  if (down != Down::shared || height.window.dilation == 1) return down;
  return can_write_out ? Down::direct : Down::first;
}

SlidingForm sliding_form(const WindowGeometry &unturned, Target target, const Schedule &schedule) {
  const auto power_of_two = [&](const char *name, int64_t most) {
    return schedule[name] == 0
               ? 0
               : schedule.used_as(name, fitting_lanes(most, fitting_lanes(schedule[name], 128)));
  };
  SlidingForm form{};
  form.turned = schedule["turn"] != 0;
  const WindowGeometry geometry = sliding_geometry(unturned, form.turned);
  const int vectors =
      schedule.used_as("channels", std::max(schedule["channels"], form.turned ? 1 : 0));
  const int64_t row =
      int64_t{std::min(geometry.width.stored(), geometry.width.output)} * geometry.channels;
  form.lanes = power_of_two("lanes", vectors > 0 ? geometry.channels : row);
  form.tile_channels = vectors * form.lanes;
  form.vector_bytes = machine_of(target).vector_bytes;
  form.buffer_bytes = form.vector_bytes * power_of_two("unroll", 4);
  form.down = nearest_down(static_cast<Down>(schedule["down"]), geometry.height);
  schedule.used_as("down", static_cast<int>(form.down));
  // A ring also collects strided pixels that are narrower than a vector.
  form.has_ring = form.down != Down::first ||
                  (!form.by_pixel() && has_pixels(geometry) && !has_unit_stride(geometry.width));
  form.short_sums = schedule["short_sums"] != 0;
  form.radix = schedule["radix"];
  const int run = fitting_lanes(schedule["run"], 64);
  const bool can_run = run > 1 && geometry.width.window.size <= longest_sliding_chain * run;
  form.run_lanes = schedule.used_as("run", can_run ? run : 0);
  form.line_bytes = schedule["line_kb"] << 10;
  form.ring_bytes = schedule["ring_kb"] << 10;
  return form;
}

Rules sliding_rules() {
  return {applies, is_preferred, choices, OpenImages::some};
}

}  // namespace poolgen::core
