// All that a search needs from the world, for one layer. The real one compiles and runs kernels;
// tests have one that only pretends to.
#pragma once

#include <string>
#include <vector>

#include "schedules/schedule.h"

namespace poolgen::core {

struct Measurement {
  std::string fault;  // what went wrong and how to reproduce it; empty if nothing did
  bool slow_to_compile = false;
  std::vector<double> costs;  // one for each heat, in microseconds or instructions
  double stream_cost = 0;

  bool ok() const { return fault.empty() && !slow_to_compile; }
};

// Schedules given together are timed interleaved. Each call throws TimedOut if the run must end.
class Measurer {
 public:
  virtual ~Measurer() = default;

  // Changes whenever a schedule could compile to other code.
  virtual std::string build() const = 0;

  // One guarded call beside the reference, and one short heat. The first schedule is the yardstick,
  // and only the others can be too slow to compile.
  virtual std::vector<Measurement> screen(const std::vector<Schedule> &schedules) = 0;

  // Several longer heats, or a single one if measurements have no noise.
  virtual std::vector<Measurement> race(const std::vector<Schedule> &schedules) = 0;

  // All that `poolgen verify` checks. It gives no costs.
  virtual Measurement verify(const Schedule &schedule) = 0;
};

}  // namespace poolgen::core
