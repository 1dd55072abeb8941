#include "tools/check/simulator/estimate/estimator.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tools/check/simulator/estimate/h100.h"
#include "tools/check/simulator/estimate/meter.h"

namespace poolgen::simulator {
namespace {

// A sample grows until it has both so many blocks and so many instructions, or the most blocks.
struct SampleSize {
  int least_blocks, most_blocks;
  int64_t instructions;
};
constexpr SampleSize first_look{6, 6, 0};
constexpr SampleSize usual_sample{24, 256, 1'000'000};

// Steps of the golden ratio leave no large gap however soon they stop, and keep to no period that a
// grid might have. A step with no factor in common with the count never comes to a block twice.
int64_t sampling_step(int64_t blocks) {
  auto step = static_cast<int64_t>(static_cast<double>(blocks) * 0.6180339887);
  while (std::gcd(step, blocks) != 1) ++step;
  return step;
}

// The cycles of a block that has its multiprocessor to itself.
double cycles_alone(const BlockUsage &usage, int warps) {
  double bytes = 0;
  for (const auto &[allocation, traffic] : usage.traffic) bytes += traffic;
  const int schedulers = std::min(warps, h100::schedulers);
  return std::max({usage.cycles, usage.issue / schedulers,
                   usage.special * h100::special_cycles / schedulers, usage.wavefronts,
                   bytes / h100::second_cache_bytes_per_cycle});
}

// A whole launch's usage, scaled up from a sample.
struct Totals : BlockUsage {
  double longest_cycles = 0;
  double cache_bytes = 0;   // to and from the second cache
  double memory_bytes = 0;  // of those, the ones that reach memory: each byte does so only once
};

Totals sample(const Launch &launch, GlobalMemory &memory, uint32_t number, SampleSize size,
              float miss_cycles) {
  const int64_t blocks = launch.blocks();
  const int64_t step = sampling_step(blocks);
  Execution execution(launch, memory, number);
  Totals totals;
  int64_t taken = 0;
  for (int64_t block = step / 2; taken < std::min<int64_t>(blocks, size.most_blocks) &&
                                 (taken < size.least_blocks || totals.executed < size.instructions);
       block = (block + step) % blocks, ++taken) {
    Meter meter(launch, miss_cycles);
    execution.run_block(block, &meter);
    const BlockUsage &usage = meter.usage();
    totals.issue += usage.issue;
    totals.special += usage.special;
    totals.wavefronts += usage.wavefronts;
    totals.cycles += usage.cycles;
    totals.executed += usage.executed;
    totals.longest_cycles = std::max(totals.longest_cycles, cycles_alone(usage, launch.warps()));
    for (const auto &[allocation, bytes] : usage.traffic) totals.traffic[allocation] += bytes;
  }
  const double scale = static_cast<double>(blocks) / static_cast<double>(taken);
  for (double *total : {&totals.issue, &totals.special, &totals.wavefronts, &totals.cycles}) {
    *total *= scale;
  }
  for (const auto &[allocation, bytes] : totals.traffic) {
    totals.cache_bytes += bytes * scale;
    totals.memory_bytes += std::min(bytes * scale, static_cast<double>(allocation->size));
  }
  return totals;
}

// How many of a launch's blocks a multiprocessor holds at once. Registers come in eights.
int resident_blocks(const Launch &launch) {
  const int warp_registers = (launch.kernel->machine_registers + 7) / 8 * 8 * warp_threads;
  const int warps = std::min(h100::registers / warp_registers, h100::resident_warps);
  const int by_shared = h100::shared_bytes / (launch.shared_bytes + int{first_shared_address});
  return std::clamp(std::min(warps / launch.warps(), by_shared), 1, h100::resident_blocks);
}

Estimate estimate_launch(const Launch &launch, GlobalMemory &memory, uint32_t number) {
  // A sector that other blocks read too is likely to be found in the second cache.
  const Totals first = sample(launch, memory, number, first_look, h100::memory_cycles);
  const double misses = first.memory_bytes / std::max(first.cache_bytes, 1.0);
  const double miss_cycles =
      misses * h100::memory_cycles + (1 - misses) * h100::second_cache_cycles;
  const Totals totals =
      sample(launch, memory, number, usual_sample, static_cast<float>(miss_cycles));

  constexpr double all_cycles_per_second = h100::multiprocessors * h100::cycles_per_second;
  Estimate estimate;
  estimate.limit_seconds = {
      std::max(totals.memory_bytes / memory_bytes_per_second,
               totals.cache_bytes / h100::second_cache_bytes_per_second),
      totals.wavefronts / all_cycles_per_second,
      std::max(totals.issue, totals.special * h100::special_cycles) / h100::schedulers /
          all_cycles_per_second,
      std::max(totals.longest_cycles / h100::cycles_per_second,
               totals.cycles / resident_blocks(launch) / all_cycles_per_second)};
  const auto *largest =
      std::max_element(estimate.limit_seconds.begin(), estimate.limit_seconds.end());
  estimate.seconds = *largest;
  estimate.binds = static_cast<Limit>(largest - estimate.limit_seconds.begin());
  estimate.warp_instructions = totals.issue;
  return estimate;
}

}  // namespace

void Estimator::add(const Launch &launch) {
  ++launches_;
  Estimate own;
  try {
    own = estimate_launch(launch, memory_, launches_);
  } catch (const NeedsEarlierLaunches &) {
    finish_earlier_launches();
    own = estimate_launch(launch, memory_, launches_);
  }
  unfinished_.push_back(launch);

  total_.seconds += own.seconds;
  total_.warp_instructions += own.warp_instructions;
  for (size_t i = 0; i < own.limit_seconds.size(); ++i) {
    total_.limit_seconds[i] += own.limit_seconds[i];
  }
  if (own.seconds <= longest_seconds_) return;
  longest_seconds_ = own.seconds;
  total_.binds = own.binds;
  total_.registers = launch.kernel->machine_registers;
  total_.blocks = launch.blocks();
}

void Estimator::add_fill(uint64_t bytes) {
  const double seconds = static_cast<double>(bytes) / memory_bytes_per_second;
  total_.seconds += seconds;
  total_.limit_seconds[static_cast<int>(Limit::memory)] += seconds;
}

void Estimator::finish_earlier_launches() {
  memory_.mark_complete();
  for (const Launch &launch : unfinished_) run_launch(launch, memory_);
  unfinished_.clear();
}

}  // namespace poolgen::simulator
