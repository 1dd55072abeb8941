#include "runtime/target.h"

#include <cstdlib>

#include "runtime/text/names.h"

namespace poolgen::core {
namespace {

struct CpuTargets {
  std::array<poolgen_cpu_target, target_table.size()> rows{};
  size_t count = 0;
};

constexpr CpuTargets cpus = [] {
  CpuTargets found;
  for (const TargetInfo &info : target_table) {
    if (!is_gpu(info.target))
      found.rows[found.count++] = {static_cast<int32_t>(info.target), info.name, info.needs};
  }
  return found;
}();

}  // namespace

std::optional<Target> parse_target(std::string_view name) {
  for (const Target target : all_targets) {
    if (same_name(name, name_of(target))) return target;
  }
  return std::nullopt;
}

unsigned targets_of_cpu() {
  return poolgen_targets_within(cpus.rows.data(), cpus.count, poolgen_features_of_cpu());
}

unsigned targets_under_cap(const char *cap) {
  return poolgen_targets_under_cap(cpus.rows.data(), cpus.count, cap);
}

unsigned usable_targets() {
  return poolgen_usable_targets(cpus.rows.data(), cpus.count, std::getenv("POOLGEN_MAX_ISA"));
}

std::optional<Target> best_cpu_target() {
  for (const Target target : all_targets) {
    if (cpu_runs(target)) return target;
  }
  return std::nullopt;
}

bool explain_unknown_cap(TextWriter &out) {
  const char *cap = std::getenv("POOLGEN_MAX_ISA");
  if (targets_under_cap(cap) != 0) return false;
  (out << "POOLGEN_MAX_ISA=").quote(cap) << " names no instruction set; unset it, or use ";
  for (size_t i = 0; i < cpus.count; ++i)
    out << (i == 0 ? "" : i + 1 < cpus.count ? ", " : " or ") << cpus.rows[i].name;
  return true;
}

}  // namespace poolgen::core
