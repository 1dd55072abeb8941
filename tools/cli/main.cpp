// The `poolgen` command: turns whatever went wrong into a message and an exit status.

#include <exception>
#include <iostream>

#include "generator/support/bad_input.h"
#include "tools/cli/commands.h"
#include "tools/harness/npy.h"

namespace {

int report(const char *message, int status) {
  std::cerr << "poolgen: " << message << '\n';
  return status;
}

}  // namespace

int main(int argc, char **argv) {
  using namespace poolgen::core;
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
