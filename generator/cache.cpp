#include "generator/cache.h"

#include <cstdlib>
#include <system_error>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace poolgen::core {
namespace {

constexpr size_t digest_length = 32;

fs::path folder_in(const char *variable) {
  const char *value = std::getenv(variable);
  return value ? value : "";
}

fs::path cache_folder() {
  if (fs::path chosen = folder_in("POOLGEN_CACHE_DIR"); !chosen.empty()) return chosen;
  if (const fs::path xdg = folder_in("XDG_CACHE_HOME"); xdg.is_absolute()) {
    return xdg / "poolgen/kernels";
  }
  const fs::path home = folder_in("HOME");
  return home.empty() ? home : home / ".cache/poolgen/kernels";
}

}  // namespace

std::string digest(std::initializer_list<std::string_view> parts) {
  std::string joined;
  for (const std::string_view part : parts) {
    joined.append(std::to_string(part.size())).append(":").append(part);
  }
  XXH128_canonical_t hash;
  XXH128_canonicalFromHash(&hash, XXH3_128bits(joined.data(), joined.size()));
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : hash.digest) text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

Cache::Cache() : folder_(cache_folder()) {}

// An entry is a digest of its key and value, and then the value.
std::optional<std::string> Cache::find(const std::string &key) const {
  if (folder_.empty()) return std::nullopt;
  std::string entry;
  try {
    entry = read_file(folder_ / key);
  } catch (const std::system_error &) {
    return std::nullopt;
  }
  if (entry.size() < digest_length) return std::nullopt;
  std::string value = entry.substr(digest_length);
  if (entry.compare(0, digest_length, digest({key, value})) != 0) return std::nullopt;
  return value;
}

void Cache::store(const std::string &key, std::string_view value) const {
  if (folder_.empty()) return;
  try {
    fs::create_directories(folder_);
    write_file_atomically(folder_ / key, digest({key, value}).append(value));
  } catch (const std::system_error &) {
    return;  // the next run compiles it again
  }
}

}  // namespace poolgen::core
