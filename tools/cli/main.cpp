// The `poolgen` command: turns whatever went wrong into a message and an exit status.

#include <cctype>
#include <csignal>
#include <exception>
#include <iostream>
#include <string>

#include "generator/support/bad_input.h"
#include "tools/check/harness/npy.h"
#include "tools/cli/commands.h"

namespace {

// A message may quote a file, whose control characters the terminal would obey.
int report(std::string message, int status) {
  for (char &letter : message) {
    const bool is_control = std::iscntrl(static_cast<unsigned char>(letter)) != 0;
    if (is_control && letter != '\n' && letter != '\t') letter = '?';
  }
  std::cerr << "poolgen: " << message << '\n';
  return status;
}

}  // namespace

int main(int argc, char **argv) {
  using namespace poolgen::core;
  std::signal(SIGCHLD, SIG_DFL);  // if it came ignored, no child's status could be read
  try {
    const int status = run_command_line(argc, argv);
    return std::cout.flush() ? status : report("cannot write to standard output", 1);
  } catch (const BadInput &error) {
    return report(error.what(), 2);
  } catch (const NpyError &error) {
    return report(error.what(), 2);
  } catch (const std::bad_alloc &) {
    return report("out of memory", 1);
  } catch (const std::exception &error) {
    return report(error.what(), 1);
  }
}
