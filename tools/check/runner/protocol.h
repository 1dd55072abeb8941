// What the harness and the runner say to each other. The runner reads one Work from its input, and
// prints its greeting and then one Answer for each kernel. The two come from one build, so the
// encoding may change freely as long as the greeting's number does too.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/check/runner/results.h"

namespace poolgen::core {

constexpr std::string_view runner_greeting = "poolgen-runner, protocol 4\n";

constexpr int64_t spot_check_boxes = 8;  // at most, in the check that a screening makes

enum class Action : int32_t {
  run,
  verify,
  bench,
  screen,    // one guarded call of each kernel beside the reference, then bench for the right ones
  identify,  // gives only the device's model
};

struct KernelSize {
  int32_t kernel = 0;
  std::string size;  // as at_size reads it
};

struct Job {
  Action action = Action::verify;
  std::vector<int32_t> kernels;  // rows of the library's table; several only to time one problem
  int64_t boxes = 0;
  std::vector<Tensor> inputs;  // to run on
  // A kernel of many sizes that is not listed is verified at many, and timed at a typical one.
  std::vector<KernelSize> sizes{};
};

struct JobSettings {
  int32_t threads = 1;          // for run and bench; verify always tries one and several
  uint64_t seed = 1;            // of the data for verify and bench
  double bench_seconds = 0.15;  // for each kernel
  // CPU time after which a call counts as hung. More is allowed in step with the reference's time.
  double hang_seconds = 30;
  bool cold_caches = false;          // operands leave the caches before each timed call
  bool counts_instructions = false;  // in place of timing; needs qemu with poolgen-count.so
  bool simulates = false;            // CUDA kernels run on the simulator, and are estimated
  // Timing soon stops for a kernel this much slower than a rival; 0 is never.
  double drop_ratio = 0;
  double size_share = 1;    // of the usual number of sizes that verify tries
  bool guards_runs = true;  // a run works on copies of its tensors, between guard pages
};

struct Work {
  std::string library;         // the bytes of a shared object
  std::string table_function;  // its NAME_library
  JobSettings settings;
  std::vector<Job> jobs;
};

struct Answer {
  int32_t kernel = 0;
  KernelResult result;
};

// Tensors can be large, so these copy nothing.
void encode(std::ostream &out, const Work &work);
void encode(std::ostream &out, const Answer &answer);

// Gives nothing if the bytes are damaged, cut short or from another protocol.
std::optional<Work> decode_work(std::istream &in);

// Gives the answers that arrived whole, or nothing without a greeting. What comes before the
// greeting is skipped, because a remote shell may print on logging in.
std::optional<std::vector<Answer>> decode_answers(std::istream &in);

}  // namespace poolgen::core
