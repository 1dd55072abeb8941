// Operands, the choice of a kernel, and the checks on a run's arguments.
#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>

#include "runtime/plan/kernel_choice.h"
#include "runtime/problem/text.h"
#include "runtime/target.h"
#include "tests/runtime/hand_made.h"

namespace poolgen::test {
namespace {

constexpr const char *small = "max shape=1x1x4x4 kernel=2x2";
constexpr const char *boxes = "roi_align shape=1x1x4x4 output=2x2";

std::string signature(const char *line) {
  std::string text;
  for (const Operand &operand : Problem(line).operands(9)) {
    text += (text.empty() ? "" : " ") + std::string(operand.is_output ? ">" : "") + operand.name;
    for (size_t i = 0; i < operand.shape.size(); ++i)
      text += (i == 0 ? ":" : "x") + std::to_string(operand.shape[i]);
  }
  return text;
}

TEST(Operands, AreListedInputsFirst) {
  const std::vector<std::array<const char *, 2>> cases{
      {"max shape=2x3x8 kernel=2 indices=i32", "x:2x3x8 >y:2x3x4 >indices:2x3x4"},
      {"max shape=2x3x8 kernel=2 indices=i32 pass=backward", "dy:2x3x4 indices:2x3x4 >dx:2x3x8"},
      {"max shape=2x3x8 kernel=2 pass=backward", "x:2x3x8 dy:2x3x4 >dx:2x3x8"},
      {"avg shape=0x4x6x8x3 layout=ndhwc kernel=2", "x:0x4x6x8x3 >y:0x2x3x4x3"},
      {"avg shape=1x32x4x6 layout=nchw16c kernel=2 pass=backward", "dy:1x2x2x3x16 >dx:1x2x4x6x16"},
      {"lp shape=2x3x8 kernel=2 pass=backward", "x:2x3x8 y:2x3x4 dy:2x3x4 >dx:2x3x8"},
      {"subsample shape=2x3x8 kernel=2", "x:2x3x8 weight:3 bias:3 >y:2x3x4"},
      {"subsample shape=2x3x8 kernel=2 pass=backward",
       "x:2x3x8 weight:3 dy:2x3x4 >dx:2x3x8 >dweight:3 >dbias:3"},
      {"unpool shape=2x3x4 kernel=2", "x:2x3x4 indices:2x3x4 >y:2x3x8"},
      {"unpool shape=2x3x4 kernel=2 pass=backward", "dy:2x3x8 indices:2x3x4 >dx:2x3x4"},
      {"roi_align shape=2x5x6x3 layout=nhwc output=7 levels=2",
       "x:2x5x6x3 x1:2x3x3x3 rois:9x5 >y:9x7x7x3"},
      {"roi_pool shape=2x3x5x6 output=7 level_widths=6x2 pass=backward",
       "dy:9x3x7x7 rois:9x5 indices:9x3x7x7 >dx:2x3x5x6 >dx1:2x3x3x2"},
  };
  for (const auto &[line, expected] : cases) EXPECT_EQ(signature(line), expected);
}

TEST(Operands, HaveTypesAndSizes) {
  const Problem problem("roi_pool shape=64x1024x256x256 dtype=f16 output=2 indices=i64");
  EXPECT_EQ(problem.operand("x").bytes, size_t{1} << 33);
  EXPECT_EQ(problem.operand("rois").dtype, POOLGEN_F32);
  EXPECT_EQ(problem.operand("indices", 3).bytes, 3U * 1024 * 4 * 8);
  EXPECT_TRUE(
      fails(POOLGEN_INVALID_ARGUMENT, "has x rois y indices", [&] { problem.operand("z"); }));
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "boxes is -1", [&] { problem.operands(-1); }));
}

