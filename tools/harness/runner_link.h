// Starts poolgen-runner where a target's code can run, and trades work for answers with it.
#pragma once

#include <string>
#include <vector>

#include "generator/support/files.h"
#include "generator/support/subprocess.h"
#include "runtime/target.h"
#include "tools/runner/protocol.h"

namespace poolgen::core {

// Everything here throws RunnerError.
class RunnerLink {
 public:
  // Without a `runner_command`, the runner starts natively or else under an emulator.
  RunnerLink(Target target, const std::string &runner_command);

  bool is_emulated() const { return is_emulated_; }

  // One answer for each kernel of each job, in any order.
  std::vector<Answer> exchange(const Work &work);

 private:
  ProcessResult start_after_prefix(const std::string &work) const;
  ProcessResult start_by_upload(const std::string &work) const;

  fs::path program_;
  Command prefix_;
  std::string runner_command_;
  bool is_emulated_ = false;
  bool must_upload_ = false;
};

}  // namespace poolgen::core
