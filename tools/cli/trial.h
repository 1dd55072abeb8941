// What `verify` and `bench` share: taking the selected kernels through the harness, target by
// target, and showing progress between the results.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "generator/manifest/manifest.h"
#include "generator/manifest/tuning_file.h"
#include "tools/check/harness/harness.h"
#include "tools/cli/commands.h"
#include "tools/cli/sized_kernels.h"

namespace poolgen::core {

struct Trial {
  SizedKernel kernel;
  Target target;
  KernelResult result;
  TuningEntry tuning;  // that its schedule came from, if any

  bool passed() const { return result.outcome == Outcome::passed; }

  // The kernel's name, and the size that the result is for.
  std::string title() const {
    return kernel.name + (result.size.empty() ? "" : " at ") + result.size;
  }

  // Of a benchmark that passed.
  double gigabytes_per_second() const {
    return static_cast<double>(result.bytes) / result.kernel.min_seconds / 1e9;
  }
  // The time in which an H100's memory could move the operands, to set an estimate beside.
  double memory_seconds() const {
    return static_cast<double>(result.bytes) / simulator::memory_bytes_per_second;
  }
  double share_of_limit() const { return result.stream.min_seconds / result.kernel.min_seconds; }
};

using HarnessFunction = std::vector<KernelResult> (*)(const std::vector<TestKernel> &,
                                                      const HarnessOptions &);

HarnessOptions harness_options(const Arguments &arguments, Target target);

// How many boxes an ROI kernel is timed with; nothing for other kernels.
std::optional<int64_t> timed_boxes(const ManifestKernel &kernel);

// Calls `print` on each trial as it ends, unless the output is to be JSON.
std::vector<Trial> run_trials(const Arguments &arguments, const std::vector<SizedKernel> &kernels,
                              const char *activity, HarnessFunction harness,
                              const std::function<void(const Trial &)> &print);

// The exit status, after saying on stderr how many did not pass.
int status_of(const std::vector<Trial> &trials);

}  // namespace poolgen::core
