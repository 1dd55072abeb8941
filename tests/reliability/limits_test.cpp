// Past a limit the refusal is cheap, and below one the work stays in proportion. These bound the
// CPU's time, which a busy machine does not change.

#include <sys/resource.h>

#include "generator/manifest/manifest.h"
#include "generator/manifest/tuning_file.h"
#include "generator/support/problem_strings.h"
#include "generator/worker/worker.h"
#include "tests/reliability/fixture.h"

namespace poolgen::core {
namespace {

using testing::HasSubstr;

constexpr bool is_sanitized = !std::string_view(POOLGEN_SANITIZE).empty();

std::string repeated(const std::string &text, size_t count) {
  std::string all = text;
  while (all.size() < text.size() * count) all += all;
  return all.substr(0, text.size() * count);
}

std::string numbered(const std::string &before, const std::string &after, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += before + std::to_string(i) + after;
  return all;
}

class Limits : public LimitedCommand {
 protected:
  // In one second and 200 MB. A sanitizer takes more of both for itself.
  static void expect_cheap_refusal(const std::string &arguments, const std::string &words) {
    const ProcessResult result =
        poolgen(arguments, is_sanitized ? ":" : "ulimit -t 1; ulimit -v 195312");
    EXPECT_EQ(result.exit_status, 2) << words << ": " << result.describe_failure();
    EXPECT_THAT(result.err, HasSubstr(words));
    EXPECT_LT(result.err.size(), 1000U) << words;
  }

  static void expect_manifest_refused(const std::string &text, const std::string &words) {
    write_file_atomically("m.toml", text);
    expect_cheap_refusal("generate m.toml --out lib", words);
  }

  static void write_sparse(const fs::path &path, const std::string &start) {
    write_file_atomically(path, start);
    fs::resize_file(path, size_t{8} << 30);
  }

