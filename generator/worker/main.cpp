// poolgen-compile: compiles one kernel and exits. worker.h describes its arguments and output.

#include <cstdlib>
#include <iostream>

#include "generator/lowering/compile.h"
#include "generator/support/problem_strings.h"

namespace poolgen::core {
namespace {

int run(const std::vector<std::string> &words) {
  const auto system = words.size() > 1 ? parse_system(words[1]) : std::nullopt;
  if (system && words.size() > 3 && words[0] == "archive") {
    write_archive(words[2], {words.begin() + 3, words.end()}, *system);
    return 0;
  }
  const auto target = system && words.size() == 6 ? parse_target(words[2]) : std::nullopt;
  if (!system || !target) {
    std::cerr << "This program is run by poolgen. It was built with Halide " POOLGEN_HALIDE_ID "\n";
    return 2;
  }
  const Problem problem = problem_from_text(words[3]);
  const KernelSpec spec{problem, *target, parse_schedule(words[4], problem, *target), words[5],
                        *system};
  std::cout << (words[0] == "statement" ? statement_of(spec) : encode_kernel(compile_kernel(spec)));
  return std::cout.flush() ? 0 : 1;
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
