// Each algorithm is first tried as the rules would set it. After that, algorithms get turns by how
// close they have come to the best. A turn varies one of the algorithm's best schedules in several
// ways, and keeps the variation that a simple model, with a taste for the untried, likes most.
#include "tools/tuner/proposals.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "tools/check/reference/random.h"

namespace poolgen::core {
namespace {

// Scores and effects are logarithms of cost, so 0.1 is about 10%.
constexpr double failure_score = 3;
constexpr double worst_gap = 0.7;  // to the model, anything worse than the best by this is as bad
constexpr double curiosity = 0.25;
constexpr size_t variations_per_turn = 10;
constexpr int attempts_per_turn = 300;
constexpr int stalled_turns = 10;  // without a gain

// Good values lie mostly at halves and doubles of a good value.
int nearby_value(const Choice &choice, int value, Random &random) {
  const int64_t low = choice.lowest;
  const int64_t high = choice.highest;
  if (high - low <= 3) return static_cast<int>(random.integer(low, high));
  const double dice = random.real(0, 1);
  const bool up = random.one_in(2);
  double next = value;
  if (value == 0 || (dice < 0.15 && value < 8)) {
    next += up ? 1 : -1;
  } else if (dice < 0.76) {
    next *= up ? 2 : 0.5;
  } else if (dice < 0.88) {
    next *= up ? 4 : 0.25;
  } else if (dice < 0.96) {
    next *= up ? 1.5 : 0.75;
  } else {
    next = random.log_uniform(1, static_cast<double>(high - low + 2)) + choice.lowest - 1.5;
  }
  return static_cast<int>(std::clamp<int64_t>(std::llround(next), low, high));
}

// What is known of one algorithm.
class FamilyModel {
 public:
  FamilyModel(const SearchSpace::Family &family, const std::vector<Sample> &samples)
      : family_(&family) {
    for (const Sample &sample : samples) {
      if (sample.schedule.algorithm != family.start.algorithm) continue;
      const double score = sample.ratio > 0 ? std::log(sample.ratio) : failure_score;
      turns_since_gain_ = score < best_ - 0.02 ? 0 : turns_since_gain_ + 1;
      best_ = std::min(best_, score);
      ranked_.push_back({&sample.schedule, score});
    }
    std::sort(ranked_.begin(), ranked_.end(), [](const Scored &a, const Scored &b) {
      return std::tie(a.score, a.schedule) < std::tie(b.score, b.schedule);
    });
    fit_effects();
  }

  double best() const { return best_; }

  // A gap counts for more the longer an algorithm has had to close it.
  double weight(double overall_best) const {
    if (ranked_.empty()) return 0;
    const double gap = std::min(best_ - overall_best, failure_score);
    return std::exp(-2 * gap * std::sqrt(1.0 + ranked_.size() + pending_)) /
           (1 + turns_since_gain_ / 20.0);
  }

  std::optional<Schedule> take_turn(const std::set<std::string> &taken, Random &random) {
    std::optional<Schedule> pick =
        turns_since_gain_ >= stalled_turns ? untried_step(taken) : std::nullopt;
    if (!pick) pick = likeliest_variation(taken, random);
    if (pick) note_pending(*pick);
    return pick;
  }

 private:
  // The best schedule with one parameter doubled or halved. The model may think little of such a
  // step, and yet a search should not end one step short of a better schedule.
  std::optional<Schedule> untried_step(const std::set<std::string> &taken) const {
    for (const Choice &choice : family_->choices) {
      Schedule step = *ranked_.front().schedule;
      const int value = step[choice.name];
      for (const int next : {std::max(2 * value, 1), value / 2}) {
        step.parameters.at(choice.name) = std::clamp(next, choice.lowest, choice.highest);
        if (taken.count(format_schedule(step)) == 0) return step;
      }
    }
    return std::nullopt;
  }

  std::optional<Schedule> likeliest_variation(const std::set<std::string> &taken,
                                              Random &random) const {
    std::optional<Schedule> pick;
    double lowest = HUGE_VAL;
    size_t seen = 0;
    for (int attempt = 0; attempt < attempts_per_turn && seen < variations_per_turn; ++attempt) {
      // Once the best schedules' neighbours are used up, this reaches further and further.
      const int reach = attempt / 30;
      const Scored &parent = ranked_[skewed_index(ranked_.size(), 2 + reach, random)];
      Schedule child = vary(*parent.schedule, 1 + skewed_index(8, 2 + reach, random), random);
      if (taken.count(format_schedule(child)) != 0) continue;
      ++seen;
      const double hope = parent.score + hoped_change(*parent.schedule, child, random);
      if (hope >= lowest) continue;
      lowest = hope;
      pick = std::move(child);
    }
    return pick;
  }

  struct Scored {
    const Schedule *schedule;
    double score;
  };
  struct Effect {
    double size = 0;
    int samples = 0;
  };
  using Effects = std::map<int, Effect>;  // by a parameter's value

  // Geometric, with a mean of about `spread` - 1.
  static size_t skewed_index(size_t size, int spread, Random &random) {
    size_t index = 0;
    while (!random.one_in(spread)) ++index;
    return index % size;
  }

