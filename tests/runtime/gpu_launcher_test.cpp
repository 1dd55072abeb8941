// The CUDA and OpenCL launchers against a stand-in driver: their calls, arguments and error paths.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tests/runtime/hand_made.h"
#include "tests/runtime/stand_in_driver.h"

namespace poolgen::test {
namespace {

using Calls = std::vector<std::string>;
constexpr const char *line = "roi_align shape=1x1x4x4 output=2x2";

// The stand-in never follows a handle or a device pointer.
void *handle(uintptr_t number) {
  return reinterpret_cast<void *>(number);  // NOLINT(performance-no-int-to-ptr)
}

Calls take_calls() {
  return std::exchange(stand_in().calls, {});
}

template <poolgen_target Target>
class Launcher : public testing::Test {
 protected:
  Launcher() {
    stand_in() = {};
    stand_in().parameter_sizes = {{"check", {8, 8}}, {"pool", {8, 8, 8, 4, 4}}};
    kernel.scratch_bytes = 64;
    kernel.pointer_alignment = 16;
    library
        .add_launch("check", {0, 1, 8},
                    {{POOLGEN_ARGUMENT_OPERAND, 1}, {POOLGEN_ARGUMENT_STATUS, 0}})
        .status_only = 1;
    std::vector<poolgen_argument> arguments{{POOLGEN_ARGUMENT_OPERAND, 2},
                                            {POOLGEN_ARGUMENT_OPERAND, 0},
                                            {POOLGEN_ARGUMENT_SCRATCH, 0},
                                            {POOLGEN_ARGUMENT_BOXES, 0},
                                            {POOLGEN_ARGUMENT_INT32, 77}};
    if (Target == POOLGEN_TARGET_OPENCL) arguments.push_back({POOLGEN_ARGUMENT_LOCAL_MEMORY, 0});
    pool = &library.add_launch("pool", {0, 4, 8}, arguments);
    pool->grid[1] = {3, 0, 1};
    pool->block[2] = 2;
    pool->shared_bytes = 50000;
  }

  ~Launcher() override { EXPECT_EQ(stand_in().live_objects, 0); }

  Plan make_plan(uintptr_t context = 5, uintptr_t device = 0) const {
    return {line,
            {&library.table},
            PlanOptions(Target)
                .driver(POOLGEN_STAND_IN_DRIVER)
                .context(handle(context), handle(device))};
  }

  static RunOptions options() {
    return RunOptions().boxes(9).scratch(handle(64), 64).stream(handle(7)).device_status(handle(4));
  }

  static void run(const Plan &plan, const RunOptions &with = options()) {
    plan.run({handle(1600), handle(16000000), handle(32000000)}, with);
  }

  // Fails each driver call of an action in turn. Every failure must be reported under that call's
  // name, and must leave no object behind and the thread's context as it was.
  template <typename Action>
  void expect_every_call_checked(Action action) {
    const int objects = stand_in().live_objects;
    take_calls();
    const size_t count = action();
    const Calls calls = take_calls();
    ASSERT_GT(count, 4U);
    for (size_t i = 0; i < count; ++i) {
      stand_in().failing_call = static_cast<int>(i);
      const std::string name = calls[i].substr(0, calls[i].find_first_of(" _"));
      EXPECT_TRUE(fails(name == "cuInit" ? POOLGEN_NO_DEVICE : POOLGEN_DEVICE_ERROR,
                        name + " failed", action));
      EXPECT_EQ(stand_in().live_objects, objects) << name;
      EXPECT_TRUE(stand_in().contexts.empty()) << name;
      take_calls();
    }
    stand_in().failing_call = -1;
  }

  void expect_planning_and_running_checked(uintptr_t context) {
    expect_every_call_checked([&] {
      const Plan plan = make_plan(context);
      return stand_in().calls.size();
    });
    const Plan plan = make_plan(context);
    expect_every_call_checked([&] {
      run(plan);
      return stand_in().calls.size();
    });
  }

  void expect_no_device_spares_cpu_kernels() {
    library.add("align", line);
    for (const auto &[driver, part] : {std::pair{"/no/such/driver.so", "cannot be opened"},
                                       {"libm.so.6", "the GPU driver lacks"}}) {
      const PlanOptions missing = PlanOptions(Target).driver(driver);
      EXPECT_TRUE(fails(POOLGEN_NO_DEVICE, part, [&] { Plan(line, {&library.table}, missing); }));
    }
    stand_in().devices = 0;
    EXPECT_TRUE(fails(POOLGEN_NO_DEVICE, "no device", [&] { make_plan(0); }));
    EXPECT_EQ(Plan(line, {&library.table}).kernel().target, native_target);
  }

