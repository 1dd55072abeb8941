#include "tools/cli/schedule_source.h"

#include <iostream>

#include "generator/support/bad_input.h"
#include "tools/check/runner/cpu_model.h"

namespace poolgen::core {

ScheduleSource::ScheduleSource(const Arguments &arguments)
    : file_(arguments.tuning.value_or("")),
      runs_elsewhere_(!arguments.runner.empty()),
      preferences_{arguments.tuning_device, arguments.tuning_threads.value_or(arguments.threads),
                   arguments.tuning_cold_caches.value_or(arguments.cold_caches)} {
  if (arguments.tuning && file_.empty()) throw BadInput("--tuning needs the name of a file");
  if (arguments.tuning) tuning_ = read_tuning(file_);
  for (const std::string &message : unusable_entries(tuning_)) say("warning", message);
}

TunedSchedule ScheduleSource::choose(const ManifestKernel &kernel, Target target) {
  TunedSchedule choice = choose_schedule(tuning_, kernel, target, preferences_);
  if (choice.source) {
    note_origin(choice.source->first, choice.source->second, target);
  } else if (!choice.warning.empty()) {
    say("warning", choice.warning);
  } else if (!file_.empty() && kernel.schedule.empty()) {
    say("note", file_ + " has no entry for " + kernel.name + " on " + name_of(target) +
                    ", so the default is used");
  }
  return choice;
}

// This machine's model decides only whether there is a note.
void ScheduleSource::note_origin(const TuningKey &key, const TuningEntry &entry, Target target) {
  const std::string start =
      "using " + key.target + " schedules from " + file_ + " that were tuned ";
  const std::string on_device = start + "on \"" + key.device + "\", ";
  if (entry.emulated) {
    say("note", on_device + "an emulator; tune on real hardware for the best");
  } else if (!names_device(preferences_.device, key.device)) {
    say("note", on_device + "another model than \"" + preferences_.device + "\"");
  } else if (preferences_.device.empty() && !is_gpu(target) && !runs_elsewhere_ &&
             key.device != cpu_model()) {
    say("note", on_device + "another CPU model than this machine's; --tuning-device picks a model");
  }
  if (key.threads != preferences_.threads) {
    say("note", start + "with --threads " + std::to_string(key.threads));
  }
  if (key.cold_caches != preferences_.cold_caches) {
    say("note", start + "for " + (key.cold_caches ? "cold" : "warm") + " caches");
  }
}

void ScheduleSource::say(const char *kind, const std::string &message) {
  if (said_.insert(message).second) std::cerr << "poolgen: " << kind << ": " << message << '\n';
}

}  // namespace poolgen::core
