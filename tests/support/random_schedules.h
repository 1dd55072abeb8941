// Schedules from the whole space that a user or a tuning file may name.
#pragma once

#include "schedules/schedule.h"
#include "tools/check/reference/random_problems.h"

namespace poolgen::core {

// The largest values mostly unroll further, which makes a kernel slow to compile.
enum class Reach { near_the_rules, whole_range };

// Any algorithm that applies, with a few of its parameters moved from the rules' choice.
Schedule random_schedule(const Problem &problem, Target target, Random &random,
                         Reach reach = Reach::near_the_rules);

}  // namespace poolgen::core
