// kernel_sweep: verifies thousands of random kernels, and keeps a log from which it resumes.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <regex>
#include <sstream>

#include "generator/support/bad_input.h"
#include "generator/support/files.h"
#include "generator/support/problem_strings.h"
#include "generator/worker/worker.h"
#include "tests/kernels/coverage.h"
#include "tests/support/substitute.h"
#include "tests/sweep/draws.h"
#include "tools/check/reference/random.h"
#include "tools/check/reference/sizes.h"

namespace poolgen::core {
namespace {

constexpr const char *usage =
    "usage: kernel_sweep --draws N [--seed N] [--open PERCENT] [--shard I/N] [--log FILE]\n"
    "                    [--checks PERCENT] [--target T] [--large PERCENT] [--only compile]\n"
    "                    [--family NAME] [--runner CMD]\n"
    "Verifies the first N kernels of a seed, or the Ith of N shares of them. By default 10 "
    "percent\n"
    "have a ? or strides. The log gets a line for each: the seed, the number, the outcome, the\n"
    "target, a command that repeats it, and any message. A later run skips those that passed, and\n"
    "--draws 0 only sums up the log. Exits with 1 if any failed. --checks says how many of the\n"
    "libraries keep Halide's bounds checks in their CPU kernels; by default, 30 percent.\n"
    "--large says how many fixed problems for GPUs get an operand of 2 GiB; by default, 10 "
    "percent.\n"
    "Those are only compiled, as all are with --only compile. A case that is left out then "
    "fails.\n";

// Enough to share the start-up of the C compiler, the linker, the emulator and the GPU's driver.
constexpr size_t kernels_per_library = 24;

struct Settings : DrawSettings {
  int64_t draws = -1;
  bool only_compiles = false;
  int checks_percent = 30;
  int64_t shard = 1;
  int64_t shards = 1;
  std::string log;
  std::string runner;
};

Settings read_settings(const std::vector<std::string> &words) {
  Settings settings;
  for (size_t i = 0; i < words.size(); i += 2) {
    const std::string flag = words[i] + " " + (i + 1 < words.size() ? words[i + 1] : "");
    std::smatch parts;
    const auto is = [&](const char *form) {
      return std::regex_match(flag, parts, std::regex(form));
    };
    if (is(R"(--draws (\d{1,9}))")) {
      settings.draws = std::stoll(parts[1]);
    } else if (is(R"(--seed (\d{1,18}))")) {
      settings.seed = std::stoull(parts[1]);
    } else if (is(R"(--shard ([1-9]\d{0,8})/(\d{1,9}))")) {
      settings.shard = std::stoll(parts[1]);
      settings.shards = std::stoll(parts[2]);
    } else if (is(R"(--open (\d\d?|100))")) {
      settings.open_percent = std::stoi(parts[1]);
    } else if (is(R"(--checks (\d\d?|100))")) {
      settings.checks_percent = std::stoi(parts[1]);
    } else if (is(R"(--large (\d\d?|100))")) {
      settings.large_percent = std::stoi(parts[1]);
    } else if (is("--family (.+)") && family_named(parts[1].str())) {
      settings.family = family_named(parts[1].str());
    } else if (is("--target (.+)") && parse_target(parts[1].str())) {
      settings.target = parse_target(parts[1].str());
    } else if (is("--only compile")) {
      settings.only_compiles = true;
    } else if (is("--runner (.+)")) {
      settings.runner = parts[1];
    } else if (is("--log (.+)")) {
      settings.log = parts[1];
    } else {
      throw BadInput("cannot read \"" + flag + '"');
    }
  }
  if (settings.draws < 0) throw BadInput("--draws is missing");
  if (settings.shard > settings.shards) throw BadInput("--shard I/N needs I from 1 to N");
  return settings;
}

// Each draw's latest outcome.
class Log {
 public:
  explicit Log(const Settings &settings) : seed_(settings.seed) {
    if (settings.log.empty()) return;
    std::ifstream earlier(settings.log);
    for (std::string line; std::getline(earlier, line);) take(line);
    file_.open(settings.log, std::ios::app);
    if (!file_) throw BadInput("cannot write " + settings.log);
  }

  bool has_passed(int64_t number) const {
    const auto found = entries_.find({seed_, number});
    return found != entries_.end() && found->second.outcome == "passed";
  }

  void add(int64_t number, const std::string &outcome, const std::string &target,
           const std::string &command, std::string message) {
    std::replace(message.begin(), message.end(), '\n', ' ');
    std::ostringstream line;
    line << seed_ << '\t' << number << '\t' << outcome << '\t' << target << '\t' << command << '\t'
         << message;
    take(line.str());
    file_ << line.str() + '\n' << std::flush;  // in one write, so that shards can share a log
    if (outcome == "failed")
      std::cout << "FAILED " << message << "\n  " << command << '\n' << std::flush;
  }

  int sum_up() const {
    std::map<std::string, std::map<std::string, int>> counts;
    for (const auto &[draw, entry] : entries_) ++counts[entry.outcome][entry.target];
    for (const auto &[outcome, targets] : counts) {
      int total = 0;
      std::string parts;
      for (const auto &[target, count] : targets) {
        total += count;
        parts += (parts.empty() ? "" : ", ") + std::to_string(count) + " " + target;
      }
      std::cout << total << ' ' << outcome << ": " << parts << '\n';
    }
    return counts.count("failed") > 0 ? 1 : 0;
  }

