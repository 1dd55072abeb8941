// The pipelines and the lowering use Halide's internal IR, which changes between major versions.
#include <Halide.h>

static_assert(HALIDE_VERSION_MAJOR == 21, "poolgen needs Halide 21; point Halide_ROOT at one");
