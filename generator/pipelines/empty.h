// The pipeline for a batch of zero images.
#pragma once

#include <Halide.h>

#include <vector>

#include "generator/pipelines/interface.h"

namespace poolgen::core {

// Most outputs are empty too. The rest are sums of nothing, or belong to boxes that name no image.
// Returns the outputs that it fills, each with any boxes outermost.
std::vector<Halide::Func> define_empty(const Problem &problem, KernelInterface &kernel);

}  // namespace poolgen::core
