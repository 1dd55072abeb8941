// Calls GPU kernels. A device has no guard pages, so each buffer lies between margins of a known
// pattern, and all of it comes back afterwards to be checked.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "tools/check/runner/device.h"
#include "tools/check/runner/executor.h"
#include "tools/check/runner/guarded_call.h"

namespace poolgen::core {
namespace {

constexpr size_t margin_bytes = size_t{64} << 10;

class MarginedBuffer {
 public:
  MarginedBuffer(Device &device, std::string name, const std::string &contents, size_t shift)
      : device_(device),
        name_(std::move(name)),
        lead_(margin_bytes + shift),
        size_(contents.size()) {
    const std::string image =
        std::string(lead_, canary) + contents + std::string(margin_bytes, canary);
    whole_ = device.allocate(image.size());
    device.upload(whole_, image);
    if (size_ > 0) inside_ = device.part_of(whole_, lead_, size_);
  }

  void *pointer() const { return inside_.get(); }

  std::string checked_contents() const {
    std::string image(lead_ + size_ + margin_bytes, '\0');
    device_.download(image.data(), whole_, image.size());
    size_t changed = image.find_first_not_of(canary);
    if (changed >= lead_) changed = image.find_first_not_of(canary, lead_ + size_);
    if (changed != std::string::npos) {
      throw std::runtime_error(
          "wrote " + describe_offset(name_, size_, static_cast<ptrdiff_t>(changed - lead_)));
    }
    return image.substr(lead_, size_);
  }

 private:
  Device &device_;
  std::string name_;
  size_t lead_;
  size_t size_;
  DeviceMemory whole_;
  DeviceMemory inside_;
};

std::string contents_of(const OperandMemory &memory, const std::vector<Tensor> &inputs,
                        size_t number, char poison) {
  return memory.contents(poison, memory.operand().is_output ? nullptr : &inputs.at(number));
}

class GpuExecutor : public Executor {
 public:
  explicit GpuExecutor(std::unique_ptr<Device> device) : device_(std::move(device)) {}

  std::string model() const override { return device_->model(); }
  bool is_stand_in() const override { return device_->is_cpu(); }
  bool allows_vast_gaps() const override { return false; }
  poolgen_plan_options plan_options() const override { return device_->plan_options(); }

  std::vector<CallSetup> trials() const override {
    const CallSetup shifted{"buffers between margins", '\x5a', Placement::misaligned};
    if (!device_->is_cpu()) return {shifted, {"aligned buffers between margins", '\xff'}};
    return {{"buffers that end at a guard page", '\xa5', Placement::page_end},
            {"buffers that start at a guard page", '\xff', Placement::page_start},
            shifted};
  }

  CallResult call(const Kernel &kernel, const std::vector<Tensor> &inputs,
                  const CallSetup &trial) override {
    return device_->is_cpu() && trial.placement != Placement::misaligned
               ? call_in_host_memory(kernel, inputs, trial)
               : call_between_margins(kernel, inputs, trial);
  }

  // The streaming loop is a copy that moves as many bytes, half of them in and half out.
  Contenders prepare_timing(const std::vector<Kernel> &kernels,
                            const std::vector<Tensor> &inputs) override {
    struct Buffers {
      std::vector<DeviceMemory> owned;
      std::map<OperandStrides, std::vector<void *>> operands;
    };
    const auto buffers = std::make_shared<Buffers>();
    const auto allocate = [&](size_t bytes) {
      return buffers->owned.emplace_back(device_->allocate(std::max<size_t>(bytes, 1)));
    };
    const int64_t boxes = box_count(kernels.front().problem(), inputs);
    size_t total = 0;
    for (const Operand &operand : operands_of(kernels.front().problem())) {
      total += bytes_of(operand, boxes);
    }
    Contenders contenders;
    for (const Kernel &kernel : kernels) {
      std::vector<void *> &operands = buffers->operands[kernel.sized().strides];
      const std::vector<OperandMemory> memories = operand_memories(kernel.sized(), boxes);
      for (size_t i = operands.size(); i < memories.size(); ++i) {
        const DeviceMemory memory = allocate(memories[i].bytes());
        if (i < inputs.size() && memories[i].bytes() > 0) {
          device_->upload(memory, contents_of(memories[i], inputs, i, 0));
        }
        operands.push_back(memory.get());
      }
      const size_t scratch = kernel.scratch_bytes(1, boxes);
      poolgen_run_args args = run_args(operands, allocate(scratch).get(), scratch, boxes);
      args.stream = device_->stream();
      contenders.kernels.emplace_back([this, &kernel, args, buffers](int64_t times) {
        while (times-- > 0) kernel.run(args);
        device_->wait();
      });
    }
    const size_t half = std::max<size_t>(total / 2, 1);
    contenders.stream = [this, half, from = allocate(half), to = allocate(half)](int64_t times) {
      while (times-- > 0) device_->queue_copy(to, from, half);
      device_->wait();
    };
    contenders.evict = [this] { displace_caches(); };
    return contenders;
  }

