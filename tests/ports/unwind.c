/* Stops a kernel with an input that cannot be read, and walks the stack from there, as a debugger,
 * a profiler or a crash reporter does. Succeeds if the walk reaches main. */
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include "ports.h"

int main(void);

static _Unwind_Reason_Code leave_at_main(struct _Unwind_Context *frame, void *unused) {
  (void)unused;
  if (_Unwind_GetRegionStart(frame) == (uintptr_t)main) _exit(0);
  return _URC_NO_REASON;
}

static void walk_stack(int number) {
  (void)number;
  _Unwind_Backtrace(leave_at_main, NULL);
  _exit(1);
}

int main(void) {
  static float y[4 * 61 * 1021];
  static char scratch[PORTS_BLUR_SCRATCH_BYTES + 1];
  const float *x = mmap(NULL, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const struct sigaction action = {.sa_handler = walk_stack};
  sigaction(SIGSEGV, &action, NULL);
  return 2 + ports_blur(x, y, scratch);
}
