// How a tensor lies in the memory that a kernel gets: in one piece, or with strides in many, and
// then with gaps between them that are none of the kernel's business.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/check/reference/sizes.h"
#include "tools/check/reference/tensor.h"

namespace poolgen::core {

class OperandMemory {
 public:
  struct Range {
    size_t begin;
    size_t end;
  };

  OperandMemory(const Operand &operand, const Strides &strides, int64_t boxes);

  const Operand &operand() const { return operand_; }
  size_t bytes() const { return bytes_; }  // from its first element to its last
  const std::vector<Range> &gaps() const { return gaps_; }

  // Sets every byte, but for the middle of a vast gap. Inputs' gaps hold NaN or a great number.
  void fill(char *memory, char poison, const Tensor *input) const;
  std::string contents(char poison, const Tensor *input) const {
    std::string memory(bytes_, poison);
    fill(memory.data(), poison, input);
    return memory;
  }

  // What a kernel finds after `fill`, which differs where an input's elements share addresses.
  Tensor as_stored(Tensor input) const;

  // Throws std::runtime_error if a gap is no longer as `fill` left it.
  Tensor read_output(const char *memory, char poison) const;

 private:
  Tensor gather(const char *memory) const;

  Operand operand_;
  std::vector<int64_t> shape_;
  std::vector<size_t> pieces_;  // where each starts, in the tensor's order
  size_t piece_bytes_ = 0;
  size_t bytes_ = 0;
  bool overlaps_ = false;
  std::vector<Range> gaps_;
};

// In operands_of's order.
std::vector<OperandMemory> operand_memories(const SizedProblem &sized, int64_t boxes);

}  // namespace poolgen::core
