// Processes, files and the cache, which everything else in the generator stands on.

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <system_error>

#include "generator/support/bad_input.h"
#include "generator/worker/cache.h"
#include "tests/generator/sandbox.h"

namespace poolgen::core {
namespace {

using testing::HasSubstr;
using Support = Sandbox;

TEST_F(Support, ArgumentsReachAProgramAsText) {
  EXPECT_EQ(output_of({"printf", "%s|", "a b", "$(touch made); *"}), "a b|$(touch made); *|");
  EXPECT_FALSE(fs::exists("made"));
}

TEST_F(Support, StreamsLargerThanAPipeSurvive) {
  const std::string input = std::string(1 << 20, '\0') + "end";
  EXPECT_TRUE(run_process({"cat"}, input).out == input);
}

TEST_F(Support, EveryKindOfFailureIsToldApart) {
  EXPECT_EQ(run_process({"sh", "-c", "echo why >&2; exit 3"}).describe_failure(),
            "exited with status 3: why");
  EXPECT_EQ(run_process({"sh", "-c", "kill -TERM $$"}).signal, SIGTERM);
  EXPECT_EQ(run_process({"sleep", "600"}, "", 0.01).describe_failure(), "ran out of time");
  EXPECT_THAT(message_of<std::system_error>([] { run_process({"./absent"}); }),
              HasSubstr("cannot run ./absent"));
}

TEST_F(Support, AProgramDoesNotOutliveAKilledParent) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (fork() == 0) run_process({"sh", "-c", "kill -KILL $PPID; exec sleep 20"});
  int killed = 0;
  for (int status = 0; wait(&status) > 0;) killed += WTERMSIG(status) == SIGKILL ? 1 : 0;
  EXPECT_EQ(killed, 2);
}

TEST_F(Support, CommandsSplitLikeAShellsButExpandNothing) {
  EXPECT_EQ(split_command(R"( cc  "a b"'c d' e\ f '' $HOME 'g\h')"),
            (Command{"cc", "a bc d", "e f", "", "$HOME", "g\\h"}));
  EXPECT_THROW(split_command("cc 'open"), BadInput);
  EXPECT_THROW(split_command("  "), BadInput);
}

TEST_F(Support, AStagedFileChangesNothingUntilCommitted) {
  write_file_atomically("file", "old");
  {
    const StagedFile abandoned("file", "lost");
  }
  EXPECT_EQ(read_file("file"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 1);
  StagedFile("file", "new").commit();
  EXPECT_EQ(read_file("file"), "new");
}

TEST_F(Support, ReadingStopsAtItsLimit) {
  write_file_atomically("file", "12345");
  EXPECT_EQ(read_file("file", 5), "12345");
  EXPECT_THROW(read_file("file", 4), std::system_error);
}

TEST_F(Support, ADigestSeesWherePartsEnd) {
  EXPECT_NE(digest({"ab", "c"}), digest({"a", "bc"}));
}

TEST_F(Support, TheCacheIgnoresDamagedAndMisplacedEntries) {
  const Cache cache;
  cache.store("key", "value");
  EXPECT_EQ(cache.find("key"), "value");

  const std::string entry = read_file("cache/key.poolgen_kernel");
  write_file_atomically("cache/other.poolgen_kernel", entry);
  EXPECT_EQ(cache.find("other"), std::nullopt);
  for (const std::string &damaged : {entry + "x", entry.substr(0, 34), std::string()}) {
    write_file_atomically("cache/key.poolgen_kernel", damaged);
    EXPECT_EQ(cache.find("key"), std::nullopt);
  }
}

TEST_F(Support, TheCacheDefaultsToTheXdgFolder) {
  unsetenv("POOLGEN_CACHE_DIR");
  setenv("XDG_CACHE_HOME", fs::absolute("xdg").c_str(), 1);
  Cache().store("key", "value");
  unsetenv("XDG_CACHE_HOME");
  EXPECT_TRUE(fs::exists("xdg/poolgen/kernels/key.poolgen_kernel"));
}

}  // namespace
}  // namespace poolgen::core
