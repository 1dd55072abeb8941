// `tune`, `merge` and --tuning as users run them. Searches get a budget that they never reach, and
// are stopped once the file shows what the test waits for, so a busy machine changes nothing.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "generator/manifest/tuning_file.h"
#include "runtime/target.h"
#include "tests/generator/sandbox.h"

namespace poolgen::core {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Verdict = Attempt::Verdict;

const std::string tiny = "max shape=1x2x4x4 kernel=2x2";

class TuneCommand : public Sandbox {
 protected:
  TuneCommand() {
    write_file_atomically("net.toml",
                          "name = 'net'\n[[kernel]]\nname = 'pool'\nproblem = '" + tiny + "'");
  }

  ProcessResult poolgen(const std::string &arguments, int status = 0) const {
    Command words = split_command("poolgen " + arguments);
    words[0] = program;
    ProcessResult result = run_process(words);
    EXPECT_EQ(result.exit_status, status) << arguments << ": " << result.err;
    return result;
  }

  // Tunes into the file `t` until `is_enough`, then sends the signal. Output goes to `log`.
  TuningEntry tune_until(const std::string &arguments, int signal,
                         const std::function<bool(const TuningEntry &)> &is_enough) const {
    const std::string script =  // a killed run cannot tidy up, so it works in the sandbox
        "TMPDIR=$PWD exec \"$0\" tune --out t --budget 600 --jobs 2 " + arguments + " >log 2>&1";
    const std::array<const char *, 5> words{"sh", "-c", script.c_str(), program.c_str(), nullptr};
    pid_t child = 0;
    if (posix_spawnp(&child, "sh", nullptr, nullptr, const_cast<char **>(words.data()), environ)) {
      throw std::runtime_error("cannot start a shell");
    }
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
      const Tuning tuning = fs::exists("t") ? read_tuning("t") : Tuning();
      if (!tuning.empty() && is_enough(tuning.begin()->second)) {
        kill(child, signal);
        waitpid(child, &status, 0);
        break;
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << read_file("log");
    const Tuning tuning = read_tuning("t");
    return tuning.empty() ? TuningEntry() : tuning.begin()->second;
  }

  static auto has_tried(size_t count) {
    return [count](const TuningEntry &entry) { return entry.tried.size() >= count; };
  }

  static void write_tuning(const std::string &schedule) {
    write_file_atomically("t", "version = 1\n[[entry]]\nproblem = '" + tiny + "'\ntarget = '" +
                                   name_of(best_cpu_target().value()) +
                                   "'\ndevice = 'Other Chip'\nschedule = '" + schedule + "'\n");
  }

  std::string program = POOLGEN_COMMAND;
};

using SlowTuneCommand = TuneCommand;

TEST_F(TuneCommand, SurvivesAKillResumesAndSumsUpAfterCtrlC) {
  const TuningEntry first = tune_until("net.toml", SIGKILL, has_tried(1));
  const TuningEntry second =
      tune_until("net.toml --report r.html", SIGINT, has_tried(first.tried.size() + 1));
  EXPECT_THAT(read_file("log"),
              AllOf(HasSubstr("pool: resuming after"), HasSubstr("Interrupted. Saved in t"),
                    Not(HasSubstr("FAILED"))));
  EXPECT_THAT(read_file("r.html"), HasSubstr(std::to_string(second.tried.size()) + " candidates"));
  const ProcessResult verified = poolgen("verify net.toml --tuning t");
  EXPECT_THAT(verified.out, HasSubstr(second.schedule));
  EXPECT_EQ(verified.err, "");
}

TEST_F(TuneCommand, EveryCommandUsesAnotherModelsEntryWithANote) {
  write_tuning("rows lanes=3");
  for (const std::string &command : {"describe " + tiny, std::string("verify net.toml"),
                                     std::string("bench net.toml --seconds 0.001 --caches cold")}) {
    const ProcessResult result = poolgen(command + " --tuning t");
    EXPECT_THAT(result.out, HasSubstr(" lanes=3"));
    EXPECT_THAT(result.err, HasSubstr("tuned on \"Other Chip\", another CPU model"));
  }
  EXPECT_EQ(poolgen("generate net.toml -o lib --tuning t --tuning-device other").err, "");
  EXPECT_THAT(read_file("lib/libnet.a"), HasSubstr(" lanes=3"));

  write_tuning("gone");
  EXPECT_THAT(poolgen("generate net.toml -o stale --tuning t").err, HasSubstr("warning: t:6: "));
  poolgen("generate net.toml -o plain");
  EXPECT_EQ(read_file("stale/libnet.a"), read_file("plain/libnet.a"));
}

TEST_F(TuneCommand, ADamagedOrNewerFileIsRefusedAndLeftAlone) {
  write_tuning("rows");
  for (const char *text : {"version = 1\n[[entry]]\nproblem = \"max sh", "version = 2\n"}) {
    write_file_atomically("bad", text);
    for (const char *command :
         {"tune net.toml --out bad", "generate net.toml --out lib --tuning bad",
          "merge t --out bad", "merge t bad --out new", "bench net.toml --report bad"}) {
      EXPECT_THAT(poolgen(command, 2).err, HasSubstr("bad"));
      EXPECT_EQ(read_file("bad"), text);
    }
  }
  EXPECT_FALSE(fs::exists("lib") || fs::exists("new"));
}

TEST_F(TuneCommand, RefusesBadFlags) {
  for (const std::string flag : {"--shard 0/2", "--shard 3/2", "--shard 2", "--budget 0",
                                 "--budget nan", "--caches hot", "--peers x", "--report t"}) {
    EXPECT_THAT(poolgen("tune net.toml --out t " + flag, 2).err,
                HasSubstr(flag.substr(0, flag.find(' '))));
  }
  EXPECT_FALSE(fs::exists("t"));
}

// An empty batch has only one schedule, so these searches end by themselves.
TEST_F(TuneCommand, ShardsCoverEachLayerOnceAndMerge) {
  const std::string tune =
      "tune 'max shape=0x1x2x2 kernel=2' 'max shape=0x1x2x2 kernel=2x2' "
      "'avg shape=0x1x2x2 kernel=2' --budget 600 --runner env ";
  poolgen(tune + "--shard 1/2 --out a");
  poolgen(tune + "--shard 2/2 --out b");
  poolgen(tune + "--shard 3/3 --out c");
  EXPECT_EQ(read_tuning("a").size() + read_tuning("b").size() + read_tuning("c").size(), 2U);
  EXPECT_EQ(poolgen("merge a b c --out all").out, "all: 2 entries\n");
}

TEST_F(TuneCommand, ABudgetTooShortForAnythingStillEndsWell) {
  EXPECT_THAT(poolgen("tune net.toml --out t --budget 1e-9").out, HasSubstr("not reached in time"));
  EXPECT_TRUE(read_tuning("t").empty());
}

// In a copy of poolgen whose compiler gets every schedule but the default wrong, in one of two
// ways.
TEST_F(SlowTuneCommand, ReportsFaultyCandidatesAndGoesOn) {
  const std::string described = poolgen("describe " + tiny).out;
  const size_t start = described.rfind("schedule   ") + 11;
  const std::string standard = described.substr(start, described.size() - start - 1);
  fs::create_directories("bin");
  fs::create_directories("libexec/poolgen");
  fs::copy_file(program, "bin/poolgen");
  program = "bin/poolgen";
  fs::create_symlink(helper_path("poolgen-runner"), "libexec/poolgen/poolgen-runner");
  setenv("REAL_COMPILER", helper_path("poolgen-compile").c_str(), 1);
  write_file_atomically(
      "libexec/poolgen/poolgen-compile",
      "#!/bin/sh\ncase \"$4:$5\" in\n'" + tiny + ":" + standard + R"sh(' | *1x1x2x2*) ;;
    *:direct*) echo 'no such loop' >&2; exit 1 ;;
    *) set -- "$1" "$2" "$3" "avg shape=1x2x4x4 kernel=2" "" "$6" ;;
    esac
    exec "$REAL_COMPILER" "$@")sh");
  fs::permissions("libexec/poolgen/poolgen-compile", fs::perms::owner_all);

