#include "tools/cli/trial.h"

#include <algorithm>
#include <iostream>
#include <map>

#include "tools/cli/progress.h"
#include "tools/cli/schedule_source.h"
#include "tools/cli/selection.h"

namespace poolgen::core {

HarnessOptions harness_options(const Arguments &arguments, Target target) {
  HarnessOptions options;
  options.target = target;
  options.runner_command = arguments.runner;
  options.threads = arguments.threads;
  options.cold_caches = arguments.cold_caches;
  options.seed = arguments.seed;
  options.allows_fallback = !arguments.no_fallback;
  options.simulates = arguments.simulate && target == Target::cuda;
  if (arguments.seconds > 0) options.bench_seconds = arguments.seconds;
  return options;
}

std::optional<int64_t> timed_boxes(const ManifestKernel &kernel) {
  if (!kernel.problem.op.has(Trait::boxes)) return std::nullopt;
  return kernel.boxes.value_or(default_bench_boxes);
}

std::vector<Trial> run_trials(const Arguments &arguments, const std::vector<SizedKernel> &kernels,
                              const char *activity, HarnessFunction harness,
                              const std::function<void(const Trial &)> &print) {
  const std::vector<Target> targets = selected_targets(arguments);
  // Every schedule is checked before any slow work starts.
  ScheduleSource source(arguments);
  std::map<Target, std::vector<TestKernel>> work;
  std::map<Target, std::vector<TuningEntry>> entries;
  for (const Target target : targets) {
    for (const SizedKernel &kernel : kernels) {
      const TunedSchedule choice = source.choose(kernel, target);
      work[target].push_back({kernel.problem, choice.schedule, kernel.boxes, kernel.size});
      entries[target].push_back(choice.source ? choice.source->second : TuningEntry());
    }
  }

  std::vector<Trial> trials;
  Progress progress;
  for (const Target target : targets) {
    HarnessOptions options = harness_options(arguments, target);
    options.on_compiled = [&](size_t done, size_t total) {
      progress.show("compiling", done, total);
      if (done == total) progress.show(activity, 0, kernels.size());
    };
    options.on_result = [&](size_t index, const KernelResult &result) {
      trials.push_back({kernels[index], result.target, result, entries[target][index]});
      progress.clear();
      if (!arguments.json) print(trials.back());
      std::cout.flush();
      progress.show(activity, index + 1, kernels.size());
    };
    harness(work[target], options);
  }
  return trials;
}

int status_of(const std::vector<Trial> &trials) {
  const auto failures = std::count_if(trials.begin(), trials.end(),
                                      [](const Trial &trial) { return !trial.passed(); });
  if (failures == 0) return 0;
  std::cerr << "poolgen: " << failures << " of " << trials.size()
            << " kernels failed or could not run\n";
  return 1;
}

}  // namespace poolgen::core
