#include "generator/worker/cache.h"

#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <tuple>
#include <vector>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "generator/support/bad_input.h"

namespace poolgen::core {
namespace {

constexpr size_t digest_length = 32;
constexpr std::string_view digits = "0123456789abcdef";
constexpr const char *entry_suffix = ".poolgen_kernel";
constexpr uint32_t default_megabytes = 1024;
constexpr uintmax_t block_bytes = 4096;

// This file has a byte for each block that the entries take. Runs append to it without a lock, so
// only one that finds it too long has to list the folder.
constexpr const char *tally_name = ".poolgen_tally";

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

uintmax_t cache_blocks() {
  const char *value = std::getenv("POOLGEN_CACHE_MAX_MB");
  const std::string_view text = value ? value : "";
  uint32_t megabytes = default_megabytes;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), megabytes);
  if (!text.empty() && (error != std::errc() || end != text.data() + text.size())) {
    throw BadInput("POOLGEN_CACHE_MAX_MB=" + std::string(text) +
                   ": write a whole number of megabytes, such as 1024");
  }
  return megabytes * ((1 << 20) / block_bytes);
}

uintmax_t blocks_for(uintmax_t bytes) {
  return bytes / block_bytes + 1;
}

// An entry, or the part of one that a killed run left. The folder may hold other people's files.
bool is_ours(const std::string &name) {
  return name.rfind(StagedFile::name_prefix, 0) == 0 || fs::path(name).extension() == entry_suffix;
}

// Deletes the entries that were used longest ago, and returns how many blocks are left.
uintmax_t evict_down_to(uintmax_t most_blocks, const fs::path &folder) {
  std::vector<std::tuple<time_t, long, uintmax_t, fs::path>> entries;
  for (const fs::path &path : fs::directory_iterator(folder)) {
    struct stat status{};
    if (!is_ours(path.filename()) || lstat(path.c_str(), &status) != 0) continue;
    if (!S_ISREG(status.st_mode)) continue;
    entries.emplace_back(status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size, path);
  }
  std::sort(entries.rbegin(), entries.rend());
  uintmax_t kept = 0;
  std::error_code ignored;
  for (const auto &[seconds, nanoseconds, bytes, path] : entries) {
    if (kept + blocks_for(bytes) <= most_blocks) {
      kept += blocks_for(bytes);
    } else {
      fs::remove(path, ignored);
    }
  }
  return kept;
}

}  // namespace

std::string digest(std::initializer_list<std::string_view> parts) {
  std::string joined;
  for (const std::string_view part : parts) {
    joined.append(std::to_string(part.size())).append(":").append(part);
  }
  XXH128_canonical_t hash;
  XXH128_canonicalFromHash(&hash, XXH3_128bits(joined.data(), joined.size()));
  std::string text;
  for (const unsigned char byte : hash.digest) text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

Cache::Cache() : folder_(cache_folder()), max_blocks_(cache_blocks()) {}

// An entry is a digest of its key and value, and then the value.
std::optional<std::string> Cache::find(const std::string &key) const {
  if (folder_.empty()) return std::nullopt;
  std::string entry;
  try {
    entry = read_file(folder_ / (key + entry_suffix), max_blocks_ * block_bytes);
  } catch (const std::system_error &) {
    return std::nullopt;
  }
  if (entry.size() < digest_length) return std::nullopt;
  std::string value = entry.substr(digest_length);
  if (entry.compare(0, digest_length, digest({key, value})) != 0) return std::nullopt;
  std::error_code read_only;
  fs::last_write_time(folder_ / (key + entry_suffix), fs::file_time_type::clock::now(), read_only);
  return value;
}

void Cache::store(const std::string &key, std::string_view value) const {
  const uintmax_t blocks = blocks_for(digest_length + value.size());
  if (folder_.empty() || blocks > max_blocks_ / 2) return;
  try {
    fs::create_directories(folder_);
    write_file_atomically(folder_ / (key + entry_suffix), digest({key, value}).append(value));

    const fs::path tally = folder_ / tally_name;
    const bool was_counted = fs::exists(tally);
    std::ofstream(tally, std::ios::app) << std::string(blocks, '.');
    if (!was_counted || fs::file_size(tally) > max_blocks_) {
      fs::resize_file(tally, evict_down_to(max_blocks_ - max_blocks_ / 4, folder_));
    }
  } catch (const std::system_error &) {
    return;  // the next run compiles it again
  }
}

}  // namespace poolgen::core
