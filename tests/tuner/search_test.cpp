// The search and the sharing of its budget, in a made-up world where every true cost is known.
#include "tools/tuner/search.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "generator/support/problem_strings.h"
#include "generator/support/subprocess.h"
#include "tools/check/reference/random.h"
#include "tools/tuner/proposals.h"
#include "tools/tuner/session.h"

namespace poolgen::core {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Step = Search::Step;
using Schedules = std::vector<Schedule>;

SearchSpace space_of(
    const char *line = "max shape=1x28x28x64 layout=nhwc kernel=3 stride=1 pad=1") {
  return {problem_from_text(line), Target::x86_avx2};
}

// The best schedule has another algorithm than the default, with three parameters changed.
Schedule hidden_best(const SearchSpace &space) {
  const SearchSpace::Family *family = nullptr;
  for (const SearchSpace::Family &other : space.families()) {
    if (other.start.algorithm != space.rules_choice().algorithm && other.choices.size() >= 3) {
      family = &other;
    }
  }
  Schedule best = family->start;
  for (size_t i = 0; i < 3; ++i) {
    const Choice &choice = family->choices[i];
    int &value = best.parameters[choice.name];
    value = value < choice.highest ? std::clamp(2 * value, 1, choice.highest)
                                   : std::max(value / 2, choice.lowest);
  }
  return best;
}

class FakeWorld : public Measurer {
 public:
  FakeWorld() = default;
  FakeWorld(const FakeWorld &) = delete;
  FakeWorld &operator=(const FakeWorld &) = delete;

  std::string build() const override { return build_name; }

  std::vector<Measurement> screen(const Schedules &schedules) override {
    spend(0.1 * static_cast<double>(schedules.size()));
    std::vector<Measurement> results = measure(schedules, 1);
    for (size_t i = 1; i < schedules.size(); ++i) {
      EXPECT_TRUE(screened.insert(format_schedule(schedules[i])).second) << "work was repeated";
      results[i].slow_to_compile = is_slow(schedules[i]);
    }
    return results;
  }

  std::vector<Measurement> race(const Schedules &schedules) override {
    spend(0.2 + seconds_to_race * static_cast<double>(schedules.size()));
    return measure(schedules, 5);
  }

  Measurement verify(const Schedule &schedule) override {
    spend(0.1);
    Measurement result;
    if (is_subtly_wrong(schedule)) result.fault = format_schedule(schedule);
    verified.insert(format_schedule(schedule));
    return result;
  }

  // The default costs 100, and hidden_best 100 * 1.1 * 0.8^3, about 56.
  double landscape(const Schedule &schedule) const {
    if (schedule.algorithm != best.algorithm) return is_default(schedule) ? 100 : 120;
    double total = 110 * 0.8 * 0.8 * 0.8;
    for (const auto &[name, value] : best.parameters) total /= schedule[name] == value ? 1 : 0.8;
    return total;
  }

  bool is_default(const Schedule &schedule) const {
    return format_schedule(schedule) == format_schedule(space.rules_choice());
  }

  Search open(const TuningEntry &saved = {}, uint64_t seed = 1) {
    return {space, *this, saved, seed,
            [this](const std::string &fault) { faults.push_back(fault); }};
  }

  void run(std::vector<Search> &searches, double budget) {
    seconds_left = budget;
    Session{[this] { return seconds_left; }, 2, [this](size_t, double kept) { reserve = kept; },
            [](size_t) {}}
        .run(searches);
  }

  TuningEntry tune(double budget, const TuningEntry &saved = {}, uint64_t seed = 1) {
    std::vector<Search> searches{open(saved, seed)};
    run(searches, budget);
    return searches[0].entry();
  }

  using Test = std::function<bool(const Schedule &)>;
  static bool never(const Schedule & /*schedule*/) { return false; }

  SearchSpace space = space_of();
  Schedule best = hidden_best(space);
  std::function<double(const Schedule &)> cost = [this](const Schedule &s) { return landscape(s); };
  double noise = 0;
  Test crashes = never, is_slow = never, is_subtly_wrong = never;
  std::string build_name = "one";
  double seconds_left = 0, reserve = 0;
  double seconds_to_race = 0;  // for each schedule, beyond a race's own
  std::set<std::string> screened, verified;
  std::vector<std::string> faults;

 private:
  void spend(double seconds) {
    seconds_left -= seconds;
    if (seconds_left < reserve) throw TimedOut("out of time");
  }

