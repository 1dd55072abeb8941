// Reading, writing and merging tuning files, and choosing among their entries.
#include "generator/manifest/tuning_choice.h"
#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "tests/generator/sandbox.h"
#include "tools/tuner/tuning_store.h"

namespace poolgen::core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string layer = "max shape=1x8x8x8 kernel=2x2";

std::string entry_text(const std::string &more, const std::string &device = "Chip") {
  return "[[entry]]\nproblem = '" + layer + "'\ntarget = 'x86-avx2'\ndevice = '" + device + "'\n" +
         more + "\n";
}

Tuning parse(const std::string &entries) {
  return parse_tuning("version = 1\n" + entries, "t");
}

// Files of this form must be read by every later release.
TEST(TuningFile, WritesBackWhatItReads) {
  const std::string text =
      R"(# Schedules that `poolgen tune` found, for `poolgen generate --tuning`.
version = 1

[[entry]]
problem = "future_op shape=1"
target = "future-target"
device = "A \"quoted\" \\ name"
threads = 4
caches = "cold"
boxes = 300
schedule = "rows lanes=16"
emulated = true
ranked_by = "instructions"
cost = 1234567
default_cost = 12.50
stream_cost = 0.01250
search_seconds = 30.00
build = "0123abcd"
tried = [
  ["rows", "won", 1.000],
  ["direct", "failed"],
  ["rows lanes=128", "slow_to_compile"],
  ["rows lanes=4", "timed", 1.500],
  ["rows lanes=32", "retimed", 0.9950],
]
)";
  const Tuning tuning = parse_tuning(text, "t");
  EXPECT_EQ(format_tuning(tuning), text);
  EXPECT_EQ(tuning.begin()->first.device, R"(A "quoted" \ name)");
  EXPECT_EQ(tuning.begin()->second.tried.at(3).ratio, 1.5);
  EXPECT_THAT(unusable_entries(tuning), ElementsAre(HasSubstr("t:11: this entry is not valid")));
}

TEST(TuningFile, ForgivesOtherSpellings) {
  const Tuning typed = parse(
      "[[entry]]\r\nProblem = 'MAX kernel=2 shape=1,8,8,8'\r\nTARGET = 'X86-AVX2'\r\n"
      "device = 'Chip'\r\nschedule = 'rows'\r\ncaches = 'Warm'\r\ncost = 2\r\n");
  EXPECT_EQ(format_tuning(typed),
            format_tuning(parse(entry_text("schedule = 'rows'\ncost = 2.0"))));
}

TEST(TuningFile, RefusesDamageWithItsLine) {
  const std::string good = "version = 1\n" + entry_text("schedule = 'rows'");
  for (const auto &[text, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "t is not a tuning file"},
           {"version = 1\n[[kernel]]", "t is not a tuning file"},
           {"version = 2\nnew = 1", "t:1: version = 2: this poolgen reads tuning files up to"},
           {good.substr(0, good.size() - 4), "t:6: not valid TOML"},
           {good + "<<<<<<< HEAD", "t:7: not valid TOML"},
           {"version = 1\n" + entry_text(""), "t:2: this entry has no schedule"},
           {good + "thread = 2", "did you mean threads?"},
           {good + "threads = 0", "t:7: threads = 0: write a number from 1"},
           {good + "cost = nan", "t:7: cost = nan: write a number"},
           {good + "caches = 'hot'", "write warm or cold"},
           {good + "tried = [['rows', 'won', -1]]", "t:7: tried: expected"},
           {good + "tried = [3]", "t:7: tried: expected"},
           {good + entry_text("schedule = 'direct'"), "t:7: this entry is for the same problem"}}) {
    const std::string &file = text;
    EXPECT_THAT(message_of<BadInput>([&] { parse_tuning(file, "t"); }), HasSubstr(words));
  }
}

