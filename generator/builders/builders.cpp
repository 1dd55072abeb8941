#include "generator/builders/builders.h"

#include <map>

#include "generator/pipelines/empty.h"
#include "schedules/gpu/grid.h"
#include "schedules/gpu/limits.h"

namespace poolgen::core {

void build_empty(const KernelSpec &spec, KernelInterface &kernel) {
  const std::vector<Halide::Func> fills = define_empty(spec.problem, kernel);
  if (!is_gpu(spec.target)) return;
  for (const Halide::Func &fill : fills) {
    const std::vector<Halide::Var> vars = fill.args();
    std::vector<Loop> elements = {{vars[0], max_extent}};
    for (size_t axis = 1; axis + 1 < vars.size(); ++axis) elements.push_back({vars[axis], 1});
    spread_over_threads(fill, elements, max_block_threads);
    spread_over_blocks(fill, {{vars.back(), POOLGEN_MAX_BOXES}});
  }
  Halide::Func(kernel.status()).gpu_single_thread();
}

void build_pipeline(const KernelSpec &spec, KernelInterface &kernel) {
#define POOLGEN_BUILDER(name) {#name, build_##name},
  static const std::map<std::string, decltype(&build_empty)> builders = {
      POOLGEN_ALGORITHMS(POOLGEN_BUILDER)};
  builders.at(spec.schedule.algorithm)(spec, kernel);
}

}  // namespace poolgen::core
