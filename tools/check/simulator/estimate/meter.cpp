#include "tools/check/simulator/estimate/meter.h"

#include <algorithm>
#include <cmath>

#include "tools/check/simulator/estimate/h100.h"
#include "tools/check/simulator/ptx/flow.h"

namespace poolgen::simulator {
namespace {

// The distinct addresses of some threads' accesses, in units of `bytes`, in order.
class Units {
 public:
  Units(const Warp &warp, const Instruction &instruction, Lanes lanes, int bytes) {
    const Row &addresses = warp.input(instruction, 0);
    for_each_lane(lanes, [&](int i) { *end_++ = (addresses[i] + instruction.offset) / bytes; });
    std::sort(units_.data(), end_);
    end_ = std::unique(units_.data(), end_);
  }
  Units(const Units &) = delete;
  Units &operator=(const Units &) = delete;

  const uint64_t *begin() const { return units_.data(); }
  const uint64_t *end() const { return end_; }

 private:
  Row units_;
  uint64_t *end_ = units_.data();
};

int bytes_of(const Instruction &instruction) {
  return std::max(instruction.elements(), 1) * instruction.form.type.bytes();
}

bool is_load(const Instruction &instruction) {
  return instruction.access == Access::load || instruction.access == Access::noncoherent_load;
}

}  // namespace

Meter::Meter(const Launch &launch, float miss_cycles)
    : miss_cycles_(miss_cycles),
      most_in_flight_(std::max(launch.kernel->machine_registers - 8, 24)),
      clocks_(launch.warps()) {
  for (Clock &clock : clocks_) clock.ready.resize(launch.kernel->register_bits.size());
}

void Meter::begin_warp(const Warp &warp) {
  clock_ = &clocks_[warp.first_thread / warp_threads];
}

void Meter::issue(const Warp &warp, const Instruction &instruction) {
  Clock &clock = *clock_;
  ++usage_.executed;
  usage_.issue += instruction.cost.issue;
  usage_.special += instruction.cost.special;
  float start = clock.block_start;
  for_each_input(instruction, [&](int32_t place) { start = std::max(start, clock.ready[place]); });

  float done = start + instruction.cost.latency;
  const Space space =
      instruction.access == Access::none ? Space::parameter : instruction.form.space;
  if (space == Space::shared) {
    done = access_shared(warp, instruction, start);
  } else if (space == Space::global) {
    const size_t words = is_load(instruction) ? (bytes_of(instruction) + 3) / 4 : 0;
    for (; clock.in_flight.size() + words > most_in_flight_; clock.in_flight.pop_front()) {
      start = std::max(start, clock.in_flight.front());
    }
    done = access_global(warp, instruction, start);
    clock.in_flight.insert(clock.in_flight.end(), words, done);
  } else if (space != Space::parameter) {
    usage_.wavefronts +=
        std::ceil(bytes_of(instruction) / 4.0);  // threads' local words lie side by side
    done = start + h100::first_cache_cycles;
  }
  for (int i = 0; i < instruction.output_count; ++i) clock.ready[instruction.outputs[i]] = done;
  if (instruction.cost.issue > 0) clock.now = std::max(clock.now, start) + instruction.cost.issue;
}

float Meter::access_global(const Warp &warp, const Instruction &instruction, float start) {
  float done = start + h100::first_cache_cycles;
  uint64_t line = 0;
  for (const uint64_t sector : Units(warp, instruction, warp.active, h100::sector_bytes)) {
    const uint64_t address = sector * h100::sector_bytes;
    if (line != address / h100::line_bytes) ++usage_.wavefronts;
    line = address / h100::line_bytes;
    bool passes = true;
    if (is_load(instruction)) {
      // Warps run one after another here, so the first to ask may not be the first on a card.
      const auto [entry, is_new] = sectors_.try_emplace(sector, start + miss_cycles_);
      entry->second = std::min(entry->second, start + miss_cycles_);
      done = std::max(done, entry->second);
      passes = is_new;
    }
    if (passes) usage_.traffic[warp.memories.global.near(address)] += h100::sector_bytes;
  }
  return done;
}

// Threads that need different words of one bank take turns. A 16-byte access is served for half of
// the warp at a time.
float Meter::access_shared(const Warp &warp, const Instruction &instruction, float start) {
  const int bytes = std::max(bytes_of(instruction), 4);
  const int banks = h100::banks * 4 / bytes;
  int wavefronts = 0;
  for (const Lanes part : {bytes == 16 ? 0xffff : ~Lanes{0}, bytes == 16 ? 0xffff0000 : 0}) {
    std::array<int, h100::banks> turns{};
    for (const uint64_t unit : Units(warp, instruction, warp.active & part, bytes)) {
      ++turns[unit % banks];
    }
    wavefronts += *std::max_element(turns.begin(), turns.end());
  }
  usage_.wavefronts += wavefronts;
  return start + h100::shared_cycles + static_cast<float>(wavefronts);
}

void Meter::end_basic_block(const BasicBlock &block) {
  if (block.end_cost.issue == 0 && block.instructions.empty()) return;
  Clock &clock = *clock_;
  usage_.issue += block.end_cost.issue;
  if (block.selector >= 0) clock.now = std::max(clock.now, clock.ready[block.selector]);
  clock.block_start = clock.now += block.end_cost.latency;
}

void Meter::meet() {
  float latest = 0;
  for (const Clock &clock : clocks_) latest = std::max(latest, clock.now);
  for (Clock &clock : clocks_) clock.block_start = clock.now = latest;
  usage_.cycles = latest;
}

}  // namespace poolgen::simulator