  Schedule vary(Schedule schedule, size_t moves, Random &random) const {
    const std::vector<Choice> &choices = family_->choices;
    for (size_t move = 0; move < moves && !choices.empty(); ++move) {
      const Choice &choice = choices[random.bits() % choices.size()];
      int &value = schedule.parameters.at(choice.name);
      const Schedule &donor = *ranked_[skewed_index(ranked_.size(), 5, random)].schedule;
      const bool borrows = donor[choice.name] != value && random.one_in(2);
      value = borrows ? donor[choice.name] : nearby_value(choice, value, random);
    }
    return schedule;
  }

  // Explains the scores as a sum of one effect for each parameter's value, by ridge regression.
  void fit_effects() {
    std::vector<double> residuals;
    double mean = 0;
    for (const Scored &scored : ranked_) {
      residuals.push_back(std::min(scored.score - best_, worst_gap));
      mean += residuals.back() / ranked_.size();
      for (const Choice &choice : family_->choices) {
        ++effects_[choice.name][(*scored.schedule)[choice.name]].samples;
      }
    }
    for (double &residual : residuals) residual -= mean;
    for (int pass = 0; pass < 8; ++pass) {
      for (auto &[name, effects] : effects_) refit(name, effects, residuals);
    }
  }

  void refit(const std::string &name, Effects &effects, std::vector<double> &residuals) const {
    constexpr double shrinkage = 0.5;
    std::map<int, double> sums;
    for (size_t i = 0; i < ranked_.size(); ++i) {
      const int value = (*ranked_[i].schedule)[name];
      sums[value] += residuals[i] += effects[value].size;
    }
    for (auto &[value, effect] : effects) effect.size = sums[value] / (effect.samples + shrinkage);
    for (size_t i = 0; i < ranked_.size(); ++i) {
      residuals[i] -= effects[(*ranked_[i].schedule)[name]].size;
    }
  }

  // An untried value is taken to act like the nearest one that was tried.
  static Effect effect_of(const Effects &effects, int value) {
    const auto nearest =
        std::min_element(effects.begin(), effects.end(), [value](const auto &a, const auto &b) {
          return std::abs(a.first - value) < std::abs(b.first - value);
        });
    return {nearest->second.size, nearest->first == value ? nearest->second.samples : 0};
  }

  // Only the least known change earns curiosity, or schedules that change everything would win.
  double hoped_change(const Schedule &parent, const Schedule &child, Random &random) const {
    constexpr double risk_per_change = 0.02;
    double change = 0;
    double doubt = 0;
    for (const auto &[name, effects] : effects_) {
      if (child[name] == parent[name]) continue;
      const Effect effect = effect_of(effects, child[name]);
      const double own_doubt = 1 / std::sqrt(1.0 + effect.samples);
      change += effect.size - effects.at(parent[name]).size + risk_per_change * (1 + 3 * own_doubt);
      doubt = std::max(doubt, own_doubt);
    }
    return change - curiosity * doubt * random.real(0, 2);
  }

  // So that the rest of the batch is curious about other things.
  void note_pending(const Schedule &schedule) {
    ++pending_;
    for (auto &[name, effects] : effects_) {
      Effect effect = effect_of(effects, schedule[name]);
      ++effect.samples;
      effects[schedule[name]] = effect;
    }
  }

  const SearchSpace::Family *family_;
  std::vector<Scored> ranked_;
  double best_ = HUGE_VAL;
  int turns_since_gain_ = 0;
  size_t pending_ = 0;
  std::map<std::string, Effects> effects_;
};

std::optional<size_t> weighted_pick(const std::vector<double> &weights, Random &random) {
  std::optional<size_t> pick;
  double total = 0;
  for (size_t i = 0; i < weights.size(); ++i) {
    total += weights[i];
    if (random.real(0, total) < weights[i]) pick = i;
  }
  return pick;
}

}  // namespace

std::vector<Schedule> propose(const SearchSpace &space, const std::vector<Sample> &samples,
                              size_t count, uint64_t seed) {
  std::set<std::string> taken;
  for (const Sample &sample : samples) taken.insert(format_schedule(sample.schedule));
  std::vector<Schedule> proposals;
  const auto offer = [&](const Schedule &schedule) {
    if (proposals.size() < count && taken.insert(format_schedule(schedule)).second) {
      proposals.push_back(schedule);
    }
  };

  std::vector<FamilyModel> models;
  double best = HUGE_VAL;
  for (const SearchSpace::Family &family : space.families()) {
    offer(family.start);
    best = std::min(best, models.emplace_back(family, samples).best());
  }
  std::vector<double> weights;
  for (const FamilyModel &model : models) weights.push_back(model.weight(best));

  Random random(Random(seed).bits() + samples.size());
  while (proposals.size() < count) {
    const std::optional<size_t> family = weighted_pick(weights, random);
    if (!family) break;
    if (const std::optional<Schedule> schedule = models[*family].take_turn(taken, random)) {
      offer(*schedule);
      weights[*family] = models[*family].weight(best);
    } else {
      weights[*family] = 0;
    }
  }
  return proposals;
}

}  // namespace poolgen::core
