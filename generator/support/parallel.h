// Spreads tasks that wait for other programs, such as compilers, over the cores.
#pragma once

#include <cstddef>
#include <functional>

namespace poolgen::core {

// The cores that this process may use, which in a container can be few of the machine's.
int usable_cores();

// Starts nothing new after a failure, and throws that of the lowest index.
void run_in_parallel(size_t count, size_t jobs, const std::function<void(size_t)> &task);

}  // namespace poolgen::core
