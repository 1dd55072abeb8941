// LLVM's back end for AVX-512 has been seen to loop for ever on some shuffles. The known ones are
// avoided, and this keeps any other from hanging a build.
#pragma once

#include <string>
#include <vector>

namespace poolgen::core {

// Once this process has used POOLGEN_STALL_SECONDS of CPU time, 120 by default, it is replaced by
// `command`.
void restart_when_stalled(const std::vector<std::string> &command);

// Comes before any output, which a restart would repeat.
void cancel_restart();

}  // namespace poolgen::core
