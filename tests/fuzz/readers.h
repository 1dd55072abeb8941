// What must hold of each of poolgen's readers, whatever it is given. libFuzzer and the everyday
// tests both drive these.
#pragma once

#include <array>
#include <string_view>

namespace poolgen::core {

struct FuzzedReader {
  const char *name;  // also that of its folder of seeds
  // Returns whether the input was accepted. Any exception is a finding.
  bool (*check)(std::string_view input);
};

extern const std::array<FuzzedReader, 5> fuzzed_readers;

}  // namespace poolgen::core
