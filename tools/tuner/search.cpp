// A candidate must win three times, on fresh measurements each time: its screening, a race among
// the contenders, and a final against the best and the default. Luck seldom lasts that long.
#include "tools/tuner/search.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tools/tuner/proposals.h"

namespace poolgen::core {
namespace {

using Verdict = Attempt::Verdict;

constexpr double least_gain = 0.01;
constexpr size_t most_contenders = 4;

double mean(const std::vector<double> &values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// Heat by heat, so that whatever slowed both cancels out.
std::vector<double> log_ratios(const Measurement &one, const Measurement &other) {
  std::vector<double> logs;
  for (size_t i = 0; i < one.costs.size(); ++i) {
    logs.push_back(std::log(one.costs[i] / other.costs[i]));
  }
  return logs;
}

double ratio_of(const Measurement &one, const Measurement &other) {
  return std::exp(mean(log_ratios(one, other)));
}

// Whether the gain would still be worth having if it were so many standard errors smaller.
bool beats(const Measurement &one, const Measurement &other, double standard_errors) {
  const std::vector<double> logs = log_ratios(one, other);
  const auto heats = static_cast<double>(logs.size());
  const double middle = mean(logs);
  double squares = 0;
  for (const double value : logs) squares += (value - middle) * (value - middle);
  const double error = heats > 1 ? std::sqrt(squares / (heats - 1) / heats) : 0;
  return middle + standard_errors * error < std::log(1 - least_gain);
}

bool beats_beyond_noise(const Measurement &one, const Measurement &other) {
  return beats(one, other, 3);
}

}  // namespace

Search::Search(SearchSpace space, Measurer &measurer, TuningEntry saved, uint64_t seed,
               FaultHandler on_fault)
    : space_(std::move(space)),
      measurer_(measurer),
      entry_(std::move(saved)),
      seed_(seed),
      on_fault_(std::move(on_fault)) {
  resume();
}

// The history is of no use if another build made it, or if someone has edited the schedule.
void Search::resume() {
  if (entry_.build != measurer_.build()) return;
  std::vector<Schedule> schedules;
  std::optional<size_t> best;
  for (const Attempt &attempt : entry_.tried) {
    const std::optional<Schedule> schedule = space_.parse(attempt.schedule);
    if (!schedule) return;
    if (attempt.verdict == Verdict::won && attempt.ratio > 0 &&
        format_schedule(*schedule) == entry_.schedule) {
      best = schedules.size();
    }
    schedules.push_back(*schedule);
  }
  if (!best || format_schedule(schedules[0]) != format_schedule(space_.rules_choice())) return;
  schedules_ = std::move(schedules);
  best_ = *best;
}

Search::Step Search::next_step() const {
  if (is_over_) return Step::none;
  if (!has_result()) return Step::start;
  return contenders().empty() ? Step::explore : Step::play_off;
}

std::optional<double> Search::unraced_speedup() const {
  if (next_step() != Step::play_off) return std::nullopt;
  return 1 / entry_.tried[contenders().front()].ratio;
}

void Search::take_step(size_t most_candidates) {
  const Step step = next_step();
  if (step == Step::start) start();
  if (step == Step::explore) explore(most_candidates);
  if (step == Step::play_off) play_off();
}

// Nothing changes until all is measured, so that an interruption cannot lose the saved schedule.
void Search::start() {
  std::vector<Schedule> starters{space_.rules_choice()};
  const std::optional<Schedule> saved = space_.parse(entry_.schedule);
  if (saved && format_schedule(*saved) != format_schedule(starters[0])) starters.push_back(*saved);

  std::vector<Measurement> results = measurer_.race(starters);
  for (size_t i = 0; i < starters.size(); ++i) {
    if (results[i].ok()) results[i].fault = measurer_.verify(starters[i]).fault;
  }
  if (!results[0].ok()) {
    on_fault_(results[0].fault);
    is_over_ = true;
    return;
  }
  entry_.build = measurer_.build();
  entry_.tried.clear();
  entry_.search_seconds = 0;
  crown(add(starters[0], Verdict::won, 1), results[0], results[0]);
  if (starters.size() == 1 || !passed(add(starters[1], Verdict::retimed, 0), results[1])) return;
  entry_.tried[1].ratio = ratio_of(results[1], results[0]);
  if (beats_beyond_noise(results[1], results[0])) crown(1, results[1], results[0]);
}

void Search::explore(size_t count) {
  std::vector<Sample> samples;
  for (size_t i = 0; i < schedules_.size(); ++i) {
    samples.push_back({schedules_[i], entry_.tried[i].ratio});
  }
  std::vector<Schedule> batch = propose(space_, samples, count, seed_);
  is_over_ = batch.empty();
  if (is_over_) return;

  batch.insert(batch.begin(), schedules_[best_]);
  const std::vector<Measurement> results = measurer_.screen(batch);
  if (!passed(best_, results[0])) return;
  for (size_t i = 1; i < batch.size(); ++i) {
    const size_t index = add(batch[i], Verdict::timed, 0);
    if (!passed(index, results[i])) continue;
    entry_.tried[index].ratio = entry_.tried[best_].ratio * ratio_of(results[i], results[0]);
  }
}

void Search::play_off() {
  Indices field = contenders();
  field.insert(field.begin(), best_);
  const std::vector<Measurement> results = race(field);
  if (!passed(best_, results[0])) return;

  // Those that still look good stay contenders, in case the finalist falls or time runs out.
  std::optional<size_t> finalist;
  for (size_t i = 1; i < field.size(); ++i) {
    if (!passed(field[i], results[i])) continue;
    Attempt &attempt = entry_.tried[field[i]];
    attempt.ratio = entry_.tried[best_].ratio * ratio_of(results[i], results[0]);
    if (!beats(results[i], results[0], 1)) {
      attempt.verdict = Verdict::retimed;
    } else if (!finalist || attempt.ratio < entry_.tried[*finalist].ratio) {
      finalist = field[i];
    }
  }
  if (finalist) hold_final(*finalist);
}

void Search::hold_final(size_t challenger) {
  Indices field{challenger, best_};
  if (!default_is_best()) field.push_back(0);
  const std::vector<Measurement> results = race(field);
  for (size_t i = 0; i < field.size(); ++i) {
    if (!passed(field[i], results[i])) return;
  }
  const Measurement &best = results[1];
  const Measurement &standard = results.back();
  if (beats_beyond_noise(results[0], best) && beats_beyond_noise(results[0], standard)) {
    if (passed(challenger, measurer_.verify(schedules_[challenger]))) {
      crown(challenger, results[0], standard);
    }
    return;
  }
  entry_.tried[challenger].verdict = Verdict::retimed;
  entry_.tried[challenger].ratio = entry_.tried[best_].ratio * ratio_of(results[0], best);
  if (ratio_of(best, standard) > 1) crown(0, standard, standard);
}

size_t Search::add(const Schedule &schedule, Verdict verdict, double ratio) {
  schedules_.push_back(schedule);
  entry_.tried.push_back({space_.short_text(schedule), verdict, ratio});
  return schedules_.size() - 1;
}

Search::Indices Search::contenders() const {
  const std::vector<Attempt> &tried = entry_.tried;
  Indices found;
  for (size_t i = 0; i < tried.size(); ++i) {
    if (tried[i].verdict == Verdict::timed && tried[i].ratio > 0 &&
        tried[i].ratio < tried[best_].ratio * (1 - least_gain)) {
      found.push_back(i);
    }
  }
  std::sort(found.begin(), found.end(), [&](size_t a, size_t b) {
    return std::pair(tried[a].ratio, a) < std::pair(tried[b].ratio, b);
  });
  found.resize(std::min(found.size(), most_contenders));
  return found;
}

std::vector<Measurement> Search::race(const Indices &indices) {
  std::vector<Schedule> schedules;
  for (const size_t index : indices) schedules.push_back(schedules_[index]);
  return measurer_.race(schedules);
}

// Even the best so far can fail, if its fault shows only now and then. The default then returns.
bool Search::passed(size_t index, const Measurement &measurement) {
  if (measurement.ok()) return true;
  if (!measurement.slow_to_compile) on_fault_(measurement.fault);
  if (index == 0) {
    is_over_ = true;
    return false;
  }
  entry_.tried[index].verdict =
      measurement.slow_to_compile ? Verdict::slow_to_compile : Verdict::failed;
  entry_.tried[index].ratio = 0;
  if (index == best_) {
    best_ = 0;
    entry_.schedule = format_schedule(schedules_[0]);
    entry_.cost = entry_.default_cost;
  }
  return false;
}

void Search::crown(size_t index, const Measurement &winner, const Measurement &standard) {
  best_ = index;
  entry_.tried[index].verdict = Verdict::won;
  entry_.tried[index].ratio = ratio_of(winner, standard);
  entry_.schedule = format_schedule(schedules_[index]);
  entry_.cost = *std::min_element(winner.costs.begin(), winner.costs.end());
  entry_.default_cost = entry_.cost / entry_.tried[index].ratio;
  entry_.stream_cost = winner.stream_cost;
}

}  // namespace poolgen::core
