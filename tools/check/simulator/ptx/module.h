// Loads PTX text, as cuModuleLoadData does.
#pragma once

#include <string>
#include <vector>

#include "tools/check/simulator/global_memory.h"
#include "tools/check/simulator/kernel.h"

namespace poolgen::simulator {

class Module {
 public:
  // `capability` is the device's, such as 90. Throws a Fault for text that is not understood.
  Module(std::string text, int capability, GlobalMemory &memory);
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;
  ~Module();

  const Kernel &kernel(std::string_view name) const;

 private:
  void load(int capability);
  void free_variables();

  std::string text_;  // which the kernels point into
  GlobalMemory &memory_;
  std::vector<uint64_t> variables_;  // their addresses
  std::vector<Kernel> kernels_;
};

}  // namespace poolgen::simulator
