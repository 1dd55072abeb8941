#include "schedules/gpu/cases.h"

#include <algorithm>

#include "runtime/problem/extents.h"
#include "schedules/gpu/rules.h"
#include "schedules/machine.h"
#include "schedules/stand_ins.h"

namespace poolgen::core {

namespace {

// Up to this many taps, small tiles and even the last resort cost little more than memory does.
constexpr int most_cheap_taps = 16;

bool gains_from_tiles(const Problem &image) {
  const WindowGeometry geometry = window_geometry(image);
  return !image.op.adaptive && !image.open.global && !image.op.has(Trait::expands) &&
         !geometry.has_open_taps() && !has_open_strides(image) && geometry.taps() > most_cheap_taps;
}

// Enough outputs to span the window `windows` times, in whole words.
int outputs_across(const Problem &image, int windows, int least) {
  const WindowAxis window = window_geometry(image).width.window;
  const int64_t outputs = std::max<int64_t>(windows * window.span(), least) / window.stride;
  return static_cast<int>(std::clamp<int64_t>(round_up(outputs, warp_threads), warp_threads, 4096));
}

void add_if_new(std::vector<Problem> &sizes, const Problem &problem) {
  const auto is_same = [&](const Problem &other) {
    return extent_values(other, 0) == extent_values(problem, 0);
  };
  if (std::none_of(sizes.begin(), sizes.end(), is_same)) sizes.push_back(problem);
}

}  // namespace

std::vector<Problem> gpu_sizes(const Problem &image) {
  const int lanes = access_lanes(image.op.type);
  std::vector<Problem> sizes = {with_stand_ins(image, {std::max(2 * lanes, 8), 8, 8 * lanes})};
  const bool has_tiled_planes =
      image.op.layout == Layout::channels_first && gains_from_tiles(image);
  if (has_tiled_planes) add_if_new(sizes, with_stand_ins(image, {13, 13, 8 * lanes}));
  add_if_new(sizes, with_stand_ins(image, {7, 4, has_tiled_planes ? 4 : 8 * lanes}));
  return sizes;
}

std::vector<Problem> large_gpu_sizes(const Problem &image) {
  const WindowGeometry geometry = window_geometry(image);
  if (!gains_from_tiles(image) || !geometry.width.is_open(AxisField::input)) return {};
  if (has_open_adjacent_channels(image) || geometry.channels >= warp_threads) return {};
  const bool is_line = geometry.height.is_trivial();
  const int width = outputs_across(image, 2, is_line ? 2048 : 128);
  const int height = std::clamp(2 * geometry.height.window.size, 16, 64);
  std::vector<Problem> sizes = {with_stand_ins(image, {width, height, 1})};
  // Rows of one channel are read in words only if they are whole words.
  if (geometry.channels == 1) sizes.push_back(with_stand_ins(image, {width - 1, height, 1}));
  if (is_line || width > 128) {
    sizes.push_back(with_stand_ins(image, {outputs_across(image, 1, 96) - 1, height, 1}));
  }
  return sizes;
}

std::vector<Problem> few_channel_gpu_sizes(const Problem &image) {
  if (!gains_from_tiles(image) || !has_open_adjacent_channels(image)) return {};
  const bool is_line = window_geometry(image).height.is_trivial();
  const int width = outputs_across(image, 1, is_line ? 512 : 128);
  const int height = std::clamp(2 * window_geometry(image).height.window.size, 16, 64);
  // The stand-in of 3 serves every larger number too.
  const Problem single = with_channels(image, 1);
  return {with_stand_ins(image, {width, height, is_line ? 2 : 4}),
          with_stand_ins(image, {width, height, 3}), with_stand_ins(single, {width, height, 1}),
          with_stand_ins(single, {width - 1, height, 1})};
}

void add_case_without_scratch(std::vector<Case> &cases) {
  Case whole = cases.back();
  if (whole.schedule.algorithm != algorithm_name::gpu_global || whole.schedule["blocks"] == 1)
    return;
  cases.back().is_last_resort = false;
  whole.schedule.parameters["blocks"] = 1;
  cases.push_back(whole);
}

}  // namespace poolgen::core
