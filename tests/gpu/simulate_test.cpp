// --simulate, as users meet it.
#include <nlohmann/json.hpp>

#include "generator/manifest/tuning_file.h"
#include "tests/generator/sandbox.h"

namespace poolgen::core {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class Simulate : public Sandbox {
 protected:
  static ProcessResult poolgen(const std::string &arguments, int status = 0) {
    Command words = split_command("poolgen " + arguments);
    words[0] = POOLGEN_COMMAND;
    ProcessResult result = run_process(words);
    EXPECT_EQ(result.exit_status, status) << arguments << ": " << result.out << result.err;
    return result;
  }

  static Json estimate(const std::string &arguments) {
    return Json::parse(
        poolgen("bench --target cuda --simulate --json " + arguments).out)["kernels"];
  }
};

const std::string tiny = "'max shape=1x2x4x8 kernel=2'";

TEST_F(Simulate, IsForCudaOnThisMachineAndIsNeverAssumed) {
  EXPECT_THAT(poolgen("verify --simulate " + tiny, 2).err, HasSubstr("add --target cuda"));
  EXPECT_THAT(poolgen("verify --target cuda --simulate --runner env " + tiny, 2).err,
              HasSubstr("--runner"));
  EXPECT_THAT(poolgen("verify --target cuda --runner 'env CUDA_VISIBLE_DEVICES=' " + tiny, 1).out,
              HasSubstr("NOT RUN"));
  EXPECT_THAT(poolgen("verify --target cuda --simulate " + tiny).out,
              HasSubstr("(cuda, emulated: gpu_direct"));
}

// The tensors have 17 GB, and none of it is allocated.
TEST_F(Simulate, BenchGivesEstimatesAndNoTimes) {
  const std::string huge = "'avg shape=16x64x2048x2048 kernel=2'";
  const Json kernel = estimate(huge)[0];
  EXPECT_EQ(kernel["emulated"], true);
  EXPECT_FALSE(kernel.contains("seconds"));
  EXPECT_EQ(kernel["bytes"], int64_t{5} << 32);
  EXPECT_NEAR(kernel["estimated_seconds"], 5 * 0x1p32 / 3e12, 1e-6);
  EXPECT_EQ(kernel["estimate"]["bound_by"], "memory");
  EXPECT_THAT(poolgen("bench --target cuda --simulate --report page.html " + huge).out,
              AllOf(HasSubstr("estimates for an H100"), HasSubstr("1.00    memory")));
  EXPECT_THAT(read_file("page.html"), HasSubstr("These are estimates"));
}

TEST_F(Simulate, OneLibraryServesEveryCardSinceVolta) {
  const std::string verify = "verify --target cuda --simulate ";
  setenv("POOLGEN_SIMULATED_CAPABILITY", "70", 1);
  poolgen(verify + tiny);
  poolgen(verify + "'max shape=1x2x9x9 dtype=f16 kernel=global'");
  setenv("POOLGEN_SIMULATED_CAPABILITY", "61", 1);
  EXPECT_THAT(poolgen(verify + tiny, 1).out, HasSubstr("compute capability 6.1"));
  unsetenv("POOLGEN_SIMULATED_CAPABILITY");
}

TEST_F(Simulate, TuneRanksByTheEstimate) {
  const std::string layer = "'max shape=1x64x64x64 layout=nhwc kernel=3 stride=1'";
  EXPECT_THAT(poolgen("tune --target cuda --simulate --budget 8 --out t " + layer).out,
              HasSubstr("in estimated microseconds"));
  const Tuning tuning = read_tuning("t");
  ASSERT_EQ(tuning.size(), 1U);
  const TuningEntry &entry = tuning.begin()->second;
  EXPECT_TRUE(entry.is_estimated && entry.emulated);
  EXPECT_LE(entry.cost, entry.default_cost);
  const double seconds = estimate(layer + " --tuning t")[0]["estimated_seconds"];
  EXPECT_NEAR(entry.cost / (seconds * 1e6), 1, 1e-3);
}

}  // namespace
}  // namespace poolgen::core
