// Generated libraries as users meet them: what is compiled when, what is written, and how it links.

#include "generator/library/library.h"

#include <future>
#include <sstream>

#include "generator/support/assembly.h"
#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "tests/generator/sandbox.h"

namespace poolgen::core {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char *small_max = "max shape=1x1x2x4 kernel=2";
constexpr const char *small_avg = "avg shape=1x1x2x4 kernel=2";
constexpr const char *small_roi = "roi_align shape=1x2x2x1 layout=nhwc output=1 samples=1";

Target host() {
  return best_cpu_target().value();
}

KernelRequest request(const std::string &name, const std::string &line, Target target = host()) {
  const Problem problem = problem_from_text(line);
  return {name, problem, target, default_schedule(problem, target)};
}

class Libraries : public Sandbox {
 protected:
  // Compiles the body of a C main() against libraries in the working folder, as the manual says.
  static void link_program(const std::vector<std::string> &libraries, const std::string &body,
                           Command cc = {"cc"}) {
    std::string source = "#include <stdio.h>\n";
    cc.insert(cc.end(), {"-Wall", "-Werror", "-Wl,--fatal-warnings", "-s", "-o", "app", "app.c"});
    for (const std::string &name : libraries) {
      source += "#include \"" + name + ".h\"\n";
      cc.push_back("lib" + name + ".a");
    }
    cc.emplace_back("-lm");
    write_file_atomically("app.c", source + "int main(void) {\n" + body + "\nreturn 0; }\n");
    output_of(cc);
  }
};

constexpr const char *call_net_pool = R"(
  const float x[] = {1, 2, 3, 4, 5, 6, 7, -8};
  float y[2] = {0};
  static char scratch[NET_POOL_SCRATCH_BYTES + 1];
  const int status = net_pool(x, y, scratch);
  printf("%d %g %g", status, y[0], y[1]);)";

TEST_F(Libraries, TwoSpellingsAndAnyNamesShareOneCompilation) {
  const Library first = build_library(
      {"one", {request("a", small_max), request("b", "MAX shape=[1,1,2,4] kernel=2x2 stride=2")}});
  EXPECT_EQ(first.compiled, 1);
  EXPECT_EQ(first.objects.size(), 2U);  // the code and the glue
  EXPECT_EQ(build_library({"two", {request("c", small_max), request("d", small_avg)}}).compiled, 1);
}

TEST_F(Libraries, TheBytesDoNotDependOnTheCachesState) {
  const LibrarySpec spec{"net", {request("pool", small_max)}};
  const auto archive = [&](int expected_compilations) {
    const Library library = build_library(spec);
    EXPECT_EQ(library.compiled, expected_compilations);
    return archive_of(library.objects);
  };
  auto rival = std::async(std::launch::async, [&] { return build_library(spec); });
  const std::string cold = archive_of(build_library(spec).objects);
  EXPECT_TRUE(archive_of(rival.get().objects) == cold) << "concurrent";
  EXPECT_TRUE(archive(0) == cold) << "warm";

  for (const auto &entry : fs::directory_iterator("cache")) fs::resize_file(entry, 100);
  EXPECT_TRUE(archive(1) == cold) << "damaged";
  EXPECT_TRUE(archive(0) == cold) << "mended";

  fs::remove_all("cache");
  write_file_atomically("cache", "not a folder");
  EXPECT_TRUE(archive(1) == cold) << "unwritable";
}

TEST_F(Libraries, OutputIsReplacedWholeOrNotAtAll) {
  const Library first = build_library({"net", {request("a", small_max)}});
  EXPECT_TRUE(write_library(first, "out/lib"));
  const auto written = fs::last_write_time("out/lib/libnet.a") - std::chrono::hours(1);
  fs::last_write_time("out/lib/libnet.a", written);
  EXPECT_FALSE(write_library(first, "out/lib"));

  fs::remove("out/lib/net.h");
  fs::create_directory("out/lib/net.h");
  EXPECT_THROW(write_library(build_library({"net", {request("b", small_max)}}), "out/lib"),
               std::system_error);
  EXPECT_TRUE(fs::last_write_time("out/lib/libnet.a") == written);
  EXPECT_EQ(std::distance(fs::directory_iterator("out/lib"), {}), 2);
}

