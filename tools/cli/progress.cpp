#include "tools/cli/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string>

namespace poolgen::core {
namespace {

bool has_terminal() {
  const char *terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && !(terminal && std::string_view(terminal) == "dumb");
}

}  // namespace

void Progress::show(std::string_view activity, size_t done, size_t total) {
  show(std::string(activity) + ": " + std::to_string(done) + " of " + std::to_string(total) +
       " done");
}

// A line that wrapped could not be cleared. The cursor goes back, so that a warning covers the
// line.
void Progress::show(std::string_view line) {
  if (!has_terminal()) return;
  clear();
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  std::cerr << line.substr(0, size.ws_col > 0 ? size.ws_col - 1 : 79) << '\r';
  is_shown_ = true;
}

void Progress::clear() {
  if (is_shown_) std::cerr << "\r\033[K";
  is_shown_ = false;
}

}  // namespace poolgen::core
