// Checks ROI kernels on boxes that a test chooses, where the verifier would draw its own.
#pragma once

#include <vector>

#include "tests/kernels/target_checks.h"
#include "tools/check/reference/inputs.h"

namespace poolgen::core {

// Runs each problem on these rows of `rois`, and holds it to the reference.
void expect_right_on(const std::vector<double> &rois, int32_t status,
                     const std::vector<Scheduled> &texts, Pattern pattern = Pattern::noise,
                     Target target = Target::x86_avx2);

}  // namespace poolgen::core
