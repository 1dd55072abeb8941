// Runs another program and collects what it prints. No shell is involved, so every argument
// arrives as the text that it is. The program does not outlive this one. Safe to call from
// several threads.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "generator/support/files.h"

namespace poolgen::core {

using Command = std::vector<std::string>;

struct ProcessResult {
  int exit_status = 0;
  int signal = 0;  // that ended it, or 0
  bool timed_out = false;
  std::string out;
  std::string err;

  bool ok() const { return exit_status == 0 && signal == 0; }

  // How it ended and what it said, such as "exited with status 1: no such file".
  std::string describe_failure() const;
};

// For callers that turn ProcessResult::timed_out into an exception.
class TimedOut : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Feeds `input` to the program's standard input. A limit of 0 is none, and SIGPROF ends a program
// that passes the limit on CPU time. Throws std::system_error if the program cannot be started.
ProcessResult run_process(const Command &command, std::string_view input = {},
                          double time_limit_seconds = 0, double cpu_limit_seconds = 0);

// The same, for input and output that are too large to copy.
ProcessResult run_process(const Command &command, const MemoryFile &in, const MemoryFile &out,
                          double time_limit_seconds, double cpu_limit_seconds = 0);

// Makes every time limit run out, now and from now on. A signal handler may call this.
void expire_time_limits();
bool time_limits_expired();

// Splits a command that a user typed into words, honouring quotes and backslashes and expanding
// nothing. Throws BadInput if it is empty or a quote is left open.
Command split_command(std::string_view text);

}  // namespace poolgen::core
