// Whole-file reads, writes that land whole or not at all, temporary folders, and the files that are
// installed with the command. Failures throw std::system_error, naming the path.
#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace poolgen::core {

namespace fs = std::filesystem;

// Gives fewer bytes only at the end. Memory is taken as bytes arrive, so `count` may be anything.
void append_from(std::istream &in, size_t count, std::string &bytes);

std::string read_file(const fs::path &path, size_t max_bytes = SIZE_MAX);

// Written beside its destination, which stays as it was until commit(). To replace several files
// together, stage them all and then commit them all. A link is followed, and permissions are kept.
class StagedFile {
 public:
  static constexpr std::string_view name_prefix = ".poolgen-";

  StagedFile(fs::path destination, std::string_view contents, std::string_view more = {});
  StagedFile(const StagedFile &) = delete;
  StagedFile &operator=(const StagedFile &) = delete;
  ~StagedFile();

  void commit();

 private:
  fs::path destination_;
  fs::path staged_;
};

void write_file_atomically(const fs::path &path, std::string_view contents);

// Checks, before slow work, that its result can be written, and creates the folder for it. Returns
// the absolute path, past any links.
fs::path writable_file(const fs::path &path);

// A new private folder under TMPDIR, removed with all that it holds. Throws BadInput.
class TempDir {
 public:
  TempDir();
  // In `parent` instead, so that its files can be renamed into that. Throws std::system_error.
  explicit TempDir(const fs::path &parent);
  TempDir(const TempDir &) = delete;
  TempDir &operator=(const TempDir &) = delete;
  ~TempDir();

  const fs::path &path() const { return path_; }

 private:
  fs::path path_;
};

// A file in memory, which even a kill cannot leave behind. Only this process can open its path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view contents = {});
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile();

  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_;
};

// A helper program, such as `poolgen-compile`. Helpers lie in ../libexec/poolgen from the running
// program, in the build tree and when installed, so a prefix can be moved.
fs::path helper_path(std::string_view name);

// Where running `name` would find it: through PATH, unless it has a slash.
std::optional<fs::path> find_program(const std::string &name);

}  // namespace poolgen::core
