#include "generator/worker/worker.h"

#include <stdexcept>

#include "generator/support/problem_strings.h"
#include "generator/support/subprocess.h"

namespace poolgen::core {

namespace {

std::string_view setting(const char *variable) {
  const char *value = std::getenv(variable);
  return value != nullptr ? value : "";
}

}  // namespace

std::string text_of(const KernelSpec &spec) {
  return "\"" + text_of(spec.problem) + "\" for " + name_of(spec.target) + " with the schedule \"" +
         format_schedule(spec.schedule) + "\"";
}

// The program's bytes cover the pipelines and the schedules, and name the Halide that it loads.
Worker::Worker()
    : program_(helper_path("poolgen-compile")),
      build_id_(digest({read_file(program_), setting("POOLGEN_KEEP_CHECKS"),
                        setting("POOLGEN_WITHOUT_WORKAROUND")})) {}

std::string Worker::key_of(const KernelSpec &spec) const {
  return digest({build_id_, name_of(spec.target), text_of(spec.problem),
                 format_schedule(spec.schedule), spec.symbol});
}

std::optional<CompiledKernel> Worker::find_cached(const KernelSpec &spec) const {
  const std::optional<std::string> output = cache_.find(key_of(spec));
  return output ? std::optional(decode_kernel(*output)) : std::nullopt;
}

CompiledKernel Worker::compile(const KernelSpec &spec, double time_limit_seconds) const {
  const std::string output = run("object", spec, time_limit_seconds);
  cache_.store(key_of(spec), output);
  return decode_kernel(output);
}

std::string Worker::list(const KernelSpec &spec, Listing listing) const {
  if (listing == Listing::notes) return run("notes", spec);
  return run(listing == Listing::assembly ? "assembly" : "statement", spec);
}

std::string Worker::run(const std::string &product, const KernelSpec &spec,
                        double time_limit_seconds) const {
  const ProcessResult result =
      run_process({program_, product, name_of(spec.target), text_of(spec.problem),
                   format_schedule(spec.schedule), spec.symbol},
                  {}, time_limit_seconds);
  if (result.timed_out) throw TimedOut("compiling " + text_of(spec) + " ran out of time");
  if (!result.ok()) {
    throw std::runtime_error("cannot compile " + text_of(spec) + ": the compiler " +
                             result.describe_failure());
  }
  return result.out;
}

}  // namespace poolgen::core