  HandMadeLibrary library;
  poolgen_kernel &kernel = library.add("align", line, Target);
  poolgen_launch *pool;
};

using Cuda = Launcher<POOLGEN_TARGET_CUDA>;
using OpenCl = Launcher<POOLGEN_TARGET_OPENCL>;

TEST_F(Cuda, LoadsOnceAndARunOnlyLaunches) {
  stand_in().contexts = {5};
  {
    const Plan plan = make_plan(0);
    EXPECT_EQ(take_calls(),
              (Calls{"cuInit 0", "cuDeviceGetCount", "cuCtxGetCurrent", "cuCtxGetCurrent",
                     "cuDeviceGetAttribute 75 33", "cuDeviceGetAttribute 76 33",
                     "cuModuleLoadDataEx device code", "cuModuleGetFunction 22 check",
                     "cuModuleGetFunction 22 pool", "cuFuncSetAttribute pool 8 50000"}));
    run(plan);
    EXPECT_EQ(take_calls(),
              (Calls{"cuCtxGetCurrent", "cuLaunchKernel check 2x1x1 8x1x1 0 7 16000000,4",
                     "cuLaunchKernel pool 5x3x1 8x1x2 50000 7 32000000,1600,64,9,77"}));
  }
  EXPECT_EQ(take_calls(), (Calls{"cuCtxGetCurrent", "cuModuleUnload 22"}));
}

TEST_F(Cuda, SwitchesToThePlansContextAndSkipsNeedlessLaunches) {
  stand_in().contexts = {6};
  const Plan plan = make_plan(5);
  take_calls();
  run(plan, options().device_status(nullptr).stream(nullptr).boxes(1));
  EXPECT_EQ(take_calls(), (Calls{"cuCtxGetCurrent", "cuCtxPushCurrent_v2 5",
                                 "cuLaunchKernel pool 1x3x1 8x1x2 50000 0 32000000,1600,64,1,77",
                                 "cuCtxPopCurrent_v2"}));
  run(plan, options().boxes(0));
  EXPECT_EQ(take_calls(),
            (Calls{"cuCtxGetCurrent", "cuCtxPushCurrent_v2 5", "cuCtxPopCurrent_v2"}));
}

TEST_F(Cuda, FallsBackOnThePrimaryContext) {
  make_plan(0);
  const Calls calls = take_calls();
  EXPECT_EQ(calls.at(4), "cuDevicePrimaryCtxRetain 33");
  EXPECT_EQ(calls.at(6), "cuCtxPushCurrent_v2 11");
  EXPECT_EQ(calls.back(), "cuDevicePrimaryCtxRelease_v2 33");
}

TEST_F(Cuda, OnlyOlderCardsGetOtherCode) {
  kernel.device_code = ".target sm_80\n\tmax.NaN.f32 %f1, %f1, 0f00000000;\n\tret;";
  const auto loaded_on = [&](int capability) {
    stand_in().capability = capability;
    take_calls();
    make_plan();
    return take_calls().at(6).substr(sizeof "cuModuleLoadDataEx");
  };
  for (const int capability : {80, 120}) EXPECT_EQ(loaded_on(capability), kernel.device_code);
  for (const int capability : {70, 75}) {
    EXPECT_EQ(loaded_on(capability),
              ".target sm_70\n\t{ .reg .pred %has_nan; setp.nan.f32 %has_nan, %f1, 0f00000000; "
              "max.f32 %f1, %f1, 0f00000000; selp.f32 %f1, 0f7FFFFFFF, %f1, %has_nan; }\n\tret;");
  }
  kernel.device_code = "min.NaN.f32 %a, %b, %c;";
  EXPECT_EQ(loaded_on(75),
            "{ .reg .pred %has_nan; setp.nan.f32 %has_nan, %b, %c; min.f32 %a, %b, %c; "
            "selp.f32 %a, 0f7FFFFFFF, %a, %has_nan; }");
  EXPECT_TRUE(fails(POOLGEN_NO_DEVICE, "compute capability 6.1, and CUDA kernels need 7.0",
                    [&] { loaded_on(61); }));
}

TEST_F(Cuda, ChecksEveryCall) {
  expect_planning_and_running_checked(0);
}

TEST_F(Cuda, ReportsTheCompilersLogAndLackOfMemory) {
  stand_in().failing_call = 6;
  stand_in().failure = 2;
  EXPECT_TRUE(
      fails(POOLGEN_OUT_OF_MEMORY, "CUDA_ERROR_STAND_IN (2): the log", [&] { make_plan(); }));
}

TEST_F(Cuda, RefusesBadArgumentsBeforeAnyLaunch) {
  pool->grid[2] = {0, 1, 1};
  const Plan plan = make_plan();
  take_calls();
  const auto refused = [&](const char *part, const RunOptions &with) {
    return fails(POOLGEN_INVALID_ARGUMENT, part, [&] { run(plan, with); });
  };
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT,
                    "x is misaligned; this kernel needs its address to be a multiple of 16",
                    [&] { plan.run({handle(1604), handle(16000), handle(32000)}, options()); }));
  EXPECT_TRUE(refused("scratch is misaligned", options().scratch(handle(72), 64)));
  EXPECT_TRUE(refused("needs 64", options().scratch(handle(64), 63)));
  EXPECT_TRUE(refused("device_status is misaligned", options().device_status(handle(2))));
  EXPECT_TRUE(refused("limit of 65535", options().boxes(65536)));
  EXPECT_EQ(take_calls(), Calls{});
}

