// Pairs the selected kernels with the sizes of --at or of their manifest. Only a kernel with a `?`
// or strides takes a size. Everything here throws BadInput.
#pragma once

#include <string>
#include <vector>

#include "generator/manifest/manifest.h"
#include "tools/check/reference/sizes.h"
#include "tools/cli/commands.h"

namespace poolgen::core {

struct SizedKernel : ManifestKernel {
  std::string size;
  bool is_fixed_rival = false;  // compiled for the size of those that follow it
};

// A kernel with no --at has no size, and so is tried at many, and then at its manifest's.
std::vector<SizedKernel> kernels_to_verify(const Arguments &arguments);

// Kernels that are sized to one problem are neighbours, so that they are timed as rivals.
std::vector<SizedKernel> kernels_to_time(const Arguments &arguments);

// Each at its first size.
std::vector<SizedKernel> kernels_to_tune(const Arguments &arguments);

// `place` starts the message.
SizedProblem checked_size(const Problem &problem, const std::string &size,
                          const std::string &place);

}  // namespace poolgen::core
