// Decides what to try next, from nothing but what has been tried. So a search has no hidden state,
// and resumes from its file.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/tuner/space.h"

namespace poolgen::core {

struct Sample {
  Schedule schedule;
  double ratio = 0;  // its cost over the default's; 0 if it has none
};

// Up to `count` distinct schedules that are not among the samples; none once the space is spent.
std::vector<Schedule> propose(const SearchSpace &space, const std::vector<Sample> &samples,
                              size_t count, uint64_t seed);

}  // namespace poolgen::core
