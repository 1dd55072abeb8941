// The harness from end to end, on generated kernels.
#include "tools/check/harness/harness.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generator/support/files.h"
#include "generator/support/problem_strings.h"
#include "generator/support/subprocess.h"

namespace poolgen::core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TestKernel small_kernel() {
  return {problem_from_text("max shape=1x1x2x4 kernel=2"), std::nullopt, std::nullopt};
}

HarnessOptions on_this_cpu() {
  HarnessOptions options;
  options.target = best_cpu_target().value();
  options.bench_seconds = 0.01;
  return options;
}

TEST(Harness, RunsOnGivenTensors) {
  const Tensor x = tensor_of(DataType::f32, {1, 1, 2, 4}, {1, 2, 3, 4, 8, 7, -6, 0});
  const KernelResult result = run_kernels({{small_kernel(), {x}}}, on_this_cpu()).at(0);
  EXPECT_THAT(result.outputs.at(0).values(), ElementsAre(8, 4));
  EXPECT_THROW(run_kernels({{small_kernel(), {}}}, on_this_cpu()), std::invalid_argument);
}

TEST(Harness, ReportsInOrderPastAKernelThatDoesNotCompile) {
  std::vector<TestKernel> kernels(3, small_kernel());
  kernels[1].schedule = Schedule{"no_such_algorithm", {}};
  for (const auto perform : {verify_kernels, bench_kernels}) {
    std::vector<Outcome> outcomes;
    HarnessOptions options = on_this_cpu();
    options.on_result = [&](size_t index, const KernelResult &result) {
      EXPECT_EQ(index, outcomes.size());
      outcomes.push_back(result.outcome);
    };
    const std::vector<KernelResult> results = perform(kernels, options);
    EXPECT_THAT(outcomes, ElementsAre(Outcome::passed, Outcome::failed, Outcome::passed));
    EXPECT_THAT(results[1].message, HasSubstr("no_such_algorithm"));
    // Rivals are timed beside one streaming loop.
    EXPECT_EQ(results[0].stream.min_seconds, results[2].stream.min_seconds);
  }
  EXPECT_TRUE(verify_kernels({}, on_this_cpu()).empty());
}

TEST(Harness, SavesJobsForTheRunnerAlone) {
  const TempDir folder;
  for (const auto save : {verify_jobs_file, bench_jobs_file}) {
    write_file_atomically(folder.path() / "jobs", save({small_kernel()}, on_this_cpu()));
    const ProcessResult result =
        run_process({helper_path("poolgen-runner"), folder.path() / "jobs"});
    EXPECT_TRUE(result.ok()) << result.describe_failure();
    EXPECT_THAT(result.out, HasSubstr(text_of(small_kernel().problem)));
  }
}

TEST(Harness, SaysWhenThisCpuLacksTheTarget) {
  HarnessOptions options;
  options.target = Target::x86_avx512;
  if (cpu_runs(options.target) || !cpu_runs(Target::x86_avx2))
    GTEST_SKIP() << "needs a CPU with only AVX2";
  EXPECT_THAT([&] { verify_kernels({small_kernel()}, options); },
              testing::ThrowsMessage<RunnerError>(HasSubstr("this CPU cannot run x86-avx512")));
}

}  // namespace
}  // namespace poolgen::core
