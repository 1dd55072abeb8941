// The pipeline that gives subsample's dweight and dbias.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/gradient/stages.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// Keeps `lanes` sums apart until the end: of adjacent channels, or else of y's columns. There must
// be as many. The order of the additions depends on nothing else.
ParameterStages define_parameter_gradients(const Problem &problem, const WindowVars &vars,
                                           int lanes, KernelInterface &kernel);

// For a GPU, whose threads each take one of a channel's `parts`.
BlockReductionStages define_parameter_gradients_by_parts(const Problem &problem, int parts,
                                                         KernelInterface &kernel);

}  // namespace poolgen::core
