// The things that the runner does with kernels, on any machine.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/check/runner/executor.h"
#include "tools/check/runner/protocol.h"

namespace poolgen::core {

KernelResult run(Executor &executor, const Kernel &kernel, const std::vector<Tensor> &inputs,
                 const JobSettings &settings);

// At the kernel's present size, or else at many.
enum class Sizes { present, many };
KernelResult verify(Executor &executor, Kernel &kernel, Sizes which, int64_t boxes,
                    const JobSettings &settings);

// For each of these, the kernels are sized to one problem.
std::vector<KernelResult> spot_check(Executor &executor, const std::vector<Kernel> &kernels,
                                     int64_t boxes, const JobSettings &settings);
std::vector<KernelResult> screen(Executor &executor, std::vector<Kernel> kernels, int64_t boxes,
                                 const JobSettings &settings);
std::vector<KernelResult> bench(Executor &executor, const std::vector<Kernel> &kernels,
                                int64_t boxes, const JobSettings &settings);

}  // namespace poolgen::core
