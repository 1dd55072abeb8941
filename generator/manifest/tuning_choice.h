// Picks a kernel's schedule from a tuning file. The pick depends on the file and the preferences
// alone, never on this machine, so a build gives the same bytes everywhere.
#pragma once

#include <string>
#include <vector>

#include "generator/manifest/manifest.h"
#include "generator/manifest/tuning_file.h"

namespace poolgen::core {

// Where the library will run. The nearest entry serves if none matches.
struct TuningPreferences {
  std::string device;  // any part of the model's name, in any letter case; empty prefers none
  int threads = 1;
  bool cold_caches = false;
};

struct TunedSchedule {
  Schedule schedule;
  const Tuning::value_type *source = nullptr;  // null if the manifest or the rules chose
  std::string warning;                         // about an entry that is no longer valid
};

// A schedule that the manifest gives comes first. Throws BadInput as schedule_for does.
TunedSchedule choose_schedule(const Tuning &tuning, const ManifestKernel &kernel, Target target,
                              const TuningPreferences &preferences);

bool names_device(const std::string &part, const std::string &model);

// A message for each entry whose problem or target this version of poolgen does not know.
std::vector<std::string> unusable_entries(const Tuning &tuning);

}  // namespace poolgen::core
