/* From a run's `?`s and strides to everything that its kernel is told, with every check on the way.
 *
 * Plans and direct entries both run this, so it is C99 that the generator pastes into libraries.
 * It only says yes or no, and quickly. problem/limits.cpp has the same limits with their reasons.
 */
#ifndef POOLGEN_RUN_SIZES_H
#define POOLGEN_RUN_SIZES_H

#include <stdint.h>

#include "runtime/embedded/window_sizes.h"

/* The slots of extents.h. */
enum { POOLGEN_BOXES, POOLGEN_BATCH, POOLGEN_CHANNELS, POOLGEN_FIRST_AXIS };
enum {
  POOLGEN_INPUT,
  POOLGEN_OUTPUT,
  POOLGEN_SIZE,
  POOLGEN_STRIDE,
  POOLGEN_DILATION,
  POOLGEN_PAD,
  POOLGEN_PAD_END,
  POOLGEN_AXIS_FIELDS
};
enum { POOLGEN_FIRST_LEVEL = 24, POOLGEN_FIRST_STRIDE = 38, POOLGEN_SLOTS = 82 };

enum { POOLGEN_OPERANDS = 11, POOLGEN_RANK = 5 };
enum { POOLGEN_MOST_EXTENT = 1 << 30, POOLGEN_MOST_COORDINATE = 1 << 24 };
#define POOLGEN_MOST_ELEMENTS ((int64_t)1 << 48)

/* What gives the outputs along the spatial axes. */
enum {
  POOLGEN_AXES_FIXED,
  POOLGEN_AXES_SLIDING,
  POOLGEN_AXES_GLOBAL,
  POOLGEN_AXES_ADAPTIVE,
  POOLGEN_AXES_UNPOOLED,
  POOLGEN_AXES_UNPOOLED_BY_WINDOW,
  POOLGEN_AXES_BINS
};

typedef struct poolgen_operand_rules {
  uint8_t rank;
  uint8_t element_bytes;
  uint8_t is_output;
  uint8_t takes_strides;
  uint16_t empty_bits;            /* repeated, they fill an output when the batch is empty */
  int16_t slots[POOLGEN_RANK];    /* an extent is extents[slot] / divisor, */
  int16_t divisors[POOLGEN_RANK]; /* or where the slot is negative, the divisor itself */
  int64_t most_elements;
  int64_t most_pixels; /* of one channel of one image */
} poolgen_operand_rules;

typedef struct poolgen_rules {
  int32_t rank;
  int32_t levels;
  int32_t block;
  int32_t channels_last;
  int32_t axes; /* a POOLGEN_AXES_ */
  int32_t rounding;
  int32_t same;
  int32_t pads_are_data; /* under a pad_mode */
  int32_t keeps_shape;   /* y must have the extents of x */
  int64_t most_taps;
  int64_t most_in_image;
  int32_t operand_count;
  poolgen_operand_rules operands[POOLGEN_OPERANDS];
} poolgen_rules;

typedef struct poolgen_operand_sizes {
  int64_t shape[POOLGEN_RANK];
  int64_t elements;
  int64_t bytes; /* from the start of its first element to the end of its last */
} poolgen_operand_sizes;

typedef struct poolgen_sizes {
  int64_t extents[POOLGEN_SLOTS];
  poolgen_operand_sizes operands[POOLGEN_OPERANDS];
} poolgen_sizes;

static inline int poolgen_is_within(int64_t value, int64_t least, int64_t most) {
  return value >= least && value <= most;
}

static inline int poolgen_product_is_within(int64_t *product, int64_t factor, int64_t most) {
  return !__builtin_mul_overflow(*product, factor, product) && *product <= most;
}

/* `at` is the axis's slots. Works out its pads and its output. */
static inline int poolgen_resolve_window(const poolgen_rules *rules, int64_t *at) {
  for (int field = POOLGEN_SIZE; field <= POOLGEN_DILATION; ++field) {
    if (!poolgen_is_within(at[field], 1, POOLGEN_MOST_EXTENT)) return 0;
  }
  const int64_t input = at[POOLGEN_INPUT];
  const int64_t stride = at[POOLGEN_STRIDE];
  const int64_t span = (at[POOLGEN_SIZE] - 1) * at[POOLGEN_DILATION] + 1;
  if (span > POOLGEN_MOST_EXTENT) return 0;
  if (rules->same != POOLGEN_SAME_NONE) {
    at[POOLGEN_PAD] = poolgen_same_pad(input, span, stride, rules->same, 0);
    at[POOLGEN_PAD_END] = poolgen_same_pad(input, span, stride, rules->same, 1);
  }
  const int64_t pad = at[POOLGEN_PAD];
  const int64_t pad_end = at[POOLGEN_PAD_END];
  const int64_t most_pad = rules->pads_are_data ? (int64_t)POOLGEN_MOST_EXTENT : span - 1;
  if (!poolgen_is_within(pad, 0, most_pad) || !poolgen_is_within(pad_end, 0, most_pad)) return 0;
  const int64_t as_data = rules->pads_are_data ? pad_end : 0;

  const int unpools = rules->axes >= POOLGEN_AXES_UNPOOLED;
  if (!unpools) {
    at[POOLGEN_OUTPUT] = poolgen_window_count(input + pad + as_data, pad_end - as_data, span,
                                              stride, rules->rounding);
  } else if (rules->axes == POOLGEN_AXES_UNPOOLED_BY_WINDOW) {
    at[POOLGEN_OUTPUT] = poolgen_unpooled_extent(input, span, stride, pad + pad_end);
  }
  const int64_t output = at[POOLGEN_OUTPUT];
  if (rules->keeps_shape && output != input) return 0;
  return output >= 1 && (unpools ? output : input) <= POOLGEN_MOST_EXTENT - pad - as_data &&
         ((unpools ? input : output) - 1) * stride + span <= POOLGEN_MOST_EXTENT;
}

