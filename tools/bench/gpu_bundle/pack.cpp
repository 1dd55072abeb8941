// poolgen-pack: the generator and the harness, as make.py calls them.
//
//   random COUNT SEED   prints so many problems of each family
//   choose TARGET       answers each kernel with ok and its whole schedule, or with why not
//   compile TARGET      fills the cache, and answers each kernel with ok or with why not
//   estimate TARGET     answers each kernel with ok, its seconds on an H100 and its bytes
//   verify|bench TARGET FILE   writes the runner's jobs
//   archive TARGET FOLDER      writes libtimed.a, whose kernels are k0, k1, ...
//
// Kernels arrive on the standard input, one a line: PROBLEM, SCHEDULE and BOXES between tabs.
#include <algorithm>
#include <iostream>
#include <sstream>

#include "generator/library/library.h"
#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "tools/check/harness/harness.h"
#include "tools/check/reference/random_problems.h"

namespace poolgen::core {
namespace {

TestKernel read_kernel(const std::string &line, Target target) {
  std::istringstream fields(line);
  std::string problem;
  std::string schedule;
  int64_t boxes = 0;
  std::getline(std::getline(fields, problem, '\t'), schedule, '\t') >> boxes;
  TestKernel kernel{problem_from_text(problem), std::nullopt, std::nullopt};
  kernel.schedule = parse_schedule(schedule, kernel.problem, target);
  if (boxes > 0) kernel.boxes = boxes;
  return kernel;
}

LibrarySpec library_of(const std::vector<TestKernel> &kernels, Target target) {
  LibrarySpec spec{"timed", {}};
  for (const TestKernel &kernel : kernels) {
    spec.kernels.push_back({"k" + std::to_string(spec.kernels.size()), kernel.problem, target,
                            kernel.schedule.value_or(Schedule())});
  }
  return spec;
}

void answer(const char *verdict, std::string detail) {
  std::replace(detail.begin(), detail.end(), '\n', ' ');
  std::cout << verdict << '\t' << detail << '\n';
}

void print_random_problems(int count, uint64_t seed) {
  Random random(seed);
  for (int round = 0; round < count; ++round) {
    for (const Family family : all_families()) {
      std::cout << text_of(random_problem(family, all_families(), random)) << '\n';
    }
  }
}

void choose(Target target) {
  for (std::string line; std::getline(std::cin, line);) {
    try {
      answer("ok", format_schedule(read_kernel(line, target).schedule.value_or(Schedule())));
    } catch (const ScheduleError &error) {
      answer("unsuited", error.what());
    } catch (const BadInput &error) {
      answer("invalid", error.what());
    }
  }
}

// Together they compile in parallel. After a failure, halving finds the kernels at fault.
void compile(const std::vector<TestKernel> &kernels, Target target) {
  try {
    build_library(library_of(kernels, target));
    for (size_t i = 0; i < kernels.size(); ++i) answer("ok", "");
  } catch (const BadInput &) {
    throw;
  } catch (const std::runtime_error &error) {
    if (kernels.size() <= 1) {
      answer("failed", error.what());
      return;
    }
    const auto middle = kernels.begin() + static_cast<ptrdiff_t>(kernels.size() / 2);
    compile({kernels.begin(), middle}, target);
    compile({middle, kernels.end()}, target);
  }
}

void estimate(const std::vector<TestKernel> &kernels, HarnessOptions options) {
  options.simulates = true;
  for (const KernelResult &result : bench_kernels(kernels, options)) {
    if (!result.estimate) {
      answer("failed", result.message);
      continue;
    }
    std::ostringstream figures;
    figures << result.estimate->seconds << ' ' << result.bytes;
    answer("ok", figures.str());
  }
}

void pack(const std::vector<std::string> &words) {
  const std::string &action = words.at(0);
  if (action == "random") {
    print_random_problems(std::stoi(words.at(1)), std::stoull(words.at(2)));
    return;
  }
  HarnessOptions options;
  const std::optional<Target> target = parse_target(words.at(1));
  if (!target) throw BadInput("unknown target " + words.at(1));
  options.target = *target;
  if (action == "choose") {
    choose(*target);
    return;
  }
  std::vector<TestKernel> kernels;
  for (std::string line; std::getline(std::cin, line);) {
    kernels.push_back(read_kernel(line, *target));
  }
  if (action == "compile") {
    compile(kernels, *target);
  } else if (action == "estimate") {
    estimate(kernels, options);
  } else if (action == "verify") {
    write_file_atomically(words.at(2), verify_jobs_file(kernels, options));
  } else if (action == "bench") {
    write_file_atomically(words.at(2), bench_jobs_file(kernels, options));
  } else if (action == "archive") {
    write_library(build_library(library_of(kernels, *target)), words.at(2));
  } else {
    throw BadInput("unknown action " + action);
  }
}

}  // namespace
}  // namespace poolgen::core

int main(int argc, char **argv) {
  try {
    if (argc < 3) throw poolgen::core::BadInput("this is a part of tools/dev gpu-bundle; run that");
    poolgen::core::pack({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception &error) {
    std::cerr << "poolgen-pack: " << error.what() << '\n';
    return 1;
  }
}
