#include "tools/check/simulator/launch.h"

#include <algorithm>

#include "tools/check/simulator/estimate/meter.h"
#include "tools/check/simulator/fault.h"

namespace poolgen::simulator {
namespace {

std::array<uint64_t, 3> coordinates_of(uint64_t number, const std::array<uint32_t, 3> &extents) {
  return {number % extents[0], number / extents[0] % extents[1], number / extents[0] / extents[1]};
}

}  // namespace

Execution::Execution(const Launch &launch, GlobalMemory &memory, uint32_t sample)
    : launch_(launch),
      kernel_(*launch.kernel),
      memories_{memory, SharedMemory(kernel_, launch.shared_bytes), launch.parameters, sample} {
  memory.begin_launch();
  for (int first = 0; first < launch.threads(); first += warp_threads) {
    Warp &warp = warps_.emplace_back(kernel_, memories_, first,
                                     std::min(launch.threads() - first, warp_threads));
    for (int axis = 0; axis < 3; ++axis) {
      warp.registers[ntid_register + axis].fill(launch.block[axis]);
      warp.registers[nctaid_register + axis].fill(launch.grid[axis]);
      for (int i = 0; i < warp_threads; ++i) {
        warp.registers[tid_register + axis][i] = coordinates_of(first + i, launch.block)[axis];
        warp.registers[laneid_register][i] = i;
      }
    }
  }
}

void Execution::run_block(int64_t number, Meter *meter) {
  block_number_ = number;
  meter_ = meter;
  memories_.global.begin_block();
  memories_.shared.begin_block();
  const std::array<uint64_t, 3> place = coordinates_of(number, launch_.grid);
  for (Warp &warp : warps_) {
    for (int axis = 0; axis < 3; ++axis) warp.registers[ctaid_register + axis].fill(place[axis]);
  }
  for (int start = 0;;) {
    int barrier = -1;
    int arrived = 0;
    for (Warp &warp : warps_) {
      for (const Group &group : run_warp(warp, start)) {
        if (barrier < 0) barrier = group.block;
        if (group.block == barrier) arrived += __builtin_popcount(group.lanes);
      }
    }
    if (meter_ != nullptr) meter_->meet();
    if (barrier < 0) return;
    if (arrived != launch_.threads()) refuse_barrier(barrier, arrived);
    memories_.shared.pass_barrier();
    start = kernel_.blocks[barrier].targets[0];
  }
}

std::vector<Execution::Group> Execution::run_warp(Warp &warp, int start) {
  std::vector<Group> waiting;
  std::vector<Group> due = {{start, warp.threads}};  // the earliest block last
  const auto send = [&due](int block, Lanes lanes) {
    if (lanes == 0) return;
    const auto place = std::find_if(due.begin(), due.end(),
                                    [&](const Group &group) { return group.block <= block; });
    if (place != due.end() && place->block == block) {
      place->lanes |= lanes;
    } else {
      due.insert(place, {block, lanes});
    }
  };
  if (meter_ != nullptr) meter_->begin_warp(warp);
  while (!due.empty()) {
    const Group group = due.back();
    due.pop_back();
    const BasicBlock &block = kernel_.blocks[group.block];
    run_instructions(warp, block, group.lanes);
    switch (block.end) {
      case BasicBlock::End::jump:
        send(block.targets[0], group.lanes);
        break;
      case BasicBlock::End::branch: {
        const Lanes taken = group.lanes & warp.where(block.selector);
        send(block.targets[0], group.lanes & ~taken);
        send(block.targets[1], taken);
        break;
      }
      case BasicBlock::End::table:
        for_each_lane(group.lanes, [&](int lane) {
          const auto choice = static_cast<uint32_t>(warp.registers[block.selector][lane]);
          if (choice >= block.targets.size()) {
            throw Fault(Error::launch_failed, "a jump beyond its table, on line " +
                                                  std::to_string(block.line) + describe_block());
          }
          send(block.targets[choice], Lanes{1} << lane);
        });
        break;
      case BasicBlock::End::barrier:
        waiting.push_back(group);
        break;
      case BasicBlock::End::exit:
        break;
    }
  }
  return waiting;
}

void Execution::run_instructions(Warp &warp, const BasicBlock &block, Lanes lanes) {
  for (const Instruction &instruction : block.instructions) {
    warp.active = lanes;
    if (instruction.guard >= 0) {
      const Lanes holds = warp.where(instruction.guard);
      warp.active &= instruction.guard_is_negated ? ~holds : holds;
    }
    if (meter_ != nullptr) meter_->issue(warp, instruction);
    if (warp.active == 0) continue;
    try {
      instruction.execute(warp, instruction);
    } catch (const Fault &fault) {
      throw Fault(fault.error, fault.what() + (" (" + std::string(instruction.opcode)) +
                                   " on line " + std::to_string(instruction.line) + ", thread " +
                                   std::to_string(warp.first_thread + warp.lane) +
                                   describe_block() + ")");
    }
  }
  if (meter_ != nullptr) meter_->end_basic_block(block);
}

void Execution::refuse_barrier(int block, int arrived) const {
  throw Fault(Error::launch_failed,
              "an uneven barrier: the one on line " + std::to_string(kernel_.blocks[block].line) +
                  " is reached by " + std::to_string(arrived) + " of the " +
                  std::to_string(launch_.threads()) + " threads" + describe_block());
}

std::string Execution::describe_block() const {
  return " of block " + std::to_string(block_number_) + " in " + std::string(kernel_.name);
}

void run_launch(const Launch &launch, GlobalMemory &memory) {
  Execution execution(launch, memory, 0);
  for (int64_t block = 0; block < launch.blocks(); ++block) execution.run_block(block, nullptr);
}

}  // namespace poolgen::simulator