  std::vector<Measurement> measure(const Schedules &schedules, int heats) {
    std::vector<Measurement> results(schedules.size());
    for (int heat = 0; heat < heats; ++heat) {
      const double drift = random_.real(1, 2);  // meets rivals alike
      for (size_t i = 0; i < schedules.size(); ++i) {
        results[i].costs.push_back(cost(schedules[i]) * drift * random_.real(1, 1 + noise));
        if (crashes(schedules[i])) results[i].fault = format_schedule(schedules[i]);
      }
    }
    return results;
  }

  Random random_{7};
};

TuningEntry through_the_file(const TuningEntry &entry) {
  return parse_tuning(format_tuning({{TuningKey(), entry}}), "file").begin()->second;
}

TEST(Search, FindsAnotherAlgorithmAndItsParametersThroughNoise) {
  for (const uint64_t seed : {1, 2, 3}) {
    FakeWorld world;
    world.noise = 0.05;
    const TuningEntry entry = world.tune(60, {}, seed);
    EXPECT_EQ(entry.schedule, format_schedule(world.best));
    EXPECT_NEAR(entry.speedup(), 100 / world.landscape(world.best), 0.1);
    EXPECT_EQ(world.verified.count(entry.schedule), 1U);
    EXPECT_THAT(world.faults, IsEmpty());
  }
}

TEST(Search, NoiseAloneDoesNotUnseatTheDefault) {
  for (const uint64_t seed : {1, 2, 3}) {
    FakeWorld world;
    world.noise = 0.3;
    world.cost = [&](const Schedule &schedule) { return world.is_default(schedule) ? 100 : 101; };
    const TuningEntry entry = world.tune(60, {}, seed);
    EXPECT_EQ(entry.schedule, format_schedule(world.space.rules_choice()));
    EXPECT_GT(
        std::count_if(entry.tried.begin(), entry.tried.end(),
                      [](const Attempt &a) { return a.verdict == Attempt::Verdict::retimed; }),
        20);
  }
}

TEST(Search, AFastButWrongCandidateIsReportedAndNeverWins) {
  for (const auto flaw : {&FakeWorld::crashes, &FakeWorld::is_subtly_wrong}) {
    FakeWorld world;
    const std::string best = format_schedule(world.best);
    world.*flaw = [&](const Schedule &schedule) { return format_schedule(schedule) == best; };
    const TuningEntry entry = world.tune(60);
    EXPECT_THAT(world.faults, ElementsAre(best));
    EXPECT_NEAR(entry.speedup(), 0.8 * 100 / world.landscape(world.best), 0.01);
  }
}

TEST(Search, ASlowCompileIsNoBug) {
  FakeWorld world;
  world.is_slow = [](const Schedule &) { return true; };
  const TuningEntry entry = world.tune(5);
  EXPECT_EQ(entry.tried.back().verdict, Attempt::Verdict::slow_to_compile);
  EXPECT_THAT(world.faults, IsEmpty());
}

TEST(Search, AFaultyDefaultGivesNoResult) {
  FakeWorld world;
  world.is_subtly_wrong = [&](const Schedule &schedule) { return world.is_default(schedule); };
  EXPECT_EQ(world.tune(5).schedule, "");
  EXPECT_EQ(world.faults.size(), 1U);
}

TEST(Search, AWinnerThatFailsLaterIsDeposed) {
  FakeWorld world;
  const TuningEntry first = world.tune(60);
  world.crashes = [&](const Schedule &s) { return format_schedule(s) == first.schedule; };
  EXPECT_NE(world.tune(3, first).schedule, first.schedule);
  EXPECT_THAT(world.faults, ElementsAre(first.schedule));
}

TEST(Search, ManyShortRunsAddUpWithoutRepeatingWork) {
  FakeWorld world;
  TuningEntry entry;
  for (int run = 0; run < 50; ++run) entry = through_the_file(world.tune(1.55, entry));
  EXPECT_EQ(entry.schedule, format_schedule(world.best));
  EXPECT_EQ(entry.tried.size(), world.screened.size() + 1);
}

TEST(Search, AnotherBuildStartsAfreshButKeepsAWinnerThatStillWins) {
  FakeWorld world;
  const TuningEntry old = world.tune(60);
  world.build_name = "two";
  world.verified.clear();
  EXPECT_EQ(world.tune(0.25, old).tried.size(), old.tried.size());  // cut short, so untouched

  const TuningEntry kept = world.tune(0.5, old);
  EXPECT_EQ(kept.schedule, old.schedule);
  EXPECT_EQ(kept.tried.size(), 2U);
  EXPECT_EQ(world.verified.count(old.schedule), 1U);

  world.cost = [&](const Schedule &schedule) { return world.is_default(schedule) ? 100 : 150; };
  EXPECT_EQ(world.tune(0.5, old).schedule, format_schedule(world.space.rules_choice()));
}

TEST(Session, SharesTheBudgetAndCatchesUpWithAnEarlierRun) {
  FakeWorld world;
  const TuningEntry ahead = world.tune(10);
  std::vector<Search> searches{world.open(ahead), world.open(), world.open()};
  world.seconds_left = 50;
  Session{[&] { return world.seconds_left; }, 2, [&](size_t, double) { world.screened.clear(); },
          [](size_t) {}}
      .run(searches);
  for (const Search &search : searches) EXPECT_NEAR(search.entry().search_seconds, 20, 2);
}

TEST(Session, KeepsTimeToRaceItsBest) {
  for (int tenths = 80; tenths < 200; tenths += 7) {
    FakeWorld world;
    world.seconds_to_race = 0.4;
    std::vector<Search> searches{world.open()};
    world.run(searches, tenths / 10.0);
    EXPECT_GT(searches[0].entry().tried.size(), 4U) << tenths;
    EXPECT_EQ(searches[0].unraced_speedup(), std::nullopt) << tenths;
  }
}

TEST(Session, KnowsOfACandidateThatItCouldNotRace) {
  FakeWorld world;
  world.cost = [&](const Schedule &schedule) {
    if (world.is_default(schedule)) return 100;
    world.seconds_to_race = 1000;
    return 50;
  };
  std::vector<Search> searches{world.open()};
  world.run(searches, 10);
  EXPECT_TRUE(searches[0].default_is_best());
  EXPECT_NEAR(searches[0].unraced_speedup().value_or(0), 2, 0.01);
}

TEST(Session, EndsEarlyWhenTheSpaceIsSpent) {
  FakeWorld world;
  world.space = space_of("max shape=0x1x2x2 kernel=2");
  std::vector<Search> searches{world.open()};
  world.run(searches, 100);
  EXPECT_EQ(searches[0].next_step(), Step::none);
  EXPECT_GT(world.seconds_left, 99);
}

TEST(Proposals, FavourTheLeadingAlgorithmWithoutForgettingTheOthers) {
  const SearchSpace space = space_of();
  const std::string leader = space.rules_choice().algorithm;
  std::vector<Sample> samples;
  for (const SearchSpace::Family &family : space.families()) {
    samples.push_back({family.start, family.start.algorithm == leader ? 1 : 1.5});
  }
  std::map<std::string, int> turns;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    for (const Schedule &schedule : propose(space, samples, 8, seed)) ++turns[schedule.algorithm];
  }
  const int leaders_turns = turns[leader];
  turns.erase(leader);
  EXPECT_EQ(turns.size(), samples.size() - 1);
  for (const auto &[algorithm, count] : turns) EXPECT_LT(2 * count, leaders_turns) << algorithm;
}

