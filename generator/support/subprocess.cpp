#include "generator/support/subprocess.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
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

// A child's standard stream. A file in memory, unlike a pipe, never fills up or breaks, so the
// parent has nothing to do but wait.
class Stream {
 public:
  explicit Stream(std::string_view contents = {}) : fd_(memfd_create("poolgen", MFD_CLOEXEC)) {
    if (fd_ < 0) fail(errno, "cannot create a stream");
    for (size_t done = 0; done < contents.size();) {
      const ssize_t count =
          pwrite(fd_, contents.data() + done, contents.size() - done, static_cast<off_t>(done));
      if (count < 0) {
        const int error = errno;
        close(fd_);
        fail(error, "cannot fill a stream");
      }
      done += count;
    }
    fcntl(fd_, F_SETFL, O_APPEND);
  }
  Stream(const Stream &) = delete;
  Stream &operator=(const Stream &) = delete;
  ~Stream() { close(fd_); }

  int fd() const { return fd_; }

  std::string contents() const {
    std::string text;
    std::array<char, 1 << 16> block;
    while (true) {
      const ssize_t count = pread(fd_, block.data(), block.size(), static_cast<off_t>(text.size()));
      if (count < 0) fail(errno, "cannot read a stream");
      if (count == 0) return text;
      text.append(block.data(), count);
    }
  }

 private:
  int fd_;
};

pid_t spawn(const Command &command, const Stream &in, const Stream &out, const Stream &err) {
  std::vector<char *> arguments;
  for (const std::string &word : command) arguments.push_back(const_cast<char *>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.fd(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.fd(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.fd(), STDERR_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, command.at(0).c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(error, "cannot run " + command[0]);
  return child;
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

ProcessResult run_process(const Command &command, std::string_view input,
                          double time_limit_seconds) {
  const Stream in(input);
  const Stream out;
  const Stream err;
  ProcessResult result = wait_for(spawn(command, in, out, err), time_limit_seconds);
  result.out = out.contents();
  result.err = err.contents();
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
