// poolgen bench: times each kernel beside a loop that only moves its data.

#include <iomanip>
#include <iostream>
#include <optional>

#include "generator/support/problem_strings.h"
#include "tools/cli/commands.h"
#include "tools/cli/json_report.h"
#include "tools/cli/report_file.h"
#include "tools/cli/trial.h"

namespace poolgen::core {
namespace {

// The numbers come first, so that rows line up whatever the names' lengths.
class BenchTable {
 public:
  explicit BenchTable(const Arguments &arguments)
      : threads_(arguments.threads),
        cold_caches_(arguments.cold_caches),
        beside_fixed_(arguments.beside_fixed),
        simulates_(arguments.simulate) {}

  void print(const Trial &trial) {
    if (trial.target != target_) print_heading(trial);
    if (trial.kernel.is_fixed_rival) fixed_seconds_ = 0;
    if (!trial.passed()) {
      std::cout << trial.title() << "  (" << trial.result.schedule
                << ") was not timed: " << trial.result.message << '\n';
      return;
    }
    const std::optional<simulator::Estimate> &estimate = trial.result.estimate;
    const double seconds = estimate ? estimate->seconds : trial.result.kernel.min_seconds;
    std::cout << std::fixed << std::setprecision(2) << std::setw(11) << seconds * 1e6;
    if (estimate) {
      const double memory = trial.memory_seconds();
      std::cout << std::setw(11) << memory * 1e6 << std::setw(8)
                << (memory > 0 ? seconds / memory : 0) << std::setw(10)
                << simulator::name_of(estimate->binds);
    } else {
      std::cout << std::setw(11) << trial.result.stream.min_seconds * 1e6 << std::setprecision(1)
                << std::setw(8) << trial.gigabytes_per_second() << std::setprecision(0)
                << std::setw(9) << trial.share_of_limit() * 100 << '%';
    }
    std::cout << "  " << trial.title() << "  (" << trial.result.schedule << ")";
    if (trial.kernel.is_fixed_rival) fixed_seconds_ = seconds;
    if (beside_fixed_ && !trial.result.size.empty() && fixed_seconds_ > 0) {
      std::cout << "  " << std::setprecision(2) << seconds / fixed_seconds_ << "x the fixed time";
    }
    std::cout << '\n';
  }

 private:
  void print_heading(const Trial &trial) {
    if (target_) std::cout << '\n';
    target_ = trial.target;
    std::cout << name_of(trial.target);
    if (simulates_ && trial.target == Target::cuda) {
      std::cout << ", emulated. These are estimates for an H100, and nothing was measured.\n"
                   "estimate us  memory us   ratio  bound by  kernel\n";
      return;
    }
    if (!trial.result.device.empty()) std::cout << " on " << trial.result.device;
    std::cout << ", " << threads_ << (threads_ == 1 ? " thread" : " threads")
              << (cold_caches_ ? ", cold caches\n" : "\n");
    if (trial.result.emulated) std::cout << "Emulated: these times say nothing of real hardware.\n";
    std::cout << "    time us  stream us    GB/s  of limit  kernel\n";
  }

  int threads_;
  bool cold_caches_;
  bool beside_fixed_;
  bool simulates_;
  double fixed_seconds_ = 0;  // of the rival that the latest rows follow
  std::optional<Target> target_;
};

ReportedLayer reported(const Trial &trial, const Arguments &arguments) {
  const KernelResult &measured = trial.result;
  TuningEntry result;
  result.schedule = measured.schedule;
  result.emulated = measured.emulated;
  result.cost = measured.kernel.min_seconds * 1e6;
  result.stream_cost = measured.stream.min_seconds * 1e6;
  result.is_estimated = measured.estimate.has_value();
  if (measured.estimate) {
    result.cost = measured.estimate->seconds * 1e6;
    result.stream_cost = trial.memory_seconds() * 1e6;
  }
  result.tried = trial.tuning.tried;
  return {trial.title(),
          {text_of(trial.kernel.problem), name_of(trial.target), measured.device, arguments.threads,
           arguments.cold_caches, timed_boxes(trial.kernel)},
          result,
          measured.message};
}

}  // namespace

int bench_command(const Arguments &arguments) {
  const ReportFile report(arguments, "bench");
  BenchTable table(arguments);
  const std::vector<Trial> trials =
      run_trials(arguments, kernels_to_time(arguments), "timing", bench_kernels,
                 [&](const Trial &trial) { table.print(trial); });
  if (arguments.json) std::cout << benchmark_json(trials, arguments);
  std::vector<ReportedLayer> layers;
  for (const Trial &trial : trials) layers.push_back(reported(trial, arguments));
  report.write(layers);
  return status_of(trials);
}

}  // namespace poolgen::core
