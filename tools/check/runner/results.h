// What the runner finds out about a kernel. The harness hands these on to its callers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/target.h"
#include "tools/check/reference/tensor.h"
#include "tools/check/simulator/simulator.h"

namespace poolgen::core {

enum class Outcome : int32_t {
  passed,
  failed,     // a wrong answer, a crash, a hang, or a kernel that did not compile
  no_device,  // the runner's machine has no such GPU, or lacks the target's instructions
};

struct Timing {
  double min_seconds = 0;  // of one call
  double median_seconds = 0;
};

struct KernelResult {
  Outcome outcome = Outcome::passed;
  std::string message;    // why, unless it passed
  Target target{};        // that it was compiled for
  std::string schedule;   // the one that was compiled, in its one-line form
  std::string device;     // the model of the CPU or GPU that ran it
  bool emulated = false;  // its times then say nothing about real hardware

  // Of a kernel that has many sizes.
  std::string size;  // at which it failed, or at which alone it was tried
  int64_t sizes_tried = 0;

  // From a run. POOLGEN_BAD_BOX and POOLGEN_BAD_INDEX still pass, with outputs and a message.
  int32_t status = 0;
  std::vector<Tensor> outputs;  // in operands_of's order

  // From a benchmark.
  Timing kernel;
  Timing stream;             // of reading the inputs once and writing the outputs once
  int64_t bytes = 0;         // of all operands
  int64_t instructions = 0;  // of one call, if they were counted in place of timing it
  std::optional<simulator::Estimate> estimate;  // from the simulator, in place of the timings
};

inline KernelResult failure(std::string message, Outcome outcome = Outcome::failed) {
  KernelResult result;
  result.outcome = outcome;
  result.message = std::move(message);
  return result;
}

}  // namespace poolgen::core
