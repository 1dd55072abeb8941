// Starts poolgen-runner where a target's code can run, and trades work for answers with it.
#pragma once

#include <string>
#include <vector>

#include "generator/support/files.h"
#include "generator/support/subprocess.h"
#include "runtime/target.h"
#include "tools/check/runner/protocol.h"

namespace poolgen::core {

// Everything here throws RunnerError.
class RunnerLink {
 public:
  // Without a `runner_command`, the runner starts natively or else under an emulator.
  RunnerLink(Target target, const std::string &runner_command);

  bool is_emulated() const { return is_emulated_; }

  // One answer for each kernel of each job, in any order. Throws TimedOut after a limit above 0.
  std::vector<Answer> exchange(Work work, double time_limit_seconds = 0);

 private:
  ProcessResult start(Command command, const MemoryFile &work, const MemoryFile &answers,
                      double time_limit_seconds) const;

  fs::path program_;
  Command prefix_;
  std::string runner_command_;
  bool is_emulated_ = false;
  bool must_upload_ = false;
};

}  // namespace poolgen::core
