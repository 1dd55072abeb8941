#include "tools/check/simulator/ptx/flow.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

namespace poolgen::simulator {
namespace {

// Sorts the strongly connected parts of the graph topologically. A part with a cycle is a loop: it
// is entered at its header, and the rest of it is sorted in the same way.
class BlockSorter {
 public:
  explicit BlockSorter(std::vector<BasicBlock> &blocks) : blocks_(blocks) {}

  std::vector<int> sort() {
    std::vector<int> all(blocks_.size());
    std::iota(all.begin(), all.end(), 0);
    place(all, {0});
    return order_;
  }

 private:
  using Part = std::vector<int>;  // the header first

  // Tarjan's algorithm, which finds the last part first.
  std::vector<Part> parts_of(const std::vector<int> &members, const std::vector<int> &starts) {
    constexpr int unvisited = -1;
    constexpr int outside = INT32_MAX;
    std::vector<int> depth(blocks_.size(), outside);
    for (const int member : members) depth[member] = unvisited;
    std::vector<int> stack;
    std::vector<Part> parts;
    const std::function<int(int)> visit = [&](int block) {
      if (depth[block] != unvisited) return depth[block];
      const int own = depth[block] = static_cast<int>(stack.size());
      stack.push_back(block);
      int lowest = own;
      for (const int target : blocks_[block].targets) lowest = std::min(lowest, visit(target));
      if (lowest < own) return lowest;
      for (const int done : parts.emplace_back(stack.begin() + own, stack.end())) {
        depth[done] = outside;
      }
      stack.resize(own);
      return outside;
    };
    for (const int start : starts) visit(start);
    std::reverse(parts.begin(), parts.end());
    return parts;
  }

  void place(const std::vector<int> &members, const std::vector<int> &starts) {
    for (const Part &part : parts_of(members, starts)) {
      const int header = part.front();
      order_.push_back(header);
      const int latch = static_cast<int>(blocks_.size());
      bool is_loop = false;
      for (const int member : part) {
        for (int &target : blocks_[member].targets) {
          if (target != header) continue;
          target = latch;
          is_loop = true;
        }
      }
      if (!is_loop) continue;
      blocks_.push_back({{}, BasicBlock::End::jump, -1, {header}, 0, {}});
      const std::vector<int> entries = blocks_[header].targets;
      place({part.begin() + 1, part.end()}, entries);
      order_.push_back(latch);
    }
  }

