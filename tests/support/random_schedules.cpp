#include "tests/support/random_schedules.h"

#include <algorithm>

#include "schedules/algorithms.h"
#include "schedules/cases.h"

namespace poolgen::core {

Schedule random_schedule(const Problem &problem, Target target, Random &random, Reach reach) {
  const Problem leading = leading_case(problem, target);
  const std::vector<const Algorithm *> candidates = applicable_algorithms(leading, target);
  const Algorithm &algorithm =
      *candidates[random.integer(0, static_cast<int64_t>(candidates.size()) - 1)];
  Schedule schedule = parse_schedule(algorithm.name, problem, target);
  for (const Choice &choice : algorithm.choices(leading, target)) {
    if (!random.one_in(3)) continue;
    const int highest = reach == Reach::whole_range && random.one_in(4)
                            ? choice.highest
                            : std::min(choice.highest, 2 * schedule[choice.name] + 2);
    schedule.parameters[choice.name] = static_cast<int>(random.integer(choice.lowest, highest));
  }
  return schedule;
}

}  // namespace poolgen::core
