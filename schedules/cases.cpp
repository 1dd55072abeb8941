#include "schedules/cases.h"

#include <algorithm>
#include <iterator>

#include "runtime/problem/extents.h"
#include "schedules/algorithms.h"
#include "schedules/gpu/rules.h"
#include "schedules/gradient/cases.h"
#include "schedules/roi/cases.h"
#include "schedules/stand_ins.h"
#include "schedules/window/cpu_rules.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

namespace {

using Problems = std::vector<Problem>;

int lanes_for(const Problem &problem, Target target) {
  return is_gpu(target) ? access_lanes(problem.op.type) : partial_lanes(problem, target);
}

void append(Problems &list, const Problems &more, size_t most = SIZE_MAX) {
  std::copy_n(more.begin(), std::min(most, more.size()), std::back_inserter(list));
}

// A sum over a whole plane is one loop until its length threatens its accuracy.
Problems global_sizes(const Problem &problem, Target target) {
  const int lanes = lanes_for(problem, target);
  const int side = problem.shape.rank == 1 ? 1 << 17 : 1 << (18 / problem.shape.rank);
  const bool has_pixels = problem.op.layout != Layout::channels_first;
  const int channels = has_pixels ? 8 * lanes : is_gpu(target) ? 16 : lanes;
  Problems sizes = {with_stand_ins(problem, {32, 2, channels})};
  if (is_gpu(target) || (!problem.op.has(Trait::selects) && !is_quantised(problem.op.type))) {
    sizes.push_back(with_stand_ins(problem, {side, side, channels}));
  }
  if (problem.open.channels) {
    sizes.push_back(with_stand_ins(problem, {side, side, has_pixels ? lanes : 1}));
  }
  return sizes;
}

bool has_narrow_pixels(const Problem &problem, int lanes) {
  const bool has_open_pixels = problem.open.channels && problem.op.layout == Layout::channels_last;
  return !has_open_pixels && adjacent_channels(problem) * 2 <= lanes;
}

// The problem at ever smaller sizes, each of which takes narrower vectors or smaller tiles.
Problems sizes_of(const Problem &problem, Target target) {
  const int lanes = lanes_for(problem, target);
  if (problem.open.global && is_window_reduction(problem)) return global_sizes(problem, target);
  Problems sizes;
  const auto add = [&](const StandIns &stand_ins) {
    const Problem sized = with_stand_ins(problem, stand_ins);
    if (sizes.empty() || extent_values(sized, 0) != extent_values(sizes.back(), 0)) {
      sizes.push_back(sized);
    }
  };
  if (is_gpu(target)) {
    // Rows of whole words, then shorter ones of any length. The last resort takes the rest.
    add({std::max(2 * lanes, 8), 8, 8 * lanes});
    add({7, 4, 8 * lanes});
  } else if (has_narrow_pixels(problem, lanes)) {
    add({4 * lanes, 16, 16});
    add({lanes / 2, 1, 1});
    if (lanes > 8) add({4, 1, 1});
  } else {
    add({16, 16, 8 * lanes});
    add({1, 1, lanes});
    if (lanes > 4) add({1, 1, std::max(lanes / 4, 2)});
  }
  return sizes;
}

bool has_open_strides(const Problem &problem) {
  return std::any_of(problem.open.axes.begin(), problem.open.axes.end(),
                     [](const OpenAxis &axis) { return axis.stride || axis.dilation; });
}

// A ceiling over a short fixed input may need a long stride, and wide pads a dilation.
bool has_valid_windows(const Problem &problem) {
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const WindowAxis &window = problem.op.window[axis];
    const bool fits_pads = std::max(window.pad_before, window.pad_after) < window.span();
    if (output_extent(problem, axis) < 1) return false;
    if (!fits_pads && !problem.open.axes[axis].size) return false;
  }
  return true;
}

