#include "tools/tuner/space.h"

#include "schedules/cases.h"

namespace poolgen::core {

SearchSpace::SearchSpace(const Problem &problem, Target target)
    : problem_(problem), target_(target), rules_choice_(default_schedule(problem, target)) {
  const Problem leading = leading_case(problem, target);
  for (const Algorithm *algorithm : applicable_algorithms(leading, target)) {
    Family family{parse_schedule(algorithm->name, problem, target), {}};
    for (const Choice &choice : algorithm->choices(leading, target)) {
      if (choice.lowest < choice.highest) family.choices.push_back(choice);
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