class IsaCap {
 public:
  explicit IsaCap(const char *value) {
    if (const char *before = std::getenv("POOLGEN_MAX_ISA")) before_ = before;
    setenv("POOLGEN_MAX_ISA", value, 1);
  }
  ~IsaCap() { setenv("POOLGEN_MAX_ISA", before_.c_str(), 1); }

 private:
  std::string before_;
};

constexpr unsigned avx2_bit = core::bit_of(core::Target::x86_avx2);
constexpr unsigned avx512_bit = core::bit_of(core::Target::x86_avx512);
constexpr unsigned neon_bit = core::bit_of(core::Target::arm_neon);

TEST(Cpu, DetectionAgreesWithTheCompilers) {
#if defined(__x86_64__)
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
  const unsigned sse4 =
      __builtin_cpu_supports("sse4.2") ? core::bit_of(core::Target::x86_sse4) : 0U;
  EXPECT_EQ(core::targets_of_cpu(),
            sse4 | (__builtin_cpu_supports("avx2") ? avx2_bit : 0U) | (avx512 ? avx512_bit : 0U));
#else
  EXPECT_EQ(core::targets_of_cpu(), neon_bit);
#endif
}

TEST(Cpu, TheCapTakesAnySpelling) {
  for (const char *cap : {"avx2", "x86-avx2", "AVX2", "X86_AVX2"}) {
    EXPECT_EQ(core::targets_under_cap(cap) & (avx2_bit | avx512_bit | neon_bit),
              avx2_bit | neon_bit)
        << cap;
  }
  for (const char *cap : {"", "AVX-512", "x86-avx512", "arm-neon"}) {
    EXPECT_NE(core::targets_under_cap(cap) & avx512_bit, 0U) << cap;
  }
  EXPECT_EQ(core::parse_target("ARM_Neon"), core::Target::arm_neon);
  EXPECT_EQ(core::parse_target("host"), std::nullopt);
}

TEST(Cpu, AnUnknownCapStopsPlanning) {
  HandMadeLibrary library;
  library.add("pool", small);
  const IsaCap cap("avx");
  EXPECT_EQ(core::best_cpu_target(), std::nullopt);
  EXPECT_TRUE(fails(POOLGEN_UNSUPPORTED_CPU, "POOLGEN_MAX_ISA=avx names no",
                    [&] { Plan(small, {&library.table}); }));
}

TEST(Choice, TakesTheBestInstructionSetThatIsThereAndAllowed) {
  HandMadeLibrary library;
  library.add("pool", small, POOLGEN_TARGET_CUDA);
  library.add("pool", small, POOLGEN_TARGET_X86_AVX2);
  library.add("pool", small, POOLGEN_TARGET_X86_AVX512);
  const auto explain = [&](unsigned cpu, unsigned allowed) {
    core::Problem problem;
    core::ProblemError error;
    EXPECT_TRUE(core::parse_problem(small, problem, error));
    const poolgen_library *table = &library.table;
    core::KernelFit kernel;
    std::array<char, 1024> text{};
    core::TextWriter out(text);
    EXPECT_EQ(
        core::choose_kernel({problem, &table, 1, POOLGEN_TARGET_HOST, nullptr, 0, cpu, allowed},
                            kernel, out, nullptr),
        POOLGEN_OK);
    return std::string(text.data());
  };
  const unsigned both = avx2_bit | avx512_bit;
  EXPECT_TRUE(contains(explain(both, both), "chose net.pool for x86-avx512 (by hand)"));
  EXPECT_TRUE(
      contains(explain(both, both), "over net.pool for x86-avx2: a better instruction set"));
  EXPECT_TRUE(contains(explain(both, both), "over net.pool for cuda: a GPU target must be asked"));
  EXPECT_TRUE(contains(explain(both, avx2_bit), "x86-avx512: POOLGEN_MAX_ISA rules it out"));
  EXPECT_TRUE(contains(explain(avx2_bit, both), "x86-avx512: this CPU lacks"));
}

