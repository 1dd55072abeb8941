// The pipelines of unpool, in both passes, for every rank, layout and type.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/gradient/stages.h"

namespace poolgen::core {

UnpoolStages define_unpool(const Problem &problem, KernelInterface &kernel);

// A forward pass whose work needs no order. It finds the *owner* of each element of y, the last
// element of x to name it, in one table for each plane and each `channels` adjacent channels.
UnpoolStages define_unpool_by_owners(const Problem &problem, int channels, KernelInterface &kernel);

}  // namespace poolgen::core
