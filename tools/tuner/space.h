// Every schedule of one problem on one target: each algorithm that applies, with its parameters.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schedules/algorithms.h"
#include "schedules/schedule.h"

namespace poolgen::core {

class SearchSpace {
 public:
  struct Family {
    Schedule start;               // as the rules would set this algorithm
    std::vector<Choice> choices;  // only those that are worth varying
  };

  // Throws ScheduleError if no algorithm applies.
  SearchSpace(const Problem &problem, Target target);

  const Schedule &rules_choice() const { return rules_choice_; }
  const std::vector<Family> &families() const { return families_; }

  // Leaves out the parameters that are as the rules set them.
  std::string short_text(const Schedule &schedule) const;

  // Gives nothing for a schedule that is not in the space.
  std::optional<Schedule> parse(const std::string &text) const;

 private:
  Problem problem_;
  Target target_;
  Schedule rules_choice_;
  std::vector<Family> families_;
};

}  // namespace poolgen::core
