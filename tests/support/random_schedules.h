// Schedules from the whole space that a user or a tuning file may name.
#pragma once

#include "schedules/schedule.h"
#include "tools/reference/random_problems.h"

namespace poolgen::core {

// Any algorithm that applies, with a few of its parameters moved from the rules' choice.
Schedule random_schedule(const Problem &problem, Target target, Random &random);

}  // namespace poolgen::core
