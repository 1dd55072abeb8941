// Runs on DLPack tensors: what is read from them, and what is refused.
#include <dlpack/dlpack.h>
#include <gtest/gtest.h>

// Debian's DLPack is older than version 1, which wraps the same tensor like this.
#ifndef DLPACK_MAJOR_VERSION
#define DLPACK_MAJOR_VERSION 1
#define DLPACK_FLAG_BITMASK_READ_ONLY 1UL
struct DLManagedTensorVersioned {
  struct {
    uint32_t major;
    uint32_t minor;
  } version;
  void *manager_ctx;
  void (*deleter)(DLManagedTensorVersioned *);
  uint64_t flags;
  DLTensor dl_tensor;
};
#endif

#include "poolgen_dlpack.h"
#include "runtime/problem/extents.h"
#include "tests/runtime/hand_made.h"

namespace poolgen::test {
namespace {

using Numbers = std::vector<int64_t>;

std::vector<void *> addresses;  // of the last call
Numbers told;

DLTensor floats(void *data, Numbers &shape) {
  return {
      data, {kDLCPU, 0}, static_cast<int>(shape.size()), {kDLFloat, 32, 1}, shape.data(), nullptr,
      0};
}

class DLPack : public testing::Test {
 protected:
  Plan plan_for(const char *line) {
    library.add("pool", line).run_tasks = [](void *const *operands, void *, const int64_t *extents,
                                             int32_t, int32_t) {
      addresses.assign(operands, operands + 2);
      told.assign(extents, extents + core::slot_count);
      return 0;
    };
    return {line, {&library.table}};
  }

  void run(const DLTensor &output, const RunOptions &options = {}) {
    plan.run_tensors({poolgen_from_dlpack(&x), poolgen_from_dlpack(&output)}, options);
  }

  HandMadeLibrary library;
  Plan plan = plan_for("max shape=?x3x?x4 kernel=2 strided=true");
  std::vector<float> memory = std::vector<float>(1000);
  Numbers x_shape{2, 3, 6, 4};
  Numbers y_shape{2, 3, 3, 2};
  DLTensor x = floats(memory.data(), x_shape);
  DLTensor y = floats(&memory[500], y_shape);
};

TEST_F(DLPack, TensorsGiveExtentsStridesAndOffsets) {
  Numbers strides{60, 6, 2, 1};
  y.strides = strides.data();
  y.byte_offset = 24;
  run(y);
  EXPECT_EQ(addresses, (std::vector<void *>{memory.data(), &memory[506]}));
  EXPECT_EQ(told[core::batch_slot], 2);
  EXPECT_EQ(told[core::axis_slot(0, core::AxisField::output)], 3);
  EXPECT_EQ(told[core::stride_slot(1, 0)], 60);
}

TEST_F(DLPack, EachMismatchIsNamed) {
  const auto refuses = [&](const char *part, auto spoil) {
    DLTensor spoiled = y;
    spoil(spoiled);
    return fails(POOLGEN_INVALID_ARGUMENT, part, [&] { run(spoiled); });
  };
  Numbers wrong{2, 3, 4, 2};
  EXPECT_TRUE(
      refuses("y is on a CUDA device", [](DLTensor &t) { t.device.device_type = kDLCUDA; }));
  EXPECT_TRUE(refuses("no target for", [](DLTensor &t) { t.device.device_type = kDLMetal; }));
  EXPECT_TRUE(refuses("y has the type i32; this problem needs f32",
                      [](DLTensor &t) { t.dtype.code = kDLInt; }));
  EXPECT_TRUE(refuses("a type that poolgen lacks", [](DLTensor &t) { t.dtype.lanes = 4; }));
  EXPECT_TRUE(refuses("y has 3 axes; give it 4, as in ?x3x?x2", [](DLTensor &t) { t.ndim = 3; }));
  EXPECT_TRUE(
      refuses("2x3x4x2; this run needs 2x3x3x2", [&](DLTensor &t) { t.shape = wrong.data(); }));
  EXPECT_TRUE(refuses("the last must be 1", [&](DLTensor &t) { t.strides = wrong.data(); }));
  EXPECT_TRUE(refuses("y is misaligned", [](DLTensor &t) { t.byte_offset = 2; }));
  EXPECT_TRUE(refuses("y is NULL", [](DLTensor &t) { t.data = nullptr; }));
  EXPECT_TRUE(refuses("y overlaps x", [&](DLTensor &t) { t.data = &memory[143]; }));
  x_shape[0] = -1;
  EXPECT_TRUE(refuses("out of range", [](DLTensor &) {}));
}

TEST_F(DLPack, VersionedTensorsMustBeKnownAndOutputsWritable) {
  DLManagedTensorVersioned input{{1, 9}, nullptr, nullptr, DLPACK_FLAG_BITMASK_READ_ONLY, x};
  DLManagedTensorVersioned output{{1, 0}, nullptr, nullptr, 0, y};
  const auto run_both = [&] {
    plan.run_tensors(
        {poolgen_from_dlpack_versioned(&input), poolgen_from_dlpack_versioned(&output)});
  };
  run_both();
  output.flags = DLPACK_FLAG_BITMASK_READ_ONLY;
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "y is read-only", run_both));
  input.version.major = 2;
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "x is missing, or comes in a version", run_both));
}

TEST_F(DLPack, AWindowComesFromTheArguments) {
  plan = plan_for("max shape=?x3x6x4 kernel=2 stride=?x2");
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "no tensor shows stride_height", [&] { run(y); }));
  Numbers extents{POOLGEN_OPEN_EXTENT, 2};
  run(y, RunOptions().extents(extents));
  EXPECT_EQ(told[core::axis_slot(0, core::AxisField::stride)], 2);
  extents[0] = 1;
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "needs 1x3x6x4",
                    [&] { run(y, RunOptions().extents(extents)); }));
}

TEST_F(DLPack, InputsAloneGiveAPyramidsExtentsAndBoxes) {
  const Problem problem("roi_pool shape=1x?x?x? layout=nchw8c levels=2 output=2");
  std::vector<Numbers> shapes{{1, 2, 9, 7, 8}, {1, 2, 5, 3, 8}, {6, 5}};
  std::vector<poolgen_tensor> inputs;
  for (Numbers &shape : shapes) {
    const DLTensor tensor = floats(nullptr, shape);
    inputs.push_back(poolgen_from_dlpack(&tensor));
  }
  Numbers extents(5, POOLGEN_OPEN_EXTENT);
  int64_t boxes = 0;
  ASSERT_EQ(poolgen_problem_read_extents(problem.get(), inputs.data(), inputs.size(),
                                         extents.data(), extents.size(), &boxes, nullptr),
            POOLGEN_OK);
  EXPECT_EQ(extents, (Numbers{16, 9, 7, 5, 3}));
  EXPECT_EQ(problem.operand_for("y", extents, boxes).shape, (Numbers{6, 2, 2, 2, 8}));
}

}  // namespace
}  // namespace poolgen::test
