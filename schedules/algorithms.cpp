#include "schedules/algorithms.h"

namespace poolgen::core {

Rules empty_rules() {
  return {[](const Problem &problem, Target) { return problem.shape.batch == 0; }, nullptr,
          [](const Problem &, Target) { return std::vector<Choice>{}; }};
}

const std::vector<Algorithm> &algorithms() {
#define POOLGEN_ALGORITHM(name) {name##_rules(), #name},
  static const std::vector<Algorithm> all = {POOLGEN_ALGORITHMS(POOLGEN_ALGORITHM)};
  return all;
}

}  // namespace poolgen::core