TEST(Proposals, AreValidAndCoverEveryAlgorithm) {
  for (const char *line : {"avg shape=1x3x7x7 kernel=global", "max shape=1x1x1x1 kernel=1",
                           "roi_align shape=1x8x9x9 output=2x2 samples=2"}) {
    const SearchSpace space = space_of(line);
    std::set<std::string> algorithms;
    for (const Schedule &schedule : propose(space, {{space.rules_choice(), 1}}, 100, 1)) {
      const std::optional<Schedule> parsed = space.parse(space.short_text(schedule));
      ASSERT_TRUE(parsed) << format_schedule(schedule);
      EXPECT_EQ(format_schedule(*parsed), format_schedule(schedule));
      algorithms.insert(schedule.algorithm);
    }
    algorithms.insert(space.rules_choice().algorithm);
    EXPECT_EQ(algorithms.size(), space.families().size());
  }
}

TEST(SearchSpace, StreamsOnlyWhatWouldLeaveTheCache) {
  const auto varies_stream = [](const char *line) {
    const SearchSpace space(problem_from_text(line), Target::x86_avx2);
    for (const SearchSpace::Family &family : space.families()) {
      for (const Choice &choice : family.choices) {
        if (choice.name == std::string("stream")) return true;
      }
    }
    return false;
  };
  EXPECT_FALSE(varies_stream("max shape=1x64x64x64 kernel=2"));
  EXPECT_TRUE(varies_stream("max shape=32x64x64x64 kernel=2"));
}

}  // namespace
}  // namespace poolgen::core
