// poolgen-runner: runs, verifies and times kernels on the target machine. It holds no compiler.
//
// With no argument it serves the harness through its standard input and output. Given a file of
// saved jobs, it prints one line of tab-separated fields for each kernel instead.
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ext/stdio_filebuf.h>
#include <fstream>
#include <iostream>
#include <new>
#include <sstream>

#include "tools/check/runner/jobs.h"
#include "tools/check/runner/supervisor.h"

namespace poolgen::core {
namespace {

constexpr const char *usage =
    "usage: poolgen-runner JOBS_FILE\n"
    "Does the saved jobs, and prints for each kernel: passed, failed or no-device; the target; "
    "the\n"
    "problem; the schedule; the device; then why, or else the least and the median microseconds "
    "of\n"
    "the kernel and of the streaming loop. Exits with 1 unless all passed.\n";

std::string size_for(const Job &job, int32_t row) {
  const auto found = std::find_if(job.sizes.begin(), job.sizes.end(),
                                  [&](const KernelSize &size) { return size.kernel == row; });
  return found == job.sizes.end() ? "" : found->size;
}

class Performer {
 public:
  Performer(const poolgen_library &library, const JobSettings &settings)
      : library_(library), settings_(settings) {}

  std::vector<Answer> operator()(const Job &job) {
    std::vector<KernelResult> results;
    try {
      results = perform(job);
    } catch (const NoDevice &error) {
      results.assign(job.kernels.size(), failure(error.what(), Outcome::no_device));
    } catch (const std::bad_alloc &) {
      results.assign(job.kernels.size(),
                     failure("the problem is too large for the runner's memory"));
    } catch (const std::exception &error) {
      results.assign(job.kernels.size(), failure(error.what()));
    }
    std::vector<Answer> answers;
    answers.reserve(results.size());
    for (size_t i = 0; i < results.size(); ++i) {
      results[i].device = executor_ ? executor_->model() : "";
      results[i].emulated = executor_ && executor_->is_stand_in();
      answers.push_back({job.kernels[i], std::move(results[i])});
    }
    return answers;
  }

 private:
  std::vector<KernelResult> perform(const Job &job) {
    if (job.kernels.empty()) return {};
    // Threads and drivers do not survive a fork, so the executor opens in the child.
    const auto target = static_cast<Target>(library_.kernels[job.kernels.front()]->target);
    if (!executor_ && settings_.simulates) executor_ = open_simulator();
    if (!executor_) executor_ = is_gpu(target) ? open_gpu(target) : open_cpu(settings_.threads);
    if (job.action == Action::identify) return std::vector<KernelResult>(job.kernels.size());
    std::vector<Kernel> kernels;
    kernels.reserve(job.kernels.size());
    for (const int32_t row : job.kernels) {
      kernels.emplace_back(library_, row, size_for(job, row), executor_->plan_options());
    }
    if (job.action == Action::bench) return bench(*executor_, kernels, job.boxes, settings_);
    if (job.action == Action::screen) {
      return screen(*executor_, std::move(kernels), job.boxes, settings_);
    }
    std::vector<KernelResult> results;
    results.push_back(job.action == Action::run
                          ? run(*executor_, kernels.front(), job.inputs, settings_)
                          : verify(*executor_, kernels.front(),
                                   job.sizes.empty() ? Sizes::many : Sizes::present, job.boxes,
                                   settings_));
    return results;
  }

  const poolgen_library &library_;
  JobSettings settings_;
  std::shared_ptr<Executor> executor_;
};

std::string report_line(const poolgen_kernel &kernel, const KernelResult &result) {
  constexpr std::array outcomes{"passed", "failed", "no-device"};
  std::ostringstream line;
  line << outcomes.at(static_cast<size_t>(result.outcome)) << '\t'
       << name_of(static_cast<Target>(kernel.target)) << '\t' << kernel.problem << '\t'
       << kernel.schedule << '\t' << result.device;
  if (!result.message.empty()) {
    std::string message = result.message;
    std::replace(message.begin(), message.end(), '\n', ' ');
    line << '\t' << message << (result.size.empty() ? "" : ", at ") << result.size;
  }
  if (result.kernel.min_seconds > 0) {
    for (const Timing &timing : {result.kernel, result.stream}) {
      line << '\t' << timing.min_seconds * 1e6 << '\t' << timing.median_seconds * 1e6;
    }
  }
  return line.str() + '\n';
}

int serve(const char *jobs_file) {
  // Whatever a driver prints must not get among the answers.
  __gnu_cxx::stdio_filebuf<char> descriptor(dup(STDOUT_FILENO), std::ios::out);
  if (!descriptor.is_open()) throw std::runtime_error("the standard output is closed");
  std::ostream output(&descriptor);
  dup2(STDERR_FILENO, STDOUT_FILENO);

  std::ifstream file;
  if (jobs_file == nullptr) {
    output << runner_greeting << std::flush;
  } else if (file.open(jobs_file, std::ios::binary); !file) {
    throw std::runtime_error(std::string("cannot open ") + jobs_file);
  }
  std::optional<Work> work = decode_work(jobs_file == nullptr ? std::cin : file);
  if (!work) throw std::runtime_error("the jobs are damaged, or from another version of poolgen");

  const poolgen_library &library = load_library(*work);
  const bool all_passed = supervise(
      std::move(work->jobs), Performer(library, work->settings), [&](const Answer &answer) {
        if (jobs_file == nullptr) {
          encode(output, answer);
        } else {
          output << report_line(*library.kernels[answer.kernel], answer.result);
        }
        output.flush();
      });
  return all_passed || jobs_file == nullptr ? 0 : 1;
}

}  // namespace
}  // namespace poolgen::core

int main(int argc, char **argv) {
  std::ios::sync_with_stdio(false);  // or reading goes a byte at a time
  // Freed memory is kept, since faulting in each large tensor anew takes longer than checking it.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  const std::string argument = argc > 1 ? argv[1] : "";
  const bool wants_help = argument == "--help" || argument == "-h";
  if (wants_help || argc > 2 || (argc == 1 && isatty(STDIN_FILENO) != 0)) {
    std::fputs(poolgen::core::usage, wants_help ? stdout : stderr);
    return wants_help ? 0 : 2;
  }
  try {
    return poolgen::core::serve(argc == 2 ? argv[1] : nullptr);
  } catch (const std::exception &error) {
    std::fprintf(stderr, "poolgen-runner: %s\n", error.what());
    return 2;
  }
}
