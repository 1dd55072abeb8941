// poolgen-compile: compiles one kernel and exits. worker.h describes its arguments and output.

#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "generator/lowering/compile.h"
#include "generator/support/problem_strings.h"
#include "generator/worker/stall_guard.h"

namespace poolgen::core {
namespace {

std::string produce(const std::string &product, const KernelSpec &spec) {
  if (product == "statement") return list_kernel(spec, Listing::statement);
  if (product == "assembly") return list_kernel(spec, Listing::assembly);
  if (product == "notes") return list_kernel(spec, Listing::notes);
  return encode_kernel(compile_kernel(spec));
}

int run(const std::vector<std::string> &arguments) {
  const auto target = arguments.size() == 5 ? parse_target(arguments[1]) : std::nullopt;
  if (!target) {
    std::cerr << "This program is run by poolgen. It was built with Halide " POOLGEN_HALIDE_ID "\n";
    return 2;
  }
  const Problem problem = problem_from_text(arguments[2]);
  const Schedule schedule = parse_schedule(arguments[3], problem, *target);
  if (*target == Target::x86_avx512) {
    // Such a CPU also runs the code for AVX2.
    const Schedule narrower = nearest_schedule(schedule, problem, Target::x86_avx2);
    restart_when_stalled({"poolgen-compile", arguments[0], name_of(Target::x86_avx2), arguments[2],
                          format_schedule(narrower), arguments[4]});
  }
  const std::string product = produce(arguments[0], {problem, *target, schedule, arguments[4]});
  cancel_restart();
  std::cout << product << std::flush;
  return std::cout ? 0 : 1;
}

}  // namespace
}  // namespace poolgen::core

int main(int argc, char **argv) {
  // Halide would pass these options to LLVM, and the code would no longer follow from its key.
  unsetenv("HL_LLVM_ARGS");
  try {
    return poolgen::core::run({argv + 1, argv + argc});
  } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
