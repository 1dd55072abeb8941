#include "tests/support/substitute.h"

#include <cstdlib>

#include "tools/check/harness/runner_link.h"

namespace poolgen::core {

std::optional<std::string> reason_not_to_run(Target target) {
  try {
    const RunnerLink link(target, "");
  } catch (const RunnerError &error) {
    return error.what();
  }
  return std::nullopt;
}

Substitute::Substitute(Target wanted) : target(wanted) {
  options.target = wanted == Target::x86_avx512 && !cpu_runs(wanted) ? Target::x86_avx2 : wanted;
  options.simulates = wanted == Target::cuda && std::getenv("POOLGEN_TEST_CUDA_CARD") == nullptr;
}

TestKernel Substitute::kernel(const Problem &problem) const {
  return adapted({problem, default_schedule(problem, target), std::nullopt});
}

TestKernel Substitute::adapted(TestKernel wanted) const {
  if (wanted.schedule && options.target != target) {
    wanted.schedule = nearest_schedule(*wanted.schedule, wanted.problem, options.target);
  }
  return wanted;
}

std::string Substitute::verify_command(const TestKernel &kernel, const KernelResult &result) const {
  return command_to_verify(kernel, options, result);
}

}  // namespace poolgen::core
