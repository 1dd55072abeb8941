#include "schedules/roi_cases.h"

#include "schedules/roi_layer.h"
#include "schedules/stand_ins.h"

namespace poolgen::core {

namespace {

Problem sized(Problem problem, const StandIns &stand_ins) {
  problem.shape.batch = 1;
  problem.open.batch = true;
  return with_stand_ins(problem, stand_ins);
}

}  // namespace

// A detector's map is larger than the caches, and has many channels.
Problem leading_roi_case(const Problem &problem) {
  return sized(problem, {160, 128, 64});
}

std::vector<Case> roi_cases(const Problem &problem, Target target, const Schedule &schedule) {
  std::vector<Case> cases = {{leading_roi_case(problem), schedule}};
  const auto add = [&](const char *algorithm, const StandIns &stand_ins) {
    const Problem part = sized(problem, stand_ins);
    cases.push_back({part, schedule_for_case(algorithm, part, target)});
  };
  const RoiLayer layer(problem);
  const bool is_forward = problem.op.pass == Pass::forward;
  const bool has_open_width = layer.has_open_extent(roi_columns);
  const Layout layout = problem.op.layout;

  // For a few channels, or for a pyramid whose top is narrower than a strip.
  if (problem.open.channels || (is_forward && has_open_width && layout != Layout::channels_last)) {
    add("", {2 << (layer.levels - 1), 128, layout == Layout::channels_first ? 4 : 8});
  }
  if (problem.open.channels || has_open_width || layer.has_open_extent(roi_rows)) {
    add(is_forward ? "roi_bins" : "roi_scatter", {1, 16, 1});
  }
  cases.back().is_last_resort = true;
  return cases;
}

}  // namespace poolgen::core
