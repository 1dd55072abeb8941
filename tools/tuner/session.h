// Shares one budget among the layers' searches. The layer that has had the least time, in earlier
// runs too, goes next; so wherever a run stops, the next one evens things out.
#pragma once

#include <functional>
#include <vector>

#include "tools/tuner/search.h"

namespace poolgen::core {

struct Session {
  std::function<double()> seconds_left;
  int jobs = 1;  // candidates that compile at once
  // Each gets the search's index. The step must be cut short when only `reserve` seconds are left,
  // and `after_step` follows it even then.
  std::function<void(size_t, double reserve)> before_step;
  std::function<void(size_t)> after_step;

  // Returns when no step is left that fits the time, or when one is cut short.
  void run(std::vector<Search> &searches) const;
};

}  // namespace poolgen::core
