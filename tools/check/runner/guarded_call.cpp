// Lays out one call's buffers as a trial asks.
#include "tools/check/runner/guarded_call.h"

#include <cstring>

namespace poolgen::core {

GuardedCall::GuardedCall(const Kernel &kernel, const std::vector<Tensor> &inputs,
                         const CallSetup &trial)
    : kernel_(kernel),
      trial_(trial),
      boxes_(box_count(kernel.problem(), inputs)),
      memories_(operand_memories(kernel.sized(), boxes_)) {
  for (const OperandMemory &memory : memories_) {
    const Operand &operand = memory.operand();
    GuardedBuffer &buffer = add(operand.name, memory.bytes(), element_bytes(operand.type));
    memory.fill(buffer.data(), trial.poison,
                operand.is_output ? nullptr : &inputs.at(operands_.size()));
    if (!operand.is_output) buffer.make_read_only();
    operands_.push_back(buffer.data());
  }
}

void GuardedCall::guard_gaps() {
  for (size_t i = 0; i < memories_.size(); ++i) {
    if (!memories_[i].operand().is_output) continue;
    for (const auto &[begin, end] : memories_[i].gaps()) buffers_[i].guard_pages_within(begin, end);
  }
}

poolgen_run_args GuardedCall::args_with_new_scratch(int32_t threads) {
  const size_t bytes = kernel_.scratch_bytes(threads, boxes_);
  void *scratch = nullptr;
  if (bytes > 0) {
    scratch = std::memset(add("scratch", bytes, kernel_.scratch_element_size()).data(),
                          trial_.poison, bytes);
  }
  return run_args(operands_, scratch, bytes, boxes_);
}

std::vector<Tensor> GuardedCall::checked_outputs() {
  for (const GuardedBuffer &buffer : buffers_) {
    if (const auto stray = buffer.find_stray_write()) throw std::runtime_error(*stray);
  }
  std::vector<Tensor> outputs;
  for (size_t i = 0; i < memories_.size(); ++i) {
    if (!memories_[i].operand().is_output) continue;
    if (!memories_[i].gaps().empty()) buffers_[i].make_read_only();
    outputs.push_back(memories_[i].read_output(buffers_[i].data(), trial_.poison));
  }
  return outputs;
}

GuardedBuffer &GuardedCall::add(const char *name, size_t bytes, size_t element_size) {
  return buffers_.emplace_back(name, bytes, kernel_.alignment(element_size), trial_.placement);
}

}  // namespace poolgen::core
