// What the runner's jobs need from a CPU or a GPU: a guarded call, and calls to time.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/target.h"
#include "tools/check/runner/guarded_buffer.h"
#include "tools/check/runner/kernel.h"
#include "tools/check/simulator/simulator.h"

namespace poolgen::core {

// One way to make a call. Results must not depend on it.
struct CallSetup {
  enum class Threads { one, split, as_asked };

  const char *description;
  char poison;  // what outputs and scratch hold beforehand
  Placement placement = Placement::page_start;
  Threads threads = Threads::one;
  bool needs_guards = true;
};

struct CallResult {
  int32_t status = 0;
  std::vector<Tensor> outputs;
};

// Does something so many times, and returns when it is done.
using Repeat = std::function<void(int64_t times)>;

struct Contenders {
  std::vector<Repeat> kernels;
  Repeat stream;
  std::function<void()> evict;  // takes the operands out of the caches
};

class Executor {
 public:
  virtual ~Executor() = default;

  virtual std::string model() const = 0;
  virtual bool is_stand_in() const = 0;       // a CPU that runs GPU kernels
  virtual bool allows_vast_gaps() const = 0;  // whether untouched memory costs nothing
  virtual poolgen_plan_options plan_options() const = 0;
  virtual std::vector<CallSetup> trials() const = 0;

  // Throws std::runtime_error if the kernel writes where it must not.
  virtual CallResult call(const Kernel &kernel, const std::vector<Tensor> &inputs,
                          const CallSetup &trial) = 0;

  // The kernels are sized to one problem. They must outlive the result.
  virtual Contenders prepare_timing(const std::vector<Kernel> &kernels,
                                    const std::vector<Tensor> &inputs) = 0;

  // What a simulator gives in place of a time.
  virtual std::optional<simulator::Estimate> estimate(const Kernel & /*kernel*/, int64_t /*boxes*/,
                                                      uint64_t /*seed*/) {
    return std::nullopt;
  }
};

std::unique_ptr<Executor> open_cpu(int32_t threads);

// Throws NoDevice.
std::unique_ptr<Executor> open_gpu(Target target);

// For CUDA kernels, on this CPU.
std::unique_ptr<Executor> open_simulator();

}  // namespace poolgen::core
