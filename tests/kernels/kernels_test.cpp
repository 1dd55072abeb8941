// Generated kernels on every target: against the reference on random problems, and against the
// shared cases. POOLGEN_TEST_SEED picks other problems, and POOLGEN_TEST_COUNT how many a family
// has.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "generator/support/problem_strings.h"
#include "tests/kernels/coverage.h"
#include "tests/kernels/target_checks.h"
#include "tests/support/random_schedules.h"
#include "tests/support/shared_cases.h"

namespace poolgen::core {
namespace {

struct Effort {
  Target target;
  int random_problems;        // in the everyday suite, for each unit of a family's weight
  size_t one_shared_case_in;  // run every day; the full suite has the rest
  int open_problems;          // every day, of any families; the full suite has as many of each
  double size_share;          // of verify's sizes for those
};

constexpr std::array<Effort, 6> efforts{{{Target::x86_avx2, 5, 1, 3, 0.5},
                                         {Target::x86_avx512, 1, 16, 1, 0.25},
                                         {Target::x86_sse4, 1, 40, 1, 0.25},
                                         {Target::arm_neon, 2, 8, 1, 0.1},
                                         {Target::opencl, 1, 40, 1, 0.1},
                                         {Target::cuda, 2, 8, 1, 0.25}}};
constexpr int full_suite_factor = 5;

int64_t from_environment(const char *name, int64_t otherwise) {
  const char *value = std::getenv(name);
  return value == nullptr ? otherwise : std::stoll(value);
}

// Does as much as this machine can, and reports a skip if that falls short of running the target.
// `run` gives false if there is no device.
void check_on(Target target, const std::vector<Problem> &problems,
              const std::function<bool(const Substitute &)> &run) {
  const Substitute substitute(target);
  const bool is_substituted = substitute.options.target != target;
  const std::optional<std::string> obstacle = reason_not_to_run(substitute.options.target);
  if (is_substituted || target == Target::cuda) expect_compiles(problems, target);
  if (obstacle) GTEST_SKIP() << *obstacle;
  if (!run(substitute))
    GTEST_SKIP() << "compiled, but there is no device to run " << name_of(target);
  if (is_substituted)
    GTEST_SKIP() << "compiled for AVX-512, but this CPU ran the schedules as AVX2";
}

void verify_problems(const Effort &effort, const std::vector<Problem> &problems, double size_share,
                     Random &random) {
  check_on(effort.target, problems, [&](Substitute substitute) {
    substitute.options.size_share = size_share;
    std::vector<TestKernel> kernels;
    kernels.reserve(problems.size());
    for (const Problem &problem : problems) {
      kernels.push_back(substitute.kernel(problem));
      // Two kernels in three have the rules' schedule.
      if (kernels.size() % 3 == 0)
        kernels.back().schedule = random_schedule(problem, effort.target, random);
    }
    const std::vector<KernelResult> results = verify_kernels(kernels, substitute.options);
    for (size_t i = 0; i < results.size(); ++i) {
      if (results[i].outcome == Outcome::no_device) return false;
      if (results[i].outcome == Outcome::failed) {
        ADD_FAILURE() << results[i].message << "\n  "
                      << substitute.verify_command(kernels[i], results[i]);
      }
    }
    return true;
  });
}

// Each test has problems of its own.
Random random_for(const Effort &effort, int64_t test, Depth depth) {
  return Random(from_environment("POOLGEN_TEST_SEED", 1) * 1000 + test * 20 +
                static_cast<int64_t>(effort.target) * 2 + static_cast<int64_t>(depth));
}

void check_random_problems(const Effort &effort, const FamilyRow &row, Depth depth) {
  const int usual =
      effort.random_problems * row.weight * (depth == Depth::full ? full_suite_factor : 1);
  Random random = random_for(effort, static_cast<int64_t>(row.family), depth);
  std::vector<Problem> problems(from_environment("POOLGEN_TEST_COUNT", usual));
  for (Problem &problem : problems)
    problem = random_problem(row.family, families_on(effort.target), random);
  if (effort.target == Target::x86_avx512 && depth == Depth::everyday) {
    expect_uses_zmm(problem_from_text(row.example));
  }
  verify_problems(effort, problems, 1, random);
}

// With a `?` or strides. Each such kernel holds several, and is as slow to compile as they are.
void check_open_problems(const Effort &effort, std::optional<Family> family, Depth depth) {
  const Families served = families_on(effort.target);
  const std::vector<Family> families(served.begin(), served.end());
  Random random = random_for(effort, family ? 21 + static_cast<int64_t>(*family) : 20, depth);
  std::vector<Problem> problems(from_environment("POOLGEN_TEST_COUNT", effort.open_problems));
  for (Problem &problem : problems) {
    problem = random_open_problem(family.value_or(families[random.bits() % families.size()]),
                                  served, random);
  }
  verify_problems(effort, problems, effort.size_share * (depth == Depth::full ? 2 : 1), random);
}

void check_shared_cases(const Effort &effort, const std::vector<SharedCase> &all, Depth depth) {
  if (all.empty()) GTEST_SKIP() << "the cases are not in POOLGEN_SHARED_DIR, or cannot be read";
  const Families served = families_on(effort.target);
  std::vector<const SharedCase *> cases;
  std::vector<Problem> problems;
  std::string left_out;
  for (size_t i = 0; i < all.size(); ++i) {
    const Depth its_depth = i % effort.one_shared_case_in == 0 ? Depth::everyday : Depth::full;
    if (all[i].must_be_refused || its_depth != depth) continue;
    const Problem problem = problem_from_text(all[i].problem);
    const Families needed = families_of(problem);
    if (std::includes(served.begin(), served.end(), needed.begin(), needed.end())) {
      cases.push_back(&all[i]);
      problems.push_back(problem);
    } else {
      left_out += " " + all[i].name;
    }
  }
  const auto run = [&](const Substitute &substitute) {
    std::vector<KernelCall> calls;
    calls.reserve(cases.size());
    for (size_t i = 0; i < cases.size(); ++i)
      calls.push_back({substitute.kernel(problems[i]), cases[i]->inputs});
    const std::vector<KernelResult> results = run_kernels(calls, substitute.options);
    for (size_t i = 0; i < results.size(); ++i) {
      if (results[i].outcome == Outcome::no_device) return false;
      const std::optional<std::string> fault = results[i].message.empty()
                                                   ? find_difference(*cases[i], results[i].outputs)
                                                   : results[i].message;
      if (fault) {
        ADD_FAILURE() << cases[i]->name << ": " << *fault << "\n  "
                      << substitute.verify_command(calls[i].kernel);
      }
    }
    return true;
  };
  if (!cases.empty()) check_on(effort.target, problems, run);
  if (!left_out.empty()) GTEST_SKIP() << "this target lacks a family of" << left_out;
}

class KernelTest : public testing::Test {
 public:
  explicit KernelTest(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

// OpenCL's schedules are CUDA's, which the simulator runs far more quickly than PoCL compiles them.
// SSE4's differ from AVX2's in little but their numbers.
bool is_tried_every_day(Target target, Family family) {
  if (target == Target::x86_sse4) return family == Family::types;
  // The family roi_align draws these too.
  if (family == Family::rotated || family == Family::volumes)
    return target == Target::x86_avx2 || target == Target::cuda;
  return target != Target::opencl || family == Family::types || family == Family::backward ||
         family == Family::unpool || family == Family::roi_align;
}

void register_tests(const Effort &effort, Depth depth) {
  const std::string suite =
      (depth == Depth::full ? "FullKernels_" : "Kernels_") + test_name_of(effort.target);
  const auto add = [&](const char *name, const std::function<void()> &body) {
    testing::RegisterTest(suite.c_str(), name, nullptr, nullptr, __FILE__, __LINE__,
                          [body] { return new KernelTest(body); });
  };
  for (const FamilyRow &row : family_table()) {
    if (families_on(effort.target).count(row.family) == 0) continue;
    if (depth == Depth::everyday && !is_tried_every_day(effort.target, row.family)) continue;
    add(row.name, [&effort, &row, depth] { check_random_problems(effort, row, depth); });
    if (depth == Depth::everyday) continue;
    add((std::string("open_") + row.name).c_str(),
        [&effort, &row] { check_open_problems(effort, row.family, Depth::full); });
  }
  if (depth == Depth::everyday) {
    add("open", [&effort] { check_open_problems(effort, std::nullopt, Depth::everyday); });
  }
  if (depth == Depth::full && effort.one_shared_case_in == 1) return;
  add("reported_cases", [&effort, depth] { check_shared_cases(effort, reported_cases(), depth); });
  add("onnx_cases", [&effort, depth] { check_shared_cases(effort, onnx_cases(), depth); });
}

const bool registered = [] {
  for (const Effort &effort : efforts) {
    for (const Depth depth : {Depth::everyday, Depth::full}) register_tests(effort, depth);
  }
  return true;
}();

}  // namespace
}  // namespace poolgen::core
