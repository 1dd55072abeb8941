#include "tools/tuner/space.h"

#include <string_view>

#include "schedules/cases.h"
#include "schedules/streaming.h"

namespace poolgen::core {

SearchSpace::SearchSpace(const Problem &problem, Target target)
    : problem_(problem), target_(target), rules_choice_(default_schedule(problem, target)) {
  const Problem leading = leading_case(problem, target);
  // Streaming such an output may speed this layer up, but only at the next one's expense.
  const bool stays_cached =
      !problem.op.has(Trait::boxes) && traffic_bytes(leading) <= last_cache_bytes;
  for (const Algorithm *algorithm : applicable_algorithms(leading, target)) {
    Family family{parse_schedule(algorithm->name, problem, target), {}};
    for (const Choice &choice : algorithm->choices(leading, target)) {
      const bool is_ruled_out =
          choice.name == std::string_view(optional::stream.name) && stays_cached;
      if (choice.lowest < choice.highest && !is_ruled_out) family.choices.push_back(choice);
    }
    families_.push_back(std::move(family));
  }
}

std::string SearchSpace::short_text(const Schedule &schedule) const {
  Schedule changes = schedule;
  for (const Family &family : families_) {
    if (family.start.algorithm != schedule.algorithm) continue;
    for (const auto &[name, value] : family.start.parameters) {
      if (schedule[name] == value) changes.parameters.erase(name);
    }
  }
  return format_schedule(changes);
}

std::optional<Schedule> SearchSpace::parse(const std::string &text) const {
  try {
    return parse_schedule(text, problem_, target_);
  } catch (const ScheduleError &) {
    return std::nullopt;
  }
}

}  // namespace poolgen::core
