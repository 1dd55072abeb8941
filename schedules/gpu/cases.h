// The cases that only GPU kernels have. See schedules/cases.h.
#pragma once

#include "schedules/cases.h"

namespace poolgen::core {

// Rows of whole words, then shorter ones of any length.
std::vector<Problem> gpu_sizes(const Problem &image);

// Neighbouring tiles compute the border between them twice, so a long window needs tiles that are
// much larger than the usual stand-ins allow. These come before those of gpu_sizes().
std::vector<Problem> large_gpu_sizes(const Problem &image);

// Pictures and sound have too few channels for the other cases, and the last resort visits every
// tap of every window. These come after those of gpu_sizes().
std::vector<Problem> few_channel_gpu_sizes(const Problem &image);

// A global window may run without scratch, so one that splits its planes among blocks gets a last
// case that does not.
void add_case_without_scratch(std::vector<Case> &cases);

}  // namespace poolgen::core
