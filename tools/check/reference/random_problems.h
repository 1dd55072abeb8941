// Seeded random problems over everything that poolgen computes, sorted into families.
#pragma once

#include <set>

#include "runtime/problem/problem.h"
#include "tools/check/reference/random.h"

namespace poolgen::core {

// A problem belongs to every family whose feature it has.
enum class Family {
  windows,  // max and avg with none of the other features: forward, f32, 2-D, nchw or nhwc
  shapes,   // 1-D, 3-D, blocked layouts, dilation, uneven adaptive windows
  types,    // any but f32
  indices,  // of max
  lp_subsample,
  backward,
  unpool,
  roi_align,
  roi_options,  // roi_align's max, max_corner and roi_border=zero
  roi_pool,
  pyramid,
  filters,  // min, and pad modes
  fused,    // pre, post and out_dtype
  rotated,
  volumes,  // roi_align in 3-D
};

using Families = std::set<Family>;

Families all_families();
Families families_of(const Problem &problem);

// A valid problem of `family`, which may be in others of `allowed` too. Each is small, and they
// tend to odd sizes, channel counts around a vector's, and windows larger than their input.
Problem random_problem(Family family, const Families &allowed, Random &random);

// The same with a `?` for some of its numbers, or strided, or both.
Problem random_open_problem(Family family, const Families &allowed, Random &random);

}  // namespace poolgen::core