TEST_F(Cuda, RunsOnlyTheFirstCaseThatHasBlocks) {
  stand_in().contexts = {5};
  pool->blocks_formula = "$0";
  library.add_launch("other", {0, 0, 1}, {}).blocks_formula = "| #3";
  const Plan plan = make_plan(0);
  const auto last_call = [&](int64_t boxes) {
    run(plan, options().boxes(boxes));
    return take_calls().back();
  };
  EXPECT_EQ(last_call(9), "cuLaunchKernel pool 9x1x1 8x1x2 50000 7 32000000,1600,64,9,77");
  EXPECT_EQ(last_call(0).find("cuLaunchKernel other 3x1x1"), 0U);
}

TEST_F(Cuda, RefusesADamagedLaunch) {
  pool->blocks_formula = "$0 +0,1";
  EXPECT_TRUE(fails(POOLGEN_INCOMPATIBLE_LIBRARY, "launch 1", [&] { make_plan(); }));
  pool->blocks_formula = nullptr;
  pool->grid[0].divisor = 0;
  EXPECT_TRUE(fails(POOLGEN_INCOMPATIBLE_LIBRARY, "launch 1", [&] { make_plan(); }));
  pool->grid[0].divisor = 1;
  library.add_launch("stray", {1, 0, 1}, {{POOLGEN_ARGUMENT_OPERAND, 3}});
  EXPECT_TRUE(fails(POOLGEN_INCOMPATIBLE_LIBRARY, "launch 2", [&] { make_plan(); }));
}

TEST_F(Cuda, NoDeviceSparesCpuKernels) {
  expect_no_device_spares_cpu_kernels();
}

TEST_F(OpenCl, BuildsOnceAndARunOnlyEnqueues) {
  {
    const Plan plan = make_plan();
    EXPECT_EQ(take_calls(),
              (Calls{"clGetContextInfo 5", "clGetDeviceInfo 33",
                     "clCreateProgramWithSource 5 device code", "clBuildProgram 22 33 exact",
                     "clCreateKernel 22 check", "clGetKernelWorkGroupInfo check 33",
                     "clCreateKernel 22 pool", "clGetKernelWorkGroupInfo pool 33"}));
    run(plan, options().device_status(nullptr));
    EXPECT_EQ(take_calls(), (Calls{"clGetCommandQueueInfo 7", "clGetMemObjectInfo 1600",
                                   "clGetMemObjectInfo 16000000", "clGetMemObjectInfo 32000000",
                                   "clGetMemObjectInfo 64", "clSetKernelArg pool 0 8 32000000",
                                   "clSetKernelArg pool 1 8 1600", "clSetKernelArg pool 2 8 64",
                                   "clSetKernelArg pool 3 4 9", "clSetKernelArg pool 4 4 77",
                                   "clSetKernelArg pool 5 50000 local",
                                   "clEnqueueNDRangeKernel 7 pool 40x3x2 8x1x2"}));
  }
  EXPECT_EQ(take_calls(),
            (Calls{"clReleaseKernel check", "clReleaseKernel pool", "clReleaseProgram 22"}));
}

TEST_F(OpenCl, ChecksEveryCall) {
  expect_planning_and_running_checked(5);
}

