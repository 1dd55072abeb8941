#include "tools/tuner/runner_measurer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "generator/support/bad_input.h"
#include "generator/support/parallel.h"
#include "generator/support/problem_strings.h"
#include "generator/worker/kernel_batch.h"

namespace poolgen::core {
namespace {

constexpr const char *library_name = "tuner";
constexpr const char *table_function = "tuner_library";

constexpr double screening_seconds = 0.008;  // for each kernel
constexpr double screening_drop_ratio = 1.3;
constexpr double heat_seconds = 0.008;
constexpr int heats_per_race = 5;
constexpr double hang_seconds = 5;

// A driver may pad its name, or give it in any encoding.
std::string printable(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](unsigned char letter) { return letter < 32 || letter > 126; },
      ' ');
  return name.erase(name.find_last_not_of(' ') + 1);
}

}  // namespace

Testbed::Testbed(HarnessOptions options, int jobs, std::function<double()> seconds_left)
    : options_(std::move(options)),
      jobs_(jobs),
      seconds_left_(std::move(seconds_left)),
      link_(options_.target, options_.runner_command) {
  if (counts_instructions() && (options_.threads > 1 || options_.cold_caches)) {
    throw BadInput(
        "an emulator only counts instructions, which say nothing of threads or caches; leave out "
        "--threads and --caches, or name real hardware with --runner");
  }
  options_.hang_seconds = hang_seconds;
  options_.seed = JobSettings().seed;  // so that `verify` reproduces a fault as it is
  const Problem problem = problem_from_text("max shape=1x1x2x2 kernel=2");
  const KernelRequest probe{"probe", problem, options_.target,
                            default_schedule(problem, options_.target)};
  const KernelResult result = exchange({link_shared_object(build_library({library_name, {probe}})),
                                        table_function,
                                        options_,
                                        {{Action::identify, {0}, 0, {}}}})
                                  .at(0)
                                  .result;
  if (result.outcome != Outcome::passed) throw RunnerError(result.message);
  // An emulator shows its host's CPU, on which the counts do not depend.
  device_ = counts_instructions() ? "qemu" : printable(result.device);
  is_emulated_ = counts_instructions() || result.emulated;
}

double Testbed::seconds_left() const {
  const double left = seconds_left_();
  if (left <= 0 || time_limits_expired()) throw TimedOut("the run is over");
  return left;
}

std::vector<Answer> Testbed::exchange(const Work &work) {
  std::vector<Answer> answers = link_.exchange(work, seconds_left());
  // Ctrl-C reaches the runner too, and must not pass for a kernel's crash.
  if (time_limits_expired()) throw TimedOut("the run was interrupted");
  for (const Answer &answer : answers) {
    if (answer.result.outcome != Outcome::no_device) continue;
    throw RunnerError(std::string("cannot tune for ") + name_of(options_.target) + ": " +
                      answer.result.message);
  }
  return answers;
}

std::string RunnerMeasurer::build() const {
  // What was tried at one size says nothing of another.
  const std::string key = testbed_.worker().key_of(spec_of(request_for({}, 0)));
  return (size_.empty() ? key : digest({key, size_})).substr(0, 8);
}

std::vector<Measurement> RunnerMeasurer::screen(const std::vector<Schedule> &schedules) {
  JobSettings settings = testbed_.options();
  settings.bench_seconds = screening_seconds;
  settings.drop_ratio = screening_drop_ratio;
  return measure(schedules, Action::screen, settings, 1);
}

std::vector<Measurement> RunnerMeasurer::race(const std::vector<Schedule> &schedules) {
  JobSettings settings = testbed_.options();
  settings.bench_seconds = heat_seconds;
  const bool repeats_exactly = testbed_.counts_instructions() || settings.simulates;
  return measure(schedules, Action::bench, settings, repeats_exactly ? 1 : heats_per_race);
}

Measurement RunnerMeasurer::verify(const Schedule &schedule) {
  return measure({schedule}, Action::verify, testbed_.options(), 1).front();
}

std::vector<Measurement> RunnerMeasurer::measure(const std::vector<Schedule> &schedules,
                                                 Action action, JobSettings settings, int heats) {
  std::vector<Measurement> results = prepare_library(schedules, action == Action::screen);
  Job job{action, {}, action == Action::verify ? default_verify_boxes : boxes_, {}};
  std::map<int32_t, size_t> index_of_row;
  for (size_t i = 0; i < schedules.size(); ++i) {
    if (!results[i].ok()) continue;
    job.kernels.push_back(row_of_schedule_.at(format_schedule(schedules[i])));
    index_of_row[job.kernels.back()] = i;
    if (action != Action::verify) job.sizes.push_back({job.kernels.back(), size_});
  }
  if (job.kernels.empty()) return results;

  settings.counts_instructions = testbed_.counts_instructions() && action != Action::verify;
  Work work{library_, table_function, settings, {}};
  for (int heat = 0; heat < heats; ++heat) {
    work.jobs.push_back(job);
    // Each heat has another order, so that no kernel always finds the caches as one rival left
    // them.
    std::rotate(job.kernels.begin(), job.kernels.begin() + 1, job.kernels.end());
    if (heat % 2 == 0) std::reverse(job.kernels.begin(), job.kernels.end());
  }
  for (const auto &[row, found] : testbed_.exchange(work)) {
    const size_t index = index_of_row.at(row);
    Measurement &result = results[index];
    if (found.outcome != Outcome::passed) {
      result.fault = describe_fault(schedules[index], action, found);
    } else if (found.estimate) {
      constexpr double least_cost = 1e-3;  // an empty run has none, and costs are divided
      result.costs.push_back(std::max(found.estimate->seconds * 1e6, least_cost));
      result.stream_cost =
          static_cast<double>(found.bytes) / simulator::memory_bytes_per_second * 1e6;
    } else if (settings.counts_instructions) {
      result.costs.push_back(static_cast<double>(found.instructions));
    } else if (action != Action::verify) {
      const double stream = found.stream.min_seconds * 1e6;
      result.stream_cost = result.costs.empty() ? stream : std::min(result.stream_cost, stream);
      result.costs.push_back(found.kernel.min_seconds * 1e6);
    }
  }
  return results;
}

