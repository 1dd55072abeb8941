// Times kernels and the streaming loop in short batches that take turns, so that a change in the
// clock or the load meets them all alike.
#include <algorithm>
#include <chrono>
#include <utility>

#include "tools/reference/inputs.h"
#include "tools/runner/jobs.h"
#include "tools/runner/supervisor.h"

namespace poolgen::core {
namespace {

constexpr double batch_seconds = 1e-3;
constexpr int least_rounds = 5;

class Stopwatch {
 public:
  Stopwatch(Repeat repeat, int32_t kernel) : repeat_(std::move(repeat)), kernel_(kernel) {
    time_batch();  // warms the caches
    while (time_batch() < batch_seconds / 2) calls_ *= 2;
  }

  // Returns the time that it took.
  double add_sample() {
    const double seconds = time_batch();
    samples_.push_back(seconds / static_cast<double>(calls_));
    return seconds;
  }

  Timing timing() {
    std::sort(samples_.begin(), samples_.end());
    return {samples_.front(), samples_[samples_.size() / 2]};
  }

 private:
  double time_batch() const {
    const Watch watch(kernel_, "while being timed", generous_seconds);
    const auto start = std::chrono::steady_clock::now();
    repeat_(calls_);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  Repeat repeat_;
  int32_t kernel_;
  int64_t calls_ = 1;
  std::vector<double> samples_;
};

}  // namespace

std::vector<KernelResult> bench(Executor &executor, const std::vector<Kernel> &kernels,
                                int64_t boxes, const JobSettings &settings) {
  const Problem &problem = kernels.front().problem();
  const Contenders contenders =
      executor.prepare_timing(kernels, make_inputs(problem, Pattern::noise, settings.seed, boxes));
  std::vector<Stopwatch> stopwatches;
  stopwatches.reserve(kernels.size());
  for (size_t i = 0; i < kernels.size(); ++i) {
    stopwatches.emplace_back(contenders.kernels[i], kernels[i].row());
  }
  Stopwatch stream(contenders.stream, -1);

  double left = settings.bench_seconds * static_cast<double>(kernels.size());
  for (int round = 0; round < least_rounds || left > 0; ++round) {
    for (Stopwatch &stopwatch : stopwatches) left -= stopwatch.add_sample();
    left -= stream.add_sample();
  }

  std::vector<KernelResult> results(kernels.size());
  for (size_t i = 0; i < kernels.size(); ++i) {
    results[i].kernel = stopwatches[i].timing();
    results[i].stream = stream.timing();
    for (const Operand &operand : operands_of(problem)) {
      results[i].bytes += static_cast<int64_t>(bytes_of(operand, boxes));
    }
  }
  return results;
}

}  // namespace poolgen::core
