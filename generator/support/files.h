// Whole-file reads, writes that land whole or not at all, temporary folders, and the files that are
// installed with the command. Failures throw std::system_error, naming the path.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace poolgen::core {

namespace fs = std::filesystem;

// A file, pipe or device that is read from its start, a part at a time.
class InputFile {
 public:
  explicit InputFile(fs::path path);

  // The bytes still to come, where that is known without reading them.
  std::optional<size_t> remaining() const;
  // Gives fewer only at the end. Memory is taken as bytes arrive, so `count` may be anything.
  std::string read(size_t count);

 private:
  fs::path path_;
  std::unique_ptr<FILE, int (*)(FILE *)> file_;
};

std::string read_file(const fs::path &path, size_t max_bytes = SIZE_MAX);

// Written beside its destination, which stays as it was until commit(). To replace several files
// together, stage them all and then commit them all. A link is followed, and permissions are kept.
class StagedFile {
 public:
  static constexpr std::string_view name_prefix = ".poolgen-";

  StagedFile(fs::path destination, std::string_view contents);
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

// A new private folder, removed with all that it holds.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir &) = delete;
  TempDir &operator=(const TempDir &) = delete;
  ~TempDir();

  const fs::path &path() const { return path_; }

 private:
  fs::path path_;
};

// A helper program, such as `poolgen-compile`. Helpers lie in ../libexec/poolgen from the running
// program, in the build tree and when installed, so a prefix can be moved.
fs::path helper_path(std::string_view name);

// Where running `name` would find it: through PATH, unless it has a slash.
std::optional<fs::path> find_program(const std::string &name);

}  // namespace poolgen::core
