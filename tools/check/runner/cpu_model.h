// The name by which results and tuning files know a CPU.
#pragma once

#include <fstream>
#include <string>

namespace poolgen::core {

// ARM cores have no name in /proc/cpuinfo, only a part number.
inline std::string cpu_model() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const size_t colon = line.find(": ");
    if (colon == std::string::npos) continue;
    std::string value = line.substr(colon + 2);
    if (line.rfind("model name", 0) == 0) return value;
    if (line.rfind("CPU part", 0) == 0) return "AArch64 part " + value;
  }
  return "unknown CPU";
}

}  // namespace poolgen::core