  const TuningEntry entry = tune_until("net.toml", SIGTERM, has_tried(12));
  EXPECT_EQ(entry.schedule, standard);
  for (size_t i = 1; i < entry.tried.size(); ++i)
    EXPECT_EQ(entry.tried[i].verdict, Verdict::failed);
  const std::string log = read_file("log");
  EXPECT_THAT(log, AllOf(HasSubstr("BUG in poolgen"), HasSubstr("no such loop"), HasSubstr("y[")));
  const size_t line = log.find("poolgen verify ") + 8;
  EXPECT_THAT(poolgen(log.substr(line, log.find('\n', line) - line), 1).out, HasSubstr("FAILED"));
}

TEST_F(SlowTuneCommand, TunesForThreadsAndColdCaches) {
  tune_until("net.toml --threads 2 --caches cold", SIGINT, has_tried(2));
  EXPECT_THAT(read_file("t"), HasSubstr("threads = 2\ncaches = \"cold\"\n"));
}

TEST_F(SlowTuneCommand, TunesAnOpenProblemAtASizeWithSomeBoxes) {
  const TuningEntry entry = tune_until(
      "'roi_pool shape=?x2x9x9 output=2' --at shape=3x2x9x9 --boxes 010", SIGINT, has_tried(2));
  EXPECT_GT(entry.tried.at(1).ratio, 0);
  EXPECT_THAT(read_file("t"), AllOf(HasSubstr("shape=?x2x9x9"), HasSubstr("boxes = 10\n")));
}

