// What is on disk stays whole and bounded, whatever happens to the runs that write it.

#include <sys/stat.h>

#include <csignal>
#include <future>

#include "generator/manifest/tuning_file.h"
#include "generator/support/bad_input.h"
#include "generator/worker/cache.h"
#include "tests/reliability/fixture.h"

namespace poolgen::core {
namespace {

using testing::HasSubstr;

class Storage : public LimitedCommand {
 protected:
  ~Storage() override { unsetenv("POOLGEN_CACHE_MAX_MB"); }

  static std::map<std::string, std::string> files_in(const fs::path &folder) {
    std::map<std::string, std::string> files;
    for (const fs::path &path : fs::directory_iterator(folder)) {
      files[path.filename()] = read_file(path);
    }
    return files;
  }

  // A limit on the size of files stands in for a full disk. Unless its signal is ignored, it also
  // kills the command in the middle of a write.
  static void expect_output_survives(const std::string &arguments) {
    const auto before = files_in("out");
    const ProcessResult full = poolgen(arguments, "trap '' XFSZ; ulimit -f 1");
    EXPECT_EQ(full.exit_status, 1);
    EXPECT_THAT(full.err, HasSubstr("cannot write "));
    EXPECT_TRUE(files_in("out") == before);

    EXPECT_EQ(poolgen(arguments, "ulimit -f 1").signal, SIGXFSZ);
    for (const auto &[name, contents] : before) EXPECT_TRUE(read_file("out/" + name) == contents);

    expect_success(arguments);
    for (const auto &[name, contents] : before) EXPECT_FALSE(read_file("out/" + name) == contents);
  }

  static std::string key(int number) { return digest({std::to_string(number)}); }
};

TEST_F(Storage, AFullDiskOrAKillLeavesTheEarlierLibrary) {
  write_file_atomically("old.toml", "name = 'net'\n" + kernel_text("old"));
  write_file_atomically("new.toml", "name = 'net'\n" + kernel_text("new"));
  expect_success("generate old.toml --out out");
  expect_success("generate new.toml --out only_to_fill_the_cache");
  expect_output_survives("generate new.toml --out out");
}

TEST_F(Storage, AFullDiskOrAKillLeavesTheEarlierTuningFile) {
  for (const std::string name : {"old", "new"}) {
    Tuning tuning;
    tuning[{small_layer, "x86-avx2", name, 1, false, {}}].tried.resize(100);
    write_file_atomically(name, format_tuning(tuning));
  }
  expect_success("merge old --out out/net.tuning");
  expect_output_survives("merge new --out out/net.tuning");
}

TEST_F(Storage, AMissingTemporaryFolderIsNamed) {
  const ProcessResult result =
      poolgen("verify '" + std::string(small_layer) + "'", "export TMPDIR=absent");
  EXPECT_THAT(result.describe_failure(),
              testing::ContainsRegex("status 2: .* in absent: .*TMPDIR"));
}

TEST_F(Storage, ATuningFileNeverGrowsPastWhatCanBeRead) {
  EXPECT_THAT(message_of<BadInput>(
                  [] { check_tuning_limits(std::string(max_tuning_bytes + 1, ' '), "t"); }),
              HasSubstr("t would grow past"));
}

TEST_F(Storage, ReplacingAFileKeepsItsLinkAndPermissionsAndSparesAPipe) {
  write_file_atomically("real", "old");
  fs::permissions("real", fs::perms::owner_all);
  fs::create_symlink("real", "link");
  write_file_atomically("link", "new");
  EXPECT_EQ(read_file("real"), "new");
  EXPECT_EQ(fs::status("real").permissions(), fs::perms::owner_all);

  fs::create_directory("folder");
  fs::create_symlink("../later", "folder/early");
  write_file_atomically("folder/early", "new");
  EXPECT_EQ(read_file("later"), "new");

  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  EXPECT_THROW(write_file_atomically("pipe", "new"), std::system_error);
  EXPECT_TRUE(fs::is_fifo("pipe"));
}

TEST_F(Storage, ConcurrentRunsShareACacheAndAFolder) {
  write_file_atomically("m.toml", "name = 'net'\n" + kernel_text("a") +
                                      kernel_text("b", "avg shape=1x1x2x4 kernel=2"));
  std::vector<std::future<void>> runs;
  for (const char *out : {"one", "two", "two"}) {
    runs.push_back(std::async(std::launch::async, expect_success,
                              std::string("generate m.toml --jobs 2 --out ") + out));
  }
  runs.clear();
  EXPECT_THAT(poolgen("generate m.toml --out warm").out, HasSubstr(", 0 compiled"));
  EXPECT_TRUE(files_in("one") == files_in("warm"));
  EXPECT_TRUE(files_in("two") == files_in("warm"));
}

TEST_F(Storage, TheCacheDropsWhatWasUsedLongestAgoAndNothingElse) {
  setenv("POOLGEN_CACHE_MAX_MB", "1", 1);
  fs::create_directory("cache");
  const char *const foreign = "cache/d41d8cd98f00b204e9800998ecf8427e";
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1000);
  for (const char *name : {foreign, "cache/.poolgen-123"}) {
    write_file_atomically(name, std::string(300000, 'n'));
    fs::last_write_time(name, long_ago);
  }
  const std::string value(50000, 'v');
  for (int number = 0; number < 100; ++number) {
    Cache().store(key(number), value);
    fs::last_write_time("cache/" + key(number) + ".poolgen_kernel",
                        long_ago + std::chrono::hours(number + 1));
    ASSERT_TRUE(Cache().find(key(0))) << number;
    uintmax_t bytes = 0;
    for (const auto &entry : fs::directory_iterator("cache")) bytes += entry.file_size();
    ASSERT_LE(bytes - fs::file_size(foreign), 1U << 20) << number;
  }
  for (int number = 90; number < 100; ++number) EXPECT_TRUE(Cache().find(key(number))) << number;
  EXPECT_FALSE(fs::exists("cache/.poolgen-123"));
}

TEST_F(Storage, EvictionNeverGivesAnotherRunAWrongEntry) {
  setenv("POOLGEN_CACHE_MAX_MB", "1", 1);
  const auto churn = [] {
    const Cache cache;
    for (int round = 0; round < 200; ++round) {
      const int number = round % 40;
      const std::string value(50000, static_cast<char>(number));
      EXPECT_TRUE(cache.find(key(number)).value_or(value) == value);
      cache.store(key(number), value);
    }
  };
  const auto rival = std::async(std::launch::async, churn);
  churn();
  rival.wait();
}

TEST_F(Storage, TheCachesBoundIsANumberAndZeroTurnsItOff) {
  setenv("POOLGEN_CACHE_MAX_MB", "0", 1);
  Cache().store(key(0), "value");
  EXPECT_FALSE(fs::exists("cache"));
  for (const char *bound : {"1G", "-1", "99999999999999999999"}) {
    setenv("POOLGEN_CACHE_MAX_MB", bound, 1);
    EXPECT_THAT(message_of<BadInput>([] { Cache(); }), HasSubstr("number of megabytes"));
  }
}

}  // namespace
}  // namespace poolgen::core
