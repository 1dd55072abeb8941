#include "generator/worker/kernel_batch.h"

#include <iostream>
#include <map>
#include <mutex>

#include "generator/support/parallel.h"
#include "generator/worker/worker.h"

namespace poolgen::core {
namespace {

BuiltKernel build(const Worker &worker, KernelSpec spec, bool allows_fallback) {
  try {
    return {spec.target, spec.schedule, worker.compile(spec)};
  } catch (const Stalled &stall) {
    spec.target = fallback_of(spec.target).value_or(spec.target);
    const std::string start = stall.what() + std::string(", ");
    if (!allows_fallback) {
      throw std::runtime_error(start + "and falling back to " + name_of(spec.target) +
                               " is forbidden; try another schedule, or more seconds");
    }
    const std::string warning = start + "so " + name_of(spec.target) + " code takes its place";
    std::cerr << "poolgen: warning: " + warning + '\n';
    spec.schedule = nearest_schedule(spec.schedule, spec.problem, spec.target);
    BuiltKernel kernel = build(worker, spec, allows_fallback);
    kernel.code.notes.push_back(warning);
    return kernel;
  }
}

}  // namespace

KernelSpec spec_of(const KernelRequest &request, System system) {
  return {request.problem, request.target, request.schedule, neutral_symbol, system};
}

KernelBatch compile_batch(const std::vector<KernelRequest> &requests, const BuildOptions &options) {
  const Worker worker;
  KernelBatch batch;
  std::vector<const KernelRequest *> distinct;
  std::map<std::string, size_t> index_of_key;
  for (const KernelRequest &request : requests) {
    const auto [found, is_new] =
        index_of_key.emplace(worker.key_of(spec_of(request, options.system)), distinct.size());
    if (is_new) distinct.push_back(&request);
    batch.index.push_back(found->second);
  }

  batch.kernels.resize(distinct.size());
  std::mutex mutex;
  int done = 0;
  run_in_parallel(distinct.size(), options.jobs, [&](size_t index) {
    batch.kernels[index] =
        build(worker, spec_of(*distinct[index], options.system), options.allows_fallback);
    const std::lock_guard lock(mutex);
    if (options.progress) options.progress(++done, static_cast<int>(distinct.size()));
  });
  return batch;
}

}  // namespace poolgen::core
