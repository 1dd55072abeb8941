// A plugin for qemu-aarch64 that counts executed instructions, a translation block at a time. At
// each getppid call it prints the count since the last one, so a program can mark what to count.
#include <cinttypes>
#include <cstddef>
#include <cstdio>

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
int qemu_plugin_version = PLUGIN_VERSION;
}

namespace {

constexpr int64_t aarch64_getppid = 173;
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
void on_syscall(uint64_t /*id*/, unsigned /*cpu*/, int64_t number, Arguments... /*unused*/) {
  if (number != aarch64_getppid) return;
  std::printf("%" PRIu64 "\n", executed);
  std::fflush(stdout);
  executed = 0;
}

}  // namespace

extern "C" int qemu_plugin_install(uint64_t id, const void * /*info*/, int /*argc*/,
                                   char ** /*argv*/) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
  qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
  return 0;
}
