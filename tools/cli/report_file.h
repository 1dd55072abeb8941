// --report and --peers, for `bench` and `tune`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/commands.h"
#include "tools/tuner/report/html_report.h"

namespace poolgen::core {

class ReportFile {
 public:
  // Throws BadInput now for what would fail after the slow work.
  ReportFile(const Arguments &arguments, const std::string &subcommand);

  // Does nothing without --report.
  void write(const std::vector<ReportedLayer> &layers) const;

 private:
  fs::path path_;
  std::string title_;
  std::optional<PeerTimes> peers_;
};

}  // namespace poolgen::core
