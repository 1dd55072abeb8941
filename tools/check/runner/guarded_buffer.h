// Memory in which a stray access shows: unmapped pages lie on both sides of a buffer, and the rest
// of its own pages holds a known pattern.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace poolgen::core {

enum class Placement {
  page_start,
  page_end,
  misaligned,  // aligned as asked and no better
};

class GuardedBuffer {
 public:
  GuardedBuffer(std::string name, size_t bytes, size_t alignment, Placement placement);
  GuardedBuffer(const GuardedBuffer &) = delete;
  GuardedBuffer &operator=(const GuardedBuffer &) = delete;
  ~GuardedBuffer();

  char *data() const { return data_; }
  size_t size() const { return size_; }

  // The first lifts the guards of the second, which takes offsets in the buffer.
  void make_read_only();
  void guard_pages_within(size_t begin, size_t end);

  // Describes a write beside the buffer that no guard page could stop.
  std::optional<std::string> find_stray_write() const;

 private:
  std::string name_;
  size_t size_;
  size_t page_bytes_;  // of the accessible pages
  char *pages_;
  char *data_;
};

// As a float of any width this is large, so a stray read that reaches a result spoils it.
constexpr char canary = 0x7b;

constexpr size_t guard_bytes = size_t{16} << 20;

// As in "3 bytes past the end of y", for an offset from a buffer's start.
std::string describe_offset(const std::string &name, size_t size, ptrdiff_t offset);

// Kernels must fit the small stacks of other people's thread pools.
constexpr size_t small_stack_bytes = size_t{64} << 10;

// `call` must not throw.
void call_on_small_stack(const std::function<void()> &call);

}  // namespace poolgen::core
