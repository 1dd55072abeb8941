// A user's command is first tried as a prefix to the runner's path. If that machine has no such
// file, the command starts a shell instead, and the runner travels inside that shell's script.
#include "tools/check/harness/runner_link.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "generator/library/c_compiler.h"
#include "tools/check/harness/harness.h"

namespace poolgen::core {
namespace {

fs::path find_runner(Target target) {
  const std::string architecture(architecture_of(target));
  const bool is_foreign = architecture != host_architecture;
  fs::path program = helper_path(is_foreign ? "poolgen-runner-" + architecture : "poolgen-runner");
  if (fs::exists(program)) return program;
  throw RunnerError("cannot run " + std::string(name_of(target)) + " kernels without " +
                    program.string() + "; " +
                    (is_foreign ? "install g++-" + architecture + "-linux-gnu and " : "") +
                    "build poolgen again");
}

Command emulator_command(Target target) {
  const std::string architecture(architecture_of(target));
  std::optional<fs::path> qemu = find_program("qemu-" + architecture);
  if (!qemu) qemu = find_program("qemu-" + architecture + "-static");
  if (!qemu) {
    throw RunnerError(name_of(target) + (" kernels need qemu-" + architecture) +
                      " on this machine; install qemu-user, or name a board with --runner");
  }
  const char *libraries = std::getenv("QEMU_LD_PREFIX");
  return {qemu->string(), "-L",
          libraries != nullptr ? libraries : "/usr/" + architecture + "-linux-gnu"};
}

// A shell command that prints a file. A shell may read ahead in its input, so data cannot simply
// follow the script.
std::string print_command(const fs::path &file, const std::string &redirection) {
  return "base64 -d <<'END_OF_DATA' " + redirection + '\n' +
         run_process({"base64"}, read_file(file)).out + "END_OF_DATA\n";
}

// A script that unpacks the runner and gives it the work.
std::string upload_script(const fs::path &program, const fs::path &work) {
  return "set -e\n"
         "folder=$(mktemp -d)\n"
         "trap 'rm -rf \"$folder\"' EXIT\n"
         "trap 'exit 1' HUP INT PIPE TERM\n" +
         print_command(program, ">\"$folder/poolgen-runner\"") +
         "chmod u+x \"$folder/poolgen-runner\"\n" +
         print_command(work, "| \"$folder/poolgen-runner\"");
}

bool is_qemu(const std::string &word) {
  return fs::path(word).filename().string().rfind("qemu-", 0) == 0;
}

void add_counting_plugin(Command &command) {
  std::string option = "file=";
  for (const char letter : helper_path("poolgen-count.so").string()) {
    option.append(letter == ',' ? 2 : 1, letter);  // qemu's way to escape a comma
  }
  const auto qemu = std::find_if(command.begin(), command.end(), is_qemu);
  if (qemu != command.end()) command.insert(qemu + 1, {"-plugin", option});
}

}  // namespace

RunnerLink::RunnerLink(Target target, const std::string &runner_command)
    : program_(find_runner(target)), runner_command_(runner_command) {
  if (!runner_command.empty()) {
    prefix_ = split_command(runner_command);
  } else if (architecture_of(target) != host_architecture) {
    prefix_ = emulator_command(target);
  } else if (!is_gpu(target) && !cpu_runs(target)) {
    throw RunnerError("this CPU cannot run " + std::string(name_of(target)) + " kernels" +
                      (std::getenv("POOLGEN_MAX_ISA") != nullptr ? " under POOLGEN_MAX_ISA" : "") +
                      "; use --target host, or name a machine that can with --runner");
  }
  is_emulated_ = std::any_of(prefix_.begin(), prefix_.end(), is_qemu);
}

ProcessResult RunnerLink::start(Command command, const MemoryFile &work, const MemoryFile &answers,
                                double time_limit_seconds) const {
  std::optional<MemoryFile> script;
  std::optional<TempDir> folder;
  if (must_upload_) {
    command.emplace_back("sh");
    script.emplace(upload_script(program_, work.path()));
  } else if (runner_command_.empty() ||
             program_.string().find_first_of(" \t\n\"'\\$`;&|<>()*?[{#") == std::string::npos) {
    command.push_back(program_);
  } else {
    // ssh hands its words to a shell, which would take this path for code.
    command.push_back(folder.emplace().path() / "poolgen-runner");
    fs::create_symlink(program_, command.back());
  }
  try {
    ProcessResult process =
        run_process(command, script ? *script : work, answers, time_limit_seconds);
    if (process.timed_out) throw TimedOut("the runner ran out of time");
    return process;
  } catch (const std::system_error &error) {
    throw RunnerError(error.what());
  }
}

std::vector<Answer> RunnerLink::exchange(Work work, double time_limit_seconds) {
  const std::string runner =
      runner_command_.empty() ? program_.string() : "the runner behind `" + runner_command_ + "`";
  Command command = prefix_;
  if (work.settings.counts_instructions) add_counting_plugin(command);
  size_t expected = 0;
  for (const Job &job : work.jobs) expected += job.kernels.size();
  const MemoryFile request;
  std::ofstream writer(request.path());
  encode(writer, std::exchange(work, {}));
  writer.close();

  std::string failures;
  while (true) {
    const MemoryFile reply;
    failures += start(command, request, reply, time_limit_seconds).describe_failure();
    std::ifstream reader(reply.path());
    if (std::optional<std::vector<Answer>> answers = decode_answers(reader)) {
      if (answers->size() == expected) return std::move(*answers);
      throw RunnerError(runner + " stopped early: it " + failures);
    }
    if (must_upload_ || runner_command_.empty())
      throw RunnerError(runner + " did not answer: it " + failures);
    failures += "\nand sent to a shell there, it ";
    must_upload_ = true;
  }
}

}  // namespace poolgen::core
