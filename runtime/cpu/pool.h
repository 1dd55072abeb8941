// What a run can learn from the default pool beyond the public API: whether its threads come cheap.
#pragma once

#include "poolgen.h"

namespace poolgen::core {

// The CPUs that this process may use, which in a container can be few of the machine's.
int32_t usable_cpus();

// Whether a run ended so recently that the workers are still spinning, or are worth waking because
// runs are coming back to back.
bool is_in_steady_use(const poolgen_pool &pool);

void note_end_of_run(poolgen_pool &pool);

}  // namespace poolgen::core
