// Guarded calls: on the user's tensors, or on seeded ones beside the reference.
#include <algorithm>
#include <cmath>
#include <ctime>
#include <iomanip>
#include <optional>
#include <sstream>
#include <utility>

#include "tools/check/reference/inputs.h"
#include "tools/check/reference/random_sizes.h"
#include "tools/check/reference/reference.h"
#include "tools/check/runner/jobs.h"
#include "tools/check/runner/operand_memory.h"
#include "tools/check/runner/supervisor.h"

namespace poolgen::core {
namespace {

// A kernel under an emulator, or a GPU kernel on a CPU, can be far slower than the reference.
constexpr double allowed_slowdown = 200;
constexpr double allowed_simulated_slowdown = 5000;

constexpr int64_t awkward_boxes = 41;

struct DataCase {
  Pattern pattern;
  int64_t boxes;
};

std::vector<DataCase> cases_for(const Problem &problem, int64_t boxes) {
  std::vector<DataCase> cases;
  for (const Pattern pattern : patterns_for(problem)) {
    cases.push_back({pattern, pattern == Pattern::noise ? boxes : awkward_boxes});
  }
  if (problem.op.has(Trait::boxes))
    cases.insert(cases.end(), {{Pattern::noise, 0}, {Pattern::noise, 1}});
  return cases;
}

// One size takes every kind of data. Many take the kinds in turn, each kind several times.
std::vector<DataCase> cases_in_turn(const Problem &problem, int64_t boxes, size_t sizes,
                                    size_t &turn) {
  std::vector<DataCase> all = cases_for(problem, boxes);
  const size_t count = 2 * all.size() / sizes + 1;
  if (count >= all.size()) return all;
  std::vector<DataCase> cases;
  cases.reserve(count + 1);
  // Sizes with long sums are few, and a NaN or an infinity would hide all that they can show.
  if (has_long_sums(problem)) cases = {{Pattern::noise, boxes}, {Pattern::level, awkward_boxes}};
  while (cases.size() < count) cases.push_back(all[turn++ % all.size()]);
  return cases;
}

// The simulator would take minutes over all of a dynamic kernel's sizes, and longest over boxes.
double simulated_share(const Kernel &kernel) {
  return kernel.compiled().op.has(Trait::boxes) ? 0.05 : 0.25;
}

std::string describe_status(int32_t status) {
  return "status " + std::to_string(status) + " (" + poolgen_status_string(status) + ")";
}

std::optional<std::string> find_fault(const Expected &expected, const CallResult &actual) {
  for (size_t i = 0; i < expected.outputs.size(); ++i) {
    if (auto mismatch = find_mismatch(expected.outputs[i], actual.outputs[i])) return mismatch;
  }
  if (actual.status == expected.status) return std::nullopt;
  return "gave " + describe_status(actual.status) + " instead of " +
         describe_status(expected.status);
}

std::optional<std::string> find_change(const Expected &expected, const CallResult &first,
                                       const CallResult &again) {
  if (again.status != first.status) return "changed to " + describe_status(again.status);
  for (size_t i = 0; i < first.outputs.size(); ++i) {
    const Tensor &was = first.outputs[i];
    const Tensor &now = again.outputs[i];
    if (was.bytes == now.bytes) continue;
    const size_t width = element_bytes(was.type);
    for (int64_t offset = 0; offset < was.size(); ++offset) {
      const size_t at = offset * width;
      // Which of several NaNs a result carries is unspecified.
      if (was.bytes.compare(at, width, now.bytes, at, width) == 0 ||
          (std::isnan(was.get(offset)) && std::isnan(now.get(offset)))) {
        continue;
      }
      std::ostringstream text;
      text << std::setprecision(17) << format_element(expected.outputs[i].name, was.shape, offset)
           << " differs from the first call's in its bits (" << now.get(offset) << ", was "
           << was.get(offset) << ')';
      return text.str();
    }
  }
  return std::nullopt;
}

struct SolvedCase : DataCase {
  std::vector<Tensor> inputs;
  Expected expected;
  double allowed_seconds;
};

SolvedCase solve(const SizedProblem &sized, const DataCase &data, const JobSettings &settings) {
  const Problem &problem = sized.problem;
  const std::clock_t start = std::clock();
  std::vector<Tensor> inputs = make_inputs(problem, data.pattern, settings.seed, data.boxes);
  const std::vector<OperandMemory> memories = operand_memories(sized, data.boxes);
  for (size_t i = 0; i < inputs.size(); ++i)
    inputs[i] = memories[i].as_stored(std::move(inputs[i]));
  Expected expected = compute_reference(problem, inputs);
  const double reference_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  const double slowdown = settings.simulates ? allowed_simulated_slowdown : allowed_slowdown;
  return {data, std::move(inputs), std::move(expected),
          settings.hang_seconds + slowdown * reference_seconds};
}

std::optional<std::string> try_case(Executor &executor, const Kernel &kernel,
                                    const SolvedCase &data, const std::vector<CallSetup> &trials) {
  const Problem &problem = kernel.problem();
  const Expected &expected = data.expected;
  std::optional<CallResult> first;
  for (const CallSetup &trial : trials) {
    const std::string circumstances =
        std::string("on ") + name_of(data.pattern) + ", with " +
        (problem.op.has(Trait::boxes) ? std::to_string(data.boxes) + " boxes, " : "") +
        trial.description;
    const Watch watch(kernel.row(), circumstances, data.allowed_seconds);
    std::optional<std::string> fault;
    try {
      CallResult result = executor.call(kernel, data.inputs, trial);
      fault = first ? find_change(expected, *first, result) : find_fault(expected, result);
      if (!first) first = std::move(result);
    } catch (const std::runtime_error &error) {
      fault = error.what();
    }
    if (fault) return *fault + " " + circumstances;
  }
  return std::nullopt;
}

}  // namespace

KernelResult run(Executor &executor, const Kernel &kernel, const std::vector<Tensor> &inputs,
                 const JobSettings &settings) {
  check_inputs(kernel.problem(), inputs);
  const Watch watch(kernel.row(), "on the given inputs", generous_seconds);
  CallResult call = executor.call(
      kernel, inputs,
      {"", '\xff', Placement::page_end, CallSetup::Threads::as_asked, settings.guards_runs});
  KernelResult result;
  result.status = call.status;
  if (call.status != POOLGEN_OK) result.message = poolgen_status_string(call.status);
  result.outputs = std::move(call.outputs);
  return result;
}

KernelResult verify(Executor &executor, Kernel &kernel, Sizes which, int64_t boxes,
                    const JobSettings &settings) {
  const double share =
      std::min(settings.size_share, settings.simulates ? simulated_share(kernel) : 1);
  const std::vector<SizedProblem> sizes =
      which == Sizes::present
          ? std::vector{kernel.sized()}
          : sizes_to_verify(kernel.compiled(), settings.seed, {share, executor.allows_vast_gaps()});
  KernelResult result;
  size_t turn = 0;
  for (const SizedProblem &sized : sizes) {
    note_size(sized.size);
    std::optional<std::string> fault;
    try {
      kernel.resize(sized);
      for (const DataCase &data : cases_in_turn(sized.problem, boxes, sizes.size(), turn)) {
        if (!fault)
          fault = try_case(executor, kernel, solve(sized, data, settings), executor.trials());
      }
    } catch (const std::runtime_error &error) {
      fault = error.what();
    }
    if (fault) result = failure(*fault);
    if (fault || sizes.size() == 1) result.size = sized.size;
    if (fault) return result;
  }
  result.sizes_tried = static_cast<int64_t>(sizes.size());
  return result;
}

// The first call that verify makes, with one run of the reference for all the kernels.
std::vector<KernelResult> spot_check(Executor &executor, const std::vector<Kernel> &kernels,
                                     int64_t boxes, const JobSettings &settings) {
  const SolvedCase solved =
      solve(kernels.front().sized(), {Pattern::noise, std::min(boxes, spot_check_boxes)}, settings);
  std::vector<KernelResult> results;
  for (const Kernel &kernel : kernels) {
    const auto fault = try_case(executor, kernel, solved, {executor.trials().front()});
    results.push_back(fault ? failure(*fault) : KernelResult());
  }
  return results;
}

}  // namespace poolgen::core
