#include "schedules/algorithm.h"

namespace poolgen::core {

namespace {

Algorithm empty_algorithm() {
  return {"empty", [](const Problem &problem, Target) { return problem.shape.batch == 0; }, nullptr,
          [](const Problem &, Target) { return std::vector<Choice>{}; }};
}

}  // namespace

const std::vector<Algorithm> &algorithms() {
  static const std::vector<Algorithm> all = {
      empty_algorithm(),
  };
  return all;
}

}  // namespace poolgen::core