static inline int poolgen_resolve_axes(const poolgen_rules *rules, int64_t *extents) {
  int64_t taps = 1;
  int64_t *at = extents + POOLGEN_FIRST_AXIS;
  for (int axis = 0; axis < rules->rank; ++axis, at += POOLGEN_AXIS_FIELDS) {
    const int64_t input = at[POOLGEN_INPUT];
    if (!poolgen_is_within(input, 1, POOLGEN_MOST_EXTENT)) return 0;
    if (rules->axes == POOLGEN_AXES_GLOBAL) at[POOLGEN_SIZE] = input;
    int64_t size = at[POOLGEN_SIZE];
    if (rules->axes == POOLGEN_AXES_BINS) {
      if (input > POOLGEN_MOST_COORDINATE) return 0;
    } else if (rules->axes == POOLGEN_AXES_ADAPTIVE) {
      if ((input + 1) * at[POOLGEN_OUTPUT] > INT32_MAX) return 0;
      size = poolgen_adaptive_taps(input, at[POOLGEN_OUTPUT]);
    } else if (!poolgen_resolve_window(rules, at)) {
      return 0;
    }
    if (!poolgen_product_is_within(&taps, size, rules->most_taps)) return 0;
  }
  for (int i = 0; i < 2 * (rules->levels - 1); ++i) {
    if (!poolgen_is_within(extents[POOLGEN_FIRST_LEVEL + i], 1, POOLGEN_MOST_COORDINATE)) return 0;
  }
  return 1;
}

/* The slot of an operand's first stride. Its innermost axis has none. */
static inline int poolgen_stride_slot(int operand) {
  return POOLGEN_FIRST_STRIDE + operand * (POOLGEN_RANK - 1);
}

static inline int64_t poolgen_operand_extent(const poolgen_operand_rules *rules, int axis,
                                             const int64_t *extents) {
  const int64_t divisor = rules->divisors[axis];
  if (rules->slots[axis] < 0) return divisor;
  return divisor == 1 ? extents[rules->slots[axis]] : extents[rules->slots[axis]] / divisor;
}

static inline int poolgen_resolve_operand(const poolgen_rules *rules, poolgen_sizes *sizes,
                                          int number) {
  const poolgen_operand_rules *own = &rules->operands[number];
  poolgen_operand_sizes *operand = &sizes->operands[number];
  int64_t elements = 1;
  for (int axis = own->rank - 1; axis > 0; --axis) {
    operand->shape[axis] = poolgen_operand_extent(own, axis, sizes->extents);
    if (!poolgen_product_is_within(&elements, operand->shape[axis], rules->most_in_image)) return 0;
    sizes->extents[poolgen_stride_slot(number) + axis - 1] = elements;
  }
  if (elements > own->most_pixels * sizes->extents[POOLGEN_CHANNELS]) return 0;
  operand->shape[0] = poolgen_operand_extent(own, 0, sizes->extents);
  if (!poolgen_product_is_within(&elements, operand->shape[0], own->most_elements)) return 0;
  operand->elements = elements;
  operand->bytes = elements * own->element_bytes;
  return 1;
}

/* Takes the slots before the strides, with the `?`s and the boxes filled in. Works out the rest of
 * `sizes` for dense operands. Returns 0 if a number is out of range. */
static inline int poolgen_resolve(const poolgen_rules *rules, poolgen_sizes *sizes) {
  const int64_t batch = sizes->extents[POOLGEN_BATCH];
  const int64_t channels = sizes->extents[POOLGEN_CHANNELS];
  if (!poolgen_is_within(sizes->extents[POOLGEN_BOXES], 0, POOLGEN_MOST_COORDINATE) ||
      !poolgen_is_within(batch, 0, POOLGEN_MOST_EXTENT) ||
      !poolgen_is_within(channels, 1, POOLGEN_MOST_EXTENT) || (channels & (rules->block - 1)) ||
      (!rules->channels_last && batch * channels > (int64_t)INT32_MAX * rules->block) ||
      (rules->axes != POOLGEN_AXES_FIXED && !poolgen_resolve_axes(rules, sizes->extents))) {
    return 0;
  }
  for (int number = 0; number < rules->operand_count; ++number) {
    if (!poolgen_resolve_operand(rules, sizes, number)) return 0;
  }
  return 1;
}

#endif /* POOLGEN_RUN_SIZES_H */
