// The device's memory. Allocations lie far apart, so a stray access never lands in another, and
// each remembers how the present launch has used its bytes.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tools/check/simulator/kernel.h"

namespace poolgen::simulator {

// Zeros that cost nothing until they are touched.
class Pages {
 public:
  explicit Pages(size_t bytes);
  Pages(const Pages &) = delete;
  Pages &operator=(const Pages &) = delete;
  ~Pages();

  void *data() const { return data_; }

 private:
  size_t bytes_;
  void *data_;
};

class Allocation {
 public:
  Allocation(uint64_t start, uint64_t bytes);

  char *bytes() const { return static_cast<char *>(contents_.data()); }

  const uint64_t address;
  const uint64_t size;
  std::string name;
  // The first of a run's launches that wrote here with only a sample of its blocks.
  uint32_t incomplete_since = UINT32_MAX;

 private:
  friend class GlobalMemory;

  // The uses of 16 bytes, with a bit for each. Blocks run one after another, so it is enough to
  // tell the latest block that came here from the launch's earlier ones.
  struct Uses {
    uint32_t block;
    uint16_t read, written, read_earlier, written_earlier;
    uint16_t noncoherent, atomic;
  };

  Pages contents_;
  Pages uses_;
};

class GlobalMemory {
 public:
  Allocation &allocate(uint64_t bytes);
  void free(uint64_t address);

  // The allocation in or around which an address lies, if any.
  Allocation *near(uint64_t address) const {
    const uint64_t number = (address >> spacing_bits) - 1;
    return number < allocations_.size() ? allocations_[number].get() : nullptr;
  }

  // The allocation that holds these bytes. Throws a Fault that says where they lie if none does.
  Allocation &find(uint64_t address, uint64_t bytes) const {
    Allocation *found = near(address);
    if (found == nullptr || bytes > found->size || address - found->address > found->size - bytes) {
      refuse_stray(found, address);
    }
    return *found;
  }

  void begin_launch() { first_block_ = block_ + 1; }
  void begin_block() { ++block_; }
  void mark_complete();

  // Notes a thread's access to up to 16 aligned bytes, of which `used` has a bit for each that
  // matters. `stored` is what a store is about to write. Throws a Fault if a card could give
  // another result.
  void note(Allocation &allocation, uint64_t offset, uint32_t used, Access access,
            const char *stored) const;

 private:
  static constexpr int spacing_bits = 40;

  [[noreturn]] static void refuse_stray(const Allocation *nearest, uint64_t address);

  std::vector<std::unique_ptr<Allocation>> allocations_;
  uint32_t first_block_ = 1;
  uint32_t block_ = 0;
};

}  // namespace poolgen::simulator