TEST_F(OpenCl, BuildsForTheGivenDeviceAndReportsTheLog) {
  stand_in().failing_call = 2;
  EXPECT_TRUE(fails(POOLGEN_DEVICE_ERROR, "999: the log", [&] { make_plan(5, 44); }));
  EXPECT_EQ(take_calls().at(2), "clBuildProgram 22 44 exact");
}

TEST_F(OpenCl, PlansOnlyWhatFitsTheDevicesWorkGroups) {
  stand_in().work_group_size = 16;
  make_plan();
  stand_in().work_group_size = 15;
  EXPECT_TRUE(fails(POOLGEN_DEVICE_ERROR, "needs work-groups of 16, but this device allows it 15",
                    [&] { make_plan(); }));

  // Only the runs that need this case are refused, before anything is enqueued.
  pool->blocks_formula = "$0";
  EXPECT_TRUE(fails(POOLGEN_DEVICE_ERROR, "work-groups of 16", [&] { make_plan(); }));
  library.add_launch("other", {0, 0, 1}, {}).blocks_formula = "| #3";
  const Plan plan = make_plan();
  run(plan, options().boxes(0));
  EXPECT_TRUE(fails(POOLGEN_DEVICE_ERROR, "work-groups of 16", [&] { run(plan); }));
  EXPECT_EQ(take_calls().back(), "clGetMemObjectInfo 4");
}

TEST_F(OpenCl, RefusesBadArguments) {
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "cl_context", [&] { make_plan(0); }));
  const Plan plan = make_plan();
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "cl_command_queue",
                    [&] { run(plan, options().stream(nullptr)); }));
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "y overlaps x",
                    [&] { plan.run({handle(1), handle(2), handle(1)}, options()); }));
  stand_in().buffer_bytes = 179;
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "rois has 179 bytes; pass a buffer of 180",
                    [&] { run(plan); }));
  stand_in().queue_properties = 1;
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "in-order", [&] { run(plan); }));
}

TEST_F(OpenCl, NoDeviceSparesCpuKernels) {
  expect_no_device_spares_cpu_kernels();
}

TEST_F(Cuda, AnEmptyBatchIsFilledWithoutALaunch) {
  kernel.problem = "roi_align shape=?x1x4x4 output=2x2";
  const Plan plan(
      "roi_align shape=0x1x4x4 output=2x2", {&library.table},
      PlanOptions(POOLGEN_TARGET_CUDA).driver(POOLGEN_STAND_IN_DRIVER).context(handle(5)));
  stand_in().contexts = {5};
  take_calls();
  run(plan);
  EXPECT_EQ(take_calls(), (Calls{"cuCtxGetCurrent", "cuMemsetD8Async 32000000 0 144 7",
                                 "cuMemsetD8Async 4 5 1 7"}));
}

TEST_F(OpenCl, AnEmptyBatchIsFilledWithoutALaunch) {
  kernel.problem = "roi_align shape=?x1x4x4 output=2x2";
  run({"roi_align shape=0x1x4x4 output=2x2",
       {&library.table},
       PlanOptions(POOLGEN_TARGET_OPENCL).driver(POOLGEN_STAND_IN_DRIVER).context(handle(5))});
  const Calls calls = take_calls();
  const auto fill = std::find(calls.begin(), calls.end(), "clEnqueueFillBuffer 7 32000000 0 0 144");
  ASSERT_NE(fill, calls.end());
  EXPECT_EQ(fill[1], "clEnqueueFillBuffer 7 4 5 0 1");
}

TEST_F(Cuda, TensorsMustBeOnThePlansDevice) {
  const std::array<int64_t, 10> shapes{1, 1, 4, 4, 9, 5, 9, 1, 2, 2};
  const auto run_on = [&](int32_t memory, int32_t device) {
    const auto tensor = [&](uintptr_t address, int32_t rank, size_t first) {
      return poolgen_tensor{handle(address), POOLGEN_F32, rank, &shapes[first], nullptr, 0,
                            memory,          device,      0};
    };
    make_plan().run_tensors({tensor(1600, 4, 0), tensor(3200, 2, 4), tensor(4800, 4, 6)},
                            options());
  };
  run_on(POOLGEN_MEMORY_CUDA, 33);
  run_on(POOLGEN_MEMORY_CUDA_MANAGED, 0);
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "needs it on device 33",
                    [&] { run_on(POOLGEN_MEMORY_CUDA, 1); }));
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "x is in the CPU's memory",
                    [&] { run_on(POOLGEN_MEMORY_HOST, 0); }));
}

}  // namespace
}  // namespace poolgen::test
