#include "schedules/cases.h"

#include <algorithm>
#include <iterator>

#include "runtime/problem/extents.h"
#include "schedules/algorithms.h"
#include "schedules/gpu/cases.h"
#include "schedules/gradient/cases.h"
#include "schedules/roi/cases.h"
#include "schedules/stand_ins.h"
#include "schedules/window/cpu_cases.h"
#include "schedules/window/cpu_rules.h"
#include "schedules/window/partials.h"

namespace poolgen::core {

namespace {

using Problems = std::vector<Problem>;

void append(Problems &problems, const Problems &more) {
  problems.insert(problems.end(), more.begin(), more.end());
}

Problems sizes_of(const Problem &problem, Target target) {
  if (problem.open.global && is_window_reduction(problem)) return global_sizes(problem, target);
  return is_gpu(target) ? gpu_sizes(problem) : training_sizes(problem, target);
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
  const Problems sizes = sizes_of(image, target);
  if (is_gpu(target)) append(cases, large_gpu_sizes(image));
  Problems pinned;
  for (const int stride : common_strides(image)) {
    const Problem sized = sizes_of(with_stride(image, stride), target).front();
    if (has_valid_windows(sized)) pinned.push_back(sized);
  }
  append(cases, pinned);
  if (pinned.empty() || sizes.size() == 1) cases.push_back(sizes.front());
  if (may_be_global(image)) cases.push_back(sizes_of(as_global(image), target).front());
  cases.insert(cases.end(), sizes.begin() + 1, sizes.end());
  if (is_gpu(target)) append(cases, few_channel_gpu_sizes(image));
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

// Only the leading case has twins for large batches. On a GPU the others are scheduled for such a
// batch, since a small one takes about as long as its launch whatever the schedule.
Schedule later_schedule(const Problem &image, Target target) {
  const Case alone{image, schedule_for_case("", image, target)};
  if (!is_gpu(target) || image.open.global) return alone.schedule;
  constexpr int64_t large_batch_elements = 1 << 24;
  Problem batch = image;
  batch.shape.batch = std::max<int64_t>(large_batch_elements / x_elements(image), 1);
  return algorithm_of(alone.schedule).applies(batch, target)
             ? schedule_in_batch(alone, batch, target)
             : alone.schedule;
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

bool is_cpu_window(const Problem &image, Target target) {
  return !is_gpu(target) && is_window_reduction(image) && has_open_images(image) &&
         !image.open.global;
}

bool is_fixed(const Problem &problem) {
  return problem.shape.batch == 0 || (!is_open(problem) && !problem.strided);
}

}  // namespace

Problem leading_case(const Problem &problem, Target target) {
  if (is_fixed(problem)) return problem;
  if (problem.op.has(Trait::boxes)) return leading_roi_case(problem, target);
  const Problem image = one_image(problem);
  return is_cpu_window(image, target) ? leading_window_case(image, target)
                                      : likely_cases(image, target).front();
}

std::vector<Case> cases_of(const Problem &problem, Target target, const Schedule &schedule) {
  if (is_fixed(problem)) {
    std::vector<Case> cases = {{problem, schedule, 0, true}};
    add_case_without_scratch(cases);
    return cases;
  }
  if (problem.op.has(Trait::boxes)) return roi_cases(problem, target, schedule);
  const Problem image = one_image(problem);
  std::vector<Case> cases;
  if (is_cpu_window(image, target)) {
    cases = cpu_window_cases(image, target, schedule);
  } else {
    for (const Problem &likely : likely_cases(image, target)) {
      cases.push_back({likely, cases.empty() ? schedule : later_schedule(likely, target)});
    }
  }
  if (!has_open_images(image)) cases.back().is_last_resort = true;
  if (!cases.back().is_last_resort) cases.push_back(last_resort(image, target));
  add_large_twins(cases, target);
  add_case_without_scratch(cases);
  if (is_cpu_window(image, target)) {
    const std::vector<Case> special = special_window_cases(image, target, schedule);
    cases.insert(cases.begin(), special.begin(), special.end());
  }
  // Classifiers keep an adaptive layer that does nothing at the size that they were trained on.
  if (image.op.adaptive && window_geometry(image).has_open_pixels() && !is_gpu(target)) {
    Problem same = with_stand_ins(with_input_as_output(image), {1, 1, 64});
    same.strided = false;
    cases.insert(cases.begin(), {same, schedule_for_case("", same, target)});
  }
  return cases;
}

}  // namespace poolgen::core
