// Calls CUDA kernels on the simulator. It checks every access itself, so each buffer is an
// allocation of exactly its size, with no margins. In place of timing a kernel, it estimates.
#include <algorithm>
#include <filesystem>

#include "tools/check/reference/inputs.h"
#include "tools/check/runner/device.h"
#include "tools/check/runner/executor.h"
#include "tools/check/runner/operand_memory.h"

namespace poolgen::core {
namespace {

// The simulator lies beside the runner.
std::string simulator_path() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(simulator::library_file);
}

// The first image's indices, again for each of the others. A whole batch's would take far longer to
// work out than the estimate does.
Tensor repeated_indices(const Problem &problem, size_t number, uint64_t seed) {
  Problem first = problem;
  first.shape.batch = std::min<int64_t>(problem.shape.batch, 1);
  const Tensor image = make_inputs(first, Pattern::noise, seed, 0).at(number);
  Tensor all = zero_tensor(image.type, shape_of(operands_of(problem).items[number], 0));
  // In tensor scope, they count the elements of the earlier images too.
  int64_t step = 0;
  for (const Operand &operand : operands_of(first)) {
    if (problem.op.indices.scope == IndexScope::tensor)
      step = std::max(step, element_count(operand, 0));
  }
  for (int64_t i = 0, earlier = 0; i < all.size(); i += image.size(), earlier += step) {
    image.bytes.copy(&all.bytes[i * element_bytes(all.type)], image.bytes.size());
    for (int64_t j = 0; j < image.size() && earlier > 0; ++j) {
      all.set(i + j, image.get(j) + static_cast<double>(earlier));
    }
  }
  return all;
}

// Boxes and indices decide what a kernel does. Other operands may as well be zeros, which take no
// memory, however large the problem is.
std::optional<Tensor> deciding_input(const Problem &problem, size_t number, int64_t boxes,
                                     uint64_t seed) {
  const Operand operand = operands_of(problem).items[number];
  if (operand.role == Role::rois) {
    Random random(seed);
    return make_boxes(problem, Pattern::noise, random, boxes);
  }
  if (operand.role != Role::indices || operand.is_output) return std::nullopt;
  if (!problem.op.has(Trait::boxes)) return repeated_indices(problem, number, seed);
  return make_inputs(problem, Pattern::noise, seed, boxes).at(number);
}

class SimulatedExecutor : public Executor {
 public:
  std::string model() const override { return device_->model(); }
  bool is_stand_in() const override { return true; }
  bool allows_vast_gaps() const override { return false; }
  poolgen_plan_options plan_options() const override { return device_->plan_options(); }

  std::vector<CallSetup> trials() const override {
    return {{"the simulator", '\x5a'}, {"the simulator, and other bytes in the outputs", '\xff'}};
  }

  CallResult call(const Kernel &kernel, const std::vector<Tensor> &inputs,
                  const CallSetup &trial) override {
    const int64_t boxes = box_count(kernel.problem(), inputs);
    const std::vector<OperandMemory> memories = operand_memories(kernel.sized(), boxes);
    Buffers buffers = allocate(kernel, memories, boxes);
    std::vector<std::string> before;
    for (size_t i = 0; i < memories.size(); ++i) {
      before.push_back(
          memories[i].contents(trial.poison, i < inputs.size() ? &inputs[i] : nullptr));
      upload(buffers.operands[i], before.back());
    }
    upload(buffers.scratch, std::string(buffers.scratch_bytes, trial.poison));
    const DeviceMemory status = allocate("the status", sizeof(int32_t));
    run(kernel, buffers, boxes, status.get());
    device_->wait();

    CallResult result;
    device_->download(&result.status, status, sizeof result.status);
    for (size_t i = 0; i < memories.size(); ++i) {
      const Operand &operand = memories[i].operand();
      std::string after(memories[i].bytes(), '\0');
      if (!after.empty()) device_->download(after.data(), buffers.operands[i], after.size());
      if (operand.is_output) {
        result.outputs.push_back(memories[i].read_output(after.data(), trial.poison));
      } else if (after != before[i]) {
        throw std::runtime_error(std::string("wrote to ") + operand.name + ", an input,");
      }
    }
    return result;
  }

  std::optional<simulator::Estimate> estimate(const Kernel &kernel, int64_t boxes,
                                              uint64_t seed) override {
    const std::vector<OperandMemory> memories = operand_memories(kernel.sized(), boxes);
    const Buffers buffers = allocate(kernel, memories, boxes);
    for (size_t i = 0; i < memories.size(); ++i) {
      if (const std::optional<Tensor> input = deciding_input(kernel.problem(), i, boxes, seed)) {
        upload(buffers.operands[i], memories[i].contents(0, &*input));
      }
    }
    simulator_.require("poolgen_simulator_begin_estimate");
    run(kernel, buffers, boxes, nullptr);
    simulator::Estimate result;
    const int error = simulator_.call("poolgen_simulator_end_estimate", &result);
    device_->wait();  // throws for a launch's fault, and says what it was
    DriverCalls::check("the estimate", error);
    return result;
  }

  Contenders prepare_timing(const std::vector<Kernel> & /*kernels*/,
                            const std::vector<Tensor> & /*inputs*/) override {
    throw std::logic_error("the simulator's own time says nothing");
  }

 private:
  struct Buffers {
    std::vector<DeviceMemory> operands;
    DeviceMemory scratch;
    size_t scratch_bytes = 0;
  };

  // It holds zeros, or is null if it has no bytes.
  DeviceMemory allocate(const char *name, size_t bytes) {
    if (bytes == 0) return nullptr;
    DeviceMemory memory = device_->allocate(bytes);
    simulator_.require("poolgen_simulator_name", memory.get(), name);
    return memory;
  }

  Buffers allocate(const Kernel &kernel, const std::vector<OperandMemory> &memories,
                   int64_t boxes) {
    Buffers buffers;
    for (const OperandMemory &memory : memories) {
      buffers.operands.push_back(allocate(memory.operand().name, memory.bytes()));
    }
    buffers.scratch_bytes = kernel.scratch_bytes(1, boxes);
    buffers.scratch = allocate("scratch", buffers.scratch_bytes);
    return buffers;
  }

  void upload(const DeviceMemory &to, const std::string &from) {
    if (!from.empty()) device_->upload(to, from);
  }

  void run(const Kernel &kernel, const Buffers &buffers, int64_t boxes, void *status) const {
    std::vector<void *> pointers;
    for (const DeviceMemory &operand : buffers.operands) pointers.push_back(operand.get());
    poolgen_run_args args = run_args(pointers, buffers.scratch.get(), buffers.scratch_bytes, boxes);
    args.stream = device_->stream();
    args.device_status = status;
    kernel.run(args);
  }

  std::string path_ = simulator_path();
  DriverCalls simulator_{"simulated", path_.c_str()};
  std::unique_ptr<Device> device_ = open_cuda(path_);
};

}  // namespace

std::unique_ptr<Executor> open_simulator() {
  return std::make_unique<SimulatedExecutor>();
}

}  // namespace poolgen::core
