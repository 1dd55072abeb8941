// The first cases are the algorithms of fixed problems, for the sizes that suit them. The `sliding`
// algorithm then takes every other size, with ever narrower vectors for shorter rows.
#include "schedules/window/cpu_cases.h"

#include <algorithm>
#include <optional>

#include "runtime/problem/text.h"
#include "schedules/algorithms.h"
#include "schedules/stand_ins.h"
#include "schedules/window/partials.h"
#include "schedules/window/sliding_form.h"

namespace poolgen::core {
namespace {

bool has_narrow_pixels(const Problem &problem, Target target) {
  return !has_open_adjacent_channels(problem) &&
         adjacent_channels(problem) * 2 <= partial_lanes(problem, target);
}

Problem at_usual_size(const Problem &problem, Target target) {
  const int lanes = partial_lanes(problem, target);
  return with_stand_ins(problem, has_narrow_pixels(problem, target) ? StandIns{4 * lanes, 16, 16}
                                                                    : StandIns{16, 16, 8 * lanes});
}

// The problem at each common stride if its own is open, and otherwise as it is. Only a known stride
// loads whole vectors along a row, and lets windows share their taps.
std::vector<Problem> at_known_strides(const Problem &image, Target target) {
  std::vector<Problem> known;
  for (const int stride : common_strides(image)) {
    const Problem pinned = with_stride(image, stride);
    if (has_valid_windows(at_usual_size(pinned, target))) known.push_back(pinned);
  }
  if (known.empty()) known.push_back(image);
  return known;
}

// Loops along short rows of open length are mostly upkeep, so small planes go into lanes. So do
// larger ones whose windows would take many shuffles.
std::optional<Problem> with_small_planes(const Problem &image, Target target,
                                         const Schedule &leading) {
  const int lanes = partial_lanes(image, target);
  const AxisGeometry row = window_geometry(image).width;
  if (image.shape.rank < 2 || !row.is_open(AxisField::input)) return std::nullopt;
  const bool is_dear = row.has_open_window() || row.window.size > 3 || row.window.stride > 2;
  const int longest = leading.algorithm == algorithm_name::strips ? lanes * 7 / 8 : 15;
  const int side =
      std::max((is_dear ? 32 : std::max(lanes * 7 / 8, longest)) / row.window.stride, 3);
  const Problem small = with_stand_ins(image, {side, side, lanes});
  if (small.shape.channels < std::min(lanes, 16) || !transposed_rules().applies(small, target))
    return std::nullopt;
  return small;
}

class CaseList {
 public:
  explicit CaseList(Target target) : target_(target) {}

  void add(const Problem &problem, const Schedule &schedule) {
    const auto is_same = [&](const Case &other) {
      return format_problem(other.problem) == format_problem(problem) &&
             format_schedule(other.schedule) == format_schedule(schedule);
    };
    if (std::none_of(cases.begin(), cases.end(), is_same)) cases.push_back({problem, schedule});
  }

  void add_by_rules(const Problem &problem) {
    add(problem, schedule_for_case("", problem, target_));
  }

  // Reducing first takes rows that fill a vector, so shorter ones need a second case.
  void add_transposed(const Problem &small) {
    Schedule schedule = schedule_for_case(algorithm_name::transposed, small, target_);
    add(small, schedule);
    if (schedule["reduce_first"] != 0) {
      schedule.parameters["reduce_first"] = 0;
      add(small, schedule);
    }
    // A stride can leave a plane fewer outputs than a vector has lanes.
    if (small.op.adaptive || small.strided || has_unit_stride(window_geometry(small).width)) return;
    const Problem tiny = with_stand_ins(small, {1, 1, static_cast<int>(small.shape.channels)});
    cases.push_back({tiny, schedule_for_case("transposed reduce_first=0", tiny, target_)});
  }

  // For rows of at least `width` pixels, of a few channels where those are open. An earlier sliding
  // case may already take all that this one would.
  void add_sliding(const Problem &image, int width) {
    const Problem sized =
        with_stand_ins(image, {width, 16, has_open_adjacent_channels(image) ? 2 : 16});
    if (!sliding_rules().applies(sized, target_)) return;
    const Schedule schedule = schedule_for_case(algorithm_name::sliding, sized, target_);
    const auto covers = [&](const Case &other) {
      const Schedule &its = other.schedule;
      return its.algorithm == algorithm_name::sliding &&
             format_problem(other.problem) == format_problem(sized) &&
             its["lanes"] <= schedule["lanes"] && its["run"] <= schedule["run"] &&
             (its["channels"] == 0) == (schedule["channels"] == 0);
    };
    if (std::none_of(cases.begin(), cases.end(), covers)) cases.push_back({sized, schedule});
  }

