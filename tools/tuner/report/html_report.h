// The page that `bench` and `tune` write for --report: one file, with no script and nothing to
// load.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generator/manifest/tuning_file.h"
#include "tools/tuner/report/peer_times.h"

namespace poolgen::core {

// A benchmark's result takes the form of a tuning entry too.
struct ReportedLayer {
  std::string name;
  TuningKey key;
  TuningEntry result;
  std::string trouble;  // why it has no cost
};

std::string html_report(const std::string &title, const std::vector<ReportedLayer> &layers,
                        const std::optional<PeerTimes> &peers);

}  // namespace poolgen::core