 private:
  // A GPU's caches cannot be flushed, so this copies more than they hold.
  void displace_caches() {
    constexpr size_t bytes = size_t{128} << 20;
    for (DeviceMemory &memory : ballast_) {
      if (!memory) memory = device_->allocate(bytes);
    }
    device_->queue_copy(ballast_[0], ballast_[1], bytes);
    device_->wait();
  }

  int32_t run_and_wait(const Kernel &kernel, poolgen_run_args args) {
    int32_t status = POOLGEN_OK;
    const MarginedBuffer word(*device_, "the status", std::string(sizeof(status), '\0'), 0);
    args.stream = device_->stream();
    args.device_status = word.pointer();
    kernel.run(args);
    device_->wait();
    word.checked_contents().copy(reinterpret_cast<char *>(&status), sizeof(status));
    return status;
  }

  CallResult call_between_margins(const Kernel &kernel, const std::vector<Tensor> &inputs,
                                  const CallSetup &trial) {
    const bool shifts = trial.placement == Placement::misaligned && device_->allows_any_offset();
    const auto make_buffer = [&](const char *name, const std::string &contents, size_t element) {
      return MarginedBuffer(*device_, name, contents, shifts ? kernel.alignment(element) : 0);
    };
    const int64_t boxes = box_count(kernel.problem(), inputs);
    const std::vector<OperandMemory> memories = operand_memories(kernel.sized(), boxes);
    std::vector<std::string> before;
    std::vector<MarginedBuffer> buffers;
    std::vector<void *> pointers;
    for (const OperandMemory &memory : memories) {
      before.push_back(contents_of(memory, inputs, before.size(), trial.poison));
      buffers.push_back(
          make_buffer(memory.operand().name, before.back(), element_bytes(memory.operand().type)));
      pointers.push_back(buffers.back().pointer());
    }
    const size_t scratch_bytes = kernel.scratch_bytes(1, boxes);
    const MarginedBuffer scratch = make_buffer("scratch", std::string(scratch_bytes, trial.poison),
                                               kernel.scratch_element_size());

    CallResult result;
    result.status =
        run_and_wait(kernel, run_args(pointers, scratch.pointer(), scratch_bytes, boxes));
    scratch.checked_contents();
    for (size_t i = 0; i < memories.size(); ++i) {
      const Operand &operand = memories[i].operand();
      const std::string contents = buffers[i].checked_contents();
      if (operand.is_output) {
        result.outputs.push_back(memories[i].read_output(contents.data(), trial.poison));
      } else if (contents != before[i]) {
        throw std::runtime_error(std::string("wrote to ") + operand.name + ", an input,");
      }
    }
    return result;
  }

  CallResult call_in_host_memory(const Kernel &kernel, const std::vector<Tensor> &inputs,
                                 const CallSetup &trial) {
    GuardedCall call(kernel, inputs, trial);
    poolgen_run_args args = call.args_with_new_scratch(1);
    std::vector<DeviceMemory> borrowed;
    std::vector<void *> pointers;
    for (const GuardedBuffer &buffer : call.buffers()) {
      borrowed.push_back(buffer.size() == 0 ? nullptr
                                            : device_->borrow(buffer.data(), buffer.size()));
      pointers.push_back(borrowed.back().get());
    }
    args.operands = pointers.data();
    if (args.scratch != nullptr) args.scratch = pointers.back();
    const int32_t status = run_and_wait(kernel, args);
    for (size_t i = inputs.size(); i < args.operand_count; ++i) {  // a driver may work on a copy
      const GuardedBuffer &output = call.buffers()[i];
      if (borrowed[i]) device_->download(output.data(), borrowed[i], output.size());
    }
    return {status, call.checked_outputs()};
  }

  std::unique_ptr<Device> device_;
  std::array<DeviceMemory, 2> ballast_;
};

}  // namespace

std::unique_ptr<Executor> open_gpu(Target target) {
  return std::make_unique<GpuExecutor>(target == Target::cuda ? open_cuda() : open_opencl());
}

}  // namespace poolgen::core
