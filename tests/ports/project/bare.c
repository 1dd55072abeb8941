/* A program without a C library. Its one system call hands the result to the emulator. */
#include "entries.h"

#if defined(__x86_64__)
__attribute__((force_align_arg_pointer))
#endif
void start(void) {
  const long status = check_entries();
#if defined(__x86_64__)
  __asm__ volatile("syscall" : : "a"(60), "D"(status));
#else
  __asm__ volatile("mov x0, %0\n mov x8, 93\n svc 0" : : "r"(status) : "x0", "x8");
#endif
}
