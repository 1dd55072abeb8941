// Times kernels and the streaming loop in short batches that take turns, so that a change in the
// clock or the load meets them all alike.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "tools/check/reference/inputs.h"
#include "tools/check/runner/instruction_counter.h"
#include "tools/check/runner/jobs.h"
#include "tools/check/runner/supervisor.h"

namespace poolgen::core {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double batch_seconds = 1e-3;
constexpr int least_rounds = 5;
constexpr int rounds_before_dropping = 2;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

class Stopwatch {
 public:
  // With `evict`, the caches are cold, and so each batch is one call.
  Stopwatch(Repeat repeat, int32_t kernel, std::function<void()> evict)
      : repeat_(std::move(repeat)), kernel_(kernel), evict_(std::move(evict)) {
    time_batch();  // warms the caches
    while (!evict_ && time_batch() < batch_seconds / 2) calls_ *= 2;
  }

  void add_sample() {
    if (evict_) evict_();
    samples_.push_back(time_batch() / static_cast<double>(calls_));
    least_ = std::min(least_, samples_.back());
  }

  double least() const { return least_; }

  Timing timing() {
    std::sort(samples_.begin(), samples_.end());
    return {least_, samples_[samples_.size() / 2]};
  }

 private:
  double time_batch() const {
    const Watch watch(kernel_, "while being timed", generous_seconds);
    const auto start = Clock::now();
    repeat_(calls_);
    return seconds_since(start);
  }

  Repeat repeat_;
  int32_t kernel_;
  std::function<void()> evict_;
  int64_t calls_ = 1;
  std::vector<double> samples_;
  double least_ = HUGE_VAL;
};

std::vector<KernelResult> time_in_turns(const Contenders &contenders,
                                        const std::vector<Kernel> &kernels,
                                        const JobSettings &settings) {
  const std::function<void()> evict = settings.cold_caches ? contenders.evict : nullptr;
  std::vector<Stopwatch> stopwatches;
  stopwatches.reserve(kernels.size());
  for (size_t i = 0; i < kernels.size(); ++i) {
    stopwatches.emplace_back(contenders.kernels[i], kernels[i].row(), evict);
  }
  Stopwatch stream(contenders.stream, -1, evict);

  const auto start = Clock::now();
  double fastest = HUGE_VAL;
  size_t running = kernels.size();
  for (int round = 0; round < least_rounds ||
                      seconds_since(start) < settings.bench_seconds * static_cast<double>(running);
       ++round) {
    const bool drops = settings.drop_ratio > 0 && round >= rounds_before_dropping;
    const double slowest_kept = drops ? fastest * settings.drop_ratio : HUGE_VAL;
    running = 0;
    for (Stopwatch &stopwatch : stopwatches) {
      if (stopwatch.least() > slowest_kept) continue;
      stopwatch.add_sample();
      fastest = std::min(fastest, stopwatch.least());
      ++running;
    }
    stream.add_sample();
  }

  std::vector<KernelResult> results(kernels.size());
  for (size_t i = 0; i < kernels.size(); ++i) {
    results[i].kernel = stopwatches[i].timing();
    results[i].stream = stream.timing();
  }
  return results;
}

std::vector<KernelResult> count_each(const Contenders &contenders,
                                     const std::vector<Kernel> &kernels) {
  std::vector<KernelResult> results(kernels.size());
  for (size_t i = 0; i < kernels.size(); ++i) {
    const Watch watch(kernels[i].row(), "while being counted", generous_seconds);
    contenders.kernels[i](1);  // the first call may bind symbols
    results[i].instructions = count_instructions([&] { contenders.kernels[i](1); });
  }
  return results;
}

std::vector<KernelResult> estimate_each(Executor &executor, const std::vector<Kernel> &kernels,
                                        int64_t boxes, uint64_t seed) {
  std::vector<KernelResult> results(kernels.size());
  for (size_t i = 0; i < kernels.size(); ++i) {
    const Watch watch(kernels[i].row(), "while being estimated", generous_seconds);
    results[i].estimate = executor.estimate(kernels[i], boxes, seed);
  }
  return results;
}

std::vector<KernelResult> measure(Executor &executor, const std::vector<Kernel> &kernels,
                                  int64_t boxes, const JobSettings &settings) {
  if (settings.simulates) return estimate_each(executor, kernels, boxes, settings.seed);
  const Contenders contenders = executor.prepare_timing(
      kernels, make_inputs(kernels.front().problem(), Pattern::noise, settings.seed, boxes));
  return settings.counts_instructions ? count_each(contenders, kernels)
                                      : time_in_turns(contenders, kernels, settings);
}

}  // namespace

std::vector<KernelResult> bench(Executor &executor, const std::vector<Kernel> &kernels,
                                int64_t boxes, const JobSettings &settings) {
  const Problem &problem = kernels.front().problem();
  std::vector<KernelResult> results = measure(executor, kernels, boxes, settings);
  for (KernelResult &result : results) {
    for (const Operand &operand : operands_of(problem)) {
      result.bytes += static_cast<int64_t>(bytes_of(operand, boxes));
    }
  }
  return results;
}

std::vector<KernelResult> screen(Executor &executor, std::vector<Kernel> kernels, int64_t boxes,
                                 const JobSettings &settings) {
  std::vector<KernelResult> results = spot_check(executor, kernels, boxes, settings);
  std::vector<Kernel> right;
  for (size_t i = 0; i < kernels.size(); ++i) {
    if (results[i].outcome == Outcome::passed) right.push_back(std::move(kernels[i]));
  }
  if (right.empty()) return results;
  const std::vector<KernelResult> timed = bench(executor, right, boxes, settings);
  auto next = timed.begin();
  for (KernelResult &result : results) {
    if (result.outcome == Outcome::passed) result = *next++;
  }
  return results;
}

}  // namespace poolgen::core
