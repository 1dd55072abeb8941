// poolgen verify: compares each kernel with the reference.

#include <iostream>

#include "tools/cli/commands.h"
#include "tools/cli/json_report.h"
#include "tools/cli/trial.h"

namespace poolgen::core {
namespace {

void print_verdict(const Trial &trial, const Arguments &arguments) {
  const KernelResult &result = trial.result;
  const bool failed = result.outcome == Outcome::failed;
  const char *verdict = failed ? "FAILED " : "NOT RUN";
  std::cout << (trial.passed() ? "ok     " : verdict) << "  " << trial.title();
  if (result.sizes_tried > 1) std::cout << " at " << result.sizes_tried << " sizes";
  std::cout << "  (" << name_of(trial.target) << (result.emulated ? ", emulated" : "") << ": "
            << result.schedule << ")\n";
  if (!trial.passed()) std::cout << "         " << result.message << '\n';
  if (!failed) return;
  const Problem &problem = trial.kernel.problem;
  const TestKernel kernel{problem, parse_schedule(result.schedule, problem, trial.target),
                          trial.kernel.boxes};
  std::cout << "         repeat it with: "
            << command_to_verify(kernel, harness_options(arguments, trial.target), result) << '\n';
}

}  // namespace

int verify_command(const Arguments &arguments) {
  const std::vector<Trial> trials =
      run_trials(arguments, kernels_to_verify(arguments), "verifying", verify_kernels,
                 [&](const Trial &trial) { print_verdict(trial, arguments); });
  if (arguments.json) std::cout << verification_json(trials);
  return status_of(trials);
}

}  // namespace poolgen::core