TEST_F(Libraries, TwoLinkIntoOneCProgramAndKeepToTheirPrefixes) {
  write_library(build_library({"net", {request("pool", small_max)}}), ".");
  write_library(build_library({"net2", {request("pool", small_avg), request("same", small_max)}}),
                ".");
  link_program({"net", "net2"}, std::string(call_net_pool) + R"(
    static char scratch2[NET2_POOL_SCRATCH_BYTES + 1];
    if (net2_pool(x, y, scratch2)) return 1;
    printf(" %g %g %s", y[0], y[1], net2_library()->kernels[1]->problem);)");
  EXPECT_EQ(output_of({"./app"}), "0 6 7 3.5 1.5 " + text_of(problem_from_text(small_max)));
  EXPECT_THAT(output_of({"readelf", "-lW", "app"}), Not(HasSubstr("RWE")));

  EXPECT_THAT(output_of({"nm", "libnet.a"}), Not(HasSubstr("halide_")));
  std::istringstream symbols(output_of({"nm", "-gj", "--defined-only", "libnet.a"}));
  int count = 0;
  for (std::string symbol; symbols >> symbol; ++count) EXPECT_THAT(symbol, StartsWith("net_"));
  EXPECT_EQ(count, 4);
}

TEST_F(Libraries, AnEntryRunsOnlyCodeThatTheCpuAllows) {
  if (!cpu_runs(Target::x86_avx2)) GTEST_SKIP() << "this is not an AVX2 machine";
  const KernelRequest wide = request("pool", small_max, Target::x86_avx512);
  write_library(build_library({"net", {wide}}), ".");
  link_program({"net"}, call_net_pool);
  EXPECT_EQ(output_of({"env", "POOLGEN_MAX_ISA=avx2", "./app"}),
            std::to_string(POOLGEN_UNSUPPORTED_CPU) + " 0 0");

  write_library(build_library({"net", {wide, request("pool", small_max, Target::x86_avx2)}}), ".");
  link_program({"net"}, call_net_pool);
  EXPECT_EQ(output_of({"env", "POOLGEN_MAX_ISA=avx2", "./app"}), "0 6 7");
  EXPECT_EQ(output_of({"./app"}), "0 6 7");
}

TEST_F(Libraries, EntriesCheckTheirArguments) {
  write_library(build_library({"net", {request("roi", small_roi)}}), ".");
  link_program({"net"}, R"(
    const float x[] = {1, 2, 3, 4, 0}, good[] = {0, 0, 0, 1, 1}, bad[] = {9, 0, 0, 1, 1};
    float y = 0;
    static char scratch[NET_ROI_SCRATCH_BYTES + 1];
    if (net_roi(NULL, good, &y, scratch, 1) != POOLGEN_INVALID_ARGUMENT) puts("null input");
    if (net_roi(x, good, NULL, scratch, 1) != POOLGEN_INVALID_ARGUMENT) puts("null output");
    if (net_roi((const float *)((const char *)x + 1), good, &y, scratch, 1) !=
        POOLGEN_INVALID_ARGUMENT) puts("misaligned");
    if (net_roi(x, good, &y, scratch, -1) != POOLGEN_INVALID_ARGUMENT) puts("negative");
    if (net_roi(x, good, &y, scratch, (int64_t)1 << 32) != POOLGEN_INVALID_ARGUMENT) puts("huge");
    if (net_roi(x, good, &y, NULL, 1) != (NET_ROI_SCRATCH_BYTES ? 1 : 0)) puts("null scratch");
    if (net_roi(x, NULL, NULL, scratch, 0) != POOLGEN_OK) puts("no boxes");
    if (net_roi(x, bad, &y, scratch, 1) != POOLGEN_BAD_BOX) puts("bad box");
    if (net_roi(x, good, &y, scratch, 1) == POOLGEN_OK) printf("%g", y);)");
  EXPECT_EQ(output_of({"./app"}), "2.5");
}

