// The tuning file: the schedules that `poolgen tune` found, and what it tried on the way, from
// which it resumes. docs/tuning.md gives the format.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "generator/support/files.h"

namespace poolgen::core {

constexpr int tuning_version = 1;
constexpr size_t max_tuning_bytes = size_t{64} << 20;
constexpr size_t max_tuning_values = 5000000;

// What a schedule was tuned for. These are text, so that a file keeps entries that this version of
// poolgen cannot use.
struct TuningKey {
  std::string problem;  // the canonical line
  std::string target;
  std::string device;  // the model of CPU or GPU
  int threads = 1;
  bool cold_caches = false;
  std::optional<int64_t> boxes;

  auto fields() const { return std::tie(problem, target, device, threads, cold_caches, boxes); }
  bool operator<(const TuningKey &other) const { return fields() < other.fields(); }
};

struct Attempt {
  enum class Verdict {
    timed,    // briefly
    retimed,  // at length, and no better than the best of its day
    won,      // verified in full, and the best of its day
    failed,   // wrong, crashed or did not compile
    slow_to_compile,
  };

  std::string schedule;  // without the parameters that are as the rules set them
  Verdict verdict = Verdict::timed;
  double ratio = 0;  // its cost over the default's; 0 if it has none
};

struct TuningEntry {
  std::string schedule;
  bool emulated = false;
  bool counts_instructions = false;
  bool is_estimated = false;  // by the CUDA simulator
  // Microseconds, or instructions if those were counted; 0 if unknown.
  double cost = 0;
  double default_cost = 0;
  double stream_cost = 0;

  double search_seconds = 0;
  std::string build;  // of the compiler, for which alone `tried` holds
  std::vector<Attempt> tried;

  std::string place;  // where it was read, to start a message with

  const char *unit() const {
    if (counts_instructions) return "instructions";
    return is_estimated ? "estimated microseconds" : "microseconds";
  }
  double speedup() const { return cost > 0 && default_cost > 0 ? default_cost / cost : 1; }
};

using Tuning = std::map<TuningKey, TuningEntry>;

// Both throw BadInput, with the file and the line, if it is damaged or of a later version.
Tuning read_tuning(const fs::path &path);
Tuning parse_tuning(std::string_view text, const std::string &file_name);

// Equal tunings give equal text.
std::string format_tuning(const Tuning &tuning);

// Throws BadInput if a file with this text would be too large to read again.
void check_tuning_limits(std::string_view text, const std::string &file_name);

// Of the entries with one key, keeps each build's greatest speed-up, and of those the longest
// search.
Tuning merge_tunings(const std::vector<Tuning> &tunings);

}  // namespace poolgen::core