// Only a known stride loads whole vectors along a row, and lets windows share their taps.
Problems with_common_strides(const Problem &problem, Target target) {
  const int width = problem.shape.rank - 1;
  const OpenAxis &open = problem.open.axes[width];
  std::vector<int> strides = {1};
  if (open.stride) strides.push_back(2);
  const int size = problem.op.window[width].size;
  if (open.stride && !open.size && (size == 3 || size == 4)) strides.push_back(size);

  const bool takes_two = !is_gpu(target) && has_narrow_pixels(problem, lanes_for(problem, target));
  Problems cases;
  for (const int stride : strides) {
    const Problems sizes = sizes_of(with_stride(problem, stride), target);
    if (has_valid_windows(sizes.front())) append(cases, sizes, takes_two ? 2 : 1);
  }
  return cases;
}

// Whether one large window may turn out to be the whole input, as at the end of many networks.
bool may_be_global(const Problem &problem) {
  const WindowGeometry geometry = window_geometry(problem);
  if (!is_window_reduction(problem) || problem.op.adaptive || problem.open.global ||
      problem.strided || (geometry.taps() < 16 && !geometry.has_open_taps())) {
    return false;
  }
  for (int axis = 0; axis < problem.shape.rank; ++axis) {
    const OpenAxis &open = problem.open.axes[axis];
    if (!open.input || (!open.pads && problem.op.window[axis].pad_before > 0)) return false;
  }
  return true;
}

// Every case but the last resort, the likeliest and fastest first.
Problems likely_cases(const Problem &image, Target target) {
  if (!has_open_images(image)) return {image};
  Problems cases;
  if (image.strided) {
    // A slice of a channels-first concatenation has gaps only between its images.
    Problem dense = image;
    dense.strided = false;
    cases.push_back(likely_cases(dense, target).front());
  }
  const bool is_training = !is_window_reduction(image) && !is_gpu(target);
  const Problems sizes = is_training ? training_sizes(image, target) : sizes_of(image, target);
  const Problems pinned = has_open_strides(image) ? with_common_strides(image, target) : Problems();
  append(cases, pinned);
  if (pinned.empty() || sizes.size() == 1) cases.push_back(sizes.front());
  if (may_be_global(image)) cases.push_back(sizes_of(as_global(image), target).front());
  cases.insert(cases.end(), sizes.begin() + 1, sizes.end());
  return cases;
}

Case last_resort(const Problem &image, Target target) {
  // A GPU sizes its blocks by the stand-ins.
  const int extent = is_gpu(target) ? 33 : 1;
  // Only a short stand-in makes a backward pass allow for fewer elements than adaptive windows.
  const int side = image.op.adaptive && image.op.pass == Pass::backward ? 1 : extent;
  Problem problem = with_stand_ins(image, {side, side, extent});
  // No other case takes a window that lies wholly in open pads.
  if (has_open_pads(problem)) problem = with_rounding(problem, Rounding::ceil_keep);
  for (const Algorithm *algorithm : applicable_algorithms(problem, target)) {
    if (algorithm->open_images != OpenImages::all) continue;
    Schedule schedule{algorithm->name, {}};
    for (const Choice &choice : algorithm->choices(problem, target)) {
      const bool is_neutral = choice.role == Choice::Role::neutral;
      schedule.parameters[choice.name] = is_neutral ? choice.value : choice.lowest;
    }
    return {problem, schedule, 0, true};
  }
  throw std::logic_error("no algorithm is a last resort for this problem");
}

bool differ(const Schedule &one, const Schedule &other) {
  return format_schedule(one) != format_schedule(other);
}

const Algorithm &algorithm_of(const Schedule &schedule) {
  return *std::find_if(algorithms().begin(), algorithms().end(),
                       [&](const Algorithm &known) { return known.name == schedule.algorithm; });
}

