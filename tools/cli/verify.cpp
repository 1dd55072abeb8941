// poolgen verify: compares each kernel with the reference.

#include <iostream>

#include "tools/cli/commands.h"
#include "tools/cli/json_report.h"
#include "tools/cli/trial.h"

namespace poolgen::core {
namespace {

void print_verdict(const Trial &trial) {
  const KernelResult &result = trial.result;
  const bool failed = result.outcome == Outcome::failed;
  const char *verdict = failed ? "FAILED " : "NOT RUN";
  std::cout << (trial.passed() ? "ok     " : verdict) << "  " << trial.kernel.name << "  ("
            << name_of(trial.target) << (result.emulated ? ", emulated" : "") << ": "
            << result.schedule << ")\n";
  if (!trial.passed()) std::cout << "         " << result.message << '\n';
}

}  // namespace

int verify_command(const Arguments &arguments) {
  const std::vector<Trial> trials =
      run_trials(arguments, "verifying", verify_kernels, print_verdict);
  if (arguments.json) std::cout << verification_json(trials);
  return status_of(trials);
}

}  // namespace poolgen::core
