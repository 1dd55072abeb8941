#include "schedules/roi/cases.h"

#include "schedules/algorithms.h"
#include "schedules/roi/layer.h"
#include "schedules/stand_ins.h"

namespace poolgen::core {

namespace {

Problem sized(Problem problem, const StandIns &stand_ins) {
  problem.shape.batch = 1;
  problem.open.batch = true;
  return with_stand_ins(problem, stand_ins);
}

}  // namespace

// A detector's map is larger than the caches, and has many channels. A GPU's block takes a few
// cells, whatever the map.
Problem leading_roi_case(const Problem &problem, Target target) {
  return sized(problem, is_gpu(target) ? StandIns{16, 16, 64} : StandIns{160, 128, 64});
}

std::vector<Case> roi_cases(const Problem &problem, Target target, const Schedule &schedule) {
  std::vector<Case> cases = {{leading_roi_case(problem, target), schedule}};
  const auto add = [&](const char *algorithm, const StandIns &stand_ins) {
    const Problem part = sized(problem, stand_ins);
    cases.push_back({part, schedule_for_case(algorithm, part, target)});
  };
  const RoiLayer layer(problem);
  const bool is_forward = problem.op.pass == Pass::forward;
  const bool has_open_width = layer.has_open_extent(roi_columns);
  const Layout layout = problem.op.layout;

  if (is_gpu(target)) {
    // The last resort loads no whole words, which channels and strides might not fill.
    if (problem.open.channels) add("", {16, 16, 8});
    if (problem.open.channels || layer.has_gaps()) add("", {16, 16, 1});
  } else {
    // The crops of a grey picture or a scan, and of a colour picture.
    for (const int channels : {1, 3}) {
      if (!problem.open.channels || block_of(layout) > 1 || (channels == 3 && layer.is_volume()))
        continue;
      const Problem picture = with_channels(leading_roi_case(problem, target), channels);
      cases.push_back({picture, schedule_for_case("", picture, target)});
    }
    // For a few channels, or for a pyramid whose top is narrower than a strip.
    const bool has_wide_strips = is_forward && layout != Layout::channels_last;
    if (problem.open.channels || (has_wide_strips && has_open_width)) {
      add("", {2 << (layer.levels - 1), 128, layout == Layout::channels_first ? 4 : 8});
    }
    // Scans of a few modalities.
    if (layer.is_volume() && problem.open.channels) add("", {8, 128, 2});
    if (problem.open.channels || layer.has_open_map()) {
      add(is_forward ? algorithm_name::roi_bins : algorithm_name::roi_scatter, {1, 16, 1});
    }
  }
  cases.back().is_last_resort = true;
  return cases;
}

}  // namespace poolgen::core
