// poolgen-compile: compiles one kernel and exits. worker.h describes its arguments and output.

#include <cstdlib>
#include <iostream>

#include "generator/lowering/compile.h"
#include "generator/support/problem_strings.h"

namespace poolgen::core {
namespace {

int run(const std::vector<std::string> &words) {
  if (words.size() > 2 && words[0] == "archive") {
    write_archive(words[1], {words.begin() + 2, words.end()});
    return 0;
  }
  const auto target = words.size() == 5 ? parse_target(words[1]) : std::nullopt;
  if (!target) {
    std::cerr << "This program is run by poolgen. It was built with Halide " POOLGEN_HALIDE_ID "\n";
    return 2;
  }
  const Problem problem = problem_from_text(words[2]);
  const KernelSpec spec{problem, *target, parse_schedule(words[3], problem, *target), words[4]};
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
