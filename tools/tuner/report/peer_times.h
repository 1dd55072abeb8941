// Other libraries' times, from what `tools/dev peers --json` prints.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "generator/support/files.h"

namespace poolgen::core {

struct PeerTimes {
  using Layer = std::pair<std::string, int64_t>;       // the canonical line, and the boxes or 0
  using Microseconds = std::map<std::string, double>;  // of each peer at its best setting

  std::string cpu;
  int threads = 1;
  std::map<Layer, Microseconds> layers;
};

// Throws BadInput.
PeerTimes read_peer_times(const fs::path &path);

}  // namespace poolgen::core
