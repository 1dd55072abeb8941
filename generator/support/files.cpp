#include "generator/support/files.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <system_error>
#include <utility>

#include "generator/support/bad_input.h"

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

void append_from(std::istream &in, size_t count, std::string &bytes) {
  std::array<char, 1 << 16> block;
  for (; count > 0 && in; count -= in.gcount()) {
    in.read(block.data(), static_cast<std::streamsize>(std::min(block.size(), count)));
    bytes.append(block.data(), in.gcount());
  }
}

std::string read_file(const fs::path &path, size_t max_bytes) {
  std::ifstream file(path);
  std::string contents;
  append_from(file, max_bytes, contents);
  if (file.peek() != EOF)
    fail(EFBIG, "read more than " + std::to_string(max_bytes) + " bytes of", path);
  if (!file.eof()) fail(errno, "read", path);
  return contents;
}

StagedFile::StagedFile(fs::path destination, std::string_view contents, std::string_view more)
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
  const auto put = [file](std::string_view part) {
    return part.empty() || std::fwrite(part.data(), part.size(), 1, file) == 1;
  };
  const bool written = put(contents) && put(more);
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
  const char *chosen = std::getenv("TMPDIR");
  const fs::path folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string name = fs::absolute(folder / "poolgen-XXXXXX");
  if (!mkdtemp(name.data())) {
    throw BadInput("cannot make temporary files in " + folder.string() + ": " +
                   std::generic_category().message(errno) + "; set TMPDIR to a writable folder");
  }
  path_ = name;
}

TempDir::TempDir(const fs::path &parent) {
  std::string name = fs::absolute(parent / StagedFile::name_prefix).string() + "XXXXXX";
  if (!mkdtemp(name.data())) fail(errno, "write in", parent);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

MemoryFile::MemoryFile(std::string_view contents)
    : descriptor_(memfd_create("poolgen", MFD_CLOEXEC)) {
  if (descriptor_ < 0 || !(std::ofstream(path()) << contents << std::flush))
    fail(errno, "write", "a file in memory");
}

MemoryFile::~MemoryFile() {
  close(descriptor_);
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
