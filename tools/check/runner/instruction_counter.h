// How a program under qemu learns how many instructions something took. It makes a harmless system
// call with a mark and a descriptor, and count_plugin.cpp writes its running total there.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <stdexcept>

namespace poolgen::core {

constexpr uint64_t instruction_count_mark = 0x706f6f6c67656e23;

// `action` must keep to one thread.
template <typename Action>
int64_t count_instructions(const Action &action) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot open a pipe");
  syscall(SYS_getppid, instruction_count_mark, ends[1]);
  action();
  syscall(SYS_getppid, instruction_count_mark, ends[1]);
  close(ends[1]);
  std::array<int64_t, 2> totals{};
  const bool is_counted = read(ends[0], totals.data(), sizeof(totals)) == sizeof(totals);
  close(ends[0]);
  if (!is_counted) throw std::runtime_error("the emulator does not count instructions");
  return totals[1] - totals[0];
}

}  // namespace poolgen::core
