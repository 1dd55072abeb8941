#include "tests/sweep/draws.h"

#include <algorithm>
#include <iterator>

#include "generator/support/bad_input.h"
#include "generator/support/problem_strings.h"
#include "runtime/problem/operands.h"
#include "tests/support/random_schedules.h"

namespace poolgen::core {
namespace {

// An OpenCL kernel costs several times what the others do, since PoCL compiles it again.
Target draw_target(Random &random) {
  const int64_t percent = random.integer(0, 99);
  if (percent < 26) return Target::x86_avx2;
  if (percent < 52) return Target::x86_avx512;
  if (percent < 64) return Target::x86_sse4;
  if (percent < 82) return Target::arm_neon;
  return percent < 86 ? Target::opencl : Target::cuda;
}

Family draw_family(Random &random) {
  if (random.one_in(6)) return Family::windows;
  const Families all = all_families();
  return *std::next(all.begin(), random.integer(0, static_cast<int64_t>(all.size()) - 1));
}

bool has_large_operand(const Problem &problem) {
  const Operands operands = operands_of(problem);
  return std::any_of(operands.begin(), operands.end(), [](const Operand &operand) {
    return element_count(operand, 1) * element_bytes(operand.type) > max_count;
  });
}

// The problem with more images and channels, unless that passes a limit, as on its indices.
std::optional<Problem> enlarged(Problem problem) {
  problem.shape.batch = std::max<int64_t>(problem.shape.batch, 1);
  while (!has_large_operand(problem)) {
    (problem.shape.batch < 64 * problem.shape.channels ? problem.shape.batch
                                                       : problem.shape.channels) *= 2;
  }
  try {
    return problem_from_text(text_of(problem));
  } catch (const BadInput &) {
    return std::nullopt;
  }
}

}  // namespace

Draw draw_kernel(const DrawSettings &settings, int64_t number) {
  Random random(Random(Random(settings.seed).bits() + number).bits());
  const Target target = settings.target.value_or(draw_target(random));
  const bool is_open = random.integer(0, 99) < settings.open_percent;
  Problem problem = (is_open ? random_open_problem : random_problem)(
      settings.family.value_or(draw_family(random)), all_families(), random);
  if (is_gpu(target) && !is_open && random.integer(0, 99) < settings.large_percent) {
    problem = enlarged(problem).value_or(problem);
  }
  const Schedule schedule = random.one_in(5)
                                ? default_schedule(problem, target)
                                : random_schedule(problem, target, random, Reach::whole_range);
  return {target, {problem, schedule, std::nullopt}, !is_open && has_large_operand(problem)};
}

}  // namespace poolgen::core