std::vector<Measurement> RunnerMeasurer::prepare_library(const std::vector<Schedule> &schedules,
                                                         bool limits_time) {
  std::vector<Measurement> results(schedules.size());
  if (std::all_of(schedules.begin(), schedules.end(), [&](const Schedule &schedule) {
        return row_of_schedule_.count(format_schedule(schedule)) != 0;
      })) {
    return results;
  }

  const double limit = limits_time ? compile_time_limit() : HUGE_VAL;
  std::vector<double> seconds(schedules.size());
  run_in_parallel(schedules.size(), testbed_.jobs(), [&](size_t i) {
    seconds[i] = compile(schedules[i], i == 0 ? HUGE_VAL : limit, results[i]);
  });
  testbed_.seconds_left();  // throws if it was the run's end that stopped a compiler

  LibrarySpec spec{library_name, {}};
  std::map<std::string, int32_t> rows;
  for (size_t i = 0; i < schedules.size(); ++i) {
    if (seconds[i] > 0) compile_seconds_.push_back(seconds[i]);
    if (!results[i].ok()) continue;
    rows[format_schedule(schedules[i])] = static_cast<int32_t>(spec.kernels.size());
    spec.kernels.push_back(request_for(schedules[i], spec.kernels.size()));
  }
  if (spec.kernels.empty()) return results;
  BuildOptions options;
  options.jobs = testbed_.jobs();
  library_ = link_shared_object(build_library(spec, options));
  row_of_schedule_ = std::move(rows);
  return results;
}

// Leaves the code in the cache, where build_library finds it. Returns the time that it took, or 0
// if it was there already or does not compile.
double RunnerMeasurer::compile(const Schedule &schedule, double time_limit,
                               Measurement &result) const {
  const KernelSpec spec = spec_of(request_for(schedule, 0));
  const double left = testbed_.seconds_left();
  try {
    const CompiledKernel kernel = testbed_.worker().compile(spec, std::min(time_limit, left));
    return kernel.is_from_cache ? 0 : left - testbed_.seconds_left();
  } catch (const TimedOut &) {
    result.slow_to_compile = true;
    return time_limit;
  } catch (const BadInput &) {
    throw;
  } catch (const std::system_error &) {
    throw;  // the machine's trouble, not the candidate's
  } catch (const std::runtime_error &error) {
    result.fault = describe_fault(schedule, Action::verify, failure(error.what()));
    return 0;
  }
}

// Code that takes far longer to compile than the layer's usual is huge, and holds up its batch.
double RunnerMeasurer::compile_time_limit() {
  constexpr double first_limit = 10;
  if (compile_seconds_.empty()) return first_limit;
  std::sort(compile_seconds_.begin(), compile_seconds_.end());
  return std::clamp(8 * compile_seconds_[compile_seconds_.size() / 2], 3.0, 120.0);
}

KernelRequest RunnerMeasurer::request_for(const Schedule &schedule, size_t row) const {
  return {"kernel" + std::to_string(row), problem_, testbed_.options().target, schedule};
}

std::string RunnerMeasurer::describe_fault(const Schedule &schedule, Action action,
                                           const KernelResult &found) const {
  const std::string &message = found.message;
  const HarnessOptions &options = testbed_.options();
  const bool in_timing =
      action == Action::bench || message.find("while being") != std::string::npos;
  std::string line = std::string(in_timing ? "poolgen bench " : "poolgen verify ") +
                     shell_word(text_of(problem_)) + " --target " + name_of(options.target) +
                     " --schedule " + shell_word(format_schedule(schedule));
  if (problem_.op.has(Trait::boxes) && action != Action::verify) {
    line += " --boxes " + std::to_string(in_timing ? boxes_ : std::min(boxes_, spot_check_boxes));
  }
  const std::string &size = action == Action::verify ? found.size : size_;
  if (!size.empty()) line += " --at " + shell_word(size);
  if (in_timing && options.threads > 1) line += " --threads " + std::to_string(options.threads);
  if (in_timing && options.cold_caches) line += " --caches cold";
  if (options.simulates) line += " --simulate";
  if (!options.runner_command.empty()) line += " --runner " + shell_word(options.runner_command);
  return message + "\n  reproduce it with: " + line;
}

}  // namespace poolgen::core
