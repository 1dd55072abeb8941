// A tuning file that is being written. Each save replaces the file in one step, and keeps the
// entries that other runs have saved there meanwhile, so shards can share a file.
#pragma once

#include <functional>
#include <string>

#include "generator/manifest/tuning_file.h"

namespace poolgen::core {

// Throws BadInput if the file is damaged, newer or not a tuning file, and leaves it as it is.
class TuningStore {
 public:
  // Creates a missing file, and checks that an existing one can be replaced.
  explicit TuningStore(const fs::path &path);

  const Tuning &tuning() const { return tuning_; }

  // Applies `change` to the file's latest contents.
  void update(const std::function<void(Tuning &)> &change);

 private:
  void reload();

  fs::path path_;
  fs::path real_path_;  // past any links, which a rename would replace
  std::string text_;
  Tuning tuning_;
};

}  // namespace poolgen::core
