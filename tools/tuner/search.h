// The search for one layer, a step at a time. Between steps its entry is whole: the schedule is the
// default, or was verified and beat the default beyond noise. A step that throws breaks nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "generator/manifest/tuning_file.h"
#include "tools/tuner/measurer.h"
#include "tools/tuner/space.h"

namespace poolgen::core {

class Search {
 public:
  enum class Step {
    start,     // verify and time the default, and the saved schedule if there is one
    explore,   // screen new candidates
    play_off,  // time again those that seemed to beat the best
    none,      // the space is spent, or the default itself is faulty
  };
  using FaultHandler = std::function<void(const std::string &)>;

  // Resumes from `saved`, which may be empty.
  Search(SearchSpace space, Measurer &measurer, TuningEntry saved, uint64_t seed,
         FaultHandler on_fault);

  Step next_step() const;
  void take_step(size_t most_candidates);

  // Whether the entry holds this build's measurements.
  bool has_result() const { return !schedules_.empty(); }
  // The speed-up over the default that an unconfirmed candidate seemed to have, if it beat the
  // best.
  std::optional<double> unraced_speedup() const;
  bool default_is_best() const { return best_ == 0; }
  const TuningEntry &entry() const { return entry_; }
  void add_seconds(double seconds) { entry_.search_seconds += seconds; }

 private:
  using Indices = std::vector<size_t>;

  void resume();
  void start();
  void explore(size_t count);
  void play_off();
  void hold_final(size_t challenger);

  size_t add(const Schedule &schedule, Attempt::Verdict verdict, double ratio);
  Indices contenders() const;
  std::vector<Measurement> race(const Indices &indices);
  bool passed(size_t index, const Measurement &measurement);
  void crown(size_t index, const Measurement &winner, const Measurement &standard);

  SearchSpace space_;
  Measurer &measurer_;
  TuningEntry entry_;
  uint64_t seed_;
  FaultHandler on_fault_;
  std::vector<Schedule> schedules_;  // of entry_.tried; the first is the default
  size_t best_ = 0;
  bool is_over_ = false;
};

}  // namespace poolgen::core
