// The OpenCL launcher on a real driver, such as PoCL, with a kernel written by hand.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <array>

#include "tests/runtime/hand_made.h"

namespace poolgen::test {
namespace {

constexpr const char *line = "roi_pool shape=1x1x1x4 output=1x1";
// Enough to use every kind of argument: y is x at each box's left edge, times a constant.
constexpr const char *source = R"(
__kernel void check(__global const float *rois, __global int *status, int boxes) {
  int box = get_global_id(0);
  if (box < boxes && rois[5 * box] != 0) *status = 5;
}
__kernel void gather(__global const float *x, __global const float *rois, __global float *scratch,
                     int boxes, __local float *shared) {
  int box = get_global_id(0);
  if (get_local_id(0) < 4) shared[get_local_id(0)] = x[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (box < boxes) scratch[box] = shared[(int)rois[5 * box + 1]];
}
__kernel void scale(__global const float *scratch, __global float *y, int boxes, int factor) {
  int box = get_global_id(0);
  if (box < boxes) y[box] = factor * scratch[box];
})";

class OpenClDevice : public testing::Test {
 protected:
  void SetUp() override {
    driver_ = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_NODELETE);
    void *platform = nullptr;
    void *device = nullptr;
    const uint64_t any_type = 0xFFFFFFFF;
    if (driver_ == nullptr || call<int>("clGetPlatformIDs", 1, &platform, nullptr) != 0 ||
        call<int>("clGetDeviceIDs", platform, any_type, 1, &device, nullptr) != 0) {
      GTEST_SKIP() << "no OpenCL device";
    }
    context = call<void *>("clCreateContext", nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = call<void *>("clCreateCommandQueue", context, device, uint64_t{0}, nullptr);
    ASSERT_NE(queue, nullptr);
  }

  void TearDown() override {
    for (void *buffer : buffers_) call<int>("clReleaseMemObject", buffer);
    if (queue != nullptr) call<int>("clReleaseCommandQueue", queue);
    if (context != nullptr) call<int>("clReleaseContext", context);
  }

  template <typename Result, typename... Arguments>
  Result call(const char *name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(driver_, name))(arguments...);
  }

  template <typename Value>
  void *upload(Value value) {
    const uint64_t copy_host_pointer = 1 << 5;
    return buffers_.emplace_back(
        call<void *>("clCreateBuffer", context, copy_host_pointer, sizeof value, &value, nullptr));
  }

  void *create(uint64_t flags, size_t bytes, void *host = nullptr) {
    return buffers_.emplace_back(
        call<void *>("clCreateBuffer", context, flags, bytes, host, nullptr));
  }

  void *part_of(void *whole, size_t origin, size_t bytes) {
    const uint32_t by_region = 0x1220;
    const std::array<size_t, 2> region{origin, bytes};
    return buffers_.emplace_back(
        call<void *>("clCreateSubBuffer", whole, uint64_t{0}, by_region, region.data(), nullptr));
  }

  template <typename Value>
  Value download(void *buffer) {
    Value value{};
    EXPECT_EQ(call<int>("clEnqueueReadBuffer", queue, buffer, 1, size_t{0}, sizeof value, &value, 0,
                        nullptr, nullptr),
              0);
    return value;
  }

  void *context = nullptr;
  void *queue = nullptr;

