// When the runtime allocates, and what it does when it cannot. The linker's --wrap sends its
// allocation calls here.
#include <gtest/gtest.h>

#include <atomic>
#include <cerrno>

#include "tests/runtime/hand_made.h"

namespace {

std::atomic<int> allocations{0};
std::atomic<bool> memory_is_full{false};

bool allow_allocation() {
  ++allocations;
  return !memory_is_full;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
int __real_posix_memalign(void **memory, size_t alignment, size_t size);

void *__wrap_malloc(size_t size) {
  return allow_allocation() ? __real_malloc(size) : nullptr;
}
void *__wrap_calloc(size_t count, size_t size) {
  return allow_allocation() ? __real_calloc(count, size) : nullptr;
}
int __wrap_posix_memalign(void **memory, size_t alignment, size_t size) {
  return allow_allocation() ? __real_posix_memalign(memory, alignment, size) : ENOMEM;
}
}
// NOLINTEND(readability-identifier-naming)

namespace poolgen::test {
namespace {

constexpr const char *line = "max shape=1x64x64x64 kernel=2x2";

TEST(Allocation, ARunMakesNone) {
  HandMadeLibrary library;
  library.add("pool", line).count_tasks = [](const int64_t *, int32_t *count) {
    *count = 64;
    return 0;
  };
  const Plan plan(line, {&library.table});
  const Pool pool(2);
  std::vector<float> x(64 * 64 * 64);
  std::vector<float> y(64 * 32 * 32);
  ASSERT_GT(allocations.exchange(0), 0);
  plan.run({x.data(), y.data()});
  plan.run({x.data(), y.data()}, RunOptions().pool(pool));
  EXPECT_EQ(allocations, 0);
}

TEST(Allocation, NorDoesOneOnTensorsOfAnyShape) {
  HandMadeLibrary library;
  library.add("any", "max shape=?x?x? kernel=? pad=? strided=true");
  const Plan plan("max shape=?x?x? kernel=1 strided=true", {&library.table});
  std::array<float, 2> memory{};
  const std::array<int64_t, 3> ones{1, 1, 1};
  const poolgen_tensor x{memory.data(), POOLGEN_F32, 3, ones.data(), ones.data(), 0, 0, 0, 0};
  poolgen_tensor y = x;
  y.byte_offset = sizeof(float);
  ASSERT_GT(allocations.exchange(0), 0);
  plan.run_tensors({x, y});
  EXPECT_EQ(allocations, 0);
}

TEST(Allocation, FailureIsAStatus) {
  const Problem problem(line);
  memory_is_full = true;
  EXPECT_TRUE(fails(POOLGEN_OUT_OF_MEMORY, "out of memory", [] { Problem{line}; }));
  EXPECT_TRUE(fails(POOLGEN_OUT_OF_MEMORY, "out of memory", [&] { Plan(problem, {}); }));
  EXPECT_TRUE(fails(POOLGEN_OUT_OF_MEMORY, "out of memory", [] { Pool(2); }));
  memory_is_full = false;
}

}  // namespace
}  // namespace poolgen::test
