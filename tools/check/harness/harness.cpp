// Builds one library of all the kernels, then sends the runner a few jobs at a time, so that
// results arrive while the rest are still to do.
#include "tools/check/harness/harness.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include "generator/library/library.h"
#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "tools/check/harness/runner_link.h"
#include "tools/check/reference/sizes.h"

namespace poolgen::core {
namespace {

// Kernels on their way to the runner.
class Batch {
 public:
  Batch(const std::vector<TestKernel> &kernels, const HarnessOptions &options)
      : kernels_(kernels), options_(options), results_(kernels.size()) {
    for (size_t i = 0; i < kernels.size(); ++i) {
      const TestKernel &kernel = kernels[i];
      const Schedule schedule =
          kernel.schedule ? *kernel.schedule : default_schedule(kernel.problem, options.target);
      results_[i].target = options.target;
      results_[i].schedule = format_schedule(schedule);
      sized_.push_back(at_size(kernel.problem, kernel.size));
      spec_.kernels.push_back(
          {"kernel" + std::to_string(i), kernel.problem, options.target, schedule});
      kernel_of_row_.push_back(i);
    }
  }

  // Kernels that do not compile get no job, and their results say why.
  Work compile(Action action) {
    Work work{build(), spec_.name + "_library", options_, {}};
    std::string last_problem;
    for (size_t row = 0; row < kernel_of_row_.size(); ++row) {
      const TestKernel &kernel = kernels_[kernel_of_row_[row]];
      const int64_t boxes = kernel.boxes.value_or(action == Action::bench ? default_bench_boxes
                                                                          : default_verify_boxes);
      const SizedProblem &sized = sized_[kernel_of_row_[row]];
      const bool is_rival =
          std::exchange(last_problem, text_of(sized.problem)) == text_of(sized.problem) &&
          work.jobs.back().boxes == boxes;
      if (action != Action::bench || !is_rival) work.jobs.push_back({action, {}, boxes, {}});
      work.jobs.back().kernels.push_back(static_cast<int32_t>(row));
      if (action == Action::verify && kernel.size.empty()) continue;
      work.jobs.back().sizes.push_back({static_cast<int32_t>(row), sized.size});
      results_[kernel_of_row_[row]].size = sized.size;
    }
    return work;
  }

  size_t kernel_of(int32_t row) const { return kernel_of_row_.at(row); }
  const std::vector<KernelResult> &results() const { return results_; }

  std::vector<KernelResult> perform(RunnerLink &link, Work work) {
    std::vector<Job> jobs = std::exchange(work.jobs, {});
    Work part = work;
    int64_t load = 0;
    for (size_t i = 0; i < jobs.size(); ++i) {
      load += load_of(jobs[i]);
      const size_t last = kernel_of(jobs[i].kernels.back());
      part.jobs.push_back(std::move(jobs[i]));
      if (load < load_per_exchange && i + 1 < jobs.size()) continue;
      for (Answer &answer : link.exchange(std::exchange(part, work))) {
        KernelResult &result = results_[kernel_of(answer.kernel)];
        answer.result.target = result.target;
        answer.result.schedule = result.schedule;
        if (!result.size.empty()) answer.result.size = result.size;
        answer.result.emulated = answer.result.emulated || link.is_emulated();
        result = std::move(answer.result);
      }
      report_up_to(last + 1);
      load = 0;
    }
    report_up_to(results_.size());
    return std::move(results_);
  }

 private:
  // A job's rough cost, in elements to verify. An exchange should take about a second.
  static constexpr int64_t load_per_exchange = 8 << 20;

  int64_t load_of(const Job &job) const {
    int64_t load = load_per_exchange / (job.action == Action::bench ? 6 : 64);
    for (const Operand &operand : operands_of(sized_[kernel_of(job.kernels.front())].problem)) {
      load += std::min(element_count(operand, job.boxes), load_per_exchange);
    }
    return load;
  }

  std::string build() {
    if (spec_.kernels.empty()) return {};
    BuildOptions build_options;
    build_options.allows_fallback = options_.allows_fallback;
    if (options_.on_compiled) build_options.progress = options_.on_compiled;
    try {
      const Library library = build_library(spec_, build_options);
      for (size_t row = 0; row < library.kernels.size(); ++row) {
        results_[kernel_of_row_[row]].target = library.kernels[row].target;
        results_[kernel_of_row_[row]].schedule = format_schedule(library.kernels[row].schedule);
      }
      return link_shared_object(library);
    } catch (const BadInput &) {
      throw;
    } catch (const std::runtime_error &) {
      if (!drop_kernels_that_do_not_compile(build_options)) throw;
    }
    return build();
  }