TEST(Choice, SearchesLibrariesInOrderWhateverTheSpelling) {
  HandMadeLibrary first("first");
  HandMadeLibrary second("second");
  first.add("other", boxes);
  const poolgen_kernel &early = first.add("early", "max shape=1x1x4x4 output=2");
  const poolgen_kernel &late = second.add("late", small);
  const Plan plan("MAX shape=[1,1,4,4] kernel=2 same=upper", {&first.table, &second.table});
  EXPECT_EQ(&plan.kernel(), &early);
  EXPECT_TRUE(contains(plan.explain(), "passed over second.late"));
  EXPECT_EQ(&Plan(small, {&first.table, &second.table}, PlanOptions().kernel_name("late")).kernel(),
            &late);
}

TEST(Choice, AMissNamesTheNearestKernelAndTheEntryThatWouldServe) {
  HandMadeLibrary library;
  library.add("mean", "avg shape=2x1x4x4 kernel=2x2");
  library.add("wide", "max shape=1x1x9x9 kernel=3x3 stride=2");
  library.add("pool", small);
  const auto plan = [&] { Plan("max shape=2x1x4x4 kernel=2", {&library.table}); };
  EXPECT_TRUE(fails(POOLGEN_NO_KERNEL, "the nearest is net.pool", plan));
  EXPECT_TRUE(fails(POOLGEN_NO_KERNEL,
                    "[[kernel]]\nname = \"new_layer\"\nproblem = \"max shape=2x1x4x4 kernel=2x2\"",
                    plan));
  EXPECT_TRUE(fails(POOLGEN_NO_KERNEL, "--target cuda",
                    [&] { Plan(small, {&library.table}, POOLGEN_TARGET_CUDA); }));
  EXPECT_TRUE(fails(POOLGEN_NO_KERNEL, small, [&] { Plan(small, {}); }));
}

TEST(Choice, RefusesWhatCannotRunHere) {
  HandMadeLibrary library;
  poolgen_kernel &kernel = library.add("pool", small, foreign_target);
  const auto plan = [&] { Plan(small, {&library.table}); };
  EXPECT_TRUE(fails(POOLGEN_UNSUPPORTED_CPU, "this CPU lacks", plan));
  EXPECT_TRUE(fails(POOLGEN_UNSUPPORTED_CPU, "this CPU lacks",
                    [&] { Plan(small, {&library.table}, foreign_target); }));
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "target is 7",
                    [&] { Plan(small, {&library.table}, static_cast<poolgen_target>(7)); }));
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "library 1",
                    [&] { Plan(small, {&library.table, nullptr}); }));
  kernel.run_tasks = nullptr;
  EXPECT_TRUE(fails(POOLGEN_INCOMPATIBLE_LIBRARY, "incomplete", plan));
  library.table.version = POOLGEN_LIBRARY_VERSION + 1;
  EXPECT_TRUE(fails(POOLGEN_INCOMPATIBLE_LIBRARY, "library net has version", plan));
}

TEST(Run, ChecksItsArguments) {
  HandMadeLibrary library;
  library.add("pool", small).scratch_bytes = 100;
  const Plan plan(small, {&library.table});
  std::array<float, 20> memory{};
  std::array<char, 228> scratch{};
  const float *x = memory.data();
  const float *y = x + 16;
  const RunOptions enough = RunOptions().scratch(scratch.data(), 100);
  const auto refused = [&](const char *part, std::initializer_list<const void *> operands,
                           const RunOptions &options) {
    return fails(POOLGEN_INVALID_ARGUMENT, part, [&] { plan.run(operands, options); });
  };
  plan.run({x, y}, enough);
  EXPECT_TRUE(refused("pass these 2, in order: x y", {x}, enough));
  EXPECT_TRUE(refused("y is NULL", {x, nullptr}, enough));
  EXPECT_TRUE(refused("x is misaligned", {reinterpret_cast<const char *>(x) + 1, y}, enough));
  EXPECT_TRUE(refused("y overlaps x", {x, y - 1}, enough));
  EXPECT_TRUE(refused("the scratch overlaps y", {x, y}, RunOptions().scratch(&memory.back(), 100)));
  EXPECT_TRUE(refused("has 0 bytes, but this run needs 100", {x, y}, {}));
  EXPECT_TRUE(refused("needs 228", {x, y},
                      RunOptions(enough).threads(2, poolgen_pool_parallel_for, nullptr)));
  EXPECT_TRUE(refused("parallel_for", {x, y},
                      RunOptions().scratch(scratch.data(), 228).threads(2, nullptr, nullptr)));
  EXPECT_TRUE(refused("threads is -1", {x, y}, RunOptions(enough).threads(-1, nullptr, nullptr)));
}

