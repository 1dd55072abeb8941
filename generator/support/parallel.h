// Spreads tasks that wait for other programs, such as compilers, over the cores.
#pragma once

#include <cstddef>
#include <functional>

namespace poolgen::core {

// Starts nothing new after a failure, and throws that of the lowest index. `jobs` may be 0, for one
// on each CPU.
void run_in_parallel(size_t count, size_t jobs, const std::function<void(size_t)> &task);

}  // namespace poolgen::core
