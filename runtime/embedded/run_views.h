/* The checks on a run's strides and on where its operands lie. Like run_sizes.h, it is C99 that the
 * generator pastes into libraries.
 */
#ifndef POOLGEN_RUN_VIEWS_H
#define POOLGEN_RUN_VIEWS_H

#include <stddef.h>

#include "runtime/embedded/run_sizes.h"

enum {
  POOLGEN_STRIDES_TAKEN,
  POOLGEN_STRIDES_NEGATIVE,
  POOLGEN_STRIDES_INNERMOST, /* that one is not 1 */
  POOLGEN_STRIDES_NOT_DENSE, /* for an operand that must be */
  POOLGEN_STRIDES_TOO_LONG,
  POOLGEN_STRIDES_COLLIDE /* two elements of an output may share an address */
};

static inline int64_t poolgen_stride_of(const poolgen_rules *rules, const poolgen_sizes *sizes,
                                        int number, int axis) {
  const int is_innermost = axis == rules->operands[number].rank - 1;
  return is_innermost ? 1 : sizes->extents[poolgen_stride_slot(number) + axis];
}

/* Whether each axis steps over all that the axes with shorter strides reach together. */
static inline int poolgen_axes_nest(int rank, const int64_t *shape, const int64_t *strides) {
  for (int axis = 0; axis < rank; ++axis) {
    if (shape[axis] == 1) continue;
    int64_t reach = 0;
    for (int other = 0; other < rank; ++other) {
      if (other != axis && shape[other] > 1 && strides[other] <= strides[axis])
        reach += (shape[other] - 1) * strides[other];
    }
    if (strides[axis] <= reach) return 0;
  }
  return 1;
}

/* Replaces a resolved operand's dense strides. Those that never move an address are not read. */
static inline int poolgen_take_strides(const poolgen_rules *rules, poolgen_sizes *sizes, int number,
                                       const int64_t *strides) {
  const poolgen_operand_rules *own = &rules->operands[number];
  poolgen_operand_sizes *operand = &sizes->operands[number];
  if (!strides || operand->elements == 0) return POOLGEN_STRIDES_TAKEN;
  int64_t span = 1;
  for (int axis = own->rank - 1; axis >= 0; --axis) {
    const int64_t extent = operand->shape[axis];
    const int64_t stride = extent == 1 ? span : strides[axis];
    if (stride < 0) return POOLGEN_STRIDES_NEGATIVE;
    if (stride != span && axis == own->rank - 1) return POOLGEN_STRIDES_INNERMOST;
    if (stride != span && !own->takes_strides) return POOLGEN_STRIDES_NOT_DENSE;
    const int64_t most = axis > 0 ? rules->most_in_image : INT64_MAX / 16;
    int64_t reach = stride;
    if (!poolgen_product_is_within(&reach, extent - 1, most - span))
      return POOLGEN_STRIDES_TOO_LONG;
    span += reach;
    if (axis < own->rank - 1) sizes->extents[poolgen_stride_slot(number) + axis] = stride;
  }
  operand->bytes = span * own->element_bytes;
  const int may_collide = own->is_output && own->takes_strides;
  return may_collide && !poolgen_axes_nest(own->rank, operand->shape, strides)
             ? POOLGEN_STRIDES_COLLIDE
             : POOLGEN_STRIDES_TAKEN;
}

/* The bytes that an operand spans along those of its axes that do not step by whole periods. */
static inline uint64_t poolgen_bytes_in_period(const poolgen_rules *rules,
                                               const poolgen_sizes *sizes, int number,
                                               int64_t period) {
  const poolgen_operand_rules *own = &rules->operands[number];
  int64_t bytes = own->element_bytes;
  for (int axis = 0; axis < own->rank; ++axis) {
    const int64_t step = poolgen_stride_of(rules, sizes, number, axis) * own->element_bytes;
    if (step % period != 0) bytes += (sizes->operands[number].shape[axis] - 1) * step;
  }
  return (uint64_t)bytes;
}

/* Whether two operands keep to their own parts of every step along some axis of the first, as the
 * slices of a concatenation do. */
static inline int poolgen_interleave(const poolgen_rules *rules, const poolgen_sizes *sizes,
                                     void *const *operands, int first, int second) {
  const poolgen_operand_rules *own = &rules->operands[first];
  for (int axis = 0; axis < own->rank - 1; ++axis) {
    const int64_t period = poolgen_stride_of(rules, sizes, first, axis) * own->element_bytes;
    if (period == 0) continue;
    const uint64_t whole = (uint64_t)period;
    const uint64_t gap =
        ((uintptr_t)operands[second] % whole + whole - (uintptr_t)operands[first] % whole) % whole;
    if (poolgen_bytes_in_period(rules, sizes, first, period) <= gap &&
        poolgen_bytes_in_period(rules, sizes, second, period) <= whole - gap) {
      return 1;
    }
  }
  return 0;
}

static inline int poolgen_may_overlap(const poolgen_rules *rules, const poolgen_sizes *sizes,
                                      void *const *operands, int a, int b) {
  const uintptr_t a_bytes = (uintptr_t)sizes->operands[a].bytes;
  const uintptr_t b_bytes = (uintptr_t)sizes->operands[b].bytes;
  const uintptr_t a_to_b = (uintptr_t)operands[b] - (uintptr_t)operands[a];
  if (!a_bytes || !b_bytes || (a_to_b >= a_bytes && -a_to_b >= b_bytes)) return 0;
  return !poolgen_interleave(rules, sizes, operands, a, b) &&
         !poolgen_interleave(rules, sizes, operands, b, a);
}

/* Fills so many bytes from an offset into an operand, with 16 bits over and over. Their two bytes
 * are equal unless the elements have that size. Returns a status. */
typedef int (*poolgen_fill)(void *context, void *operand, size_t offset, size_t bytes, int bits);

/* Kernels never see an empty batch. This writes the outputs that have elements even so. */
static inline int poolgen_fill_outputs(const poolgen_rules *rules, const poolgen_sizes *sizes,
                                       void *const *operands, poolgen_fill fill, void *context) {
  for (int number = 0; number < rules->operand_count; ++number) {
    const poolgen_operand_rules *own = &rules->operands[number];
    const poolgen_operand_sizes *operand = &sizes->operands[number];
    if (!own->is_output || operand->elements == 0) continue;
    int outer = own->rank; /* the axes that lie outside a stretch of adjacent elements */
    int64_t stretch = 1;
    while (outer > 0 && poolgen_stride_of(rules, sizes, number, outer - 1) == stretch)
      stretch *= operand->shape[--outer];
    for (int64_t index = 0; index < operand->elements / stretch; ++index) {
      int64_t offset = 0;
      for (int64_t axis = outer - 1, rest = index; axis >= 0; rest /= operand->shape[axis--])
        offset += rest % operand->shape[axis] * poolgen_stride_of(rules, sizes, number, (int)axis);
      const int status = fill(context, operands[number], (size_t)(offset * own->element_bytes),
                              (size_t)(stretch * own->element_bytes), own->empty_bits);
      if (status) return status;
    }
  }
  return 0;
}

static inline int poolgen_fill_on_host(void *context, void *operand, size_t offset, size_t bytes,
                                       int bits) {
  (void)context;
  unsigned char *const start = (unsigned char *)operand + offset;
  for (size_t i = 0; i < bytes; ++i) start[i] = (unsigned char)(bits >> i % 2 * 8);
  return 0;
}

#endif /* POOLGEN_RUN_VIEWS_H */
