// Generated GPU libraries as users meet them, on a machine without a GPU.

#include "generator/library/library.h"

#include <dlfcn.h>

#include "generator/support/problem_strings.h"
#include "poolgen.hpp"
#include "tests/generator/sandbox.h"
#include "tests/runtime/stand_in_driver.h"

namespace poolgen::core {
namespace {

using test::stand_in;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Library library_for(const char *line, const std::vector<Target> &targets,
                    const char *schedule = "") {
  LibrarySpec spec{"net", {}};
  const Problem problem = problem_from_text(line);
  for (const Target target : targets) {
    spec.kernels.push_back({"pool", problem, target, parse_schedule(schedule, problem, target)});
  }
  return build_library(spec);
}

// The stand-in never follows a device pointer.
void *device(uintptr_t address) {
  return reinterpret_cast<void *>(address);  // NOLINT(performance-no-int-to-ptr)
}

using GpuLibraries = Sandbox;

constexpr const char *program = R"(
#include <poolgen.h>
#include <stdio.h>
#include "net.h"
int main(void) {
  const poolgen_library *library = net_library();
  poolgen_problem *problem;
  poolgen_plan *plan;
  poolgen_message message;
  poolgen_plan_options options = {sizeof options};
  const float x[] = {1, 2, 3, 4, 5, 6, 7, -8};
  float y[2];
  if (poolgen_problem_create(library->kernels[0]->problem, &problem, &message)) return 1;
  options.target = POOLGEN_TARGET_CUDA;
  options.driver = "./no-such-driver.so";
  if (poolgen_plan_create(problem, &library, 1, &options, &plan, &message) != POOLGEN_NO_DEVICE) return 2;
  if (net_pool(x, y, NULL)) return 3;
  printf("%.9s, %g %g", message.text, y[0], y[1]);
  return 0;
})";

TEST_F(GpuLibraries, LinkWithPlainCcAndFallBackToTheCpu) {
  write_library(
      library_for("max shape=1x1x2x4 kernel=2", {Target::cuda, best_cpu_target().value()}), ".");
  write_file_atomically("app.c", program);
  output_of({"cc", "-Wall", "-Werror", "-I", POOLGEN_RUNTIME_INCLUDE_DIR, "-o", "app", "app.c",
             "libnet.a", POOLGEN_RUNTIME_ARCHIVE, "-lm", "-lpthread", "-ldl"});
  EXPECT_EQ(output_of({"./app"}), "no device, 6 7");
}

TEST_F(GpuLibraries, HaveNoDirectEntries) {
  const Library library = library_for("max shape=1x1x2x4 kernel=2", {Target::opencl});
  EXPECT_THAT(library.header, HasSubstr("pool (opencl): max shape=1x1x2x4"));
  EXPECT_THAT(library.header, Not(HasSubstr("net_pool(")));
}

// Each test gives its own file name, since a process loads a name only once.
const poolgen_library *load_cuda_library(const char *file, const char *line, const char *schedule) {
  write_file_atomically(file, link_shared_object(library_for(line, {Target::cuda}, schedule)));
  void *const handle = dlopen(fs::absolute(file).c_str(), RTLD_NOW);
  if (handle == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<const poolgen_library *(*)()>(dlsym(handle, "net_library"))();
}

std::vector<std::string> launches_so_far() {
  std::vector<std::string> found;
  for (const std::string &call : stand_in().calls) {
    if (call.rfind("cuLaunchKernel", 0) == 0) found.push_back(call);
  }
  return found;
}

TEST_F(GpuLibraries, SplitAGlobalWindowOnlyIfTheRunHasScratch) {
  const char *line = "avg shape=1x2x256x256 kernel=global";
  const poolgen_library *table = load_cuda_library("global.so", line, "blocks=8");
  stand_in() = {};
  stand_in().parameter_sizes = {{"launch0", {8, 8}}, {"launch1", {8, 8}}, {"launch2", {8, 8}}};
  const Plan plan(line, {table}, PlanOptions(POOLGEN_TARGET_CUDA).driver(POOLGEN_STAND_IN_DRIVER));
  const auto launches = [&](const RunOptions &options) {
    stand_in().calls.clear();
    plan.run({device(1 << 20), device(2 << 20)}, options);
    return launches_so_far();
  };

  EXPECT_EQ(plan.scratch_bytes(1), 2 * 8 * sizeof(float));
  EXPECT_THAT(launches(RunOptions().scratch(device(64), plan.scratch_bytes(1))),
              ElementsAre(HasSubstr("launch0 16x1x1"), HasSubstr("launch1 1x1x1")));
  EXPECT_THAT(launches(RunOptions()), ElementsAre(HasSubstr("launch2 2x1x1")));
}

TEST_F(GpuLibraries, LaunchBlocksForEachBoxAndCheckBoxesOnlyOnRequest) {
  const char *line = "roi_pool shape=1x6x6x16 layout=nhwc output=2";
  const poolgen_library *table = load_cuda_library("boxes.so", line, "lanes=4 vectors=2");
  stand_in() = {};
  stand_in().parameter_sizes = {{"launch0", {8, 8, 8}}, {"launch1", {8, 8, 4}}};
  const Plan plan(line, {table}, PlanOptions(POOLGEN_TARGET_CUDA).driver(POOLGEN_STAND_IN_DRIVER));
  const auto launches = [&](RunOptions options) {
    stand_in().calls.clear();
    plan.run({device(100000), device(200000), device(300000)}, options.stream(device(7)));
    return launches_so_far();
  };

  // Each box has two blocks, and each of those a thread for two vectors of its four bins.
  const std::string pool = "cuLaunchKernel launch0 10x1x1 8x1x1 " +
                           std::to_string(table->kernels[0]->launches[0]->shared_bytes) +
                           " 7 300000,200000,100000";
  EXPECT_THAT(launches(RunOptions().boxes(5)), ElementsAre(pool));
  EXPECT_THAT(launches(RunOptions().boxes(5).device_status(device(64))),
              ElementsAre(pool, "cuLaunchKernel launch1 1x1x1 256x1x1 0 7 200000,64,5"));
  EXPECT_THAT(launches(RunOptions().boxes(0)), IsEmpty());
}

}  // namespace
}  // namespace poolgen::core