  // The cache holds the ones that did compile, so trying each alone costs little.
  bool drop_kernels_that_do_not_compile(BuildOptions options) {
    options.progress = nullptr;
    const std::vector<KernelRequest> requests = std::exchange(spec_.kernels, {});
    const std::vector<size_t> kernels = std::exchange(kernel_of_row_, {});
    for (size_t row = 0; row < requests.size(); ++row) {
      try {
        build_library({spec_.name, {requests[row]}}, options);
        spec_.kernels.push_back(requests[row]);
        kernel_of_row_.push_back(kernels[row]);
      } catch (const std::runtime_error &error) {
        results_[kernels[row]].outcome = Outcome::failed;
        results_[kernels[row]].message = error.what();
      }
    }
    return spec_.kernels.size() < requests.size();
  }

  void report_up_to(size_t end) {
    for (; reported_ < end; ++reported_) {
      if (options_.on_result) options_.on_result(reported_, results_[reported_]);
    }
  }

  const std::vector<TestKernel> &kernels_;
  const HarnessOptions &options_;
  std::vector<KernelResult> results_;
  std::vector<SizedProblem> sized_;
  LibrarySpec spec_{"harness", {}};
  std::vector<size_t> kernel_of_row_;
  size_t reported_ = 0;
};

std::vector<KernelResult> perform(Action action, const std::vector<TestKernel> &kernels,
                                  const HarnessOptions &options) {
  RunnerLink link(options.target, options.runner_command);
  Batch batch(kernels, options);
  return batch.perform(link, batch.compile(action));
}

std::string save(Action action, const std::vector<TestKernel> &kernels,
                 const HarnessOptions &options) {
  Batch batch(kernels, options);
  const Work work = batch.compile(action);
  for (const KernelResult &result : batch.results()) {
    if (result.outcome != Outcome::passed) throw std::runtime_error(result.message);
  }
  std::ostringstream bytes;
  encode(bytes, work);
  return bytes.str();
}

}  // namespace

std::vector<KernelResult> run_kernels(std::vector<KernelCall> calls,
                                      const HarnessOptions &options) {
  RunnerLink link(options.target, options.runner_command);
  std::vector<TestKernel> kernels;
  kernels.reserve(calls.size());
  for (const KernelCall &call : calls) {
    check_inputs(at_size(call.kernel.problem, call.kernel.size).problem, call.inputs);
    kernels.push_back(call.kernel);
  }
  Batch batch(kernels, options);
  Work work = batch.compile(Action::run);
  for (Job &job : work.jobs)
    job.inputs = std::move(calls[batch.kernel_of(job.kernels.front())].inputs);
  return batch.perform(link, std::move(work));
}

std::vector<KernelResult> verify_kernels(const std::vector<TestKernel> &kernels,
                                         const HarnessOptions &options) {
  return perform(Action::verify, kernels, options);
}

std::vector<KernelResult> bench_kernels(const std::vector<TestKernel> &kernels,
                                        const HarnessOptions &options) {
  return perform(Action::bench, kernels, options);
}

std::string command_to_verify(const TestKernel &kernel, const HarnessOptions &options,
                              const KernelResult &result) {
  std::string line = "poolgen verify " + shell_word(text_of(kernel.problem)) + " --target " +
                     name_of(options.target);
  if (kernel.schedule) line += " --schedule " + shell_word(format_schedule(*kernel.schedule));
  const std::string &size = result.size.empty() ? kernel.size : result.size;
  if (!size.empty()) line += " --at " + shell_word(size);
  if (kernel.boxes) line += " --boxes " + std::to_string(*kernel.boxes);
  if (options.seed != JobSettings().seed) line += " --seed " + std::to_string(options.seed);
  if (options.simulates) line += " --simulate";
  if (!options.runner_command.empty()) line += " --runner " + shell_word(options.runner_command);
  return line;
}

std::string shell_word(const std::string &text) {
  if (text.find_first_of("\"$`\\!") == std::string::npos) return '"' + text + '"';
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string verify_jobs_file(const std::vector<TestKernel> &kernels,
                             const HarnessOptions &options) {
  return save(Action::verify, kernels, options);
}

std::string bench_jobs_file(const std::vector<TestKernel> &kernels, const HarnessOptions &options) {
  return save(Action::bench, kernels, options);
}

}  // namespace poolgen::core
