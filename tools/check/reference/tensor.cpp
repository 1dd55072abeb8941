// Converts between doubles and the stored form of each element type.
#include "tools/check/reference/tensor.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <utility>

#include "runtime/problem/text.h"

namespace poolgen::core {
namespace {

// A 16-bit float: a sign, then the exponent, then `fraction_bits`.
struct HalfFormat {
  int fraction_bits;

  int bias() const { return (1 << (14 - fraction_bits)) - 1; }
  int infinity() const { return 0x7fff >> fraction_bits << fraction_bits; }

  // The exponent of the distance between neighbouring values of this magnitude.
  int step_exponent(double magnitude) const {
    return std::max(std::ilogb(magnitude), 1 - bias()) - fraction_bits;
  }

  double decode(uint16_t bits) const {
    const double sign = (bits & 0x8000) != 0 ? -1 : 1;
    const int rest = bits & 0x7fff;
    if (rest > infinity()) return std::copysign(std::numeric_limits<double>::quiet_NaN(), sign);
    if (rest == infinity()) return sign * std::numeric_limits<double>::infinity();
    const int binade = std::max(rest >> fraction_bits, 1) - 1;
    return sign * std::ldexp(rest - (binade << fraction_bits), binade + 1 - bias() - fraction_bits);
  }

  uint16_t encode(double value) const {
    int rest = infinity();
    if (std::isnan(value)) {
      rest |= 1 << (fraction_bits - 1);
    } else if (std::isfinite(value)) {
      const int step = step_exponent(value);
      const int steps = static_cast<int>(std::nearbyint(std::ldexp(std::abs(value), -step)));
      const int binade = step + fraction_bits + bias() - 1;
      rest = std::min(rest, (binade << fraction_bits) + steps);
    }
    return static_cast<uint16_t>(rest | (std::signbit(value) ? 0x8000 : 0));
  }
};

HalfFormat half_format(DataType type) {
  return {type == DataType::f16 ? 10 : 7};
}

template <typename T>
T load(const std::string &bytes, int64_t offset) {
  T value;
  std::memcpy(&value, bytes.data() + offset * sizeof(T), sizeof(T));
  return value;
}

template <typename T>
void store(std::string &bytes, int64_t offset, T value) {
  std::memcpy(bytes.data() + offset * sizeof(T), &value, sizeof(T));
}

}  // namespace

double Tensor::get(int64_t offset) const {
  switch (type) {
    case DataType::f32:
      return load<float>(bytes, offset);
    case DataType::f64:
      return load<double>(bytes, offset);
    case DataType::u8:
      return load<uint8_t>(bytes, offset);
    case DataType::i8:
      return load<int8_t>(bytes, offset);
    case DataType::u16:
      return load<uint16_t>(bytes, offset);
    case DataType::i16:
      return load<int16_t>(bytes, offset);
    case DataType::i32:
      return load<int32_t>(bytes, offset);
    case DataType::u32:
      return load<uint32_t>(bytes, offset);
    case DataType::i64:
      return static_cast<double>(load<int64_t>(bytes, offset));
    default:
      return half_format(type).decode(load<uint16_t>(bytes, offset));
  }
}

std::vector<double> Tensor::values() const {
  std::vector<double> all(size());
  for (size_t i = 0; i < all.size(); ++i) all[i] = get(static_cast<int64_t>(i));
  return all;
}

void Tensor::set(int64_t offset, double value) {
  switch (type) {
    case DataType::f32:
      return store(bytes, offset, static_cast<float>(value));
    case DataType::f64:
      return store(bytes, offset, value);
    case DataType::u8:
    case DataType::i8:
      return store(bytes, offset, static_cast<uint8_t>(static_cast<int64_t>(value)));
    case DataType::u16:
    case DataType::i16:
      return store(bytes, offset, static_cast<uint16_t>(static_cast<int64_t>(value)));
    case DataType::i32:
    case DataType::u32:
      return store(bytes, offset, static_cast<uint32_t>(static_cast<int64_t>(value)));
    case DataType::i64:
      return store(bytes, offset, static_cast<int64_t>(value));
    default:
      return store(bytes, offset, half_format(type).encode(value));
  }
}

Tensor zero_tensor(DataType type, std::vector<int64_t> shape) {
  size_t size = element_bytes(type);
  for (const int64_t extent : shape) size *= extent;
  return {type, std::move(shape), std::string(size, '\0')};
}

Tensor tensor_of(DataType type, std::vector<int64_t> shape, const std::vector<double> &values) {
  Tensor tensor = zero_tensor(type, std::move(shape));
  for (int64_t i = 0; i < tensor.size(); ++i) tensor.set(i, values.at(i));
  return tensor;
}

double last_place_of_half(DataType type, double value) {
  return std::ldexp(1.0, half_format(type).step_exponent(value));
}

std::vector<int64_t> shape_of(const Operand &operand, int64_t boxes) {
  std::vector<int64_t> shape(operand.extents.begin(), operand.extents.begin() + operand.rank);
  std::replace(shape.begin(), shape.end(), box_count_extent, boxes);
  return shape;
}

std::string format_shape(const std::vector<int64_t> &shape) {
  std::string text;
  for (const int64_t extent : shape) text += (text.empty() ? "" : "x") + std::to_string(extent);
  return text.empty() ? "scalar" : text;
}

int64_t box_count(const Problem &problem, const std::vector<Tensor> &inputs) {
  const Operands operands = operands_of(problem);
  for (size_t i = 0; i < inputs.size() && i < operands.items.size(); ++i) {
    if (operands.items[i].role == Role::rois && !inputs[i].shape.empty()) {
      return inputs[i].shape[0];
    }
  }
  return 0;
}

void check_inputs(const Problem &problem, const std::vector<Tensor> &inputs) {
  const int64_t boxes = box_count(problem, inputs);
  auto input = inputs.begin();
  for (const Operand &operand : operands_of(problem)) {
    if (operand.is_output) break;
    if (input == inputs.end() || input->type != operand.type ||
        input->shape != shape_of(operand, boxes) ||
        input->size() != element_count(operand, boxes)) {
      throw std::invalid_argument(std::string(operand.name) + " must be " + name_of(operand.type) +
                                  " with shape " + format_shape(shape_of(operand, boxes)));
    }
    ++input;
  }
  if (input != inputs.end()) throw std::invalid_argument("there are too many inputs");
}

}  // namespace poolgen::core
