#include "generator/manifest/tuning_choice.h"

#include <cmath>
#include <cstring>

#include "generator/support/problem_strings.h"
#include "runtime/problem/text.h"

namespace poolgen::core {
namespace {

double distance(int64_t one, int64_t other) {
  return std::abs(std::log(static_cast<double>(one + 1) / static_cast<double>(other + 1)));
}

// Ties go to the first in the file's order.
const Tuning::value_type *nearest_entry(const Tuning &tuning, const ManifestKernel &kernel,
                                        Target target, const TuningPreferences &wanted) {
  const auto mismatch = [&](const Tuning::value_type &item) {
    const auto &[key, entry] = item;
    return std::make_tuple(!names_device(wanted.device, key.device), entry.emulated,
                           distance(key.threads, wanted.threads),
                           key.cold_caches != wanted.cold_caches,
                           key.boxes && kernel.boxes ? distance(*key.boxes, *kernel.boxes) : 0);
  };
  TuningKey first;
  first.problem = text_of(kernel.problem);
  first.target = name_of(target);
  const Tuning::value_type *nearest = nullptr;
  for (auto item = tuning.lower_bound(first);
       item != tuning.end() && item->first.problem == first.problem &&
       item->first.target == first.target;
       ++item) {
    if (!nearest || mismatch(*item) < mismatch(*nearest)) nearest = &*item;
  }
  return nearest;
}

}  // namespace

bool names_device(const std::string &part, const std::string &model) {
  return strcasestr(model.c_str(), part.c_str()) != nullptr;
}

TunedSchedule choose_schedule(const Tuning &tuning, const ManifestKernel &kernel, Target target,
                              const TuningPreferences &preferences) {
  TunedSchedule choice{schedule_for(kernel, target), nullptr, {}};
  if (!kernel.schedule.empty()) return choice;
  const Tuning::value_type *nearest = nearest_entry(tuning, kernel, target, preferences);
  if (!nearest) return choice;
  try {
    choice.schedule = parse_schedule(nearest->second.schedule, kernel.problem, target);
    choice.source = nearest;
  } catch (const ScheduleError &error) {
    choice.warning = nearest->second.place + "the entry for " + kernel.name +
                     " is no longer valid, so the default is used; tune it again (" + error.what() +
                     ")";
  }
  return choice;
}

std::vector<std::string> unusable_entries(const Tuning &tuning) {
  std::vector<std::string> messages;
  for (const auto &[key, entry] : tuning) {
    Problem problem;
    ProblemError error;
    const std::string start = entry.place + "this entry is not valid, and is passed over: ";
    if (!parse_problem(key.problem, problem, error)) {
      messages.push_back(start + error.message.data());
    } else if (!parse_target(key.target)) {
      messages.push_back(start + "unknown target \"" + key.target + "\"");
    }
  }
  return messages;
}

}  // namespace poolgen::core
