#include "tools/check/runner/operand_memory.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace poolgen::core {
namespace {

// No page is larger, so the rest of a gap can be left to guard pages, and need never exist.
constexpr size_t edge_bytes = size_t{64} << 10;

std::array<OperandMemory::Range, 2> edges_of(const OperandMemory::Range &gap) {
  const size_t first_end = std::min(gap.begin + edge_bytes, gap.end);
  return {{{gap.begin, first_end}, {gap.end - std::min(edge_bytes, gap.end - first_end), gap.end}}};
}

}  // namespace

OperandMemory::OperandMemory(const Operand &operand, const Strides &strides, int64_t boxes)
    : operand_(operand), shape_(shape_of(operand, boxes)) {
  if (element_count(operand, boxes) == 0) return;
  const size_t width = element_bytes(operand.type);
  piece_bytes_ = width * (shape_.empty() ? 1 : shape_.back());
  int axis = operand.rank - 2;
  for (; axis >= 0 && (strides.empty() || strides[axis] * width == piece_bytes_); --axis) {
    piece_bytes_ *= shape_[axis];
  }
  pieces_ = {0};
  for (; axis >= 0; --axis) {
    const size_t inner = pieces_.size();
    for (size_t i = 0; i < inner * (shape_[axis] - 1); ++i) {
      pieces_.push_back(pieces_[i] + strides[axis] * width);
    }
  }
  std::vector<size_t> starts = pieces_;
  std::sort(starts.begin(), starts.end());
  for (const size_t start : starts) {
    if (start > bytes_) gaps_.push_back({bytes_, start});
    overlaps_ = overlaps_ || start < bytes_;
    bytes_ = start + piece_bytes_;
  }
}

void OperandMemory::fill(char *memory, char poison, const Tensor *input) const {
  const char junk = input == nullptr || poison == '\xff' ? poison : '\x7f';
  for (const Range &gap : gaps_) {
    for (const Range &edge : edges_of(gap)) std::fill(memory + edge.begin, memory + edge.end, junk);
  }
  for (size_t i = 0; i < pieces_.size(); ++i) {
    if (input == nullptr) {
      std::memset(memory + pieces_[i], poison, piece_bytes_);
    } else {
      input->bytes.copy(memory + pieces_[i], piece_bytes_, i * piece_bytes_);
    }
  }
}

Tensor OperandMemory::read_output(const char *memory, char poison) const {
  for (const Range &gap : gaps_) {
    for (const Range &edge : edges_of(gap)) {
      const char *changed = std::find_if(memory + edge.begin, memory + edge.end,
                                         [&](char byte) { return byte != poison; });
      if (changed == memory + edge.end) continue;
      throw std::runtime_error("wrote byte " + std::to_string(changed - memory) + " of " +
                               operand_.name + ", in a gap,");
    }
  }
  return gather(memory);
}

Tensor OperandMemory::as_stored(Tensor input) const {
  if (!overlaps_) return input;
  std::string memory(bytes_, '\0');
  fill(memory.data(), 0, &input);
  return gather(memory.data());
}

Tensor OperandMemory::gather(const char *memory) const {
  Tensor tensor{operand_.type, shape_, {}};
  tensor.bytes.reserve(pieces_.size() * piece_bytes_);
  for (const size_t start : pieces_) tensor.bytes.append(memory + start, piece_bytes_);
  return tensor;
}

std::vector<OperandMemory> operand_memories(const SizedProblem &sized, int64_t boxes) {
  std::vector<OperandMemory> memories;
  for (const Operand &operand : operands_of(sized.problem)) {
    memories.emplace_back(operand, sized.strides[memories.size()], boxes);
  }
  return memories;
}

}  // namespace poolgen::core