TEST_F(Libraries, ScratchMayNotOverlapAnOperand) {
  const std::string keys = "x2x60x90 output=2 roi_reduce=avg pass=backward";
  write_library(build_library({"net",
                               {request("fixed", "roi_pool shape=1" + keys),
                                request("open", "roi_pool shape=?" + keys)}}),
                ".");
  link_program({"net"}, R"(
    enum { CELLS = 2 * 60 * 90 };
    static float dy[8], box[5], dx[CELLS + NET_FIXED_SCRATCH_BYTES + NET_OPEN_SCRATCH_BYTES];
    for (int start = CELLS - 1; start <= CELLS; ++start) {
      printf("%d", net_fixed(dy, box, dx, dx + start, 1));
      printf("%d", net_open(dy, box, dx, dx + start, 1, 1));
    })");
  EXPECT_EQ(output_of({"./app"}), "1100");
}

TEST_F(Libraries, TheHeaderIsStrictCAndCppAloneOrBesideTheRuntimes) {
  const Library library = build_library({"net", {request("pool", small_max)}});
  EXPECT_THAT(library.header, HasSubstr("int net_pool(const float *x, float *y, void *scratch);"));
  write_library(library, ".");
  write_file_atomically("alone.c", "#include \"net.h\"\n#include \"net.h\"\n");
  write_file_atomically("before.c", "#include \"net.h\"\n#include <poolgen.h>\n");
  write_file_atomically("after.c", "#include <poolgen.h>\n#include \"net.h\"\n");
  for (const std::string language : {"-xc -std=c89", "-xc -std=c17", "-xc++ -std=c++11"}) {
    Command cc = split_command("cc -fsyntax-only -Wall -Wextra -pedantic -Werror " + language);
    cc.emplace_back("alone.c");
    output_of(cc);
    cc.insert(cc.end(), {"-I", POOLGEN_RUNTIME_INCLUDE_DIR, "before.c", "after.c"});
    output_of(cc);
  }
}

