// A dense tensor that owns its elements: what the reference computes on, the runner sends and
// receives, and a .npy file holds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/problem/operands.h"

namespace poolgen::core {

struct Tensor {
  DataType type = DataType::f32;
  std::vector<int64_t> shape;  // in memory order, outermost first
  std::string bytes;           // little-endian

  int64_t size() const { return static_cast<int64_t>(bytes.size()) / element_bytes(type); }

  // Elements as doubles, which hold every value of every type but indices beyond 2^53.
  double get(int64_t offset) const;
  std::vector<double> values() const;

  // Rounds to the nearest value of a float type. Integers wrap, so -1 stores the index *none*.
  void set(int64_t offset, double value);
};

Tensor zero_tensor(DataType type, std::vector<int64_t> shape);
Tensor tensor_of(DataType type, std::vector<int64_t> shape, const std::vector<double> &values);

// The distance between neighbouring f16 or bf16 values at a finite value.
double last_place_of_half(DataType type, double value);

std::vector<int64_t> shape_of(const Operand &operand, int64_t boxes);

// "1x64x112x112", or "scalar".
std::string format_shape(const std::vector<int64_t> &shape);

// The number of boxes in a problem's inputs, which are in operands_of's order; 0 without `rois`.
int64_t box_count(const Problem &problem, const std::vector<Tensor> &inputs);

// Throws std::invalid_argument unless they have their operands' types and shapes.
void check_inputs(const Problem &problem, const std::vector<Tensor> &inputs);

}  // namespace poolgen::core
