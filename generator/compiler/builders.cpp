#include "generator/compiler/builders.h"

#include <map>
#include <string>

#include "generator/compiler/gpu_roi_builders.h"
#include "generator/compiler/gpu_training_builders.h"
#include "generator/compiler/gpu_window_builders.h"
#include "generator/compiler/roi_builders.h"
#include "generator/compiler/training_builders.h"
#include "generator/compiler/window_builders.h"
#include "generator/pipelines/empty.h"

namespace poolgen::core {

namespace {

using Builder = void (*)(const KernelSpec &, KernelInterface &);

void build_empty(const KernelSpec &spec, KernelInterface &kernel) {
  if (is_gpu(spec.target)) return build_gpu_empty(spec, kernel);
  define_empty(spec.problem, kernel);
}

}  // namespace

void build_pipeline(const KernelSpec &spec, KernelInterface &kernel) {
  static const std::map<std::string, Builder> builders = {
      {"empty", build_empty},
      {"global_runs", build_global_runs},
      {"global_channels", build_global_channels},
      {"transposed", build_transposed},
      {"direct", build_direct},
      {"separable", build_separable},
      {"strips", build_strips},
      {"rows", build_rows},
      {"roi_separable", build_roi_separable},
      {"roi_samples", build_roi_samples},
      {"roi_bins", build_roi_bins},
      {"roi_scatter", build_roi_scatter},
      {"winners", build_winners},
      {"scatter", build_scatter},
      {"gather", build_gather},
      {"unpool", build_unpool},
      {"gpu_global", build_gpu_global},
      {"gpu_separable", build_gpu_separable},
      {"gpu_direct", build_gpu_direct},
      {"gpu_winners", build_gpu_winners},
      {"gpu_plane_gather", build_gpu_plane_gather},
      {"gpu_shared_gather", build_gpu_shared_gather},
      {"gpu_gather", build_gpu_gather},
      {"gpu_unpool", build_gpu_unpool},
      {"gpu_fetch", build_gpu_fetch},
      {"gpu_roi_bins", build_gpu_roi_bins},
      {"gpu_roi_gather", build_gpu_roi_gather},
  };
  builders.at(spec.schedule.algorithm)(spec, kernel);
}

}  // namespace poolgen::core