 private:
  void *driver_ = nullptr;
  std::vector<void *> buffers_;
};

TEST_F(OpenClDevice, RunsLaunchesInOrderAndStoresTheStatus) {
  using PerBox = std::array<float, 10>;
  HandMadeLibrary library;
  poolgen_kernel &kernel = library.add("edges", line, POOLGEN_TARGET_OPENCL);
  kernel.device_code = source;
  kernel.scratch_bytes = sizeof(PerBox);
  const auto operand = [](int32_t index) {
    return poolgen_argument{POOLGEN_ARGUMENT_OPERAND, index};
  };
  const poolgen_argument boxes{POOLGEN_ARGUMENT_BOXES, 0};
  const poolgen_argument scratch{POOLGEN_ARGUMENT_SCRATCH, 0};
  library.add_launch("check", {0, 1, 8}, {operand(1), {POOLGEN_ARGUMENT_STATUS, 0}, boxes})
      .status_only = 1;
  library
      .add_launch("gather", {0, 1, 8},
                  {operand(0), operand(1), scratch, boxes, {POOLGEN_ARGUMENT_LOCAL_MEMORY, 0}})
      .shared_bytes = 16;
  library.add_launch("scale", {0, 1, 8},
                     {scratch, operand(2), boxes, {POOLGEN_ARGUMENT_INT32, 10}});
  const Plan plan(line, {&library.table}, PlanOptions(POOLGEN_TARGET_OPENCL).context(context));

  std::array<std::array<float, 5>, 10> rois{};
  for (size_t box = 0; box < rois.size(); ++box) rois[box][1] = static_cast<float>(box % 4);
  rois[9][0] = 3;
  void *x = upload(std::array<float, 4>{1, 2, 3, 4});
  void *y = upload(PerBox{});
  void *status = upload(int32_t{0});
  RunOptions options = RunOptions().stream(queue).scratch(upload(PerBox{}), sizeof(PerBox));

  plan.run({x, upload(rois), y}, options.boxes(10));
  EXPECT_EQ(download<PerBox>(y), (PerBox{10, 20, 30, 40, 10, 20, 30, 40, 10, 20}));
  plan.run({x, upload(rois), y}, options.device_status(status).boxes(9));
  EXPECT_EQ(download<int32_t>(status), POOLGEN_OK);
  plan.run({x, upload(rois), y}, options.boxes(10));
  EXPECT_EQ(download<int32_t>(status), POOLGEN_BAD_BOX);
}

TEST_F(OpenClDevice, RefusesBuffersThatOverlapOrThatTheKernelCannotUse) {
  constexpr const char *halving = "max shape=1x1x2048 kernel=2";
  constexpr size_t page = 4096;  // y is one, and x two
  constexpr uint64_t write_only = 1 << 1, read_only = 1 << 2, use_host_pointer = 1 << 3;
  alignas(page) static std::array<char, 4 * page> host;
  HandMadeLibrary library;
  poolgen_kernel &kernel = library.add("idle", halving, POOLGEN_TARGET_OPENCL);
  kernel.device_code = "__kernel void idle() {}";
  kernel.pointer_alignment = 16;
  library.add_launch("idle", {1, 0, 1}, {});
  const Plan plan(halving, {&library.table}, PlanOptions(POOLGEN_TARGET_OPENCL).context(context));
  const auto run = [&](void *x, void *y) { plan.run({x, y}, RunOptions().stream(queue)); };
  const auto refused = [&](const char *part, void *x, void *y) {
    return fails(POOLGEN_INVALID_ARGUMENT, part, [&] { run(x, y); });
  };
  const auto on_host = [&](size_t offset, size_t bytes) {
    return create(use_host_pointer, bytes, &host.at(offset));
  };

  void *whole = create(0, 4 * page);
  void *y = create(write_only, page);
  run(create(read_only, 2 * page), y);
  run(whole, part_of(whole, 2 * page, page));
  run(part_of(whole, page, 2 * page), part_of(whole, 0, page));
  run(on_host(0, 2 * page), on_host(2 * page, page));
  EXPECT_TRUE(refused("y overlaps x", whole, part_of(whole, page, page)));
  EXPECT_TRUE(
      refused("y overlaps x", part_of(whole, page, 2 * page), part_of(whole, 2 * page, page)));
  EXPECT_TRUE(refused("y overlaps x", on_host(0, 2 * page), on_host(2 * page - 16, page)));
  EXPECT_TRUE(refused("y is written, but was created with CL_MEM_READ_ONLY", whole,
                      create(read_only, page)));
  EXPECT_TRUE(refused("x is read, but was created with CL_MEM_WRITE_ONLY",
                      create(write_only, 2 * page), y));
  EXPECT_TRUE(refused("host pointer to be a multiple of 16", on_host(4, 2 * page), y));
  EXPECT_EQ(call<int>("clFinish", queue), 0);
}

}  // namespace
}  // namespace poolgen::test