TEST(Run, PassesBoxesInAndTheKernelsStatusOut) {
  HandMadeLibrary library;
  library.add("align", boxes).run_tasks = [](void *const *, void *, const int64_t *extents, int32_t,
                                             int32_t) -> int32_t {
    return extents[0] == 1 ? POOLGEN_BAD_BOX : POOLGEN_OK;
  };
  const Plan plan(boxes, {&library.table});
  std::array<float, 25> memory{};
  const auto run = [&](int64_t count) {
    plan.run({&memory[0], &memory[16], &memory[21]}, RunOptions().boxes(count));
  };
  plan.run({memory.data(), nullptr, nullptr});
  EXPECT_TRUE(fails(POOLGEN_BAD_BOX, "align: a box has", [&] { run(1); }));
  EXPECT_TRUE(fails(POOLGEN_INVALID_ARGUMENT, "boxes is", [&] { run(POOLGEN_MAX_BOXES + 1); }));
}

TEST(Run, ReadsOlderAndNewerStructs) {
  HandMadeLibrary library;
  library.add("pool", small);
  const Plan plan(small, {&library.table});
  std::array<float, 20> memory{};
  std::array<void *, 2> operands{&memory[0], &memory[16]};
  struct {
    poolgen_run_args args;
    int64_t later_field;
  } newer{};
  newer.args.operands = operands.data();
  newer.args.operand_count = 2;
  const auto run = [&](size_t size) {
    newer.args.struct_size = size;
    return poolgen_plan_run(plan.get(), &newer.args, nullptr);
  };
  EXPECT_EQ(run(0), POOLGEN_INVALID_ARGUMENT);
  EXPECT_EQ(run(sizeof newer), POOLGEN_OK);
  newer.later_field = 1;
  EXPECT_EQ(run(sizeof newer), POOLGEN_INVALID_ARGUMENT);
  newer.args.threads = -1;
  EXPECT_EQ(run(offsetof(poolgen_run_args, threads)), POOLGEN_OK);
}

TEST(Api, NullHandlesAreRefusedOrIgnored) {
  poolgen_problem *problem = nullptr;
  poolgen_plan *plan = nullptr;
  EXPECT_EQ(poolgen_problem_create(nullptr, &problem, nullptr), POOLGEN_INVALID_ARGUMENT);
  EXPECT_EQ(poolgen_problem_create(small, nullptr, nullptr), POOLGEN_INVALID_ARGUMENT);
  EXPECT_EQ(poolgen_problem_operand(nullptr, 0, 0, nullptr, nullptr), POOLGEN_INVALID_ARGUMENT);
  EXPECT_EQ(poolgen_plan_create(nullptr, nullptr, 0, nullptr, &plan, nullptr),
            POOLGEN_INVALID_ARGUMENT);
  EXPECT_EQ(poolgen_plan_run(nullptr, nullptr, nullptr), POOLGEN_INVALID_ARGUMENT);
  poolgen_problem_destroy(nullptr);
  poolgen_plan_destroy(nullptr);
  poolgen_pool_destroy(nullptr);
}

}  // namespace
}  // namespace poolgen::test
