#include "generator/worker/worker.h"

#include <csignal>

#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"

namespace poolgen::core {

namespace {

std::string_view setting(const char *variable, const char *otherwise = "") {
  const char *value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

std::string text_of(const KernelSpec &spec) {
  return "\"" + text_of(spec.problem) + "\" for " + name_of(spec.target) + " with the schedule \"" +
         format_schedule(spec.schedule) + "\"";
}

double stall_seconds(const std::string &text) {
  char *end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end == '\0' && seconds >= 0.001 && seconds <= 1e6) return seconds;
  throw BadInput("POOLGEN_STALL_SECONDS must be a number from 0.001 to 1000000");
}

std::string output_of(ProcessResult result, const KernelSpec &spec) {
  if (result.timed_out) throw TimedOut("compiling " + text_of(spec) + " ran out of time");
  if (result.ok()) return std::move(result.out);
  throw std::runtime_error("cannot compile " + text_of(spec) + ": the compiler " +
                           result.describe_failure());
}

}  // namespace

std::optional<Target> fallback_of(Target target) {
  if (!info_of(target).may_stall) return std::nullopt;
  return all_targets[rank_of(target) + 1];
}

// The program's bytes cover the pipelines and the schedules, and name the Halide that it loads.
Worker::Worker()
    : program_(helper_path("poolgen-compile")),
      build_id_(digest({read_file(program_), setting("POOLGEN_KEEP_CHECKS"),
                        setting("POOLGEN_WITHOUT_WORKAROUND")})) {}

std::string Worker::key_of(const KernelSpec &spec) const {
  return digest({build_id_, info_of(spec.system).name, name_of(spec.target), text_of(spec.problem),
                 format_schedule(spec.schedule), spec.symbol});
}

CompiledKernel Worker::compile(const KernelSpec &spec, double time_limit_seconds) const {
  const std::string patience(setting("POOLGEN_STALL_SECONDS", "120"));
  const double cpu_limit = fallback_of(spec.target) ? stall_seconds(patience) : 0;
  const std::string key = key_of(spec);
  const std::string stall_key = digest({key, "stalled after", patience});
  bool is_from_cache = true;
  CompiledKernel kernel = decode_kernel(cache_.find_or_make(key, [&] {
    is_from_cache = false;
    if (!cache_.find(stall_key)) {
      ProcessResult result =
          run_process(command("kernel", spec), "", time_limit_seconds, cpu_limit);
      if (cpu_limit == 0 || result.signal != SIGPROF) return output_of(std::move(result), spec);
      cache_.store(stall_key, "");
    }
    throw Stalled("compiling " + text_of(spec) + " stalled (POOLGEN_STALL_SECONDS=" + patience +
                  ")");
  }));
  kernel.is_from_cache = is_from_cache;
  return kernel;
}

std::string Worker::statement(const KernelSpec &spec) const {
  return output_of(run_process(command("statement", spec)), spec);
}

Command Worker::command(const char *product, const KernelSpec &spec) const {
  return {program_,
          product,
          info_of(spec.system).name,
          name_of(spec.target),
          text_of(spec.problem),
          format_schedule(spec.schedule),
          spec.symbol};
}

}  // namespace poolgen::core
