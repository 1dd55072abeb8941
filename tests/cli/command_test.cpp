// The `poolgen` command, run as users run it: what it prints and writes, and its exit status.

#include <nlohmann/json.hpp>

#include "runtime/target.h"
#include "tests/generator/sandbox.h"

namespace poolgen::core {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class PoolgenCommand : public Sandbox {
 protected:
  PoolgenCommand() {
    write_file_atomically("net.toml", R"(name = "net"
      [[kernel]]
      name = "pool"
      problem = "max shape=1x1x2x4 kernel=2")");
    write_npy("x.npy", tensor_of(DataType::f32, {1, 1, 2, 4}, {1, 2, 3, 4, 5, 6, 7, -8}));
  }

  static Command command(const std::string &arguments) {
    Command words = split_command("poolgen " + arguments);
    words[0] = POOLGEN_COMMAND;
    return words;
  }

  static std::string poolgen(const std::string &arguments) { return output_of(command(arguments)); }

  static void expect_failure(int status, const std::string &arguments, const std::string &words) {
    const ProcessResult result = run_process(command(arguments));
    EXPECT_EQ(result.exit_status, status) << arguments;
    EXPECT_THAT(result.err, HasSubstr(words)) << arguments;
  }
};

TEST_F(PoolgenCommand, EverySubcommandsHelpHasExamples) {
  for (const std::string name :
       {"describe", "generate", "run", "verify", "bench", "tune", "merge", "import", "convert"}) {
    EXPECT_THAT(poolgen("--help"), HasSubstr("\n  " + name + " "));
    EXPECT_THAT(poolgen(name + " --help"), HasSubstr("Examples:\n  poolgen " + name + " "));
  }
}

TEST_F(PoolgenCommand, ItStartsWithoutLoadingHalide) {
  EXPECT_THAT(output_of({"ldd", POOLGEN_COMMAND}), Not(HasSubstr("Halide")));
}

TEST_F(PoolgenCommand, MistypedArgumentsGetTheNearest) {
  expect_failure(2, "", "Examples:");
  expect_failure(2, "genrate net.toml", "did you mean generate?");
  expect_failure(2, "generate net.toml --outt lib", "did you mean --out?");
  expect_failure(2, "generate net.toml", "--out is required");
  expect_failure(2, "verify net.toml --target avx2", "did you mean x86-avx2?");
  expect_failure(2, "verify absent.toml", "cannot read absent.toml");
  expect_failure(2, "bench net.toml --threads 0", "--threads");
  expect_failure(2, "bench net.toml --seconds nan", "--seconds");
  expect_failure(2, "bench net.toml --schedule nonesuch", "--schedule \"nonesuch\" for pool");
  expect_failure(2, "describe 'max shape=1x1x8x8 kernel=2 strid=1'", "did you mean stride?");
}

TEST_F(PoolgenCommand, DescribeGivesOperandsAndTheSchedule) {
  const std::string problem = "max shape=1x64x112x112 kernel=3 stride=2 pad=1";
  const Json json = Json::parse(poolgen("describe '" + problem + "' --json"));
  EXPECT_EQ(json["operands"]["y"]["shape"], Json({1, 64, 56, 56}));
  EXPECT_EQ(json["operands"]["y"]["dtype"], "f32");

  const std::string text = poolgen("describe " + problem);
  EXPECT_THAT(text, HasSubstr("1x64x56x56"));
  EXPECT_THAT(text, HasSubstr(json["schedule"].get<std::string>()));

  const Json roi = Json::parse(poolgen("describe 'roi_align shape=1x8x9x9 output=2' --json"));
  EXPECT_EQ(roi["operands"]["rois"]["shape"], Json({nullptr, 5}));
}

TEST_F(PoolgenCommand, DescribeSaysWhatWasChangedOrLeftOut) {
  const std::string global = "describe 'avg shape=1x8x9x9 kernel=global' --target x86-avx2 ";
  EXPECT_THAT(poolgen(global + "--schedule 'global_runs lanes=12'"),
              HasSubstr("lanes=12 does not suit this problem, so 8 is used"));
  EXPECT_EQ(Json::parse(poolgen(global + "--json"))["notes"], Json::array());
  const std::string open = poolgen("describe 'avg shape=1x8x?x? output=3' --target cuda");
  EXPECT_THAT(open, HasSubstr("case 1: gpu_"));
}

TEST_F(PoolgenCommand, DescribeListsCodeForAnyTarget) {
  const std::string describe = "describe 'max shape=1x4x4x64 layout=nhwc kernel=2' ";
  EXPECT_THAT(poolgen(describe + "--asm --target x86-avx512"), HasSubstr("zmm"));
  EXPECT_THAT(poolgen(describe + "--stmt"), HasSubstr("for ("));
}

TEST_F(PoolgenCommand, AStalledCompilationWarnsIsLabelledAndCanBeForbidden) {
  setenv("POOLGEN_STALL_SECONDS", "0.001", 1);
  const std::string warning = "stalled (POOLGEN_STALL_SECONDS=0.001), so x86-avx2 code takes its";
  const std::string generate = "generate net.toml --out lib --target x86-avx512";
  for (const char *targets : {"", ",x86-avx2", ""}) {  // later runs find the stall in the cache
    expect_failure(0, generate + targets, warning);
    EXPECT_THAT(read_file("lib/net.h"), HasSubstr("Compiled for x86-avx2.\n"));
  }
  expect_failure(1, generate + " --no-fallback", "falling back to x86-avx2 is forbidden");

  // AVX2 takes at most 8 planes.
  const Json json =
      Json::parse(poolgen("describe 'avg shape=3x?x?x? kernel=global' --json "
                          "--schedule 'global_runs planes=16' --target x86-avx512"));
  EXPECT_EQ(json["target"], "x86-avx2");
  EXPECT_THAT(json["schedule"], HasSubstr("planes=8"));
  EXPECT_THAT(json["notes"].back(), HasSubstr(warning));
  if (cpu_runs(Target::x86_avx512)) {
    EXPECT_THAT(poolgen("verify net.toml"), HasSubstr("(x86-avx2:"));
  }

  setenv("POOLGEN_STALL_SECONDS", "soon", 1);
  expect_failure(2, generate, "POOLGEN_STALL_SECONDS must be a number");
  unsetenv("POOLGEN_STALL_SECONDS");
  EXPECT_THAT(poolgen(generate + " --no-fallback"), HasSubstr("for x86-avx512, 1 compiled"));
}

TEST_F(PoolgenCommand, ALargeOpenSearchCompilesForAGpu) {
  const std::string arguments =
      "describe --target cuda --stmt 'max shape=1x1x? kernel=70 stride=30 pass=backward";
  for (const char *end : {"'", " indices=i32'"})
    EXPECT_THAT(poolgen(arguments + end), HasSubstr("gpu_block"));
}

TEST_F(PoolgenCommand, GenerateKeepsItsOutputThroughAFailure) {
  EXPECT_THAT(poolgen("generate net.toml --out 'a b/é'"), HasSubstr("1 compiled"));
  EXPECT_THAT(poolgen("generate --target host net.toml --out 'a b/é'"), HasSubstr("up to date"));
  const std::string archive = read_file("a b/é/libnet.a");
  const std::string header = read_file("a b/é/net.h");

  write_file_atomically("net.toml", read_file("net.toml") + "\nstride = 1");
  expect_failure(1, "generate net.toml --out 'a b/é' --cc 'cc -include absent.h'", "absent.h");
  write_file_atomically("net.toml", read_file("net.toml") + "\ndilation = 0");
  expect_failure(2, "generate net.toml --out 'a b/é'", "net.toml:6: kernel pool: dilation=0");
  EXPECT_TRUE(read_file("a b/é/libnet.a") == archive);
  EXPECT_TRUE(read_file("a b/é/net.h") == header);
  expect_failure(2, "generate net.toml --out x.npy", "not a folder");
}

TEST_F(PoolgenCommand, RunTakesShapeAndTypeFromItsInput) {
  poolgen("run 'max kernel=2' x=x.npy y=y.npy");
  const Tensor y = read_npy("y.npy");
  EXPECT_THAT(y.shape, ElementsAre(1, 1, 1, 2));
  EXPECT_THAT(y.values(), ElementsAre(6, 7));

  write_npy("u8.npy", tensor_of(DataType::u8, {1, 1, 2, 2}, {1, 200, 3, 4}));
  poolgen("run 'max kernel=2' y=y.npy x=u8.npy --threads 2");
  EXPECT_EQ(read_npy("y.npy").type, DataType::u8);
  EXPECT_THAT(read_npy("y.npy").values(), ElementsAre(200));

  // NumPy has no bf16, so the same file holds its bit patterns if the line says so.
  write_npy("u16.npy", tensor_of(DataType::u16, {1, 1, 2, 2}, {0x3f80, 0xc000, 0, 0}));
  poolgen("run 'max kernel=2' x=u16.npy y=y.npy");
  EXPECT_THAT(read_npy("y.npy").values(), ElementsAre(0xc000));
  poolgen("run 'max kernel=2 dtype=bf16' x=u16.npy y=y.npy");
  EXPECT_THAT(read_npy("y.npy").values(), ElementsAre(0x3f80));
}

TEST_F(PoolgenCommand, RunGivesExpressionsTheirOperands) {
  write_npy("bias.npy", tensor_of(DataType::f32, {2}, {10, 20}));
  const std::string run = "run 'min kernel=2 post={y + bias[w]}' x=x.npy y=y.npy";
  poolgen(run + " bias=bias.npy");
  EXPECT_THAT(read_npy("y.npy").values(), ElementsAre(11, 12));
  expect_failure(2, run, "no file for bias");
  expect_failure(2, run + " bias=x.npy", "x.npy");
  expect_failure(2, "run 'max kernel=2 pre={sigmod(x)}' x=x.npy y=y.npy", "did you mean sigmoid?");
}

TEST_F(PoolgenCommand, RunRefusesFilesThatDoNotFit) {
  expect_failure(2, "run 'max shape=1x1x4x2 kernel=2' x=x.npy y=y.npy", "1x1x2x4");
  expect_failure(2, "run 'max dtype=u8 kernel=2' x=x.npy y=y.npy", "x.npy");
  expect_failure(2, "run 'max kernel=2' x=net.toml y=y.npy", "net.toml");
  expect_failure(2, "run 'max kernel=2' x=absent.npy y=y.npy", "absent.npy");
  expect_failure(2, "run 'max kernel=2' x=x.npy out=y.npy", "takes x=IN.npy y=OUT.npy");
  expect_failure(2, "run 'max kernel=2' x=x.npy", "no file for the output");
  expect_failure(2, "run 'max kernel=2 indices=i64' x=x.npy y=y.npy indices=./y.npy",
                 "two outputs");
  expect_failure(2, "run 'roi_align output=1' x=x.npy y=y.npy", "no file for rois");
  expect_failure(2, "run max kernel=2 x=x.npy y=y.npy", "in quotes");
  expect_failure(2, "run 'max kernel=2' x=x.npy y=absent/y.npy", "folder that does not exist");
  EXPECT_FALSE(fs::exists("y.npy"));
}

TEST_F(PoolgenCommand, ABadBoxFailsTheRunButKeepsTheOthers) {
  write_npy("rois.npy", tensor_of(DataType::f32, {2, 5}, {7, 0, 0, 1, 1, 0, 0, 0, 1, 1}));
  expect_failure(1, "run 'roi_align output=1 samples=1' x=x.npy rois=rois.npy y=y.npy", "box");
  EXPECT_THAT(read_npy("y.npy").values(), ElementsAre(0, 3.5));
}

TEST_F(PoolgenCommand, VerifyTakesManifestsAndProblemsTogether) {
  const Json json = Json::parse(poolgen("verify net.toml avg shape=1x1x2x4 kernel=2 --json"));
  ASSERT_EQ(json["kernels"].size(), 2U);
  EXPECT_EQ(json["kernels"][0]["name"], "pool");
  EXPECT_EQ(json["kernels"][1]["problem"], "avg shape=1x1x2x4 kernel=2x2");
  for (const Json &kernel : json["kernels"]) EXPECT_EQ(kernel["outcome"], "passed");
  EXPECT_THAT(poolgen("verify net.toml"), testing::StartsWith("ok       pool"));
  expect_failure(1, "verify net.toml --runner false", "false");
}

TEST_F(PoolgenCommand, AKernelThatCannotRunIsNotAPass) {
  if (!cpu_runs(Target::x86_avx2)) GTEST_SKIP() << "this is not an AVX2 machine";
  Command capped = command("verify net.toml --target x86-avx512");
  capped.insert(capped.begin(), {"env", "POOLGEN_MAX_ISA=avx2"});
  const ProcessResult result = run_process(capped);
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot run x86-avx512"));
}

TEST_F(PoolgenCommand, KernelsWithAQuestionMarkTakeSizes) {
  const std::string open = " 'max shape=?x1x2x? kernel=2' ";
  write_file_atomically("open.toml", R"(name = "net"
      [[kernel]]
      name = "pool"
      problem = "max shape=?x1x2x? kernel=2"
      at = ["shape=3x1x2x40", "shape = 1x1x2x6"])");
  poolgen("run" + open + "x=x.npy y=y.npy");
  EXPECT_THAT(read_npy("y.npy").values(), ElementsAre(6, 7));

  const Json verified = Json::parse(poolgen("verify open.toml --json"))["kernels"];
  ASSERT_EQ(verified.size(), 3U);
  EXPECT_GT(verified[0]["sizes"], 70);
  EXPECT_EQ(verified[2]["at"], "shape=1x1x2x6");

  EXPECT_THAT(poolgen("bench" + open + "--seconds 0.001"), HasSubstr(" at shape=1x1x2x56 "));
  const Json timed = Json::parse(poolgen(
      "bench open.toml --at shape=1x1x2x4 --beside-fixed --seconds 0.001 --json"))["kernels"];
  ASSERT_EQ(timed.size(), 2U);
  EXPECT_EQ(timed[0]["problem"], "max shape=1x1x2x4 kernel=2x2");
  EXPECT_EQ(timed[1]["bytes"], (8 + 2) * 4);
  EXPECT_EQ(timed[0]["stream_seconds"], timed[1]["stream_seconds"]);

  expect_failure(2, "bench open.toml --at shape=1x2x2x4", "cannot compute");
  expect_failure(2, "verify net.toml --at shape=1x1x2x4", "no kernel has a ?");
  expect_failure(2, "run 'max shape=?x3x?x? kernel=2' x=x.npy y=y.npy", "x.npy has shape 1x1x2x4");
  expect_failure(2, "run 'max kernel=? stride=2' x=x.npy y=y.npy", "do not show the ? in kernel");
}

TEST_F(PoolgenCommand, BenchTimesEachSchedule) {
  const std::string bench = "bench 'max shape=1x4x4x8 layout=nhwc kernel=2' --seconds 0.001 ";
  const Json kernels =
      Json::parse(poolgen(bench + "--schedule direct --schedule separable --json"))["kernels"];
  ASSERT_EQ(kernels.size(), 2U);
  EXPECT_NE(kernels[0]["schedule"], kernels[1]["schedule"]);
  for (const Json &kernel : kernels) {
    EXPECT_EQ(kernel["bytes"], (128 + 32) * sizeof(float));
    EXPECT_GT(kernel["seconds"], 0);
    EXPECT_DOUBLE_EQ(kernel["share_of_limit"],
                     kernel["stream_seconds"].get<double>() / kernel["seconds"].get<double>());
  }
  EXPECT_THAT(poolgen(bench + "--schedule direct"), HasSubstr("GB/s"));
}

}  // namespace
}  // namespace poolgen::core
