// Gives each kernel its schedule: the manifest's, else that of --tuning, else the rules'. Notes and
// warnings about the tuning file go to stderr, each once.
#pragma once

#include <set>
#include <string>

#include "generator/manifest/tuning_choice.h"
#include "tools/cli/commands.h"

namespace poolgen::core {

class ScheduleSource {
 public:
  // Both throw BadInput.
  explicit ScheduleSource(const Arguments &arguments);
  TunedSchedule choose(const ManifestKernel &kernel, Target target);

 private:
  void note_origin(const TuningKey &key, const TuningEntry &entry, Target target);
  void say(const char *kind, const std::string &message);

  std::string file_;
  bool runs_elsewhere_;
  Tuning tuning_;
  TuningPreferences preferences_;
  std::set<std::string> said_;
};

}  // namespace poolgen::core