// What the rules would make of the leading case if it were one image of `batch`. Whatever a tuning
// file has changed stays.
Schedule schedule_in_batch(const Case &leading, const Problem &batch, Target target) {
  const Problem &image = leading.problem;
  Schedule schedule = leading.schedule;
  // Images still run one by one, so an algorithm that counts on the batch's planes will not do.
  const Algorithm &wanted = algorithm_of(schedule_for_case("", batch, target));
  const bool suits_image = wanted.applies(image, target) &&
                           (wanted.preferred == nullptr || wanted.preferred(image, target));
  if (!is_gpu(target) && suits_image && !differ(schedule, schedule_for_case("", image, target))) {
    schedule = schedule_for_case(wanted.name, image, target);
  }
  const Schedule usual = schedule_for_case(schedule.algorithm, image, target);
  const Schedule larger = schedule_for_case(schedule.algorithm, batch, target);
  for (const Choice &choice : algorithm_of(schedule).choices(image, target)) {
    if (choice.role == Choice::Role::batch && schedule[choice.name] == usual[choice.name]) {
      schedule.parameters[choice.name] = larger[choice.name];
    }
  }
  return schedule;
}

// The leading case again, for the least batch that the rules would treat otherwise. A CPU gets
// another for the least that they would treat as they do the largest.
void add_large_twins(std::vector<Case> &cases, Target target) {
  const Case leading = cases.front();
  const int64_t elements = x_elements(leading.problem);
  std::vector<Case> twins;
  for (Problem batch = leading.problem; (batch.shape.batch *= 2) * elements < max_extent;) {
    if (!algorithm_of(leading.schedule).applies(batch, target)) break;
    Case twin = leading;
    twin.schedule = schedule_in_batch(leading, batch, target);
    twin.least_elements = batch.shape.batch * elements;
    if (!differ(twin.schedule, (twins.empty() ? leading : twins.back()).schedule)) continue;
    if (twins.size() == 2) twins.pop_back();
    twins.push_back(twin);
    if (is_gpu(target)) break;
  }
  cases.insert(cases.begin(), twins.rbegin(), twins.rend());
}

// Loops along short rows of open length are mostly upkeep, so small planes go into lanes. So do
// larger ones whose windows would take many shuffles.
void add_small_planes(std::vector<Case> &cases, const Problem &image, Target target) {
  const int lanes = lanes_for(image, target);
  const WindowAxis &window = image.op.window[1];
  if (image.shape.rank != 2 || !image.open.axes[1].input || image.open.global ||
      has_open_strides(image) || image.open.axes[1].size) {
    return;
  }
  const bool is_dear = image.op.adaptive || window.size > 3 || window.stride > 2;
  const bool has_strips = cases.front().schedule.algorithm == algorithm_name::strips;
  const int longest = has_strips ? lanes * 7 / 8 : 15;
  const int side = std::max((is_dear ? 32 : std::max(lanes * 7 / 8, longest)) / window.stride, 3);
  const Problem small = with_stand_ins(image, {side, side, lanes});
  if (small.shape.channels < lanes || !transposed_rules().applies(small, target)) return;
  cases.insert(cases.begin(),
               {small, schedule_for_case(algorithm_name::transposed, small, target)});
}

bool is_fixed(const Problem &problem) {
  return problem.shape.batch == 0 || (!is_open(problem) && !problem.strided);
}

}  // namespace

Problem leading_case(const Problem &problem, Target target) {
  if (is_fixed(problem)) return problem;
  if (problem.op.has(Trait::boxes)) return leading_roi_case(problem, target);
  return likely_cases(one_image(problem), target).front();
}

std::vector<Case> cases_of(const Problem &problem, Target target, const Schedule &schedule) {
  if (is_fixed(problem)) return {{problem, schedule, 0, true}};
  if (problem.op.has(Trait::boxes)) return roi_cases(problem, target, schedule);
  const Problem image = one_image(problem);
  std::vector<Case> cases;
  for (const Problem &likely : likely_cases(image, target)) {
    cases.push_back({likely, cases.empty() ? schedule : schedule_for_case("", likely, target)});
  }
  if (has_open_images(image)) {
    cases.push_back(last_resort(image, target));
  } else {
    cases.back().is_last_resort = true;
  }
  add_large_twins(cases, target);
  add_small_planes(cases, image, target);
  return cases;
}

}  // namespace poolgen::core
