// What the C API's problem and plan handles point to.
#pragma once

#include <array>

#include "poolgen.h"
#include "runtime/api_support.h"
#include "runtime/gpu/launcher.h"
#include "runtime/operands.h"
#include "runtime/problem_text.h"

struct poolgen_problem {
  poolgen::core::Problem problem;
  poolgen::core::Operands operands;
  poolgen::core::ProblemLine line;
};

namespace poolgen::core {

// A size that may grow with the number of boxes.
struct Bytes {
  int64_t fixed = 0;
  int64_t per_box = 0;

  size_t at(int64_t boxes) const { return static_cast<size_t>(fixed + per_box * boxes); }
};

inline Bytes bytes_of(const Operand &operand) {
  const int64_t bytes = element_count(operand, 1) * element_bytes(operand.type);
  return operand.extents[0] == box_count_extent ? Bytes{0, bytes} : Bytes{bytes, 0};
}

poolgen_status check_boxes(const Problem &problem, int64_t boxes, poolgen_message *message);

}  // namespace poolgen::core

struct poolgen_plan {
  poolgen_problem problem;
  const poolgen_kernel *kernel = nullptr;
  std::array<char, 2048> explanation;
  // Worked out once, so that a run need not.
  std::array<poolgen::core::Bytes, poolgen::core::max_operands> operand_bytes;
  poolgen::core::Bytes traffic;
  // Null for CPU targets.
  const poolgen::core::Launcher *launcher = nullptr;
  void *launcher_state = nullptr;
};
