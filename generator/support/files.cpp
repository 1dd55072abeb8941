#include "generator/support/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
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

InputFile::InputFile(fs::path path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rbe"), std::fclose) {
  if (!file_) fail(errno, "read", path_);
}

std::optional<size_t> InputFile::remaining() const {
  struct stat status{};
  // The files of /proc claim to be empty.
  if (fstat(fileno(file_.get()), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
    return std::nullopt;
  }
  return std::max<off_t>(status.st_size - ftello(file_.get()), 0);
}

std::string InputFile::read(size_t count) {
  std::string contents;
  contents.reserve(std::min(count, remaining().value_or(0)));
  std::array<char, 1 << 16> block;
  while (contents.size() < count && !std::feof(file_.get())) {
    const size_t wanted = std::min(block.size(), count - contents.size());
    contents.append(block.data(), std::fread(block.data(), 1, wanted, file_.get()));
    if (std::ferror(file_.get())) fail(errno, "read", path_);
  }
  return contents;
}

std::string read_file(const fs::path &path, size_t max_bytes) {
  InputFile file(path);
  if (file.remaining().value_or(0) <= max_bytes) {
    std::string contents = file.read(max_bytes);
    if (file.read(1).empty()) return contents;
  }
  fail(EFBIG, "read more than " + std::to_string(max_bytes) + " bytes of", path);
}

StagedFile::StagedFile(fs::path destination, std::string_view contents)
    : destination_(std::move(destination)) {
  std::error_code ignored;
  const fs::file_status old = fs::status(destination_, ignored);
  if (fs::is_directory(old)) fail(EISDIR, "write", destination_);
  if (fs::is_other(old)) fail(ENOTSUP, "replace", destination_);
  constexpr int most_links = 40;
  for (int links = 0; fs::is_symlink(fs::symlink_status(destination_, ignored)); ++links) {
    if (links == most_links) fail(ELOOP, "write", destination_);
    destination_ = destination_.parent_path() / fs::read_symlink(destination_);
  }

  // Not mkstemp, whose private permissions would ignore the user's umask.
  std::random_device random;
  staged_ = destination_.parent_path() /
            (std::string(name_prefix) + std::to_string(random()) + std::to_string(random()));
  FILE *file = std::fopen(staged_.c_str(), "wbxe");
  if (!file) fail(errno, "write", destination_);
  if (fs::exists(old)) fs::permissions(staged_, old.permissions() & fs::perms::all, ignored);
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
