// The pipelines of unpool, in both passes, for every rank, layout and type.
#pragma once

#include "generator/pipelines/interface.h"
#include "schedules/stages/training_stages.h"

namespace poolgen::core {

UnpoolStages define_unpool(const Problem &problem, KernelInterface &kernel);

}  // namespace poolgen::core