TEST_F(TuneCommand, FlagsChooseAmongAProblemsEntries) {
  write_tuning("rows lanes=3");
  const std::string plain = read_file("t");
  const std::string entry = plain.substr(plain.find("[[entry]]"), plain.rfind("schedule") - 12);
  write_file_atomically("t", plain + entry + "threads = 4\nschedule = 'rows lanes=5'\n" + entry +
                                 "caches = 'cold'\nschedule = 'rows lanes=7'\n");
  const std::string describe = "describe " + tiny + " --tuning t";
  EXPECT_THAT(poolgen(describe).out, HasSubstr(" lanes=3"));
  EXPECT_THAT(poolgen(describe + " --tuning-threads 4").out, HasSubstr(" lanes=5"));
  EXPECT_THAT(poolgen(describe + " --tuning-caches cold").out, HasSubstr(" lanes=7"));
}

TEST_F(TuneCommand, ShowsProgressOnATerminal) {
  const ProcessResult result =
      run_process({"env", "TERM=xterm", "python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])",
                   program, "tune", "max shape=0x1x2x2 kernel=2", "--out", "t"});
  EXPECT_THAT(result.out, HasSubstr("\r\033[K"));
}

TEST_F(TuneCommand, WorksWithChildSignalsIgnored) {
  EXPECT_TRUE(
      run_process({"env", "--ignore-signal=CHLD", program, "generate", "net.toml", "-o", "lib"})
          .ok());
}

TEST_F(SlowTuneCommand, TunesOnAnOpenclDevice) {
  const ProcessResult check = run_process({program, "verify", "net.toml", "--target", "opencl"});
  if (check.out.rfind("NOT RUN", 0) == 0) GTEST_SKIP() << check.out;
  const TuningEntry entry =
      tune_until("net.toml --target opencl --caches cold", SIGINT, has_tried(2));
  EXPECT_GT(entry.tried.at(1).ratio, 0);
  EXPECT_THAT(read_file("log"), Not(HasSubstr("FAILED")));
}

TEST_F(SlowTuneCommand, RanksByInstructionsUnderTheEmulator) {
  if (!fs::exists(helper_path("poolgen-runner-aarch64")) || !find_program("qemu-aarch64")) {
    GTEST_SKIP() << "needs the AArch64 runner and qemu-aarch64";
  }
  const std::string neon = "net.toml --target arm-neon";
  const TuningEntry entry = tune_until(neon, SIGINT, has_tried(2));
  EXPECT_TRUE(entry.emulated && entry.counts_instructions);
  EXPECT_GT(entry.default_cost, 8);
  fs::remove("t");
  EXPECT_NEAR(tune_until(neon, SIGINT, has_tried(1)).default_cost, entry.default_cost, 1);
  EXPECT_THAT(poolgen("tune --out t --threads 2 " + neon, 2).err, HasSubstr("only counts"));
}

}  // namespace
}  // namespace poolgen::core
