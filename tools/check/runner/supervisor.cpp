// One child does job after job, which spares a GPU driver's start-up for each. After any failure a
// fresh child takes over, since memory or the device may be spoilt.
#include "tools/check/runner/supervisor.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>
#include <system_error>

#include "tools/check/runner/guarded_buffer.h"

namespace poolgen::core {
namespace {

struct NotedBuffer {
  std::array<char, 24> name;
  uintptr_t start;  // 0 if the slot is free
  size_t size;
  bool is_output;
};

struct Notes {
  size_t job = 0;
  bool all_passed = true;
  bool between_jobs = false;
  int32_t kernel = -1;
  std::array<char, 160> circumstances{};
  std::array<char, 1024> size{};
  std::array<NotedBuffer, 32> buffers{};
  int signal = 0;
  uintptr_t address = 0;
};

Notes &notes() {
  static Notes *const shared = [] {
    void *memory =
        mmap(nullptr, sizeof(Notes), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    return new (memory) Notes;
  }();
  return *shared;
}

// Exiting here also spares the user a core file, and the emulator's message about one.
void note_signal_and_exit(int signal, siginfo_t *info, void * /*context*/) {
  // Several threads may fault at once. The first speaks for all, and its exit ends the others.
  static std::atomic_flag is_noted = ATOMIC_FLAG_INIT;
  while (is_noted.test_and_set()) pause();
  notes().signal = signal;
  notes().address = reinterpret_cast<uintptr_t>(info->si_addr);
  _exit(1);
}

// GPU drivers install handlers of their own as they load, so each watch does this afresh.
void catch_signals() {
  static std::array<char, 1 << 16> handler_stack;
  const stack_t stack{handler_stack.data(), 0, handler_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_sigaction = note_signal_and_exit;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
  // The timers end the process by themselves: TSan would hold a handler back while a kernel spins.
  for (const int timer : {SIGPROF, SIGALRM}) std::signal(timer, SIG_DFL);
}

void set_timer(int timer, double seconds) {
  const itimerval value{
      {}, {static_cast<time_t>(seconds), static_cast<suseconds_t>(std::fmod(seconds, 1) * 1e6)}};
  setitimer(timer, &value, nullptr);
}

std::string describe_access(uintptr_t address) {
  for (const NotedBuffer &buffer : notes().buffers) {
    if (buffer.start == 0 ||
        address + guard_bytes - buffer.start >= buffer.size + 2 * guard_bytes) {
      continue;
    }
    const auto offset = static_cast<ptrdiff_t>(address - buffer.start);
    const std::string place = describe_offset(buffer.name.data(), buffer.size, offset);
    const bool is_inside = address - buffer.start < buffer.size;
    if (is_inside && buffer.is_output) return "reached " + place + ", in a gap,";
    return is_inside ? "wrote " + place + ", an input," : "reached " + place;
  }
  return "crashed on a bad or misaligned address";
}

std::string describe_end(int wait_status) {
  const int signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : notes().signal;
  std::string what = "ended the runner's process";
  if (signal == SIGPROF || signal == SIGALRM) {
    what = "hung";
  } else if (signal == SIGKILL) {
    what = "was killed, perhaps for lack of memory,";
  } else if (signal == SIGSEGV || signal == SIGBUS) {
    what = describe_access(notes().address);
  } else if (signal != 0) {
    what = std::string("crashed (") + strsignal(signal) + ")";
  }
  return what + " " + (notes().kernel < 0 ? "while being prepared" : notes().circumstances.data());
}

[[noreturn]] void work_until_failure(const std::vector<Job> &jobs,
                                     const std::function<std::vector<Answer>(const Job &)> &perform,
                                     const std::function<void(const Answer &)> &deliver) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  bool failed = false;
  for (; notes().job < jobs.size() && !failed; ++notes().job) {
    note_size("");
    for (const Answer &answer : perform(jobs[notes().job])) {
      deliver(answer);
      failed = failed || answer.result.outcome == Outcome::failed;
      if (answer.result.outcome != Outcome::passed) notes().all_passed = false;
    }
  }
  notes().between_jobs = true;
  _exit(0);
}

}  // namespace

bool supervise(std::vector<Job> jobs,
               const std::function<std::vector<Answer>(const Job &)> &perform,
               const std::function<void(const Answer &)> &deliver) {
  std::signal(SIGCHLD, SIG_DFL);  // if it is ignored, children cannot be waited for
  notes() = {};
  while (notes().job < jobs.size()) {
    notes() = {notes().job, notes().all_passed};
    const pid_t child = fork();
    if (child == 0) work_until_failure(jobs, perform, deliver);
    int wait_status = 0;
    if (child < 0 || waitpid(child, &wait_status, 0) < 0) {
      throw std::system_error(errno, std::generic_category(), "cannot run a child process");
    }
    if (notes().between_jobs) continue;

    // The job is done again for its other kernels, unless none can be blamed.
    notes().all_passed = false;
    std::vector<int32_t> others;
    for (const int32_t kernel : jobs[notes().job].kernels) {
      if (notes().kernel >= 0 && kernel != notes().kernel) {
        others.push_back(kernel);
      } else {
        Answer answer{kernel, failure(describe_end(wait_status))};
        answer.result.size = notes().size.data();
        deliver(answer);
      }
    }
    jobs[notes().job].kernels = others;
    if (others.empty()) ++notes().job;
  }
  return notes().all_passed;
}

// CPU time is fair on a busy machine. The clock catches a wait that never ends.
Watch::Watch(int32_t kernel, const std::string &circumstances, double cpu_seconds) {
  notes().kernel = kernel;
  std::snprintf(notes().circumstances.data(), notes().circumstances.size(), "%s",
                circumstances.c_str());
  catch_signals();
  set_timer(ITIMER_PROF, cpu_seconds);
  set_timer(ITIMER_REAL, cpu_seconds + generous_seconds);
}

Watch::~Watch() {
  set_timer(ITIMER_PROF, 0);
  set_timer(ITIMER_REAL, 0);
  notes().kernel = -1;
}

void note_size(const std::string &size) {
  std::snprintf(notes().size.data(), notes().size.size(), "%s", size.c_str());
}

void note_buffer(const std::string &name, const void *data, size_t size) {
  for (NotedBuffer &slot : notes().buffers) {
    if (slot.start != 0) continue;
    slot = {{}, reinterpret_cast<uintptr_t>(data), size, false};
    name.copy(slot.name.data(), slot.name.size() - 1);
    return;
  }
}

void note_gaps_are_guarded(const void *data) {
  for (NotedBuffer &slot : notes().buffers) {
    if (slot.start == reinterpret_cast<uintptr_t>(data)) slot.is_output = true;
  }
}

void forget_buffer(const void *data) {
  for (NotedBuffer &slot : notes().buffers) {
    if (slot.start == reinterpret_cast<uintptr_t>(data)) slot.start = 0;
  }
}

}  // namespace poolgen::core
