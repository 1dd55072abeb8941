// What manifests may say, and what their mistakes are answered with.

#include "generator/manifest/manifest.h"

#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "tests/generator/sandbox.h"

namespace poolgen::core {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char *stem = "max shape=1x64x112x112 kernel=3x3 stride=2 pad=1";

// Lines 1 to 3 of a manifest.
std::string with_head(const std::string &rest) {
  return "name = 'net'\n[[kernel]]\nname = 'a'\n" + rest;
}

std::string kernel_named(const std::string &name) {
  return "[[kernel]]\nname = '" + name + "'\nproblem = '" + stem + "'\n";
}

std::string first_problem(const std::string &text) {
  return text_of(parse_manifest(text, "m.toml").kernels.at(0).problem);
}

void expect_refusal(const std::string &text, int line, const std::string &words) {
  EXPECT_THAT(message_of<BadInput>(
                  [&] { library_spec(parse_manifest(text, "m.toml"), {Target::x86_avx2}); }),
              AllOf(StartsWith("m.toml:" + std::to_string(line) + ": "), HasSubstr(words)))
      << text;
}

TEST(Manifest, ALineSeparateKeysAndBothMeanTheSame) {
  for (const char *keys : {
           "problem = 'max shape=1x64x112x112 kernel=3 stride=2 pad=1'",
           "op = 'max'\nshape = [1, 64, 112, 112]\nkernel = [3, 3]\nstride = 2\npad = '1x1'",
           "pad = 1\nproblem = 'max shape=1x64x112x112 kernel=3'\nStride = [2]\nceil_mode = false",
           "op = 'MAX'\nproblem = '''\n  shape=1x64x112x112\n  kernel=3 stride=2 pad=1\n'''",
       }) {
    EXPECT_EQ(first_problem(with_head(keys)), stem) << keys;
  }
}

TEST(Manifest, AGenericSetHasThirteenKernels) {
  const Manifest manifest =
      parse_manifest(with_head("problem = 'max layout=nhwc'\ngeneric = true"), "m.toml");
  ASSERT_EQ(manifest.kernels.size(), 13U);
  EXPECT_EQ(manifest.kernels[11].name, "a_13x13");
  EXPECT_EQ(text_of(manifest.kernels[11].problem),
            "max shape=?x?x?x? layout=nhwc kernel=13x13 stride=?x? pad=?x? pad_end=?x?");
  EXPECT_EQ(manifest.kernels[12].name, "a_any");
  EXPECT_THAT(text_of(manifest.kernels[12].problem),
              HasSubstr("kernel=?x? stride=?x? dilation=?x?"));

  const std::string generic = "generic = true\nop = 'avg'\n";
  EXPECT_THAT(first_problem(with_head(generic)), StartsWith("avg shape=?x?x?x? kernel=2x2"));
  EXPECT_THAT(first_problem(with_head(generic + "layout = 'ncw'")),
              StartsWith("avg shape=?x?x? kernel=2 "));
  EXPECT_THAT(first_problem(with_head(generic + "shape = [1, 8, '?', '?']")),
              StartsWith("avg shape=1x8x?x? "));
  EXPECT_THAT(first_problem(with_head(generic + "shape = [?, 8, ?,?]")),
              StartsWith("avg shape=?x8x?x? "));
  expect_refusal(with_head(generic + "layout = 'ndhwc'\nin_zero = 3"), 7, "in_zero");
  expect_refusal(with_head(generic + "stride = 2"), 4, "so remove stride");
  expect_refusal(with_head(generic + "pass = 'backward'"), 2, "only in the forward pass");
  expect_refusal(with_head("op = 'avg'\ngeneric = 'yes'"), 5, "write true or false");
  expect_refusal(with_head(generic) + kernel_named("a_any_shapes"), 7, "rename one");
}

TEST(Manifest, RealNumbersKeepEveryDigit) {
  const std::string text = with_head("problem = 'lp shape=1x1x4x4 kernel=2'\np = 1.23456789012345");
  EXPECT_EQ(parse_manifest(text, "m.toml").kernels.at(0).problem.op.lp.p, 1.23456789012345);
}

TEST(Manifest, WindowsEditorsAreWelcome) {
  EXPECT_EQ(first_problem("\xEF\xBB\xBFname = 'net'\r\nversion = 1\r\n[[kernel]]\r\n"
                          "\tname = 'a'\r\n\tproblem = '" +
                          std::string(stem) + "'\r\n"),
            stem);
  EXPECT_THAT(message_of<BadInput>([] { parse_manifest({"\xFF\xFEn\0a\0", 6}, "m.toml"); }),
              HasSubstr("UTF-8"));
}

TEST(Manifest, AFaultInTheProblemPointsAtItsKey) {
  const std::string keys = "op = 'max'\nshape = [1, 1, 8, 8]\n";
  expect_refusal(with_head(keys + "stride = 0\nkernel = 2"), 6, "kernel a: stride=0");
  expect_refusal(with_head("\nproblem = 'max shape=1x1x8x8 kernel=2 stride=0'"), 5, "stride=0");
  expect_refusal(with_head("problem = 'max shape=1x1x8x8 kernel=2'\nkernel = 3"), 5, "repeated");
  expect_refusal(with_head("shape = [1, 1, 8, 8]\nop = 'mx'"), 5, "did you mean max?");
  expect_refusal(with_head(keys), 2, "kernel");
  expect_refusal(with_head(keys + "kernel = '2 stride=1'"), 6, "expected one word");
  expect_refusal(with_head(keys + "kernel = [[2], [2]]"), 6, "expected one word");
}

TEST(Manifest, UnknownKeysGetTheNearest) {
  expect_refusal(with_head("strid = 2"), 4, "strid = 2: unknown key; did you mean stride?");
  expect_refusal(with_head("problme = 'x'"), 4, "did you mean problem?");
  expect_refusal("nmae = 'net'", 1, "did you mean name?");
  expect_refusal("name = 'net'\n[[kernels]]\nname = 'a'", 2, "did you mean kernel?");
}

TEST(Manifest, MalformedFilesNameTheirLine) {
  expect_refusal(with_head("shape = [1 64 8 8]"), 4, "in: shape = [1 64 8 8]");
  expect_refusal(with_head("problem = 3"), 4, "problem = 3: write this as text");
  expect_refusal(with_head("Name = 'b'"), 4, "repeats the key name");
  expect_refusal(with_head(""), 2, "has no problem");
  expect_refusal("name = 'net'\n[[kernel]]\nop = 'max'", 2, "has no name");
  expect_refusal(kernel_named("a"), 1, "the library has no name");
  expect_refusal("name = 'net'\nkernel = 3", 2, "[[kernel]]");
  expect_refusal("name = 'net'\n" + kernel_named("a") + "boxes = 5", 5, "only ROI operators");
  expect_refusal("name = 'net'\n" + kernel_named("a") + "schedule = 'nonesuch'", 5, "nonesuch");
}

TEST(Manifest, ANewerVersionIsRefusedBeforeItsNewKeys) {
  expect_refusal("novelty = 1\nversion = 2", 2, "version = 2: this poolgen reads manifests up to");
}

TEST(Manifest, NamesMustBeSafeInC) {
  for (const char *name : {"", "3x3", "a-b", "a b", "caf\xC3\xA9", "x(); int y", "../x"}) {
    expect_refusal("name = '" + std::string(name) + "'\n" + kernel_named("a"), 1, "C identifier");
    expect_refusal("name = 'net'\n" + kernel_named(name), 3, "C identifier");
  }
  expect_refusal("name = 'poolgen'\n" + kernel_named("a"), 1, "reserved");
  expect_refusal("name = 'math'\n" + kernel_named("a"), 1, "system header");
  expect_refusal("name = 'time'\n" + kernel_named("a"), 1, "system header");
  expect_refusal("name = 'pid'\n" + kernel_named("t"), 3, "pid_t");
  expect_refusal("name = 'static'\n" + kernel_named("cast"), 3, "static_cast");
  expect_refusal("name = 'net'\n" + kernel_named("library"), 3, "net_library");
  expect_refusal("name = 'net'\n" + kernel_named("a") + kernel_named("a"), 6, "used twice");
  expect_refusal("name = 'net'\n" + kernel_named("a") + kernel_named("A"), 6,
                 "NET_A_SCRATCH_BYTES");
}

TEST(Manifest, AKernelsScheduleReachesEveryTarget) {
  const Manifest manifest = parse_manifest(
      with_head("problem = 'max shape=1x8x8x16 layout=nhwc kernel=2'\nschedule = 'separable'"),
      "m");
  const LibrarySpec spec = library_spec(manifest, {Target::x86_avx512, Target::x86_avx2});
  ASSERT_EQ(spec.kernels.size(), 2U);
  EXPECT_NE(spec.kernels[0].target, spec.kernels[1].target);
  for (const KernelRequest &kernel : spec.kernels)
    EXPECT_EQ(kernel.schedule.algorithm, "separable");
}

}  // namespace
}  // namespace poolgen::core
