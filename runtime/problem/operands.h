// The tensors that a problem reads and writes. This list drives the command, the runner, the
// generated headers and the tests, so none of them knows an operator's signature.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/problem/problem.h"

namespace poolgen::core {

constexpr int max_operand_rank = 5;
constexpr int max_operands = max_levels + 3;
static_assert(max_parameters + 2 <= max_operands);

// Stands in an operand's extents for the number of boxes, which is known only at run time.
constexpr int64_t box_count_extent = -1;

// Where an operand's extent comes from: extents[slot] / divisor, or `divisor` itself with no slot.
// The slots are those of extents.h.
struct ExtentSource {
  static constexpr int no_slot = -1;
  int slot = no_slot;
  int64_t divisor = 1;
};

// A dense tensor, with its extents in memory order, outermost first.
struct Operand {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): it is used as a C string throughout.
  char name[max_parameter_chars + 1] = "";  // "x", "rois", "dy", or as an expression has it
  Role role = Role::none;
  int level = 0;  // of a pyramid; or its place among the Parameters
  DataType type = DataType::f32;
  Layout layout = Layout::channels_first;  // if it is an image
  bool is_output = false;
  int rank = 0;
  std::array<int64_t, max_operand_rank> extents{};
  std::array<ExtentSource, max_operand_rank> sources{};
};

// Inputs, then outputs: the order of a direct entry's arguments and of a plan's pointers.
struct Operands {
  std::array<Operand, max_operands> items{};
  int count = 0;

  const Operand *begin() const { return items.data(); }
  const Operand *end() const { return items.data() + count; }
};

Operands operands_of(const Problem &problem);

int64_t element_count(const Operand &operand, int64_t boxes);

}  // namespace poolgen::core
