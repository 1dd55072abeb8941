/* The memory limit that benchmarks compare kernels with: a loop that reads every input once and
 * writes every output once, with this CPU's widest vectors. It needs no C++ library. */
#ifndef POOLGEN_TOOLS_RUNNER_STREAM_H
#define POOLGEN_TOOLS_RUNNER_STREAM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `buffers` and `bytes` list the inputs, then the outputs. Does the share `part` of `parts`, so
 * that threads can split the work. What it writes means nothing. */
void poolgen_stream(void *const *buffers, const size_t *bytes, int inputs, int outputs, int part,
                    int parts);

#ifdef __cplusplus
}
#endif

#endif /* POOLGEN_TOOLS_RUNNER_STREAM_H */