  std::vector<BasicBlock> &blocks_;
  std::vector<int> order_;
};

void mark(std::vector<bool> &marks, int32_t place, bool &has_changed) {
  has_changed = has_changed || !marks[place];
  marks[place] = true;
}

}  // namespace

void order_blocks(Kernel &kernel) {
  const std::vector<int> order = BlockSorter(kernel.blocks).sort();
  std::vector<int> place(kernel.blocks.size());
  std::vector<BasicBlock> sorted;
  for (const int block : order) {
    place[block] = static_cast<int>(sorted.size());
    sorted.push_back(std::move(kernel.blocks[block]));
  }
  for (BasicBlock &block : sorted) {
    for (int &target : block.targets) target = place[target];
  }
  kernel.blocks = std::move(sorted);
}

std::vector<Lifetime> find_lifetimes(const Kernel &kernel) {
  const size_t registers = kernel.register_bits.size();
  const size_t count = kernel.blocks.size();
  std::vector<Lifetime> lifetimes(registers);
  const auto extend = [&](int32_t place, int block, int step) {
    Lifetime &life = lifetimes[place];
    life.first = life.first < 0 ? step : std::min(life.first, step);
    life.last = std::max(life.last, step);
    auto &[first, last] = life.in_blocks.try_emplace(block, step, step).first->second;
    first = std::min(first, step);
    last = std::max(last, step);
  };

  // For each register, the blocks that set it, and those that read it before they do.
  std::vector<std::vector<int>> writers(registers), readers(registers), predecessors(count);
  std::vector<int> starts = {0};
  for (size_t i = 0; i < count; ++i) {
    const BasicBlock &block = kernel.blocks[i];
    const int number = static_cast<int>(i);
    int step = starts.back();
    const auto read = [&](int32_t place) {
      extend(place, number, step);
      if (writers[place].empty() || writers[place].back() != number) {
        readers[place].push_back(number);
      }
    };
    for (const Instruction &instruction : block.instructions) {
      for_each_input(instruction, read);
      for (int j = 0; j < instruction.output_count; ++j) {
        if (instruction.guard >= 0) read(instruction.outputs[j]);  // it may keep its value
        extend(instruction.outputs[j], number, step);
        writers[instruction.outputs[j]].push_back(number);
      }
      ++step;
    }
    if (block.selector >= 0) read(block.selector);
    starts.push_back(step + 1);
    for (const int target : block.targets) predecessors[target].push_back(number);
  }

  // A register lives on every path back from a read to a write.
  std::vector<int32_t> last_visitor(count, -1);
  for (int32_t place = 0; place < static_cast<int32_t>(registers); ++place) {
    const std::vector<int> &written = writers[place];
    if (written.empty()) lifetimes[place] = {};
    for (std::vector<int> &due = readers[place]; !written.empty() && !due.empty();) {
      const int block = due.back();
      due.pop_back();
      if (std::exchange(last_visitor[block], place) == place) continue;
      extend(place, block, starts[block]);
      for (const int before : predecessors[block]) {
        extend(place, before, starts[before + 1] - 1);
        if (!std::binary_search(written.begin(), written.end(), before)) due.push_back(before);
      }
    }
  }
  return lifetimes;
}

// Shared and local memory each count as one register.
void trace_loads(Kernel &kernel) {
  std::vector<bool> is_read(kernel.register_bits.size());
  std::vector<bool> steers(is_read.size() + 2);
  const auto memory_of = [&](const Instruction &instruction) {
    return static_cast<int32_t>(is_read.size()) + (instruction.form.space == Space::shared ? 1 : 0);
  };
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (auto block = kernel.blocks.rbegin(); block != kernel.blocks.rend(); ++block) {
      if (block->selector >= 0) {
        mark(is_read, block->selector, has_changed);
        mark(steers, block->selector, has_changed);
      }
      for (auto at = block->instructions.rbegin(); at != block->instructions.rend(); ++at) {
        const bool is_private = at->access != Access::none && at->form.space != Space::global;
        const bool writes = at->access == Access::store || at->access == Access::atomic;
        at->steers = writes && is_private && steers[memory_of(*at)];
        for (int i = 0; i < at->output_count; ++i) {
          if (is_read[at->outputs[i]]) at->used_outputs |= 1 << i;
          at->steers = at->steers || steers[at->outputs[i]];
        }
        for_each_input(*at, [&](int32_t place) {
          mark(is_read, place, has_changed);
          if (at->steers || place == at->guard) mark(steers, place, has_changed);
        });
        if (at->access != Access::none) mark(steers, at->inputs[0], has_changed);
        if (is_private && at->steers && at->form.space != Space::parameter) {
          mark(steers, memory_of(*at), has_changed);
        }
      }
    }
  }
}

void merge_registers(Kernel &kernel, const std::vector<Lifetime> &lifetimes) {
  std::vector<int32_t> by_start(lifetimes.size());
  std::iota(by_start.begin(), by_start.end(), 0);
  std::sort(by_start.begin(), by_start.end(), [&](int32_t a, int32_t b) {
    return std::pair(lifetimes[a].first, a) < std::pair(lifetimes[b].first, b);
  });

  // Those that are never written come first and stay apart, so the special ones keep their places.
  std::vector<int32_t> merged(lifetimes.size());
  std::multimap<int, int32_t> by_end;
  int32_t count = 0;
  for (const int32_t place : by_start) {
    const Lifetime &life = lifetimes[place];
    const bool has_spare = !by_end.empty() && by_end.begin()->first < life.first;
    merged[place] = has_spare ? by_end.begin()->second : count++;
    if (has_spare) by_end.erase(by_end.begin());
    if (life.first >= 0) by_end.emplace(life.last, merged[place]);
  }

  const auto rename = [&](int32_t &place) { place = merged[place]; };
  for (BasicBlock &block : kernel.blocks) {
    if (block.selector >= 0) rename(block.selector);
    for (Instruction &instruction : block.instructions) {
      for_each_input(instruction, rename);
      for (int i = 0; i < instruction.output_count; ++i) rename(instruction.outputs[i]);
    }
  }
  for (Kernel::Literal &literal : kernel.literals) rename(literal.place);
  kernel.register_bits.assign(count, 64);
}

}  // namespace poolgen::simulator
