// What the `?`s of an open problem are, what it becomes once they have values, and which other
// problems its kernel can serve.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/problem/extents.h"
#include "runtime/problem/operands.h"
#include "runtime/problem/text.h"
#include "runtime/text/text_writer.h"

namespace poolgen::core {

// One `?`.
struct Unknown {
  std::array<char, 24> name{};  // a C identifier: "batch", "height", "stride_width", "width2"
  int slot = 0;
};

constexpr int max_unknowns = 24;

struct Unknowns {
  std::array<Unknown, max_unknowns> items{};
  int count = 0;

  const Unknown *begin() const { return items.data(); }
  const Unknown *end() const { return items.data() + count; }
};

// In the order of the canonical line, where a pyramid's further heights, then its further widths,
// follow the shape. The number of boxes is not among them.
Unknowns unknowns_of(const Problem &problem);

// Whether an operand's extent is `?`, or follows from one. That of the boxes does not count.
bool is_open_extent(const Problem &problem, const Operand &operand, int axis);

// Such as `?x64x7x7`, with K for the number of boxes.
void write_shape(TextWriter &out, const Problem &problem, const Operand &operand);

// Gives each of unknowns_of(open) a value. `closed` is the normalised fixed problem, and `extents`
// is what the open problem's kernel takes for it, with no boxes and dense operands.
bool close_problem(const Problem &open, const int64_t *values, Problem &closed,
                   ExtentValues &extents, ProblemError &error);

// Whether the kernel of `compiled` computes `wanted`, and with which extents. If `wanted` is open
// too, they hold its stand-ins.
bool serves(const Problem &compiled, const Problem &wanted, ExtentValues &extents);

}  // namespace poolgen::core
