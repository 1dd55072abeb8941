// When small channels-first planes are transposed into lanes, and how.
#include <numeric>

#include "schedules/window/cpu_rules.h"
#include "schedules/window/layer.h"

namespace poolgen::core {

namespace {

constexpr int most_transposed_lanes = 32;
constexpr int most_transposed_pixels = 128 * 128;

int transposed_lanes(const WindowLayer &layer) {
  return std::min(layer.lanes, most_transposed_lanes);
}

// Whether rows fill a vector, and reducing them halves what is left to transpose.
bool reduces_first(const WindowLayer &layer) {
  return layer.height.output * 2 <= layer.height.input + 1 && !layer.height.is_trivial() &&
         !layer.repeats_dear_pre && layer.width.input >= transposed_lanes(layer);
}

// Twice the planes would crowd the first cache, and take another round of shuffles.
WindowLayer layer_for_transposing(const Problem &problem, Target target) {
  WindowLayer layer(problem, target);
  if (layer.can_halve_vectors() && !reduces_first(layer)) layer.halve_vectors();
  return layer;
}

// Transposing costs about as much as a 3x3 window. It pays where `direct` and `rows` would leave
// lanes empty, shuffle each tap, or take several passes along the rows.
bool prefers_transposed(const WindowLayer &layer) {
  const AxisGeometry &width = layer.width;
  const int64_t vector_bytes = layer.machine.vector_bytes;
  if (layer.planes < transposed_lanes(layer) || layer.has_powers || layer.has_byte_pairs()) {
    return false;
  }
  if (reduces_first(layer)) {
    // NEON's loads take up to four phases of a row apart by themselves, and AVX-512's shuffles
    // pick words from two vectors at once.
    const bool picks_words = layer.machine.has(Ability::wide_permutes) && layer.bytes >= 4;
    const int longest_cheap_stride =
        layer.machine.has(Ability::structure_loads) || picks_words ? 4 : 2;
    const int lanes = picks_words ? std::min(layer.lanes, 32 / layer.bytes) : layer.lanes;
    const bool shuffles_each_tap =
        !layer.machine.has(Ability::structure_loads) && layer.is_f32 && width.windows_overlap();
    return width.adaptive || width.window.stride > longest_cheap_stride ||
           width.output * 4 <= lanes * (shuffles_each_tap ? 6 : 3);
  }
  // The pixels of a column must not compete for the same few cache lines.
  const int64_t rows_in_a_set =
      layer.height.input * std::gcd<int64_t>(width.input * vector_bytes, page_bytes) / page_bytes;
  if (rows_in_a_set > 4 || layer.pixels() * vector_bytes > 2 * layer.machine.l1_bytes) return false;
  if (width.input < layer.lanes * (layer.repeats_dear_pre ? 2 : 1) || width.adaptive) return true;
  return width.overlap() > (layer.is_max ? 3 : 5) && layer.bytes < 8;
}

// A task is `lanes` planes.
std::vector<Choice> transposed_choices(const WindowLayer &layer) {
  // Memory would idle while a task computes, so each fetches the next one's part of a large
  // operand.
  const auto lines_of_task = [&](int64_t bytes) {
    const bool helps = layer.machine.has(Ability::prefetches) && bytes > last_cache_bytes / 4;
    const int64_t lines = bytes / layer.planes * transposed_lanes(layer) / cache_line_bytes;
    return helps ? between_one_and(4096, lines) : 0;
  };
  return {{"lanes", transposed_lanes(layer), 1, most_transposed_lanes},
          flag("reduce_first", reduces_first(layer)),
          share_choice("share_w", layer.width, 2, layer.most_shared(layer.width)),
          share_choice("share_h", layer.height, 2, layer.most_shared(layer.height)),
          lines_ahead(optional::read_ahead, lines_of_task(layer.input_bytes())),
          lines_ahead(optional::write_ahead, lines_of_task(layer.output_bytes())),
          keys_choice(layer.width.overlap() > 2 || layer.width.is_open(AxisField::size))};
}

}  // namespace

Rules transposed_rules() {
  return {[](const Problem &problem, Target target) {
            if (!on_cpu(problem, target) || has_margins(problem)) return false;
            const WindowGeometry geometry = window_geometry(problem);
            return geometry.channels == 1 && !geometry.has_open_channels &&
                   geometry.pixels() <= most_transposed_pixels;
          },
          [](const Problem &problem, Target target) {
            return !window_geometry(problem).has_open_pixels() &&
                   prefers_transposed(layer_for_transposing(problem, target));
          },
          [](const Problem &problem, Target target) {
            return transposed_choices(layer_for_transposing(problem, target));
          },
          OpenImages::some};
}

}  // namespace poolgen::core