  // The last sliding case again, if it takes only windows whose sums of codes are short.
  void add_long_sums() {
    const auto has_short_sums = [](const Case &other) {
      return other.schedule.algorithm == algorithm_name::sliding &&
             other.schedule["short_sums"] != 0;
    };
    const auto found = std::find_if(cases.rbegin(), cases.rend(), has_short_sums);
    if (found == cases.rend()) return;
    Case twin = *found;
    twin.schedule.parameters["short_sums"] = 0;
    cases.push_back(twin);
  }

  // It reads x and writes y one element at a time, and still reduces in whole vectors.
  void add_any_size(Problem image) {
    if (has_open_pads(image)) image = with_rounding(image, Rounding::ceil_keep);
    const Problem sized = with_stand_ins(image, {1, 1, 1});
    if (!sliding_rules().applies(sized, target_)) return;
    const bool by_pixel = has_open_adjacent_channels(image) ||
                          (image.strided && image.op.layout != Layout::channels_first) ||
                          adjacent_channels(image) > 64;
    const std::string text =
        std::string(algorithm_name::sliding) +
        " lanes=1 run=0 turn=0 short_sums=0 channels=" + (by_pixel ? "64" : "0");
    const WindowGeometry geometry = window_geometry(sized);
    // Only the buffers of a fixed window are sure to be large enough.
    const bool is_last = !geometry.width.has_open_window() && !geometry.height.has_open_window() &&
                         !geometry.depth.has_open_window();
    cases.push_back({sized, schedule_for_case(text, sized, target_), 0, is_last});
  }

  std::vector<Case> cases;

 private:
  Target target_;
};

}  // namespace

// A slice of a channels-first concatenation has gaps only between its images, so a strided problem
// leads with a dense one.
Problem leading_window_case(const Problem &image, Target target) {
  Problem dense = image;
  dense.strided = false;
  return at_usual_size(at_known_strides(dense, target).front(), target);
}

std::vector<Case> cpu_window_cases(const Problem &image, Target target, const Schedule &schedule) {
  CaseList list(target);
  Problem leading = leading_window_case(image, target);
  if (schedule.algorithm == algorithm_name::sliding) leading.strided = image.strided;
  list.add(leading, schedule);

  const std::vector<Problem> known = at_known_strides(image, target);
  for (const Problem &pinned : known) {
    const Problem usual = at_usual_size(pinned, target);
    if (format_problem(usual) != format_problem(leading)) list.add_by_rules(usual);
  }
  if (may_be_global(image)) list.add_by_rules(global_sizes(as_global(image), target).front());

  const int lanes = machine_of(target).vector_bytes / partial_bytes(image);
  if (slides_few_channels(window_geometry(image))) list.add_sliding(image, 4 * lanes);
  if (has_open_adjacent_channels(image) && schedule.algorithm == algorithm_name::pixels)
    list.add_by_rules(with_stand_ins(image, {16, 16, 3 * lanes}));
  if (!has_narrow_pixels(image, target))
    list.add_by_rules(with_stand_ins(known.front(), {1, 1, lanes}));
  for (Problem pinned : known) {
    const bool is_dense = has_unit_stride(window_geometry(pinned).width);
    if (has_open_adjacent_channels(pinned) && !is_dense && !has_open_strides(image))
      pinned = with_channels(pinned, 1);
    if (is_dense || !has_open_adjacent_channels(pinned)) list.add_sliding(pinned, 4 * lanes);
  }
  list.add_sliding(image, 4 * lanes);
  list.add_long_sums();
  // An open window's case is slow to compile, and gains little from short vectors.
  if (!has_open_adjacent_channels(image) && !window_geometry(image).has_open_taps())
    list.add_sliding(image, std::max(lanes / 4, 4));
  list.add_any_size(image);
  return list.cases;
}

std::vector<Case> special_window_cases(const Problem &image, Target target,
                                       const Schedule &leading) {
  CaseList list(target);
  Problem dense = image;
  dense.strided = false;
  const auto add_window = [&](const Problem &known, int size) {
    const Problem pinned = at_usual_size(with_window(known, size), target);
    if (has_valid_windows(pinned)) list.add_by_rules(pinned);
  };
  const std::optional<Problem> small = with_small_planes(dense, target, leading);
  // At an open stride it comes after the common windows, which are faster even on small planes.
  if (small && !has_open_strides(image)) list.add_transposed(*small);
  for (const Problem &known : at_known_strides(dense, target)) {
    for (const int size : common_windows(known)) add_window(known, size);
  }
  if (const OpenAxis &row = image.open.axes[image.shape.rank - 1]; row.size && row.stride) {
    // Larger tiles, as in patch embeddings and thumbnails.
    const Problem tiled = with_stride(dense, 4);
    if (image.shape.rank < 3 && common_windows(tiled) == std::vector{4}) add_window(tiled, 4);
  }
  if (small && has_open_strides(image)) list.add_transposed(*small);
  if (const auto strided = with_small_planes(image, target, leading); strided && image.strided)
    list.add_transposed(*strided);
  return list.cases;
}

}  // namespace poolgen::core
