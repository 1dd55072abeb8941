#include "generator/support/subprocess.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "generator/support/bad_input.h"

namespace poolgen::core {
namespace {

std::atomic<bool> limits_expired{false};

[[noreturn]] void fail(int error, const std::string &what) {
  throw std::system_error(error, std::generic_category(), what);
}

// posix_spawn cannot tie the child's life to ours. Between fork and exec, nothing may allocate.
pid_t spawn(const Command &command, const std::array<std::string, 3> &streams, double cpu_seconds) {
  const std::optional<fs::path> program = find_program(command.at(0));
  if (!program) fail(fs::exists(command[0]) ? EACCES : ENOENT, "cannot run " + command[0]);
  std::vector<char *> arguments;
  for (const std::string &word : command) arguments.push_back(const_cast<char *>(word.c_str()));
  arguments.push_back(nullptr);
  const auto microseconds = static_cast<int64_t>(cpu_seconds * 1e6);
  const itimerval cpu_limit{{}, {microseconds / 1000000, microseconds % 1000000}};
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) fail(errno, "cannot run " + command[0]);
  if (child > 0) return child;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(127);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    const int file = open(streams[stream].c_str(), O_RDWR | O_APPEND);
    if (file != stream && dup2(file, stream) == stream) close(file);
  }
  std::signal(SIGPROF, SIG_DFL);
  setitimer(ITIMER_PROF, &cpu_limit, nullptr);
  execv(program->c_str(), arguments.data());
  _exit(127);
}

ProcessResult wait_for(pid_t child, double time_limit_seconds) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(time_limit_seconds);
  ProcessResult result;
  int status = 0;
  while (true) {
    const bool limited = time_limit_seconds > 0 && !result.timed_out;
    const pid_t ended = waitpid(child, &status, limited ? WNOHANG : 0);
    if (ended == child) break;
    if (ended < 0) {
      if (errno != EINTR) fail(errno, "cannot wait for a child process");
    } else if (Clock::now() < deadline && !limits_expired) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    } else {
      kill(child, SIGKILL);
      result.timed_out = true;
    }
  }
  if (WIFSIGNALED(status)) {
    result.signal = WTERMSIG(status);
  } else {
    result.exit_status = WEXITSTATUS(status);
  }
  return result;
}

}  // namespace

std::string ProcessResult::describe_failure() const {
  std::string text = "exited with status " + std::to_string(exit_status);
  if (timed_out) {
    text = "ran out of time";
  } else if (signal != 0) {
    text = "was ended by signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
  }
  const std::string said = err.substr(0, err.find_last_not_of(" \n") + 1);
  return said.empty() ? text : text + ": " + said;
}

// Files, unlike pipes, never fill up or break, so the parent has nothing to do but wait.
ProcessResult run_process(const Command &command, const MemoryFile &in, const MemoryFile &out,
                          double time_limit_seconds, double cpu_limit_seconds) {
  const MemoryFile err;
  ProcessResult result = wait_for(
      spawn(command, {in.path(), out.path(), err.path()}, cpu_limit_seconds), time_limit_seconds);
  result.err = read_file(err.path());
  return result;
}

ProcessResult run_process(const Command &command, std::string_view input, double time_limit_seconds,
                          double cpu_limit_seconds) {
  const MemoryFile out;
  ProcessResult result =
      run_process(command, MemoryFile(input), out, time_limit_seconds, cpu_limit_seconds);
  result.out = read_file(out.path());
  return result;
}

void expire_time_limits() {
  limits_expired = true;
}

bool time_limits_expired() {
  return limits_expired;
}

Command split_command(std::string_view text) {
  Command words;
  bool in_word = false;
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char next = text[at];
    if (!quote && std::isspace(static_cast<unsigned char>(next))) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (next == '\\' && quote != '\'' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote && next == quote) {
      quote = 0;
    } else if (!quote && (next == '"' || next == '\'')) {
      quote = next;
    } else {
      words.back() += next;
    }
  }
  if (quote) throw BadInput("a quote is left open in the command: " + std::string(text));
  if (words.empty()) throw BadInput("the command is empty");
  return words;
}

}  // namespace poolgen::core
