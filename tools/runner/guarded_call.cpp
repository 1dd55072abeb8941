// Lays out one call's buffers as a trial asks.
#include "tools/runner/guarded_call.h"

#include <cstring>

namespace poolgen::core {

GuardedCall::GuardedCall(const Kernel &kernel, const std::vector<Tensor> &inputs,
                         const CallSetup &trial)
    : kernel_(kernel), trial_(trial), boxes_(box_count(kernel.problem(), inputs)) {
  for (const Operand &operand : operands_of(kernel.problem())) {
    GuardedBuffer &buffer =
        add_poisoned(operand.name, bytes_of(operand, boxes_), element_bytes(operand.type));
    if (!operand.is_output) {
      inputs.at(operands_.size()).bytes.copy(buffer.data(), buffer.size());
      buffer.make_read_only();
    }
    operands_.push_back(buffer.data());
  }
}

poolgen_run_args GuardedCall::args_with_new_scratch(size_t bytes) {
  return run_args(
      operands_,
      bytes == 0 ? nullptr : add_poisoned("scratch", bytes, kernel_.scratch_element_size()).data(),
      bytes, boxes_);
}

std::vector<Tensor> GuardedCall::checked_outputs() const {
  for (const GuardedBuffer &buffer : buffers_) {
    if (const auto stray = buffer.find_stray_write()) throw std::runtime_error(*stray);
  }
  std::vector<Tensor> outputs;
  auto buffer = buffers_.begin();
  for (const Operand &operand : operands_of(kernel_.problem())) {
    if (operand.is_output) {
      outputs.push_back(
          {operand.type, shape_of(operand, boxes_), {buffer->data(), buffer->size()}});
    }
    ++buffer;
  }
  return outputs;
}

GuardedBuffer &GuardedCall::add_poisoned(const char *name, size_t bytes, size_t element_size) {
  GuardedBuffer &buffer =
      buffers_.emplace_back(name, bytes, kernel_.alignment(element_size), trial_.placement);
  std::memset(buffer.data(), trial_.poison, bytes);
  return buffer;
}

}  // namespace poolgen::core
