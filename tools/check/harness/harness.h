// Runs, verifies and times kernels for the command and the tests. It compiles them into a shared
// object here, and hands that to poolgen-runner: natively, under an emulator, or on another
// machine.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "runtime/problem/problem.h"
#include "runtime/target.h"
#include "schedules/schedule.h"
#include "tools/check/reference/tensor.h"
#include "tools/check/runner/protocol.h"

namespace poolgen::core {

// The runner cannot be found, started or understood. A kernel's own failure is a result instead.
class RunnerError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

constexpr int64_t default_verify_boxes = 37;
constexpr int64_t default_bench_boxes = 100;

struct TestKernel {
  Problem problem;
  std::optional<Schedule> schedule;  // the rules' choice if unset
  std::optional<int64_t> boxes;      // for verify and bench of ROI operators; a default if unset
  // As at_size reads it, for a problem with a `?` or strides. Without one, verify tries many sizes,
  // and run and bench take a typical one.
  std::string size{};
};

struct HarnessOptions : JobSettings {
  Target target = Target::x86_avx2;
  std::string runner_command;   // the user's --runner, a shell command such as "ssh board"
  bool allows_fallback = true;  // as in BuildOptions
  // Both are optional. Results arrive in the kernels' order.
  std::function<void(size_t done, size_t total)> on_compiled;
  std::function<void(size_t index, const KernelResult &result)> on_result;
};

// A kernel with its inputs, in operands_of's order and of the operands' shapes and types.
struct KernelCall {
  TestKernel kernel;
  std::vector<Tensor> inputs;
};

// Each of these gives one result for each kernel. They throw ScheduleError for a problem that no
// algorithm serves, and RunnerError.
std::vector<KernelResult> run_kernels(std::vector<KernelCall> calls, const HarnessOptions &options);

// Compares with the reference on several kinds of data, between guard pages.
std::vector<KernelResult> verify_kernels(const std::vector<TestKernel> &kernels,
                                         const HarnessOptions &options);

// Neighbours that are sized to the same problem and boxes are timed interleaved, so they can be
// compared.
std::vector<KernelResult> bench_kernels(const std::vector<TestKernel> &kernels,
                                        const HarnessOptions &options);

// The command that verifies a kernel as the harness did, at the size where it failed if it did.
std::string command_to_verify(const TestKernel &kernel, const HarnessOptions &options,
                              const KernelResult &result = {});

// A word that a shell takes as it is.
std::string shell_word(const std::string &text);

// The same work as the contents of a file, for `poolgen-runner FILE` on a machine out of reach.
std::string verify_jobs_file(const std::vector<TestKernel> &kernels, const HarnessOptions &options);
std::string bench_jobs_file(const std::vector<TestKernel> &kernels, const HarnessOptions &options);

}  // namespace poolgen::core