 private:
  struct Entry {
    std::string outcome;
    std::string target;
  };

  void take(const std::string &line) {
    std::istringstream fields(line);
    std::pair<uint64_t, int64_t> draw;
    Entry entry;
    if (fields >> draw.first >> draw.second >> entry.outcome >> entry.target)
      entries_[draw] = entry;
  }

  uint64_t seed_;
  std::map<std::pair<uint64_t, int64_t>, Entry> entries_;
  std::ofstream file_;
};

struct Batch {
  std::vector<int64_t> numbers;
  std::vector<TestKernel> kernels;
};

// No kernel comes twice, so the user's caches would only swell.
struct OwnCaches : TempDir {
  OwnCaches() {
    for (const char *name : {"POOLGEN_CACHE_DIR", "POCL_CACHE_DIR"})
      setenv(name, path().c_str(), 1);
  }
};

void compile_draw(int64_t number, const Draw &draw, Log &log) {
  const OwnCaches caches;
  const KernelSpec spec{draw.kernel.problem, draw.target, draw.kernel.schedule.value_or(Schedule()),
                        "kernel"};
  std::string fault;
  try {
    for (const std::string &note : Worker().compile(spec).notes) {
      if (note.find("left out") != std::string::npos) fault = note;
    }
  } catch (const std::runtime_error &error) {
    fault = error.what();
  }
  const std::string target = name_of(draw.target);
  const char *kind = draw.is_large ? "-large" : has_sizes(spec.problem) ? "-open" : "";
  log.add(number, fault.empty() ? "passed" : "failed", target + kind + "-compiled",
          "poolgen describe " + shell_word(text_of(spec.problem)) + " --target " + target +
              " --schedule " + shell_word(format_schedule(spec.schedule)),
          fault);
}

void verify_batch(const Settings &settings, Target target, const Batch &batch, Log &log) {
  const bool keeps_checks =
      Random(settings.seed + batch.numbers[0]).integer(0, 99) < settings.checks_percent;
  setenv("POOLGEN_KEEP_CHECKS", keeps_checks ? "1" : "0", 1);
  // A third of the CUDA libraries go to the oldest card, for which the launcher rewrites their
  // code.
  const bool is_old_card =
      target == Target::cuda && Random(settings.seed + batch.numbers.back()).one_in(3);
  setenv("POOLGEN_SIMULATED_CAPABILITY", is_old_card ? "70" : "90", 1);
  const OwnCaches caches;
  Substitute substitute(target);
  std::string label = name_of(target);
  if (substitute.options.target != target) label += "-schedules-as-avx2";
  substitute.options.runner_command = settings.runner;
  substitute.options.size_share = target == Target::arm_neon || is_gpu(target) ? 0.25 : 1;
  substitute.options.on_result = [&](size_t index, const KernelResult &result) {
    constexpr std::array outcomes{"passed", "failed", "not-run"};
    log.add(batch.numbers[index], outcomes.at(static_cast<size_t>(result.outcome)),
            label + (has_sizes(batch.kernels[index].problem) ? "-open" : ""),
            std::string(keeps_checks ? "POOLGEN_KEEP_CHECKS=1 " : "") +
                (is_old_card ? "POOLGEN_SIMULATED_CAPABILITY=70 " : "") +
                substitute.verify_command(batch.kernels[index], result),
            result.message);
  };
  if (const auto obstacle = reason_not_to_run(substitute.options.target)) {
    for (size_t i = 0; i < batch.kernels.size(); ++i) {
      substitute.options.on_result(i, failure(*obstacle, Outcome::no_device));
    }
  } else {
    verify_kernels(batch.kernels, substitute.options);
  }
}

int sweep(const Settings &settings) {
  Log log(settings);
  std::map<Target, Batch> batches;
  for (int64_t number = settings.shard - 1; number < settings.draws; number += settings.shards) {
    if (log.has_passed(number)) continue;
    try {
      const Draw draw = draw_kernel(settings, number);
      if (draw.is_large || settings.only_compiles) {
        compile_draw(number, draw, log);
        continue;
      }
      Batch &batch = batches[draw.target];
      batch.numbers.push_back(number);
      batch.kernels.push_back(Substitute(draw.target).adapted(draw.kernel));
      if (batch.kernels.size() < kernels_per_library) continue;
      verify_batch(settings, draw.target, batch, log);
      batches.erase(draw.target);
    } catch (const ScheduleError &error) {
      log.add(number, "failed", "unscheduled", "", error.what());
    }
  }
  for (const auto &[target, batch] : batches) verify_batch(settings, target, batch, log);
  return log.sum_up();
}

}  // namespace
}  // namespace poolgen::core

int main(int argc, char **argv) {
  try {
    return poolgen::core::sweep(poolgen::core::read_settings({argv + 1, argv + argc}));
  } catch (const poolgen::core::BadInput &error) {
    std::cerr << "kernel_sweep: " << error.what() << '\n' << poolgen::core::usage;
    return 2;
  } catch (const std::exception &error) {
    std::cerr << "kernel_sweep: " << error.what() << '\n';
    return 1;
  }
}
