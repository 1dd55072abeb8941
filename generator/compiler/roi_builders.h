// The CPU algorithms for ROIAlign and RoIPool: each defines a pipeline and schedules it.
#pragma once

#include "generator/kernel.h"
#include "generator/pipelines/interface.h"

namespace poolgen::core {

void build_roi_separable(const KernelSpec &spec, KernelInterface &kernel);
void build_roi_samples(const KernelSpec &spec, KernelInterface &kernel);
void build_roi_bins(const KernelSpec &spec, KernelInterface &kernel);
void build_roi_scatter(const KernelSpec &spec, KernelInterface &kernel);

}  // namespace poolgen::core
