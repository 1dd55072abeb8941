// The measurer that compiles candidates here, in parallel, and then has poolgen-runner check and
// time them while nothing else of ours runs.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "generator/library/library.h"
#include "generator/worker/worker.h"
#include "tools/check/harness/harness.h"
#include "tools/check/harness/runner_link.h"
#include "tools/tuner/measurer.h"

namespace poolgen::core {

// Where one target's kernels run. All its layers share it.
class Testbed {
 public:
  // Asks the runner what it runs on. Throws RunnerError if that cannot run the target, and BadInput
  // for settings that mean nothing under an emulator.
  Testbed(HarnessOptions options, int jobs, std::function<double()> seconds_left);

  const HarnessOptions &options() const { return options_; }
  int jobs() const { return jobs_; }
  const Worker &worker() const { return worker_; }
  const std::string &device() const { return device_; }
  bool is_emulated() const { return is_emulated_; }
  bool counts_instructions() const { return link_.is_emulated(); }

  // These two throw TimedOut once the run must end.
  double seconds_left() const;
  std::vector<Answer> exchange(const Work &work);

 private:
  HarnessOptions options_;
  int jobs_;
  std::function<double()> seconds_left_;
  Worker worker_;
  RunnerLink link_;
  std::string device_;
  bool is_emulated_ = false;
};

class RunnerMeasurer : public Measurer {
 public:
  // A problem with a `?` or strides is timed at `size`, and verified at many.
  RunnerMeasurer(Testbed &testbed, const Problem &problem, int64_t boxes, std::string size = "")
      : testbed_(testbed), problem_(problem), boxes_(boxes), size_(std::move(size)) {}

  std::string build() const override;
  std::vector<Measurement> screen(const std::vector<Schedule> &schedules) override;
  std::vector<Measurement> race(const std::vector<Schedule> &schedules) override;
  Measurement verify(const Schedule &schedule) override;

 private:
  std::vector<Measurement> measure(const std::vector<Schedule> &schedules, Action action,
                                   JobSettings settings, int heats);
  std::vector<Measurement> prepare_library(const std::vector<Schedule> &schedules,
                                           bool limits_time);
  double compile(const Schedule &schedule, double time_limit, Measurement &result) const;
  double compile_time_limit();
  KernelRequest request_for(const Schedule &schedule, size_t row) const;
  std::string describe_fault(const Schedule &schedule, Action action,
                             const KernelResult &found) const;

  Testbed &testbed_;
  Problem problem_;
  int64_t boxes_;
  std::string size_;
  std::vector<double> compile_seconds_;
  // The last library, which the play-off after a screening can use again.
  std::string library_;
  std::map<std::string, int32_t> row_of_schedule_;
};

}  // namespace poolgen::core
