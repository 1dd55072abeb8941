#include "tools/tuner/tuning_store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>
#include <utility>

#include "generator/support/bad_input.h"

namespace poolgen::core {
namespace {

// The file itself is replaced at each save, so the lock is on its folder. Where a file system has
// no such locks, a save goes ahead without.
class FolderLock {
 public:
  explicit FolderLock(const fs::path &folder)
      : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    flock(descriptor_, LOCK_EX);
  }
  FolderLock(const FolderLock &) = delete;
  FolderLock &operator=(const FolderLock &) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace

TuningStore::TuningStore(const fs::path &path) : path_(path) {
  try {
    real_path_ = writable_file(path);
    reload();
    if (text_.empty()) update([](Tuning &) {});
  } catch (const std::system_error &error) {
    throw BadInput(error.what());
  }
}

void TuningStore::update(const std::function<void(Tuning &)> &change) {
  const FolderLock lock(real_path_.parent_path());
  reload();
  change(tuning_);
  std::string text = format_tuning(tuning_);
  check_tuning_limits(text, path_.string());
  if (text != text_) write_file_atomically(real_path_, text);
  text_ = std::move(text);
}

// If the file has gone, the next save brings back all that it held.
void TuningStore::reload() {
  std::string text = fs::exists(real_path_) ? read_file(real_path_, max_tuning_bytes) : "";
  if (text != text_ && !text.empty()) tuning_ = parse_tuning(text, path_.string());
  text_ = std::move(text);
}

}  // namespace poolgen::core
