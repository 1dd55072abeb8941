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
  std::vector<std::string> shapes;
  std::vector<std::string> sizes;
  std::optional<int64_t> boxes;
  std::string out;
  std::string name;
  std::string cc;
  std::string system = "linux";
  std::string runner;
  int threads = 1;
  int jobs = 0;
  uint64_t seed = 1;
  double seconds = 0;  // 0 leaves it to the harness
  bool simulate = false;
  bool json = false;
  bool assembly = false;
  bool statement = false;
  bool cold_caches = false;
  bool beside_fixed = false;
  bool no_fallback = false;
  bool fuse = false;
  bool no_fuse = false;
  bool replaces_all = false;
  std::string report;
  std::string peers;

  std::optional<std::string> tuning;
  std::string tuning_device;
  std::optional<int> tuning_threads;
  std::optional<bool> tuning_cold_caches;

  std::optional<double> budget;
  size_t shard = 1;  // from 1 to `shards`
  size_t shards = 1;
};

int describe_command(const Arguments &arguments);
int generate_command(const Arguments &arguments);
int run_command(const Arguments &arguments);
int verify_command(const Arguments &arguments);
int bench_command(const Arguments &arguments);
int tune_command(const Arguments &arguments);
int merge_command(const Arguments &arguments);
int import_command(const Arguments &arguments);
int convert_command(const Arguments &arguments);

// Reads the command line and runs its subcommand.
int run_command_line(int argc, char **argv);

}  // namespace poolgen::core
