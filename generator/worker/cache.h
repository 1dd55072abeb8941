// Compiled code kept on disk, found by a digest of everything that went into it. Runs may share a
// cache, and anything may delete from it: a missing, damaged or unwritable entry only costs time.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "generator/support/files.h"

namespace poolgen::core {

// 32 hexadecimal digits that depend on each part and on where it ends.
std::string digest(std::initializer_list<std::string_view> parts);

class Cache {
 public:
  // POOLGEN_CACHE_DIR, or else `poolgen/kernels` under XDG_CACHE_HOME or ~/.cache. Past
  // POOLGEN_CACHE_MAX_MB, the entries used longest ago are deleted. Throws BadInput if that is no
  // number.
  Cache();

  std::optional<std::string> find(const std::string &key) const;
  void store(const std::string &key, std::string_view value) const;

  template <typename Make>
  std::string find_or_make(const std::string &key, const Make &make) const {
    if (std::optional<std::string> found = find(key)) return std::move(*found);
    std::string made = make();
    store(key, made);
    return made;
  }

 private:
  fs::path folder_;  // empty if there is nowhere to keep a cache
  uintmax_t max_blocks_;
};

}  // namespace poolgen::core
