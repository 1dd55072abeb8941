// The subcommands of `poolgen`, and the arguments that the command line gives them. Each returns
// the exit status, or throws: BadInput and its like for status 2, anything else for 1.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace poolgen::core {

struct Arguments {
  std::vector<std::string> inputs;   // manifests, problems or the words of a problem
  std::vector<std::string> files;    // OPERAND=FILE
  std::vector<std::string> targets;  // none means the host's
  std::vector<std::string> schedules;
  std::optional<int64_t> boxes;
  std::string out;
  std::string name;
  std::string cc;
  std::string runner;
  int threads = 1;
  int jobs = 0;
  uint64_t seed = 1;
  double seconds = 0;  // 0 leaves it to the harness
  bool json = false;
  bool assembly = false;
  bool statement = false;
};

int describe_command(const Arguments &arguments);
int generate_command(const Arguments &arguments);
int run_command(const Arguments &arguments);
int verify_command(const Arguments &arguments);
int bench_command(const Arguments &arguments);

// Reads the command line and runs its subcommand.
int run_command_line(int argc, char **argv);

}  // namespace poolgen::core
