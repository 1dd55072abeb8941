/* How many windows an axis has, and what `same` pads it with.
 *
 * The runtime includes this file, and the generator pastes it into libraries whose shapes are known
 * only at run time, so that both always agree. It is therefore C99.
 */
#ifndef POOLGEN_WINDOW_SIZES_H
#define POOLGEN_WINDOW_SIZES_H

#include <stdint.h>

enum { POOLGEN_FLOOR, POOLGEN_CEIL, POOLGEN_CEIL_KEEP };
enum { POOLGEN_SAME_NONE, POOLGEN_SAME_UPPER, POOLGEN_SAME_LOWER };

static inline int64_t poolgen_floor_divide(int64_t a, int64_t b) {
  return a / b - (a % b < 0 ? 1 : 0);
}

/* `input_end` is the input's extent plus the pad before it. Below 1 if the window fits nowhere. */
static inline int64_t poolgen_window_count(int64_t input_end, int64_t pad_after, int64_t span,
                                           int64_t stride, int rounding) {
  const int64_t travel = input_end + pad_after - span;
  if (rounding == POOLGEN_FLOOR) return poolgen_floor_divide(travel, stride) + 1;
  const int64_t count = 1 - poolgen_floor_divide(-travel, stride);
  return rounding == POOLGEN_CEIL && (count - 1) * stride >= input_end ? count - 1 : count;
}

static inline int64_t poolgen_same_pad(int64_t input, int64_t span, int64_t stride, int same,
                                       int is_after) {
  const int64_t total = (input - 1) / stride * stride + span - input;
  if (total < 0) return 0;
  return (same == POOLGEN_SAME_UPPER) == is_after ? total - total / 2 : total / 2;
}

/* The largest adaptive window. They start at every multiple of gcd / output past a whole element.
 */
static inline int64_t poolgen_adaptive_taps(int64_t input, int64_t output) {
  int64_t gcd = output;
  for (int64_t rest = input % output; rest != 0;) {
    const int64_t next = gcd % rest;
    gcd = rest;
    rest = next;
  }
  return (input + 2 * output - gcd - 1) / output;
}

/* `pads` is the sum of both ends. */
static inline int64_t poolgen_unpooled_extent(int64_t input, int64_t span, int64_t stride,
                                              int64_t pads) {
  return (input - 1) * stride + span - pads;
}

#endif /* POOLGEN_WINDOW_SIZES_H */
