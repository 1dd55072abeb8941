#include "tools/tuner/session.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "generator/support/subprocess.h"

namespace poolgen::core {
namespace {

using Step = Search::Step;

// How long a layer's steps have taken, so that its last batch leaves time for a play-off.
class Pace {
 public:
  Pace(int jobs, double budget) : jobs_(jobs), most_reserve_(budget / 2) {}

  // A batch is worthless unless its best candidate can then be raced.
  double reserve() const { return std::min(play_off_seconds_, most_reserve_); }

  size_t candidates_within(double seconds) const {
    if (candidate_seconds_ <= 0) return std::clamp(jobs_, 4, largest_batch);
    const double fitting = (seconds - reserve()) / candidate_seconds_;
    return static_cast<size_t>(
        std::clamp<double>(fitting, 0, std::clamp(2 * jobs_, 8, largest_batch)));
  }

  void note(Step step, size_t candidates, double seconds) {
    if (step == Step::explore) {
      candidate_seconds_ = seconds / static_cast<double>(candidates);
    } else {
      // A start races and verifies one schedule. A play-off takes two races of several, and a
      // second one follows if its finalist falls.
      play_off_seconds_ = std::max(play_off_seconds_, seconds * (step == Step::start ? 4 : 2));
    }
  }

 private:
  static constexpr int largest_batch = 64;

  int jobs_;
  double most_reserve_;
  double candidate_seconds_ = 0;
  double play_off_seconds_ = 0;
};

// A play-off turns work already done into a result, so it comes first.
auto place_in_queue(const Search &search) {
  const Step step = search.next_step();
  return std::make_tuple(step != Step::play_off, step != Step::start,
                         search.entry().search_seconds);
}

}  // namespace

void Session::run(std::vector<Search> &searches) const {
  std::vector<Pace> paces(searches.size(), Pace(jobs, seconds_left()));
  bool is_cut_short = false;
  while (!is_cut_short && seconds_left() > 0) {
    const double left = seconds_left();
    std::optional<size_t> next;
    for (size_t i = 0; i < searches.size(); ++i) {
      const Step step = searches[i].next_step();
      if (step == Step::none || (step == Step::explore && paces[i].candidates_within(left) == 0)) {
        continue;
      }
      if (!next || place_in_queue(searches[i]) < place_in_queue(searches[*next])) next = i;
    }
    if (!next) return;

    Search &search = searches[*next];
    const Step step = search.next_step();
    const size_t candidates = paces[*next].candidates_within(left);
    before_step(*next, step == Step::explore ? paces[*next].reserve() : 0);
    try {
      search.take_step(candidates);
      const double seconds = left - seconds_left();
      paces[*next].note(step, candidates, seconds);
      search.add_seconds(seconds);
    } catch (const TimedOut &) {
      is_cut_short = true;
    }
    after_step(*next);
  }
}

}  // namespace poolgen::core