  static double children_seconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
  }
};
using FullLimits = Limits;

TEST_F(Limits, ProblemsPastThemAreRefusedCheaply) {
  for (const auto &[line, words] : std::vector<std::pair<std::string, std::string>>{
           {"max shape=1x1x1073741825 kernel=1", "1073741824"},
           {"max shape=1073741824x1073741824x1073741824x1073741824 kernel=1", "over the limit"},
           {"max shape=1x1x99999999999999999999999 kernel=1", "1073741824"},
           {"max shape=1x1x8x8 kernel=46341 pad=46340", "over the limit"},
           {"max shape=1x1x8 kernel=1073741824 dilation=1073741824 pad=1073741824", "kernel"},
           {"roi_align shape=1x1x8x8 output=7 samples=1025", "1024"},
           {"roi_pool shape=1x1x8x8 output=4097", "4096"},
           {"roi_pool shape=1x1x8x8 output=7 levels=9", "8"},
           {"max shape=" + repeated("1x", 1 << 20), "4096"}}) {
    expect_manifest_refused("name = 'net'\n" + kernel_text("a", line), words);
  }
}

TEST_F(Limits, FilesPastThemAreRefusedCheaply) {
  write_sparse("huge", "");
  expect_cheap_refusal("generate huge --out lib", "more than 4194304 bytes of huge");
  expect_cheap_refusal("merge huge --out t", "more than 67108864 bytes of huge");
  expect_cheap_refusal("bench '" + std::string(small_layer) + "' --report r.html --peers huge",
                       "more than 4194304 bytes of huge");

  const std::string run = "run 'max kernel=1' x=huge y=y.npy";
  expect_cheap_refusal(run, "huge is not a .npy file");
  write_sparse("huge", npy_header(zero_tensor(DataType::u8, {1, 1, 4})));
  expect_cheap_refusal(run, "but its shape 1x1x4 of u8 needs 4");
  write_sparse("huge", std::string("\x93NUMPY\2\0\xff\xff\xff\xff", 12));
  expect_cheap_refusal(run, "header of over 65536 bytes");
}

TEST_F(Limits, EndlessStreamsAreRefusedCheaply) {
  expect_cheap_refusal("generate /dev/zero --out lib", "more than 4194304 bytes");
  expect_cheap_refusal("merge /dev/zero --out t", "more than 67108864 bytes");
  expect_cheap_refusal("run 'max kernel=1' x=/dev/zero y=y.npy", "is not a .npy file");
}

TEST_F(Limits, DeepOrCrowdedTomlIsRefusedCheaply) {
  expect_manifest_refused("a = " + repeated("[", 1 << 20), "at most 100 lists within lists");
  expect_manifest_refused("a = " + repeated("{a=", 1 << 20), "at most 100 lists within lists");
  expect_manifest_refused(repeated("a.", 1 << 20) + "a = 1", "at most 100 dots in keys");
  expect_manifest_refused("[" + repeated("a.", 1 << 20) + "a]", "at most 100 dots in keys");
  expect_manifest_refused("a = {" + repeated("1.", 1 << 20) + "1 = 1}", "at most 100 dots in keys");
  expect_manifest_refused(numbered("[[t", "]]\n", 100000), "m.toml:101: a manifest holds at most");
  expect_manifest_refused("a = [" + repeated("1,", 2000000) + "]", "at most 500000 values");
  expect_manifest_refused("name = 'net'\n" + repeated("[[kernel]]\n", max_manifest_kernels + 1),
                          "at most 10000 kernels");
  expect_manifest_refused(repeated("k", 4000000) + " = 1", "unknown key");
  expect_manifest_refused(
      "name = 'n'\n" + kernel_text("a") + "schedule = " + repeated("s", 1 << 20),
      "is no algorithm");

  write_file_atomically("t", "version = 1\na = [" + repeated("1,", max_tuning_values) + "]");
  expect_cheap_refusal("merge t --out u", "at most 5000000 values");
}

TEST_F(Limits, RunHoldsItsInputOnce) {
  const std::string header = npy_header({DataType::u8, {1, 1, 16384, 16384}, ""});
  write_file_atomically("x.npy", header);
  fs::resize_file("x.npy", header.size() + (256 << 20));
  const ProcessResult result =
      poolgen("run 'max kernel=8' x=x.npy y=y.npy", is_sanitized ? ":" : "ulimit -d 400000");
  EXPECT_TRUE(result.ok()) << result.describe_failure();
}

TEST_F(Limits, TheLargestManifestIsRead) {
  const std::string keys =
      "'\nop = 'max'\nshape = [1, 64, 112, 112]\nlayout = 'nchw'\ndtype = 'f32'\nkernel = [3, 3]\n"
      "stride = [2, 2]\npad = [1, 1]\npad_end = [1, 1]\ndilation = [1, 1]\nceil_mode = false\n";
  const std::string text =
      "name = 'net'\n" + numbered("[[kernel]]\nname = 'k", keys, max_manifest_kernels);
  ASSERT_LT(text.size(), max_manifest_bytes);
  EXPECT_EQ(parse_manifest(text, "m").kernels.size(), max_manifest_kernels);
}

std::vector<std::string> lines_with_large_windows() {
  std::vector<std::string> lines;
  for (const std::string shape : {" shape=1x16x224x224", " shape=1x224x224x16 layout=nhwc",
                                  " shape=1x16x224x224 layout=nchw8c"}) {
    for (const std::string pass : {"", " pass=backward"}) {
      for (const char *op : {"max", "max indices=i64", "avg", "lp p=3", "subsample"}) {
        lines.push_back(op + shape + pass + " kernel=101 stride=1 pad=50");
        lines.push_back(op + shape + pass + " kernel=101");
      }
      for (const char *op :
           {"unpool kernel=101 stride=2 index_scope=window", "avg output=3", "roi_pool output=101",
            "roi_align output=101 samples=2", "roi_align output=2 samples=101"}) {
        lines.push_back(op + shape + pass);
      }
    }
    lines.push_back("avg dtype=u8 kernel=101 stride=2 divisor=valid pad=50" + shape);
    lines.push_back("max dtype=f16 kernel=101 stride=3 dilation=2" + shape);
  }
  return lines;
}

TEST_F(FullLimits, A101By101WindowCompilesInSeconds) {
  const Worker worker;
  for (const Target target : all_targets) {
    double slowest = 0;
    for (const std::string &line : lines_with_large_windows()) {
      const Problem problem = problem_from_text(line);
      const double before = children_seconds();
      EXPECT_NO_THROW(
          worker.compile({problem, target, default_schedule(problem, target), "kernel"}));
      const double seconds = children_seconds() - before;
      EXPECT_LT(seconds, 10) << line << " for " << name_of(target);
      slowest = std::max(slowest, seconds);
    }
    std::cout << name_of(target) << ": at most " << slowest << " s\n" << std::flush;
  }
}

TEST_F(FullLimits, AThousandKernelsTakeTenTimesAsLongAsAHundred) {
  const auto seconds_for = [](int count) {
    std::string text = "name = 'net'\n";
    for (int i = 1; i <= count; ++i) {
      const std::string number = std::to_string(count + i);
      text += kernel_text("k" + number, "max layout=nwc kernel=1 shape=" + number + "x1x8");
    }
    write_file_atomically("m.toml", text);
    const double before = children_seconds();
    EXPECT_THAT(poolgen("generate m.toml --out lib").out,
                HasSubstr(", " + std::to_string(count) + " compiled"));
    return children_seconds() - before;
  };
  const double hundred = seconds_for(100);
  const double thousand = seconds_for(1000);
  std::cout << "100 kernels: " << hundred << " s; 1000: " << thousand << " s\n";
  EXPECT_LT(thousand, 15 * hundred);
}

}  // namespace
}  // namespace poolgen::core