TEST_F(Libraries, TenKernelsAddUnder200KB) {
  LibrarySpec spec{"net", {}};
  for (const char *line : {
           "max shape=1x64x112x112 kernel=3 stride=2 pad=1",
           "max shape=1x112x112x64 layout=nhwc kernel=3 stride=2 pad=1",
           "max shape=1x64x224x224 kernel=2",
           "max shape=1x192x56x56 kernel=3 stride=2 ceil_mode=true",
           "max shape=1x19x19x512 layout=nhwc kernel=13 stride=1 pad=6",
           "max shape=1x256x20x20 kernel=5 stride=1 pad=2",
           "avg shape=1x2048x7x7 kernel=global",
           "avg shape=1x35x35x192 layout=nhwc kernel=3 stride=1 pad=1 count_include_pad=false",
           "avg shape=1x768x17x17 kernel=5 stride=3",
           "roi_align shape=1x256x200x304 output=7 scale=0.25 samples=2 aligned=true",
       }) {
    spec.kernels.push_back(request("layer" + std::to_string(spec.kernels.size()), line));
  }
  write_library(build_library(spec), ".");
  link_program({}, "");
  const auto bare = fs::file_size("app");
  link_program({"net"}, R"(printf("%d", (int)net_library()->kernel_count);)");
  EXPECT_EQ(output_of({"./app"}), "10");
  EXPECT_LT(fs::file_size("app") - bare, 200'000U);
}

TEST_F(Libraries, ANeonLibraryLinksWithTheCrossCompiler) {
  if (!find_program("aarch64-linux-gnu-gcc") || !find_program("qemu-aarch64")) {
    GTEST_SKIP() << "this needs g++-aarch64-linux-gnu and qemu-user";
  }
  write_library(build_library({"net", {request("pool", small_max, Target::arm_neon)}}), ".");
  link_program({"net"}, call_net_pool, {"aarch64-linux-gnu-gcc", "-static"});
  EXPECT_EQ(output_of({"qemu-aarch64", "./app"}), "0 6 7");
}

TEST_F(Libraries, ForBareMetalTheyNameWhatTheyCall) {
  BuildOptions options;
  options.system = System::none;
  const LibrarySpec spec{
      "net",
      {request("pool", small_max), request("norm", "lp shape=1x1x4 dtype=f64 kernel=2 p=1.7")}};
  EXPECT_THAT(build_library(spec, options).warnings,
              testing::ElementsAre(testing::MatchesRegex("norm .* calls exp, log, .*")));
}

TEST_F(Libraries, ImpossibleRequestsAreRefused) {
  const auto refusal = [](std::vector<KernelRequest> kernels, const Command &cc = {}) {
    BuildOptions options;
    options.cc = cc;
    return message_of<BadInput>([&] { build_library({"net", std::move(kernels)}, options); });
  };
  const KernelRequest x86 = request("a", small_max, Target::x86_avx2);
  const KernelRequest neon = request("a", small_max, Target::arm_neon);
  EXPECT_THAT(refusal({}), HasSubstr("no kernels"));
  EXPECT_THAT(refusal({x86, neon}), HasSubstr("cannot share a library"));
  EXPECT_THAT(refusal({x86, x86}), HasSubstr("used twice"));
  EXPECT_THAT(refusal({x86, request("a", small_avg, Target::x86_avx512)}), HasSubstr("used twice"));
  for (const auto &[library, kernel] : {std::pair{"INT", "MAX"}, {"M", "PI"}, {"bit", "AVX"}}) {
    const LibrarySpec spec{library, {request(kernel, small_max, Target::x86_avx2)}};
    EXPECT_THAT(message_of<BadInput>([&] { build_library(spec); }), HasSubstr(", a macro of C"));
  }
  const auto refusal_on = [](System system, const KernelRequest &kernel, const Command &cc = {}) {
    BuildOptions options;
    options.system = system;
    options.cc = cc;
    return message_of<BadInput>([&] { build_library({"net", {kernel}}, options); });
  };
  EXPECT_THAT(refusal_on(System::windows, neon), HasSubstr("choose an x86 target"));
  EXPECT_THAT(refusal_on(System::none, request("a", small_max, Target::cuda)),
              HasSubstr("choose a CPU target"));
  EXPECT_THAT(refusal_on(System::macos, request("a", small_max), {"cc"}),
              HasSubstr("does not compile for --os macos"));
  EXPECT_THAT(refusal({x86}, {"./absent"}), HasSubstr("cannot find ./absent"));
  EXPECT_THAT(refusal({host() == Target::arm_neon ? x86 : neon}, {"cc"}),
              HasSubstr("does not compile for"));
}

TEST_F(Libraries, ACompilersFailureNamesTheKernel) {
  KernelRequest broken = request("b", small_avg);
  broken.schedule.algorithm = "nonesuch";
  EXPECT_THAT(message_of<std::runtime_error>([&] { build_library({"net", {broken}}); }),
              StartsWith("cannot compile \"" + text_of(broken.problem)));
}

TEST(Assembly, ShowsItsImportsAndChecksItsRewrites) {
  const std::string text =
      "own:\n\tcallq\town@PLT\n\tjmp\t.LBB0_1\n\tcallq\tpow@PLT\n\tbl\thalide_malloc\n"
      "\tmovq\tmemset@GOTPCREL(%rip), %r14\n\tcallq\t*%r14\n\tb\tmemcpy\n";
  EXPECT_THAT(imports_of('\n' + text),
              testing::ElementsAre("halide_malloc", "memcpy", "memset", "pow"));
  EXPECT_THROW(replace_all(text, "absent", ""), std::logic_error);
}

}  // namespace
}  // namespace poolgen::core
