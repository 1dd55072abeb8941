#include "tools/cli/progress.h"

#include <unistd.h>

#include <cstdlib>
#include <iostream>

namespace poolgen::core {
namespace {

bool has_terminal() {
  const char *terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && !(terminal && std::string_view(terminal) == "dumb");
}

}  // namespace

void Progress::show(std::string_view activity, size_t done, size_t total) {
  if (!has_terminal()) return;
  clear();
  std::cerr << activity << ": " << done << " of " << total << " done";
  is_shown_ = true;
}

void Progress::clear() {
  if (is_shown_) std::cerr << "\r\033[K";
  is_shown_ = false;
}

}  // namespace poolgen::core
