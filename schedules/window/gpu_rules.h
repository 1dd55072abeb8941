// The forward window algorithms on GPUs: when each applies, and how its parameters are chosen.
#pragma once

#include "schedules/gpu/rules.h"

namespace poolgen::core {

// `lanes`, `columns`, `rows` and `warps`, where an output costs as much as `taps` taps.
std::vector<Choice> window_patch_choices(const Problem &problem, int64_t taps);

// A block's outputs under gpu_separable, and the results along the first axis that they need.
SharedTile separable_tile(const Problem &problem, const Schedule &schedule);

// How many rows of windows share one loop under gpu_separable, when it goes down first. Its tiles
// then start at multiples of that number, and may reach past y's last row.
int rows_in_a_block(const Problem &problem, const Schedule &schedule);

// A long window along a row is put together from runs of 8 taps, of 64, and so on, each of which is
// computed once for all the windows that have it. This is how many such lengths there are.
constexpr int run_radix = 8;
int run_levels(const Problem &problem);

// How a block reduces long sequences: `parts` threads share each one, for `vectors` vectors of
// `lanes` channels in each of `planes` planes.
struct ReducingBlock {
  int lanes, vectors, parts, planes;
};
ReducingBlock reducing_block(int channels, int planes, const Schedule &schedule);

// `lanes`, `vectors`, `parts` and `warps`, for sequences of `steps` accesses.
std::vector<Choice> reducing_choices(DataType type, int channels, int planes, int64_t steps);

// How many blocks share a plane under gpu_global, and the block that then combines their results.
int global_blocks(const Problem &problem, const Schedule &schedule);
ReducingBlock combining_block(int channels, int planes, int blocks);

// How many consecutive pixels a thread of gpu_global reads at a step.
int pixels_per_access(const Problem &problem);

}  // namespace poolgen::core
