// A plugin for qemu that counts executed instructions, a translation block at a time. A program
// asks it for the total through instruction_counter.h.
#include <cstddef>

#include "tools/check/runner/instruction_counter.h"

// The few declarations needed of qemu-plugin.h, which distributions do not ship.
extern "C" {
struct qemu_plugin_tb;
size_t qemu_plugin_tb_n_insns(const qemu_plugin_tb *block);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(qemu_plugin_tb *block, void (*)(unsigned, void *),
                                          int flags, void *data);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id,
                                          void (*)(uint64_t, unsigned, int64_t, uint64_t, uint64_t,
                                                   uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                                                   uint64_t));

// qemu 9 brought this function, and wants version 2. The calls above are the same in both.
[[gnu::weak]] void *qemu_plugin_scoreboard_new(size_t element_size);
int qemu_plugin_version = qemu_plugin_scoreboard_new != nullptr ? 2 : 1;
}

namespace {

uint64_t executed = 0;

void on_execute(unsigned /*cpu*/, void *instructions) {
  executed += reinterpret_cast<uintptr_t>(instructions);
}

void on_translate(uint64_t /*id*/, qemu_plugin_tb *block) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the callback's data is the count itself
  void *instructions = reinterpret_cast<void *>(qemu_plugin_tb_n_insns(block));
  qemu_plugin_register_vcpu_tb_exec_cb(block, on_execute, 0, instructions);
}

template <typename... Arguments>
void on_syscall(uint64_t /*id*/, unsigned /*cpu*/, int64_t /*number*/, uint64_t mark,
                uint64_t descriptor, Arguments... /*unused*/) {
  if (mark != poolgen::core::instruction_count_mark) return;
  // The program notices a total that does not arrive.
  [[maybe_unused]] const ssize_t written =
      write(static_cast<int>(descriptor), &executed, sizeof(executed));
}

}  // namespace

extern "C" int qemu_plugin_install(uint64_t id, const void * /*info*/, int /*argc*/,
                                   char ** /*argv*/) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
  qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
  return 0;
}
