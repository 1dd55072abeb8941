// Forward windows over small channels-first planes. Their rows fill vectors badly and are mostly
// border, so a vector takes the same pixel of several planes instead, as if they were
// channels-last.
#pragma once

#include "generator/pipelines/window/window.h"
#include "schedules/window/stages.h"

namespace poolgen::core {

// `reduces_first` reduces the slices and rows before transposing, which leaves less to transpose
// where their windows have a stride.
TransposedStages define_transposed(const Problem &problem, const WindowForm &form,
                                   bool reduces_first, KernelInterface &kernel);

}  // namespace poolgen::core
