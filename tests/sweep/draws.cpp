#include "tests/sweep/draws.h"

#include <iterator>

#include "tests/support/random_schedules.h"

namespace poolgen::core {
namespace {

// An OpenCL kernel costs several times what the others do, since PoCL compiles it again.
Target draw_target(Random &random) {
  const int64_t percent = random.integer(0, 99);
  if (percent < 32) return Target::x86_avx2;
  if (percent < 64) return Target::x86_avx512;
  if (percent < 82) return Target::arm_neon;
  return percent < 86 ? Target::opencl : Target::cuda;
}

Family draw_family(Random &random) {
  if (random.one_in(6)) return Family::windows;
  const Families all = all_families();
  return *std::next(all.begin(), random.integer(0, static_cast<int64_t>(all.size()) - 1));
}

}  // namespace

Draw draw_kernel(uint64_t seed, int64_t number, int open_percent) {
  Random random(Random(Random(seed).bits() + number).bits());
  const Target target = draw_target(random);
  const bool is_open = random.integer(0, 99) < open_percent;
  const Problem problem =
      (is_open ? random_open_problem : random_problem)(draw_family(random), all_families(), random);
  const Schedule schedule = random.one_in(5)
                                ? default_schedule(problem, target)
                                : random_schedule(problem, target, random, Reach::whole_range);
  return {target, {problem, schedule, std::nullopt}};
}

}  // namespace poolgen::core
