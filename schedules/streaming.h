// When a kernel's stores should bypass the caches.
#pragma once

#include "runtime/problem/operands.h"
#include "schedules/algorithms.h"
#include "schedules/machine.h"

namespace poolgen::core {

// Of every operand, with no boxes.
inline int64_t traffic_bytes(const Problem &problem) {
  int64_t bytes = 0;
  for (const Operand &operand : operands_of(problem)) {
    bytes += element_count(operand, 0) * element_bytes(operand.type);
  }
  return bytes;
}

// Whether an output would have left the last cache before anyone read it.
inline bool is_worth_streaming(const Problem &problem, Target target) {
  return machine_of(target).has(Ability::streaming_stores) && !problem.strided &&
         !problem.op.out_type && traffic_bytes(problem) > 30 << 20;
}

// Whether each pixel is whole cache lines. Streaming pays only if every line is filled at once.
inline bool has_whole_lines(const Problem &problem) {
  return !(problem.open.channels && problem.op.layout == Layout::channels_last) &&
         adjacent_channels(problem) * element_bytes(problem.op.type) % cache_line_bytes == 0;
}

// What one store streams. It is no more on AVX-512, so that a row may start in mid-line.
constexpr int streamed_bytes = 32;

// Whether a channels-first row of so many columns is whole vectors of that size. A run asks again
// of an open row.
inline bool has_whole_vectors(const Problem &problem, int columns) {
  return problem.op.layout == Layout::channels_first &&
         int64_t{columns} * element_bytes(problem.op.type) % streamed_bytes == 0;
}

// Longer vectors would gain nothing, and more often overlap at a row's end, which streams it twice.
inline int lanes_to_stream_row(const Problem &problem) {
  return streamed_bytes / element_bytes(problem.op.type);
}

inline Choice stream_choice(Target target, bool streams) {
  return {optional::stream.name, streams ? 1 : 0, 0,
          machine_of(target).has(Ability::streaming_stores) ? 1 : 0, Choice::Role::batch};
}

}  // namespace poolgen::core
