// The builders of the ROI algorithms on GPUs.
#pragma once

#include "generator/kernel.h"
#include "generator/pipelines/interface.h"

namespace poolgen::core {

void build_gpu_roi_bins(const KernelSpec &spec, KernelInterface &kernel);
void build_gpu_roi_gather(const KernelSpec &spec, KernelInterface &kernel);

}  // namespace poolgen::core