TEST(TuningFile, MergingKeepsTheBetterEntryInEitherOrder) {
  const auto result = [](const std::string &schedule, const std::string &rest) {
    return parse(entry_text("default_cost = 10\nschedule = '" + schedule + "'\n" + rest));
  };
  const auto merged = [](const Tuning &one, const Tuning &other) {
    EXPECT_EQ(format_tuning(merge_tunings({one, other})),
              format_tuning(merge_tunings({other, one})));
    return merge_tunings({one, other});
  };
  const Tuning fast = result("fast", "cost = 5\nsearch_seconds = 1");
  const std::string longer = "cost = 8\nsearch_seconds = 9\n";
  EXPECT_EQ(merged(fast, result("long", longer)).begin()->second.schedule, "fast");
  EXPECT_EQ(merged(fast, result("long", longer + "build = 'b'")).begin()->second.schedule, "long");
  EXPECT_EQ(merged(fast, result("other", "threads = 2")).size(), 2U);

  std::vector<Tuning> three = {fast, result("long", longer),
                               result("middle", "cost = 6\nsearch_seconds = 5\nbuild = 'b'")};
  for (int turn = 0; turn < 3; ++turn) {
    std::rotate(three.begin(), three.begin() + 1, three.end());
    EXPECT_EQ(merge_tunings(three).begin()->second.schedule, "middle");
  }
}

TunedSchedule choose(const Tuning &tuning, const TuningPreferences &preferences,
                     const std::string &own_schedule = "", Target target = Target::x86_avx2) {
  return choose_schedule(tuning, {"pool", problem_from_text(layer), own_schedule, {}, {}, ""},
                         target, preferences);
}

TEST(TuningChoice, TakesTheNearestEntry) {
  const Tuning tuning = parse(entry_text("schedule = 'rows lanes=1'\nemulated = true", "Aaa") +
                              entry_text("schedule = 'rows lanes=2'") +
                              entry_text("schedule = 'rows lanes=3'\ncaches = 'cold'") +
                              entry_text("schedule = 'rows lanes=4'\nthreads = 8") +
                              entry_text("schedule = 'rows lanes=5'\nthreads = 2", "Zen 3"));
  EXPECT_EQ(choose(tuning, {}).schedule["lanes"], 2);
  EXPECT_EQ(choose(tuning, {"", 1, true}).schedule["lanes"], 3);
  EXPECT_EQ(choose(tuning, {"", 6, false}).schedule["lanes"], 4);
  EXPECT_EQ(choose(tuning, {"zen", 1, false}).schedule["lanes"], 5);
  EXPECT_EQ(choose(tuning, {"absent", 1, false}).schedule["lanes"], 2);
  EXPECT_EQ(choose(tuning, {}, "rows lanes=6").schedule["lanes"], 6);
  EXPECT_EQ(choose(tuning, {}, "", Target::x86_avx512).source, nullptr);
}

TEST(TuningChoice, FallsBackToTheDefaultWithAWarning) {
  for (const std::string stale : {"gone", "rows gone=1", "rows lanes=100000"}) {
    const TunedSchedule choice = choose(parse(entry_text("schedule = '" + stale + "'")), {});
    EXPECT_EQ(format_schedule(choice.schedule), format_schedule(choose({}, {}).schedule));
    EXPECT_THAT(choice.warning, HasSubstr("t:6: the entry for pool is no longer valid"));
  }
}

class TuningStoreTest : public Sandbox {
 protected:
  static void add(TuningStore &store, const std::string &device) {
    store.update(
        [&](Tuning &tuning) { tuning.merge(parse(entry_text("schedule = 'a'", device))); });
  }
};

TEST_F(TuningStoreTest, TwoRunsShareAFileEvenThroughALink) {
  TuningStore one("new/file");
  fs::create_symlink("new/file", "link");
  TuningStore other("link");
  add(one, "A");
  add(other, "B");
  add(one, "C");
  EXPECT_EQ(read_tuning("new/file").size(), 3U);
  EXPECT_TRUE(fs::is_symlink("link"));
}

TEST_F(TuningStoreTest, LeavesAFileThatWasDamagedMeanwhile) {
  TuningStore store("file");
  write_file_atomically("file", "notes");
  EXPECT_THROW(add(store, "A"), BadInput);
  EXPECT_EQ(read_file("file"), "notes");
}

TEST_F(TuningStoreTest, RefusesWhatIsNoFile) {
  output_of({"mkfifo", "pipe"});
  for (const char *path : {"", ".", "folder/", "pipe"}) {
    EXPECT_THROW(TuningStore{path}, BadInput) << path;
  }
}

}  // namespace
}  // namespace poolgen::core
