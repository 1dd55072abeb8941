// Seeded inputs for any problem, to verify and to time its kernels.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/problem/problem.h"
#include "tools/check/reference/random.h"
#include "tools/check/reference/tensor.h"

namespace poolgen::core {

// Every pattern but noise also has awkward boxes: outside the map, empty, inverted or huge.
enum class Pattern {
  noise,       // with ordinary boxes and indices; what benchmarks use
  negative,    // shows padding that was taken for a zero
  ties,        // a few values, zeros and subnormals among them; the extreme codes of integer types
  infinities,  // sparse, and runs of the one that loses
  nans,        // sparse, of both signs, among infinities
  faults,      // noise, with bad boxes and invalid indices
  level,       // one value throughout, so that the roundings of a long sum all go one way
};

const char *name_of(Pattern pattern);

// Whether an output can be a sum of more terms than the error bound allows for one by one.
bool has_long_sums(const Problem &problem);

// The patterns that can show something about this problem.
std::vector<Pattern> patterns_for(const Problem &problem);

// In operands_of's order. `boxes` matters to ROI operators only.
std::vector<Tensor> make_inputs(const Problem &problem, Pattern pattern, uint64_t seed,
                                int64_t boxes);

Tensor make_boxes(const Problem &problem, Pattern pattern, Random &random, int64_t boxes);

}  // namespace poolgen::core
