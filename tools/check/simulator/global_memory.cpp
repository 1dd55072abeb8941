#include "tools/check/simulator/global_memory.h"

#include <sys/mman.h>

#include <algorithm>

#include "tools/check/simulator/fault.h"

namespace poolgen::simulator {
namespace {

[[noreturn]] void refuse(const Allocation &allocation, uint64_t offset, uint32_t bits,
                         const std::string &before, const std::string &after) {
  const uint64_t byte = offset / 16 * 16 + __builtin_ctz(bits);
  throw Fault(Error::launch_failed,
              before + " byte " + std::to_string(byte) + " of " + allocation.name + after);
}

}  // namespace

Pages::Pages(size_t bytes)
    : bytes_(std::max<size_t>(bytes, 1)),
      data_(mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
  if (data_ == MAP_FAILED) throw std::bad_alloc();
}

Pages::~Pages() {
  munmap(data_, bytes_);
}

Allocation::Allocation(uint64_t start, uint64_t bytes)
    : address(start), size(bytes), contents_(bytes), uses_((bytes / 16 + 1) * sizeof(Uses)) {}

// Each lies in the middle of its own range of addresses, so a stray access on either side is still
// known to be near it.
Allocation &GlobalMemory::allocate(uint64_t bytes) {
  constexpr uint64_t half_range = uint64_t{1} << (spacing_bits - 1);
  if (bytes > half_range / 2) throw std::bad_alloc();
  const auto spare = std::find(allocations_.begin(), allocations_.end(), nullptr);
  const uint64_t number = spare - allocations_.begin();
  if (spare == allocations_.end()) allocations_.emplace_back();
  allocations_[number] = std::make_unique<Allocation>((2 * number + 3) * half_range, bytes);
  allocations_[number]->name = "allocation " + std::to_string(number);
  return *allocations_[number];
}

void GlobalMemory::free(uint64_t address) {
  if (find(address, 0).address != address) {
    throw Fault(Error::invalid_value, "only the start of an allocation can be freed");
  }
  allocations_[(address >> spacing_bits) - 1].reset();
}

void GlobalMemory::mark_complete() {
  for (const std::unique_ptr<Allocation> &allocation : allocations_) {
    if (allocation) allocation->incomplete_since = UINT32_MAX;
  }
}

void GlobalMemory::refuse_stray(const Allocation *nearest, uint64_t address) {
  std::string place = "address " + std::to_string(address) + ", which is in no allocation";
  if (nearest != nullptr && address < nearest->address) {
    place = std::to_string(nearest->address - address) + " bytes before " + nearest->name;
  } else if (nearest != nullptr) {
    place = "past the end of " + nearest->name + ", from byte " +
            std::to_string(address - nearest->address) + " of its " + std::to_string(nearest->size);
  }
  throw Fault(Error::illegal_address, "a stray access " + place);
}

void GlobalMemory::note(Allocation &allocation, uint64_t offset, uint32_t used, Access access,
                        const char *stored) const {
  Allocation::Uses &uses = static_cast<Allocation::Uses *>(allocation.uses_.data())[offset / 16];
  if (uses.block < first_block_) {
    uses = {block_, 0, 0, 0, 0, 0, 0};
  } else if (uses.block != block_) {
    uses.read_earlier |= uses.read;
    uses.written_earlier |= uses.written;
    uses.read = uses.written = 0;
    uses.block = block_;
  }
  const uint32_t bits = used << (offset % 16);
  const auto forbid = [&](uint32_t others, const char *before, const char *after) {
    if ((others & bits) != 0) refuse(allocation, offset, others & bits, before, after);
  };

  if (access == Access::noncoherent_load) {
    forbid(uses.written | uses.written_earlier, "a non-coherent load of",
           ", which the launch writes");
    uses.noncoherent |= bits;
    return;
  }
  if (access == Access::load) {
    forbid(uses.written_earlier, "a race: it reads", ", which another block writes");
    uses.read |= bits;
    return;
  }
  forbid(uses.noncoherent, "a write to", ", of which the launch makes a non-coherent load");
  forbid(uses.read_earlier, "a race: it writes", ", which another block reads");
  // Tiles that overlap store the same values, in whichever order.
  uint32_t conflicts = uses.written_earlier & bits;
  if (access == Access::atomic) conflicts &= ~uint32_t{uses.atomic};
  for (int i = 0; i < 16 && access == Access::store && (conflicts >> (offset % 16 + i)) != 0; ++i) {
    if (stored[i] == allocation.bytes()[offset + i]) conflicts &= ~(1U << (offset % 16 + i));
  }
  forbid(conflicts, "a race: it writes", ", to which another block writes something else");
  uses.written |= bits;
  uses.atomic = access == Access::atomic ? uses.atomic | bits : uses.atomic & ~bits;
}

}  // namespace poolgen::simulator
