#include "generator/support/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>
#include <sstream>
#include <system_error>
#include <utility>

namespace poolgen::core {
namespace {

[[noreturn]] void fail(int error, const std::string &action, const fs::path &path) {
  throw std::system_error(error, std::generic_category(), "cannot " + action + " " + path.string());
}

bool is_executable(const fs::path &path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::string read_file(const fs::path &path, size_t max_bytes) {
  const std::unique_ptr<FILE, int (*)(FILE *)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) fail(errno, "read", path);
  std::string contents;
  std::array<char, 1 << 16> block;
  size_t count = block.size();
  while (count == block.size()) {
    count = std::fread(block.data(), 1, block.size(), file.get());
    contents.append(block.data(), count);
    if (contents.size() > max_bytes) fail(EFBIG, "read", path);
  }
  if (std::ferror(file.get())) fail(errno, "read", path);
  return contents;
}

StagedFile::StagedFile(fs::path destination, std::string_view contents)
    : destination_(std::move(destination)) {
  std::error_code ignored;
  if (fs::is_directory(destination_, ignored)) fail(EISDIR, "write", destination_);

  // Not mkstemp, whose private permissions would ignore the user's umask.
  std::random_device random;
  staged_ = destination_.parent_path() /
            (".poolgen-" + std::to_string(random()) + std::to_string(random()));
  FILE *file = std::fopen(staged_.c_str(), "wbxe");
  if (!file) fail(errno, "write", destination_);
  const bool written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
  if (std::fclose(file) != 0 || !written) {
    const int error = errno;
    fs::remove(staged_, ignored);
    fail(error, "write", destination_);
  }
}

StagedFile::~StagedFile() {
  std::error_code ignored;
  if (!staged_.empty()) fs::remove(staged_, ignored);
}

void StagedFile::commit() {
  if (std::rename(staged_.c_str(), destination_.c_str()) != 0) fail(errno, "write", destination_);
  staged_.clear();
}

void write_file_atomically(const fs::path &path, std::string_view contents) {
  StagedFile(path, contents).commit();
}

fs::path writable_file(const fs::path &path) {
  if (!path.has_filename()) fail(path.empty() ? ENOENT : EISDIR, "write", path);
  if (fs::is_other(path)) fail(ENOTSUP, "replace", path);
  fs::path real = fs::weakly_canonical(fs::absolute(path));
  if (fs::exists(real) && access(real.c_str(), W_OK) != 0) fail(errno, "write", path);
  std::error_code shows_below;
  fs::create_directories(real.parent_path(), shows_below);
  const StagedFile trial(real, "");
  return real;
}

TempDir::TempDir() {
  std::string name = fs::absolute(fs::temp_directory_path() / "poolgen-XXXXXX").string();
  if (!mkdtemp(name.data())) fail(errno, "create", name);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path helper_path(std::string_view name) {
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  return prefix / "libexec" / "poolgen" / name;
}

std::optional<fs::path> find_program(const std::string &name) {
  if (name.find('/') != std::string::npos) {
    return is_executable(name) ? std::optional<fs::path>(name) : std::nullopt;
  }
  const char *search_path = std::getenv("PATH");
  std::istringstream folders(search_path ? search_path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path candidate = fs::path(folder.empty() ? "." : folder) / name;
    if (is_executable(candidate)) return candidate;
  }
  return std::nullopt;
}

}  // namespace poolgen::core
