// Kernels at full size, of which the simulator executes a sample of blocks with all of its checks.
#include <gtest/gtest.h>

#include <set>

#include "generator/support/problem_strings.h"
#include "generator/worker/worker.h"
#include "schedules/algorithms.h"
#include "tools/check/harness/harness.h"

namespace poolgen::core {
namespace {

// Each one's estimated time over the time that memory needs for its operands.
std::vector<double> over_memory(const std::vector<std::string> &lines) {
  std::vector<TestKernel> kernels;
  kernels.reserve(lines.size());
  for (const std::string &line : lines)
    kernels.push_back({problem_from_text(line), std::nullopt, 1000});
  HarnessOptions options;
  options.target = Target::cuda;
  options.simulates = true;
  std::vector<double> ratios;
  for (const KernelResult &result : bench_kernels(kernels, options)) {
    EXPECT_EQ(result.message, "") << lines[ratios.size()];
    ratios.push_back(result.estimate.value_or(simulator::Estimate()).seconds *
                     simulator::memory_bytes_per_second / static_cast<double>(result.bytes));
  }
  return ratios;
}

void expect_within(double most, const std::vector<std::string> &lines) {
  const std::vector<double> ratios = over_memory(lines);
  for (size_t i = 0; i < lines.size(); ++i) EXPECT_LE(ratios.at(i), most) << lines[i];
}

TEST(LargeOperands, CanPassThroughSharedMemory) {
  expect_within(1.2, {"avg shape=128x64x256x256 kernel=global"});
}

TEST(FullLargeOperands, CompileForEveryAlgorithm) {
  const std::vector<std::string> lines = {
      "max shape=1024x256x256x64 layout=nhwc dtype=u8 kernel=global",
      "max shape=128x64x256x256 kernel=9 stride=1 pad=4",
      "max shape=128x256x256x64 layout=nhwc kernel=9 stride=1 pad=4",
      "avg shape=128x64x256x256 kernel=2",
      "max shape=128x64x256x256 kernel=2 indices=i32",
      "max shape=128x64x256x256 kernel=5 stride=1 indices=i32",
      "max shape=1x?x? kernel=global pass=backward",
      "max shape=128x64x256x256 kernel=3 stride=2 pass=backward",
      "subsample shape=128x64x256x256 kernel=2 pass=backward",
      "avg shape=128x64x256x256 kernel=3 stride=1 pad=1 pad_mode=wrap pass=backward",
      "unpool shape=4096x64x16x32 kernel=2",
      "unpool shape=2048x5x5x84x64 layout=ndhwc dtype=u8 output=16x29x9",
      "unpool shape=4096x64x16x32 kernel=2 pass=backward",
      "roi_align shape=32x256x256x256 output=7 samples=2",
      "roi_align shape=32x256x256x256 output=7 samples=2 pass=backward"};
  std::set<std::string> used;
  for (const std::string &line : lines) {
    const Problem problem = problem_from_text(line);
    for (const Target target : {Target::cuda, Target::opencl}) {
      const Schedule schedule = default_schedule(problem, target);
      used.insert(schedule.algorithm);
      EXPECT_NO_THROW(Worker().compile({problem, target, schedule, "kernel"})) << line;
    }
  }
  for (const Algorithm &algorithm : algorithms()) {
    const std::string name = algorithm.name;
    EXPECT_TRUE(name.rfind("gpu_", 0) != 0 || used.count(name) == 1) << name;
  }
}

TEST(Estimates, FewLargePlanesFillTheGpu) {
  expect_within(1.3, {"avg shape=1x224x224x32 layout=nhwc kernel=global"});
}

TEST(FullEstimates, KernelBenchIsBoundByMemory) {
  expect_within(
      1.2, {"max shape=64x192x65536 kernel=8 stride=1 pad=4 dilation=3",
            "max shape=32x64x512x512 kernel=4 stride=1 pad=1",
            "max shape=16x32x128x128x128 kernel=3 stride=2 pad=1 dilation=3",
            "avg shape=64x128x65536 kernel=8 stride=1 pad=4", "avg shape=16x64x2048x2048 kernel=11",
            "avg shape=16x32x128x128x256 kernel=3 stride=2 pad=1"});
}

TEST(FullEstimates, LargeWindowsAndBoxes) {
  expect_within(
      2, {"avg shape=8x512x65x65 output=3", "avg shape=32x3x512x512 kernel=31 stride=1 pad=15",
          "max shape=32x20x20x512 layout=nhwc kernel=9 stride=1 pad=4 indices=i64",
          "avg shape=32x256x28x28 kernel=7 stride=1 pad=3 pass=backward"});
  expect_within(2.5, {"avg shape=32x2x100000 kernel=201 stride=1 pad=100",
                      "roi_align shape=1x256x200x304 output=7 scale=0.25 samples=2 aligned=true"});
  expect_within(5, {"roi_align shape=1x256x200x304 output=7 scale=0.25 samples=2 pass=backward"});
  expect_within(
      4, {"roi_align shape=1x200x304x256 layout=nhwc output=7 scale=0.25 samples=2 pass=backward"});
}

}  // namespace
}  // namespace poolgen::core
