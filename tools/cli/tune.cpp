// poolgen tune: picks the layers, connects their searches to the runner, the file and the terminal,
// and sums up.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <set>

#include "generator/support/problem_strings.h"
#include "runtime/cpu/pool.h"
#include "tools/cli/commands.h"
#include "tools/cli/progress.h"
#include "tools/cli/report_file.h"
#include "tools/cli/selection.h"
#include "tools/cli/trial.h"
#include "tools/tuner/report/charts.h"
#include "tools/tuner/runner_measurer.h"
#include "tools/tuner/session.h"
#include "tools/tuner/tuning_store.h"

namespace poolgen::core {
namespace {

constexpr double default_seconds_per_layer = 30;

std::atomic<int> caught_signal{0};

void note_signal(int signal) {
  caught_signal = signal;
  expire_time_limits();
}

// The first signal stops the work in hand, so that the run can sum up. A second one kills it.
void catch_interruptions() {
  struct sigaction action{};
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  action.sa_handler = note_signal;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

struct Layer {
  SizedKernel kernel;
  Target target;
  TuningKey key;  // its device is known only once the runner has answered
};

// The distinct layers are dealt to the shards in turn, since neighbours tend to cost alike.
std::vector<Layer> selected_layers(const Arguments &arguments) {
  const std::vector<SizedKernel> kernels = kernels_to_tune(arguments);
  std::vector<Layer> layers;
  std::set<TuningKey> seen;
  for (const Target target : selected_targets(arguments)) {
    for (const SizedKernel &kernel : kernels) {
      schedule_for(kernel, target);  // refuses what no algorithm serves
      if (!kernel.schedule.empty()) {
        std::cerr << "poolgen: note: " << kernel.place << "not tuned, since it has a schedule\n";
        continue;
      }
      TuningKey key{text_of(kernel.problem), name_of(target),       "",
                    arguments.threads,       arguments.cold_caches, timed_boxes(kernel)};
      const size_t turn = seen.size() % arguments.shards;
      if (seen.insert(key).second && turn + 1 == arguments.shard) {
        layers.push_back({kernel, target, key});
      }
    }
  }
  return layers;
}

std::string cost_text(const TuningEntry &entry) {
  const char *unit = entry.is_estimated ? " us (an estimate), " : " us, ";
  return figure(entry.cost) + (entry.counts_instructions ? " instructions, " : unit) +
         figure(entry.speedup()) + "x the default's speed";
}

class TuneRun {
 public:
  explicit TuneRun(const Arguments &arguments)
      : arguments_(arguments),
        layers_(selected_layers(arguments)),
        report_(arguments, "tune"),
        store_(arguments.out),
        budget_(arguments.budget.value_or(default_seconds_per_layer * layers_.size())),
        jobs_(arguments.jobs > 0 ? arguments.jobs : usable_cpus()) {}

  int run() {
    std::cout << std::unitbuf;  // a log shows each line as it comes
    std::cout << "Tuning " << layers_.size() << (layers_.size() == 1 ? " layer" : " layers")
              << " for up to " << budget_ << " s. Ctrl-C stops, and the same command resumes.\n";
    catch_interruptions();
    try {
      for (Layer &layer : layers_) open_search(layer);
      Session{[this] { return seconds_left(); }, jobs_,
              [this](size_t index, double reserve) {
                reserve_ = reserve;
                show(index);
              },
              [this](size_t index) { save(index); }}
          .run(searches_);
    } catch (const TimedOut &) {
      if (caught_signal == 0) std::cout << "The budget ran out before the runner answered.\n";
    } catch (const std::runtime_error &) {
      if (caught_signal == 0) throw;  // Ctrl-C also ends the programs that we were waiting for
    }
    progress_.clear();
    return sum_up();
  }

 private:
  double seconds_left() const {
    return budget_ - std::chrono::duration<double>(Clock::now() - start_).count();
  }

  void open_search(Layer &layer) {
    Testbed &testbed = testbeds_
                           .try_emplace(layer.target, harness_options(arguments_, layer.target),
                                        jobs_, [this] { return seconds_left() - reserve_; })
                           .first->second;
    layer.key.device = testbed.device();
    const auto found = store_.tuning().find(layer.key);
    TuningEntry saved = found == store_.tuning().end() ? TuningEntry() : found->second;
    saved.emulated = testbed.is_emulated();
    saved.counts_instructions = testbed.counts_instructions();
    saved.is_estimated = testbed.options().simulates;
    const Problem &problem = layer.kernel.problem;
    const Search &search = searches_.emplace_back(
        SearchSpace(problem, layer.target),
        measurers_.emplace_back(testbed, problem, layer.key.boxes.value_or(0), layer.kernel.size),
        saved, arguments_.seed,
        [this, &layer](const std::string &fault) { report_fault(layer, fault); });
    if (!layer.kernel.size.empty()) {
      std::cout << layer.kernel.name << ": timed at " << layer.kernel.size << '\n';
    }
    if (search.has_result()) {
      std::cout << layer.kernel.name << ": resuming after " << saved.tried.size()
                << " candidates, at " << cost_text(saved) << '\n';
    }
  }

  void report_fault(const Layer &layer, const std::string &fault) {
    ++faults_;
    progress_.clear();
    std::cerr << "poolgen: BUG in poolgen; please report it. A candidate for " << layer.kernel.name
              << " FAILED, and is left out: " << fault << '\n';
  }

  void show(size_t index) {
    const Search &search = searches_[index];
    std::string line = std::to_string(static_cast<int64_t>(seconds_left())) + " s left; ";
    if (search.has_result()) {
      line += std::to_string(search.entry().tried.size()) + " tried, best " +
              figure(search.entry().speedup()) + "x; ";
    }
    progress_.show(line + layers_[index].kernel.name);
  }

  void save(size_t index) {
    const Search &search = searches_[index];
    if (!search.has_result()) return;
    const TuningEntry &entry = search.entry();
    bool is_news = false;
    store_.update([&](Tuning &tuning) {
      TuningEntry &saved = tuning[layers_[index].key];
      is_news = saved.schedule != entry.schedule;
      saved = entry;
    });
    if (!is_news || search.default_is_best()) return;
    progress_.clear();
    std::cout << layers_[index].kernel.name << ": " << cost_text(entry) << "  (" << entry.schedule
              << ")\n";
  }

  std::vector<ReportedLayer> results() const {
    std::vector<ReportedLayer> results;
    for (size_t i = 0; i < layers_.size(); ++i) {
      ReportedLayer result{layers_[i].kernel.name, layers_[i].key, {}, "was not reached in time"};
      if (i < searches_.size() && searches_[i].has_result()) {
        result.result = searches_[i].entry();
        result.trouble.clear();
      } else if (i < searches_.size() && searches_[i].next_step() == Search::Step::none) {
        result.trouble = "was not tuned, since its default schedule FAILED";
      }
      results.push_back(std::move(result));
    }
    return results;
  }

  static void print_table(const std::vector<ReportedLayer> &layers) {
    std::string target;
    for (const auto &[name, key, entry, trouble] : layers) {
      if (!trouble.empty()) continue;
      if (std::exchange(target, key.target) != key.target) {
        std::cout << '\n'
                  << key.target << " on " << key.device << (entry.emulated ? ", emulated" : "")
                  << ", in " << entry.unit()
                  << "\n    default       best  speed-up  tried  kernel\n";
      }
      std::cout << std::setw(11) << figure(entry.default_cost) << std::setw(11)
                << figure(entry.cost) << std::setw(9) << figure(entry.speedup()) << 'x'
                << std::setw(7) << entry.tried.size() << "  " << name << "  (" << entry.schedule
                << ")\n";
    }
    for (const ReportedLayer &layer : layers) {
      if (layer.trouble.empty()) continue;
      std::cout << layer.name << " on " << layer.key.target << ' ' << layer.trouble << '\n';
    }
  }

  int sum_up() const {
    const std::vector<ReportedLayer> layers = results();
    print_table(layers);
    for (size_t i = 0; i < searches_.size(); ++i) {
      const std::optional<double> speedup = searches_[i].unraced_speedup();
      if (!speedup) continue;
      std::cout << layers_[i].kernel.name << ": a candidate seemed to run at " << figure(*speedup)
                << "x the default's speed, but no time was left to confirm that\n";
    }
    report_.write(layers);
    std::cout << (caught_signal != 0 ? "Interrupted. " : "") << "Saved in " << arguments_.out
              << "; run the same command to search further.\n";
    if (faults_ > 0) {
      std::cerr << "poolgen: " << faults_ << " of the candidates FAILED, through bugs in poolgen; "
                << "none of them was chosen\n";
    }
    // Dying of the signal tells a calling script to stop too.
    if (caught_signal != 0) std::raise(caught_signal);
    return faults_ > 0 ? 1 : 0;
  }

  using Clock = std::chrono::steady_clock;

  const Clock::time_point start_ = Clock::now();
  const Arguments &arguments_;
  std::vector<Layer> layers_;
  ReportFile report_;
  TuningStore store_;
  double budget_;
  double reserve_ = 0;  // the seconds that the current step must leave
  int jobs_;
  std::map<Target, Testbed> testbeds_;
  std::list<RunnerMeasurer> measurers_;
  std::vector<Search> searches_;  // of the first so many layers
  Progress progress_;
  int faults_ = 0;
};

}  // namespace

int tune_command(const Arguments &arguments) {
  return TuneRun(arguments).run();
}

}  // namespace poolgen::core
