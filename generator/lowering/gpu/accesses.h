// Gives a launch the widest aligned memory accesses that its addresses allow, in every type. The
// two steps have a simplification between them, which finds each address's alignment.
#pragma once

#include <Halide.h>

#include <map>
#include <string>

#include "runtime/target.h"

namespace poolgen::core {

// Splits all vector arithmetic and reads into lanes, as a GPU would. Only dense stores stay whole.
Halide::Internal::Stmt split_into_lanes(const Halide::Internal::Stmt &body);

// Reads each element as part of the aligned word, of up to 16 bytes, that is known to hold it, so
// that neighbouring reads merge; and writes vectors as such words. This applies to shared memory,
// and to the buffers in `elements`, whose sizes must be multiples of the numbers given.
Halide::Internal::Stmt widen_accesses(const Halide::Internal::Stmt &body,
                                      const std::map<std::string, int64_t> &elements,
                                      Target target);

}  // namespace poolgen::core
