#include "generator/worker/stall_guard.h"

#include <sys/time.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

namespace poolgen::core {

namespace {

// Made beforehand and never freed, since a signal's handler may neither allocate nor come too late.
char **restart_command = nullptr;

double stall_seconds() {
  const char *text = std::getenv("POOLGEN_STALL_SECONDS");
  if (text == nullptr || *text == '\0') return 120;
  char *end = nullptr;
  const double seconds = std::strtod(text, &end);
  if (*end == '\0' && seconds >= 0.001 && seconds <= 1e6) return seconds;
  throw std::runtime_error("POOLGEN_STALL_SECONDS must be a number from 0.001 to 1000000");
}

extern "C" void restart(int /*signal*/) {
  execv("/proc/self/exe", restart_command);
  _exit(1);
}

}  // namespace

void restart_when_stalled(const std::vector<std::string> &command) {
  restart_command = new char *[command.size() + 1]();
  for (size_t i = 0; i < command.size(); ++i) restart_command[i] = strdup(command[i].c_str());
  std::signal(SIGPROF, restart);
  const int64_t microseconds = std::llround(stall_seconds() * 1e6);
  const itimerval once{{}, {microseconds / 1000000, microseconds % 1000000}};
  setitimer(ITIMER_PROF, &once, nullptr);
}

void cancel_restart() {
  const itimerval never{};
  setitimer(ITIMER_PROF, &never, nullptr);
}

}  // namespace poolgen::core
