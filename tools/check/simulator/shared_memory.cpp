#include "tools/check/simulator/shared_memory.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "tools/check/simulator/fault.h"

namespace poolgen::simulator {

SharedMemory::SharedMemory(const Kernel &kernel, int bytes) : contents_(bytes) {
  for (const BasicBlock &block : kernel.blocks) {
    for (const Instruction &instruction : block.instructions) {
      const Space space = instruction.form.space;
      if (instruction.access != Access::none && (space == Space::shared || space == Space::generic))
        cell_bytes_ = std::min(cell_bytes_, instruction.form.type.bytes());
    }
  }
  cells_.resize(bytes / cell_bytes_);
}

char *SharedMemory::reach(uint64_t address, int bytes, uint32_t used, Access access, int thread,
                          const char *stored) {
  const uint64_t offset = address - first_shared_address;
  if (offset >= contents_.size() || offset + bytes > contents_.size()) {
    throw Fault(Error::illegal_address,
                "a stray access to byte " + std::to_string(static_cast<int64_t>(offset)) +
                    " of shared memory, which has " + std::to_string(contents_.size()));
  }
  for (int i = 0; i < bytes; i += cell_bytes_) {
    if ((used >> i & 1) != 0) note(offset + i, access, thread, stored + i);
  }
  return &contents_[offset];
}

void SharedMemory::note(uint64_t offset, Access access, int thread, const char *stored) {
  Cell &cell = cells_[offset >> __builtin_ctz(cell_bytes_)];
  const auto byte = [&] { return "byte " + std::to_string(offset) + " of shared memory"; };
  const auto forbid = [&](const Use &use, const char *verb) {
    if (use.interval != interval_ || use.thread == thread) return;
    throw Fault(
        Error::launch_failed,
        "a race on " + byte() + ": " +
            (use.thread == several ? "another thread" : "thread " + std::to_string(use.thread)) +
            " " + verb + " it, with no barrier between");
  };
  if (access != Access::store && cell.written.interval < first_interval_) {
    throw Fault(Error::launch_failed, "an unwritten read of " + byte());
  }
  const bool reads = access != Access::store && access != Access::atomic;
  if (!reads) forbid(cell.read, "reads");
  if (access != Access::atomic) forbid(cell.atomic, "updates");
  // Patches that overlap store the same values, in whichever order.
  if (access != Access::store || (cell.written.interval == interval_ &&
                                  std::memcmp(stored, &contents_[offset], cell_bytes_) != 0)) {
    forbid(cell.written, "writes");
  }
  Use &use = reads ? cell.read : access == Access::store ? cell.written : cell.atomic;
  const bool is_alone = use.interval != interval_ || use.thread == thread;
  use = {interval_, is_alone ? static_cast<int16_t>(thread) : several};
}

}  // namespace poolgen::simulator
